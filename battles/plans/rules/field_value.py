"""B3: what an army takes out of camp is worth."""

from decimal import Decimal

from armybuilder.rules import prices
from armybuilder.rules.army import Army, Character, Unit
from armybuilder.rules.values import ZERO

from .plan import Plan, works_of


def unit_value(army: Army, unit: Unit) -> Decimal:
    """The Base's figures count too, and no unit's fee does."""
    figures = unit.figures * army.rules.troop[unit.troop].price
    return figures + len(unit.upgrades) * prices.upgrade_price(army, unit.troop, unit.figures)


def character_value(army: Army, character: Character) -> Decimal:
    return prices.total(prices.character_lines(army, character))


def field_value(army: Army, plan: Plan) -> Decimal:
    value = ZERO
    for unit in army.units:
        if plan.placing_of(unit).place != "camp":
            value += unit_value(army, unit)
    for character in plan.on_the_field(army):
        value += character_value(army, character)
    for key, pieces in works_of(army).items():
        value += max(pieces - plan.camp_works.get(key, 0), 0) * army.rules.work[key].price
    return value
