"""What rolls and battles have left a player free to change, so that the builder offers only that."""

from collections import Counter
from dataclasses import dataclass

from . import limits
from .army import Army, Character, Unit
from .checks.between_battles import purchases, shape_of
from .checks.clans import free_characters
from .commitments import check_roll, committed
from .draft import Draft, KeyedUnit
from .history import Past
from .refusals import Refused
from .values import BUDGETS, CharacterPart


def locked_units(draft: Draft) -> set[str]:
    """A23, by their keys. A unit that came in against the rules is not locked, so that it can be taken out again."""
    locked = {shape_of(unit) for unit in draft.lock.units if unit.standing} if draft.lock else ()
    return {unit.key for unit in draft.units if shape_of(unit) in locked}


def trade_figures(one: Unit, other: Unit) -> bool:
    """A24."""
    return one is not other and one.troop == other.troop and one.standing and other.standing


def kin(draft: Draft, unit: KeyedUnit) -> list[KeyedUnit]:
    return [other for other in draft.units if trade_figures(unit, other)]


def hiring_parts(army: Army, past: Past) -> list[CharacterPart]:
    return [*BUDGETS, "clan"] if len(free_characters(past)) < army.clan_rules.free_characters else [*BUDGETS]


def hiring_bar(army: Army, part: CharacterPart, in_campaign: bool) -> Refused | None:
    if not (in_campaign or army.battles):
        return None
    newcomer = Character(id="?" * limits.NAME, part=part)
    try:
        check_roll(army.but(characters=(*army.characters, newcomer)), newcomer)
    except Refused as refused:
        # A practice army may overspend, as with any other purchase.
        return refused if in_campaign or refused.code != "cannot_afford" else None
    return None


def may_return(army: Army, past: Past) -> list[Character]:
    """A28 and A29: of those left out, a free character only if he was in the last roster and his place is empty."""
    room = "clan" in hiring_parts(army, past)
    return [one for one in past.absent if one.part != "clan" or (room and one.id in past.previous)]


@dataclass(frozen=True)
class Bonds:
    """What a character's roll and his battles have fixed (A26, A28, A29 and C5)."""

    veteran: bool
    # His roll and his part.
    final: bool
    # Nothing more can be bought for him.
    frozen: bool
    stays: bool
    leaving_is_dismissal: bool
    replaceable: bool
    kept_purchases: Counter[tuple[str, str]]


def bonds_of(army: Army, past: Past, character: Character, in_campaign: bool) -> Bonds:
    last = past.veterans.get(character.id)
    veteran = last is not None and character.id not in past.dead
    final = veteran or (in_campaign and character.rolled is not None)
    return Bonds(
        veteran=veteran,
        final=final,
        frozen=veteran and character.part == "core" and past.lock is not None,
        stays=final and any(other.id == character.id for other in committed(army)),
        leaving_is_dismissal=character.part == "reinforcement" and character.id in past.previous,
        replaceable=veteran and character.part == "clan",
        kept_purchases=purchases(last) if last else Counter(),
    )
