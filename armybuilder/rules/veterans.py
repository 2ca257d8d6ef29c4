"""An army's first draft for a new season, with the characters who survived the last."""

from collections.abc import Collection

from .army import Army, Character, Works
from .commitments import cheapest, for_joining
from .history import past_of
from .refusals import Refused
from .review import review
from .values import BUDGETS


def survivors(army: Army) -> list[Character]:
    """As they would begin the new season: in the Core, unless the clan gives them."""
    found = []
    for character in past_of(army).living:
        if character.rolled:
            # Its values stay. As a favour used for the coming battle, a second one would be illegal.
            rolled = character.rolled.but(reroll=None, swap=None)
            found.append(character.but(part="clan" if character.part == "clan" else "core", rolled=rolled, leads=None))
    return found


def with_veterans(old: Army, fresh: Army, character_ids: Collection[str]) -> Army:
    """It keeps its name and look, and takes the Base of `fresh`, a new army of its clan."""
    known = {character.id: character for character in survivors(old)}
    if not known.keys() >= set(character_ids):
        raise Refused("no_such_veteran")
    characters = tuple(character for character in known.values() if character.id in character_ids)
    return for_joining(old).but(units=fresh.units, works=Works(), characters=characters)


def require_affordable(army: Army) -> None:
    """C6: a rolled character cannot be handed back, so the cheapest roster with them all must be legal."""
    report = review(cheapest(army))
    for budget in BUDGETS:
        if (left := report.total(budget).left) < 0:
            raise Refused("veterans_too_dear", over=-left)
    if report.errors:
        raise Refused("veterans_do_not_fit")
