"""A18 to A20. The other clans' bonuses act on the table, and `profiles` has them."""

from collections.abc import Iterator

from ..army import Army, Character
from ..history import Past
from ..profiles import may_be_steadfast
from ..report import Problem, about, problem


def check_clan(army: Army, past: Past) -> Iterator[Problem]:
    clan = army.clan_rules
    free = free_characters(past)
    if len(free) > clan.free_characters:
        reason = "too_many" if clan.free_characters else "clan"
        yield problem(
            "clan_character_barred", cause=free[-1], reason=reason, found=len(free), limit=clan.free_characters
        )
    elif len(free) < clan.free_characters:
        yield problem("clan_bonus_unused", reason="free_character")

    if (left := favours_left(army, past)) < 0:
        last = [c for c in past.newcomers if c.rolled and c.rolled.favours][-1]
        yield problem("favour_barred", cause=last, found=clan.favours - left, limit=clan.favours)

    for unit in army.units:
        if unit.steadfast and not may_be_steadfast(army, unit):
            reason = "troop" if clan.steadfast_troops else "clan"
            yield about(unit, "steadfast_barred", reason=reason, troop=unit.troop)
    qualifying = [unit for unit in army.units if may_be_steadfast(army, unit)]
    marked = [unit for unit in qualifying if unit.steadfast]
    if len(marked) > clan.steadfast_units:
        yield problem("steadfast_limit", cause=marked[-1], found=len(marked), limit=clan.steadfast_units)
    elif len(marked) < min(clan.steadfast_units, len(qualifying)):
        yield problem(
            "clan_bonus_unused", rule="A20", reason="steadfast", found=len(marked), limit=clan.steadfast_units
        )


def free_characters(past: Past) -> list[Character]:
    return [character for character in past.living if character.part == "clan"]


def favours_left(army: Army, past: Past) -> int:
    return army.clan_rules.favours - sum(c.rolled.favours for c in past.newcomers if c.rolled)


def favour_unused(army: Army, past: Past) -> bool:
    return favours_left(army, past) > 0 and bool(past.newcomers)
