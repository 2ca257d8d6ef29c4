"""The Base, Core and Reinforcement, as the builder shows them."""

import json
from decimal import Decimal
from functools import partial
from typing import Any

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from armybuilder.rules import prices
from armybuilder.rules.army import Unit
from armybuilder.rules.checks.units import base_figures, room_under_cap
from armybuilder.rules.draft import KeyedUnit
from armybuilder.rules.edits.units import starting_figures
from armybuilder.rules.freedoms import kin
from armybuilder.rules.profiles import may_be_steadfast
from armybuilder.rules.report import UnitCost
from armybuilder.rules.ruleset import Troop, Work, offered
from armybuilder.rules.values import UNIT_PARTS, Budget, UnitPart
from armybuilder.wording.profiles import column_headings, profile_cells, spelt_profile, starting_fatigue
from armybuilder.wording.terms import PARTS, label, points, signed

from .builder_context import BuilderContext, Option, row_id
from .ready_made import fill_panel

_SIZES_PRICED = 40


def part_sections(builder: BuilderContext) -> list[dict[str, Any]]:
    leaders = {character.leads: character.tag for character in builder.past.living}
    rows: dict[str, list[str]] = {part: [] for part in UNIT_PARTS}
    for unit, cost in zip(builder.draft.units, builder.report.units, strict=True):
        rows[unit.part].append(_render_unit(builder, unit, cost, leaders.get(unit.number)))
    columns = column_headings(builder.rules)
    sections = []
    said: set[str] = set()
    for part in UNIT_PARTS:
        # A reminder is spelt out once, under the first part that it touches.
        reminders: dict[str, str] = {}
        for unit in builder.draft.units:
            if unit.part == part:
                reminders |= builder.reminders[unit.troop, unit.steadfast]
        unsaid = [(mark, text) for mark, text in reminders.items() if mark not in said]
        said.update(reminders)
        sections.append(_section(builder, part, rows[part]) | {"columns": columns, "reminders": unsaid})
    return sections


def early_panels(builder: BuilderContext) -> dict[str, Any]:
    """What the page can show of a unit's panel and of the troop picker before the server has answered."""
    return {
        "upgrades": _upgrades(builder, (), pool_short=False),
        "upgrade_gain": str(builder.rules.units.upgrade_gain),
        "troops": _troop_offers(builder, "core"),
    }


def _section(builder: BuilderContext, part: UnitPart, rows: list[str]) -> dict[str, Any]:
    locked = bool(builder.past.lock) and part != "reinforcement"
    section: dict[str, Any] = {
        "key": part,
        # Nothing that is done to a locked part changes what the Core has spent.
        "budget": "" if locked else part.replace("base", "core"),
        "title": PARTS[part],
        "hint": _hint(builder, part),
        "units": mark_safe("".join(rows)),
        "problems": builder.problems_at[part],
        "locked": locked,
        "clearable": part == "reinforcement" and builder.draft.battles and rows,
        "troops": _troop_offers(builder, part) if f"add-{part}" in builder.opened else [],
        "works": "",
        "total": None,
        "left": "",
        "fill": None,
    }
    if part != "base":
        total = builder.report.total(part)
        section.update(works=_render_works(builder, part), total=total)
        if total.left > 0 and not locked:
            section["left"] = points(total.left)
            section["fill"] = fill_panel(builder, part) if f"fill-{part}" in builder.opened else None
    return section


def _hint(builder: BuilderContext, part: UnitPart) -> str:
    if part == "reinforcement":
        return _("built afresh for each battle")
    if builder.past.lock:
        return _("locked · upgrade pool: {left} left of {pool}").format(
            left=points(builder.pool.left), pool=points(builder.pool.limit)
        )
    if part == "core":
        return _("locks at the first battle")
    groups = [f"{label(group)} {base_figures(builder.draft, group)}/{group.figures}" for group in builder.rules.base]
    return " · ".join(groups)


