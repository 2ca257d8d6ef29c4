"""Several entries can share the blame for a problem. It is laid on the one that the player touched last."""

from collections.abc import Sequence

from .army import Army, Character, Unit
from .checks.units import counts_for_caps
from .names import folded
from .report import Problem


def blamed_on_touched(army: Army, problem: Problem, touched: Sequence[Unit | Character]) -> Problem:
    """`touched` has the latest first. The problem stays as it is if none of them has a part in it."""
    for entry in touched:
        if _has_part_in(army, problem, entry):
            return problem.but(cause=entry)
    return problem


def _has_part_in(army: Army, problem: Problem, entry: Unit | Character) -> bool:
    if problem.code == f"{entry.budget}_overspent":
        return isinstance(entry, Character) or entry.part != "base" or bool(entry.upgrades)
    if isinstance(entry, Character):
        return False
    values = problem.values
    match problem.code:
        case "troop_cap":
            return entry.troop == values["troop"] and entry.figures > 0 and counts_for_caps(army, entry.part)
        case "base_count":
            return entry.part == "base" and entry.troop in army.rules.group[values["group"]].troops
        case "steadfast_limit":
            return entry.steadfast and entry.troop in army.clan_rules.steadfast_troops
        case "upgrade_pool_overspent":
            return entry.standing and bool(entry.upgrades)
        case "unit_number_repeated":
            return bool(entry.number == values["number"])
        case "unit_name_repeated":
            return isinstance(problem.cause, Unit) and folded(entry.name) == folded(problem.cause.name)
    return False
