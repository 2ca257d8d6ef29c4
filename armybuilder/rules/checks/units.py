"""A2 to A7."""

from collections.abc import Iterable, Iterator

from ..army import Army, Unit
from ..history import Past
from ..names import folded, letters
from ..report import Cap, Problem, about, problem
from ..ruleset import BaseGroup
from ..values import UNIT_PARTS


def check_units(army: Army, past: Past) -> Iterator[Problem]:
    numbers: set[int] = set()
    names: dict[str, Unit] = {}
    for unit in army.units:
        yield from _check_unit(army, unit)
        if unit.number in numbers:
            yield about(unit, "unit_number_repeated", number=unit.number)
        numbers.add(unit.number)
        if name := folded(unit.name):
            if name in names:
                yield about(unit, "unit_name_repeated", other=names[name].tag)
            names.setdefault(name, unit)
    if not past.lock:
        for group in army.rules.base:
            if (found := base_figures(army, group)) != group.figures:
                yield problem("base_count", f"base:{group.key}", group=group.key, found=found, limit=group.figures)
    for cap in caps_of(army):
        if cap.figures > cap.cap:
            last = [unit for unit in _capped_units(army) if unit.troop == cap.troop and unit.figures][-1]
            subject = f"troop:{cap.troop}"
            yield problem("troop_cap", subject, cause=last, troop=cap.troop, found=cap.figures, limit=cap.cap)


def _check_unit(army: Army, unit: Unit) -> Iterator[Problem]:
    rules = army.rules.units
    if not unit.figures:
        yield about(unit, "unit_empty")
    elif unit.figures > rules.most_figures:
        yield about(unit, "unit_too_large", found=unit.figures, limit=rules.most_figures)
    elif unit.figures <= rules.small_figures:
        yield about(unit, "unit_small", found=unit.figures, limit=rules.small_figures)
    if not unit.name.strip():
        yield about(unit, "unit_name_missing")
    elif len(unit.name) > rules.name_length and (length := len(letters(unit.name))) > rules.name_length:
        yield about(unit, "unit_name_too_long", found=length, limit=rules.name_length)
    if unit.part == "base" and unit.troop not in army.rules.base_troops:
        yield about(unit, "base_troop", size=unit.figures, troop=unit.troop)
    if len(set(unit.upgrades)) < len(unit.upgrades):
        repeated = [key for key in unit.upgrades if unit.upgrades.count(key) > 1]
        yield about(unit, "upgrade_repeated", size=len(repeated), upgrade=repeated[0])


def base_figures(army: Army, group: BaseGroup) -> int:
    return sum(unit.figures for unit in army.units if unit.part == "base" and unit.troop in group.troops)


def figures_by_troop(units: Iterable[Unit]) -> dict[str, int]:
    figures: dict[str, int] = {}
    for unit in units:
        figures[unit.troop] = figures.get(unit.troop, 0) + unit.figures
    return figures


def counts_for_caps(army: Army, part: str) -> bool:
    return part != "reinforcement" or army.rulings.caps_count_reinforcement


def _capped_units(army: Army) -> list[Unit]:
    parts = [part for part in UNIT_PARTS if counts_for_caps(army, part)]
    return [unit for unit in army.units if unit.part in parts]


def caps_of(army: Army) -> list[Cap]:
    figures = figures_by_troop(_capped_units(army))
    return [
        Cap(troop=troop.key, figures=figures.get(troop.key, 0), cap=troop.cap)
        for troop in army.rules.troops
        if troop.cap is not None
    ]


def room_under_cap(army: Army, part: str, troop: str) -> int | None:
    """How many more figures of the troop the part may take; None if no cap applies."""
    cap = army.rules.troop[troop].cap
    if cap is None or not counts_for_caps(army, part):
        return None
    return max(cap - sum(unit.figures for unit in _capped_units(army) if unit.troop == troop), 0)
