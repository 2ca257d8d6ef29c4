"""Prices and checks an army, in one call."""

from itertools import chain

from . import prices
from .army import Army
from .checks.between_battles import check_between_battles
from .checks.characters import check_characters
from .checks.clans import check_clan
from .checks.units import caps_of, check_units
from .history import past_of
from .profiles import profile_text
from .report import Account, CharacterCost, Line, Problem, Receipt, Report, Total, UnitCost, problem
from .values import BUDGETS, Budget

_CHECKS = (check_units, check_characters, check_clan, check_between_battles)


def review(army: Army) -> Report:
    past = past_of(army)
    spent: dict[Budget, list[Line]] = {budget: [] for budget in BUDGETS}
    units, characters = [], []
    for unit in army.units:
        lines = prices.unit_lines(army, unit)
        spent[unit.budget] += lines
        units.append(UnitCost(number=unit.number, cost=prices.total(lines), profile=profile_text(army, unit)))
    for character in army.characters:
        lines = [] if character.id in past.dead else prices.character_lines(army, character)
        spent[character.budget] += lines
        characters.append(CharacterCost(id=character.id, cost=prices.total(lines)))
    for budget in BUDGETS:
        spent[budget] += prices.works_lines(army, budget)
    spent["core"] += prices.lock_lines(army, past, pool := prices.upgrade_pool(army, past))

    accounts = {b: Account(spent=spent[b], limit=prices.limit_lines(army, past, b)) for b in BUDGETS}
    totals = {b: Total(spent=prices.total(a.spent), limit=prices.total(a.limit)) for b, a in accounts.items()}
    overspent = [
        problem(f"{budget}_overspent", spent=total.spent, limit=total.limit, over=-total.left)
        for budget, total in (*totals.items(), ("upgrade_pool", pool))
        if total.left < 0
    ]
    once_per_subject: dict[tuple[str, str], Problem] = {}
    for found in chain(overspent, *(check(army, past) for check in _CHECKS)):
        first = once_per_subject.get((found.code, found.subject))
        once_per_subject[found.code, found.subject] = first.but(size=first.size + found.size) if first else found
    for waiver in army.waivers:
        waived = once_per_subject.get((waiver.code, waiver.subject))
        if waived and waived.severity == "error" and waived.size <= waiver.size:
            once_per_subject[waiver.code, waiver.subject] = waived.but(severity="warning", waiver=waiver.reason)
    problems = sorted(once_per_subject.values(), key=lambda found: found.severity != "error")
    return Report(
        legal=all(found.severity != "error" for found in problems),
        core=totals["core"],
        reinforcement=totals["reinforcement"],
        units=units,
        characters=characters,
        problems=problems,
        caps=caps_of(army),
        rulings=army.rulings.departures(),
        receipt=Receipt(core=accounts["core"], reinforcement=accounts["reinforcement"]),
    )
