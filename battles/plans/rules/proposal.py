"""A sensible first plan: a mixed force within the field limit, with its shot on the wings and its horse behind."""

from collections import Counter
from decimal import Decimal

from armybuilder.rules.army import Army, Unit
from armybuilder.rules.scenarios import Terms

from .checks import may_advise
from .field_value import character_value, field_value, unit_value
from .plan import IN_CAMP, IN_RESERVE, Placing, Plan, works_of
from .scouting import CHIEF_OF_SCOUTS

_HORSE = ("cavalry", "heavy_cavalry")
# Each arm's units take these places in turn.
_FOR_SHOT = (("first", "left"), ("first", "right"), ("second", "left"), ("second", "right"))
_FOR_HORSE = (("second", "right"), ("second", "left"), ("reserve", None))
_FOR_FOOT = (("first", "centre"), ("second", "centre"), ("first", "centre"), ("headquarters", None), ("reserve", None))
# In a small battle, the staff and the field works take at most this part of the limit.
_STAFFS_SHARE = Decimal("0.15")
# A unit that is worth more than this part of it marches only if there is room left, so that there are several.
_UNITS_SHARE = Decimal("0.25")


def _arm_of(army: Army, unit: Unit) -> tuple[tuple[str, str | None], ...]:
    if unit.troop in _HORSE:
        return _FOR_HORSE
    if army.rules.troop[unit.troop].profile.ammunition is None:
        return _FOR_FOOT
    return _FOR_SHOT


def _mixed(army: Army, units: list[Unit]) -> list[Unit]:
    """The best unit of each arm, then the second best of each, and so on."""
    taken: Counter[object] = Counter()
    turns = []
    for unit in sorted(units, key=lambda unit: -unit_value(army, unit)):
        taken[_arm_of(army, unit)] += 1
        turns.append((taken[_arm_of(army, unit)], unit))
    turns.sort(key=lambda turn: turn[0])
    return [unit for _turn, unit in turns]


def _with_staff(army: Army, plan: Plan, points: Decimal) -> Plan:
    """Takes out of camp the characters, and then the field works, that the points still pay for."""
    staying = [one for one in army.characters if one.id in plan.camp_characters]
    staying.sort(key=lambda character: character.post != CHIEF_OF_SCOUTS)
    in_camp = []
    for character in staying:
        if character_value(army, character) <= points:
            points -= character_value(army, character)
        else:
            in_camp.append(character.id)
    works = {}
    for key, pieces in plan.camp_works.items():
        price = army.rules.work[key].price
        marching = min(pieces, int(points / price)) if price else pieces
        points -= marching * price
        if marching < pieces:
            works[key] = pieces - marching
    return plan.but(camp_characters=tuple(in_camp), camp_works=works)


def _camp(army: Army, terms: Terms) -> Plan:
    allowed = [unit for unit in army.units if unit.troop not in terms.barred]
    units = {str(unit.number): IN_CAMP for unit in army.units}
    if terms.field_limit is None:
        return Plan(units=units | {str(unit.number): IN_RESERVE for unit in allowed})

    staff = tuple(character.id for character in army.characters if character.fielded)
    plan = Plan.model_construct(units=units, camp_characters=staff, camp_works=dict(works_of(army)))
    cheapest = min((unit_value(army, unit) for unit in allowed), default=Decimal(0))
    for_staff = min(terms.field_limit * _STAFFS_SHARE, terms.field_limit - cheapest)
    plan = _with_staff(army, plan, max(for_staff, Decimal(0)))
    left = terms.field_limit - field_value(army, plan)
    dear = [unit for unit in allowed if unit_value(army, unit) > terms.field_limit * _UNITS_SHARE]
    modest = [unit for unit in allowed if unit not in dear]
    for unit in [*_mixed(army, modest), *_mixed(army, dear)]:
        if unit_value(army, unit) <= left:
            left -= unit_value(army, unit)
            plan = plan.but(units={**plan.units, str(unit.number): IN_RESERVE})
    return _with_staff(army, plan, left)


def propose(army: Army, terms: Terms, camp_only: bool = False) -> Plan:
    plan = _camp(army, terms)
    if camp_only:
        return plan
    marching = _mixed(army, plan.units_in(army, "reserve"))
    units = dict(plan.units)
    placed: Counter[object] = Counter()
    for unit in marching:
        places = _arm_of(army, unit)
        place, wing = places[placed[places] % len(places)]
        placed[places] += 1
        units[str(unit.number)] = Placing.model_validate({"place": place, "wing": wing})
    if marching and not any(placing.place == "first" for placing in units.values()):
        units[str(marching[0].number)] = Placing(place="first")
    advisers = tuple(one.id for one in plan.on_the_field(army) if may_advise(army, one))
    return plan.but(units=units, advisers=advisers)
