"""C6: errors that no edit of a player's can mend. Only a rule change or a correction leads to them."""

from .army import Army
from .commitments import cheapest
from .report import Problem
from .review import review

# The cheapest roster may have these, and its player can still edit them away.
_MENDABLE = {
    "unit_empty",
    "unit_name_missing",
    "unit_name_too_long",
    "unit_name_repeated",
    "upgrade_repeated",
    "character_unrolled",
}


def unmendable(army: Army) -> list[Problem]:
    least = cheapest(army)
    mendable = set(_MENDABLE)
    if not army.lock:
        mendable.update(("troop_cap", "base_count"))
    if _figures_fit_their_units(least):
        mendable.add("unit_too_large")
    return [problem for problem in review(least).errors if problem.code not in mendable]


def _figures_fit_their_units(army: Army) -> bool:
    """A24: figures move between the units of a troop."""
    for troop in {unit.troop for unit in army.units}:
        sizes = [unit.figures for unit in army.units if unit.troop == troop]
        if sum(sizes) > len(sizes) * army.rules.units.most_figures:
            return False
    return True
