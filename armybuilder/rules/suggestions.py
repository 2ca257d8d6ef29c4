"""What the points that are left in a budget would buy. No suggestion gives the army a new error."""

from collections.abc import Iterator
from decimal import Decimal

from . import limits
from .checks.units import room_under_cap
from .draft import Draft
from .edits.characters import Hire
from .edits.units import AddUnit, AddWorks, UpgradeUnit
from .history import past_of
from .offers import Offer, offer
from .prices import hire_price, upgrade_price
from .ruleset import offered
from .values import Budget


def suggestions_for(draft: Draft, budget: Budget, left: Decimal) -> list[Offer]:
    if left <= 0 or (budget == "core" and draft.lock):
        return []
    # Field works are for the change that is left when no unit fits.
    kinds = (_units, _characters, _upgrades) if any(_units(draft, budget, left)) else (_characters, _upgrades, _works)
    dearest = (max(kind(draft, budget, left), key=lambda o: o.values["price"], default=None) for kind in kinds)
    return [found for found in dearest if found]


def _units(draft: Draft, budget: Budget, left: Decimal) -> Iterator[Offer]:
    rules = draft.rules.units
    for troop in offered(draft.rules.troops):
        room = room_under_cap(draft, budget, troop.key)
        figures = rules.most_figures if room is None else min(room, rules.most_figures)
        if troop.price:
            figures = min(figures, int((left - rules.fee) // troop.price))
        price = figures * troop.price + rules.fee
        if figures > rules.small_figures and price <= left and len(draft.units) < limits.UNITS:
            edit = AddUnit(part=budget, troop=troop.key, figures=figures)
            yield offer("buy_unit", edit, troop=troop.key, count=figures, price=price)


def _characters(draft: Draft, budget: Budget, left: Decimal) -> Iterator[Offer]:
    price = hire_price(draft, budget)
    if price <= left and not past_of(draft).dismissed and len(draft.characters) < limits.CHARACTERS:
        yield offer("buy_character", Hire(part=budget, appoint=True), price=price)


def _upgrades(draft: Draft, budget: Budget, left: Decimal) -> Iterator[Offer]:
    for unit in draft.units:
        if unit.budget == budget and 0 < (price := upgrade_price(draft, unit.troop, unit.figures)) <= left:
            for upgrade in [u.key for u in offered(draft.rules.upgrades) if u.key not in unit.upgrades][:1]:
                edit = UpgradeUnit(unit=unit.key, upgrade=upgrade)
                yield offer("buy_upgrade", edit, name=unit.tag, upgrade=upgrade, price=price)


def _works(draft: Draft, budget: Budget, left: Decimal) -> Iterator[Offer]:
    for work in offered(draft.rules.works):
        room = limits.COUNT - draft.works.of(budget).get(work.key, 0)
        if work.price and (pieces := min(int(left // work.price), room)):
            edit = AddWorks(part=budget, work=work.key, by=pieces)
            yield offer("buy_works", edit, work=work.key, count=pieces, price=pieces * work.price)