def _cost(builder: BuilderContext, unit: Unit) -> Decimal:
    return prices.total(prices.unit_lines(builder.draft, unit))


def _troop_offers(builder: BuilderContext, part: UnitPart) -> list[dict[str, Any]]:
    offers = []
    for troop in offered(builder.rules.troops):
        unit = Unit(number=1, part=part, troop=troop.key, figures=starting_figures(builder.draft, part, troop.key))
        barred = part == "base" and troop.key not in builder.rules.base_troops
        cost = points(_cost(builder, unit))
        offers.append(
            {
                "key": troop.key,
                "label": label(troop),
                "profile": spelt_profile(builder.draft, unit),
                "note": _("not for the Base") if barred else _troop_note(builder, part, troop),
                "barred": barred,
                "cost": cost,
                "price": _("{count} for {price}").format(count=unit.figures, price=cost),
            }
        )
    return offers


def _troop_note(builder: BuilderContext, part: UnitPart, troop: Troop) -> str:
    price = points(troop.price)
    room = room_under_cap(builder.draft, part, troop.key)
    if room:
        return _("{price} a figure · the cap leaves {room}").format(price=price, room=room)
    if room is not None:
        return _("{price} a figure · the cap is reached").format(price=price)
    if part == "base":
        return ""
    return _("{price} a figure and {fee} for the unit").format(price=price, fee=points(builder.rules.units.fee))


def _render_works(builder: BuilderContext, budget: Budget) -> str:
    bought = builder.draft.works.of(budget)
    locked = bool(builder.past.lock) and budget == "core"
    rows = []
    for work in offered(builder.rules.works, *bought):
        if locked and work.key not in bought:
            continue
        pieces = bought.get(work.key, 0)
        key = (budget, work.key, pieces, locked)
        get_context = partial(_work_context, builder, budget, work, pieces, locked)
        rows.append(builder.render_row("armies/builder/work.html", f"{budget}-{work.key}", key, get_context))
    return mark_safe("".join(rows))


def _work_context(builder: BuilderContext, budget: Budget, work: Work, pieces: int, locked: bool) -> dict[str, Any]:
    costs = {line.key: line.points for line in prices.works_lines(builder.draft, budget)}
    row = {
        "part": budget,
        "title": PARTS[budget],
        "locked": locked,
        "key": work.key,
        "label": label(work),
        "note": _("{price} a piece").format(price=points(work.price)),
        "price": points(work.price),
        "pieces": str(pieces),
        "cost": points(costs.get(work.key, 0)),
    }
    return {"work": row}


def _render_unit(builder: BuilderContext, unit: KeyedUnit, cost: UnitCost, leader: str | None) -> str:
    locked = unit.key in builder.locked_units
    tradable = locked and bool(kin(builder.draft, unit))
    key = (*vars(unit).values(), cost.cost, leader, locked, tradable, *builder.reminders[unit.troop, unit.steadfast])
    get_context = partial(_unit_context, builder, unit, cost, leader, locked, tradable)
    return builder.render_row("armies/builder/unit.html", row_id(unit), key, get_context)


def _unit_context(
    builder: BuilderContext, unit: KeyedUnit, cost: UnitCost, leader: str | None, locked: bool, tradable: bool
) -> dict[str, Any]:
    id_, troop = row_id(unit), builder.rules.troop[unit.troop]
    row = {
        "id": id_,
        "key": unit.key,
        "part": unit.part,
        "number": str(unit.number),
        "name": unit.name,
        "tag": unit.tag,
        "title": unit.title,
        "troop_key": unit.troop,
        "troop": label(troop) + ("*" if troop.house else ""),
        "figures": str(unit.figures),
        "profile": profile_cells(builder.draft, unit),
        "fatigue": starting_fatigue(builder.draft, unit),
        "prices": _prices(builder, unit),
        "cost": points(cost.cost),
        "leader": leader,
        "locked": locked,
        "tradable": tradable,
        "marks": builder.reminders[unit.troop, unit.steadfast],
        "problems": builder.problems_at[id_],
        "panel": _panel(builder, unit, cost) if id_ in builder.opened else None,
    }
    return {"unit": row}


