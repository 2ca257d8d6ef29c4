"""What things cost, as the lines of a receipt."""

from collections.abc import Iterable
from decimal import Decimal
from math import ceil

from .army import Army, Character, Unit
from .history import Past
from .report import Line, Total, subject_of
from .values import RESERVE, SMALLEST_POINTS, ZERO, Budget


def total(lines: Iterable[Line]) -> Decimal:
    return sum([line.points for line in lines], ZERO)


def upgrade_price(army: Army, troop: str, figures: int) -> Decimal:
    """A7: one upgrade."""
    rules, rulings = army.rules, army.rulings
    entry, step = rules.troop[troop], rules.units.upgrade_step
    rate = entry.example_upgrade_rate if rulings.upgrade_price == "example" else entry.upgrade_rate
    if rulings.upgrade_rounding == "pro_rata":
        # Exact for a step of 5; a club's step of 3 would give endless decimals.
        return (rate * figures / step).quantize(SMALLEST_POINTS)
    return rate * ceil(figures / step)


def unit_lines(army: Army, unit: Unit) -> list[Line]:
    """A8."""
    rules, upgrades, paid = army.rules, unit.upgrades, unit.part != "base"
    items = [("figures", unit.troop, unit.figures, rules.troop[unit.troop].price)] if paid else []
    if paid or army.rulings.base_unit_fee:
        items.append(("unit_fee", "", 1, rules.units.fee))
    if upgrades:
        price = upgrade_price(army, unit.troop, unit.figures)
        items += [("upgrade", key, upgrades.count(key), price) for key in dict.fromkeys(upgrades)]
    return _lines(unit, items)


def hire_price(army: Army, part: str) -> Decimal:
    return ZERO if part == "clan" else army.rules.characters.hire_price


def office_price(army: Army, part: str, office: str) -> Decimal:
    if office == RESERVE or (part == "clan" and army.rulings.free_office):
        return ZERO
    return army.rules.office[office].price


def character_lines(army: Army, character: Character) -> list[Line]:
    """A11 and A18."""
    prices = army.rules.characters
    items = [("hire", "", 1, hire_price(army, character.part))]
    items += [("raise", key, count, prices.raise_price) for key, count in character.raises.items() if count]
    items += [("trait", key, 1, prices.trait_price) for key in character.traits]
    items += [("skill", key, 1, prices.skill_price) for key in character.skills]
    if character.post:
        items.append(("office", character.post, 1, office_price(army, character.part, character.post)))
    return _lines(character, items)


def _lines(entry: Unit | Character, items: list[tuple[str, str, int, Decimal]]) -> list[Line]:
    subject, name = subject_of(entry), entry.tag
    return [
        Line(code=code, subject=subject, name=name, key=key, count=count, points=count * price)
        for code, key, count, price in items
    ]


def works_lines(army: Army, budget: Budget) -> list[Line]:
    """A9."""
    return [
        Line(code="works", subject=f"works:{key}", key=key, count=pieces, points=pieces * army.rules.work[key].price)
        for key, pieces in army.works.of(budget).items()
    ]


def standing_upgrades(army: Army, units: Iterable[Unit]) -> Decimal:
    """A25: at the lock, this is the pool."""
    upgraded = (unit for unit in units if unit.upgrades and unit.standing)
    return sum((len(unit.upgrades) * upgrade_price(army, unit.troop, unit.figures) for unit in upgraded), ZERO)


def _base_figures(army: Army, units: Iterable[Unit]) -> Decimal:
    troops = army.rules.troop
    return sum([unit.figures * troops[unit.troop].price for unit in units if unit.part == "base"], ZERO)


def upgrade_pool(army: Army, past: Past) -> Total:
    """A25. Before the lock there is no pool, and nothing counts against it."""
    if not past.lock:
        return Total(spent=ZERO, limit=ZERO)
    return Total(spent=standing_upgrades(army, army.units), limit=standing_upgrades(army, past.lock.units))


def lock_lines(army: Army, past: Past, pool: Total) -> list[Line]:
    """A24 and A25: moving figures or dropping upgrades frees no Core points."""
    if not past.lock:
        return []
    moved = _base_figures(army, army.units) - _base_figures(army, past.lock.units)
    lines = [Line(code="base_balance", points=moved), Line(code="unused_pool", points=max(pool.left, ZERO))]
    return [line for line in lines if line.points]


def limit_lines(army: Army, past: Past, budget: Budget) -> list[Line]:
    """A10, A27 and W12."""
    lines = [Line(code="budget", points=getattr(army.rules.budgets, budget))]
    if adjustment := getattr(army.adjustments, budget):
        lines.append(Line(code="adjustment", points=adjustment))
    if budget == "reinforcement":
        lines += [Line(code=reward.cause, points=reward.points, label=reward.label) for reward in army.rewards]
    for character in past.veterans.values():
        if character.part == "core" and character.id in past.dead:
            cost = total(character_lines(army, character))
            points = -cost if budget == "core" else cost
            lines.append(Line(code="fallen", subject=subject_of(character), name=character.tag, points=points))
    return lines
