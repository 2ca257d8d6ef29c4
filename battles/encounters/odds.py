"""The odds that an address asks for."""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.services import bad_field
from armybuilder.rules.values import Value

from ..referee.odds import MOST_DICE, MOST_SIDES, read_dice


class TargetChance(Value):
    target: int
    chance: float


class Odds(TargetChance):
    roll: str
    curve: list[TargetChance] = Field(description="Every target that is neither all but certain nor all but hopeless.")


def odds_for(query: Mapping[str, Any]) -> Odds:
    if (explodes := query.get("explodes", "true")) not in ("true", "false"):
        raise bad_field("explodes", _("“explodes” is true or false."))
    if not (dice := read_dice(query.get("roll", ""), explodes == "true")):
        message = _(
            "Write the roll as 6k3, 3d6 or 1d10+4. It has at most {dice} dice of at most {sides} sides, "
            "and keeps no more than it rolls."
        )
        raise bad_field("roll", message.format(dice=MOST_DICE, sides=MOST_SIDES))
    if not re.fullmatch(r"-?[0-9]{1,6}", target := query.get("target", "").strip()):
        raise bad_field("target", _("The target is a whole number, of six digits at most."))
    curve = [TargetChance(target=at, chance=chance) for at, chance in dice.curve()]
    return Odds(roll=str(dice), target=int(target), chance=dice.chance(int(target)), curve=curve)