def _prices(builder: BuilderContext, unit: Unit) -> str:
    """For the page to show a tap's price at once: a figure's, then an upgrade's at each size from 1."""
    figure = 0 if unit.part == "base" else builder.rules.troop[unit.troop].price
    sizes = range(1, min(builder.rules.units.most_figures, _SIZES_PRICED) + 1)
    upgrades = [prices.upgrade_price(builder.draft, unit.troop, size) for size in sizes]
    return " ".join(f"{price:f}" for price in (Decimal(figure), *upgrades))


def _panel(builder: BuilderContext, unit: KeyedUnit, cost: UnitCost) -> dict[str, Any]:
    draft, rules = builder.draft, builder.rules
    peers = [other.key for other in draft.units if other.part == unit.part]
    upgrade_price = prices.upgrade_price(draft, unit.troop, unit.figures)
    pool_short = unit.key in builder.locked_units and upgrade_price > builder.pool.left
    return {
        "unit": unit,
        "name_length": rules.units.name_length,
        "upgrade_price": points(upgrade_price),
        "upgrades": _upgrades(builder, unit.upgrades, pool_short),
        "reminders": builder.reminders[unit.troop, unit.steadfast].items(),
        "pool_short": pool_short,
        "whole_pool": points(builder.pool.limit) if upgrade_price > builder.pool.limit else "",
        "kin": [Option(other.key, f"{other.tag} · {other.figures}") for other in kin(draft, unit)],
        "offer_steadfast": unit.steadfast or may_be_steadfast(draft, unit),
        "switch_steadfast": json.dumps({"op": "change_unit", "set": {"steadfast": not unit.steadfast}}),
        "troops": [
            _option(builder, unit, unit.but(troop=troop.key), troop.key, label(troop))
            for troop in offered(rules.troops, unit.troop)
        ],
        "parts": [_option(builder, unit, unit.but(part=part), part, str(PARTS[part])) for part in UNIT_PARTS],
        "split_price": _split_price(builder, unit, cost),
        "duplicate_price": signed(cost.cost),
        "first": peers[0] == unit.key,
        "last": peers[-1] == unit.key,
    }


def _upgrades(builder: BuilderContext, held: tuple[str, ...], pool_short: bool) -> list[dict[str, Any]]:
    upgrades = []
    for upgrade in offered(builder.rules.upgrades, *held):
        bought = upgrade.key in held
        upgrades.append(
            {
                "key": upgrade.key,
                "label": label(upgrade),
                "bought": bought,
                "barred": pool_short and not bought,
                "edit": json.dumps({"op": "upgrade_unit", "upgrade": upgrade.key, "on": not bought}),
            }
        )
    return upgrades


def _option(builder: BuilderContext, unit: Unit, changed: Unit, value: str, text: str) -> Option:
    """A choice of troop or part. `changed` is the unit as that choice would leave it."""
    if changed == unit:
        return Option(value, text, selected=True)
    if builder.past.lock and changed.standing and not unit.standing:
        return Option(value, f"{text} — " + _("locked"), disabled=True)
    if changed.part == "base" and changed.troop not in builder.rules.base_troops:
        return Option(value, f"{text} — " + _("not for the Base"), disabled=True)
    return Option(value, f"{text} · {points(_cost(builder, changed))}")


def _split_price(builder: BuilderContext, unit: Unit, cost: UnitCost) -> str | None:
    half = unit.figures // 2
    if not half:
        return None
    halves = _cost(builder, unit.but(figures=half)) + _cost(builder, unit.but(figures=unit.figures - half))
    return signed(halves - cost.cost)
