"""The builder's choice of a colour and a crest."""

import json
from typing import Any

from armybuilder.rules.looks import COLOURS, CRESTS, Look
from armybuilder.wording.looks import COLOUR_NAMES, CREST_NAMES

from ..storage import ArmyState


def _edit(**fields: str | None) -> str:
    return json.dumps({"op": "change_army", "set": fields}, separators=(",", ":"))


def look_picker(army_state: ArmyState) -> dict[str, Any]:
    """Each choice is shown as the army would then look."""
    now = army_state.look
    colours = []
    for colour in COLOURS:
        colours.append({"name": COLOUR_NAMES[colour], "look": Look(colour, now.crest), "edit": _edit(colour=colour)})
    crests = []
    for crest in CRESTS:
        crests.append({"name": CREST_NAMES[crest], "look": Look(now.colour, crest), "edit": _edit(crest=crest)})
    has_chosen = army_state.draft.colour or army_state.draft.crest
    return {"colours": colours, "crests": crests, "reset": _edit(colour=None, crest=None) if has_chosen else ""}
