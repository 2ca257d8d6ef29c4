"""C12: what a battle's result does to an army."""

from collections.abc import Iterable

from armybuilder.rules.changes import Change, change
from armybuilder.rules.corrections import with_deaths

from ..access import Viewer
from ..saving import require_readable, withdraw
from ..storage import ArmyState, append, reload, roster_in
from . import seals


def bury_the_dead(army_state: ArmyState, viewer: Viewer, number: int, fallen: Iterable[str]) -> list[Change]:
    """Records who fell in the army's battle of that number, and makes its next draft. Undo stops there.

    A result calls it, and so does a result's correction. It returns who has died or been revived by it.
    """
    seal = army_state.seals[number - 1]
    was, now = set(seal.fallen or ()), set(fallen)
    if seal.fallen is not None and was == now:
        return []
    characters = roster_in(seal).characters
    seals.supersede(seal, fallen=[character.id for character in characters if character.id in now])
    _make_next_draft(army_state, reload(army_state), viewer)
    changes = []
    for character in characters:
        if character.id in now - was:
            changes.append(change("fell", character))
        elif character.id in was - now:
            changes.append(change("lives", character))
    return changes


def _make_next_draft(before: ArmyState, after: ArmyState, viewer: Viewer) -> None:
    require_readable(after.draft)
    draft = with_deaths(before.draft, after.draft)
    if after.in_battle:
        # Its roster is on the table, and stays as it is until that battle's result.
        draft = draft.but(characters=after.draft.characters)
    elif draft.characters != after.draft.characters:
        withdraw(after, viewer)
    append(after.army, after, draft)
