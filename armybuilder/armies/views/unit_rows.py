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
from armybuilder.rules.profiles import may_be_steadfast, profile_of
from armybuilder.rules.report import UnitCost
from armybuilder.rules.ruleset import Troop, Work, offered
from armybuilder.rules.values import UNIT_PARTS, Budget, UnitPart
from armybuilder.wording.sheet import marked_profile
from armybuilder.wording.terms import PARTS, label, points, signed, unit_reminders

from .builder_context import BuilderContext, Option, row_id


def part_sections(builder: BuilderContext) -> list[dict[str, Any]]:
    leaders = {character.leads: character.tag for character in builder.past.living}
    rows: dict[str, list[str]] = {part: [] for part in UNIT_PARTS}
    for unit, cost in zip(builder.draft.units, builder.report.units, strict=True):
        rows[unit.part].append(_render_unit(builder, unit, cost, leaders.get(unit.number)))
    return [_section(builder, part, rows[part]) for part in UNIT_PARTS]


def _section(builder: BuilderContext, part: UnitPart, rows: list[str]) -> dict[str, Any]:
    section: dict[str, Any] = {
        "key": part,
        "title": PARTS[part],
        "hint": _hint(builder, part),
        "units": mark_safe("".join(rows)),
        "works": "" if part == "base" else _render_works(builder, part),
        "problems": builder.problems_at[part],
        "locked": builder.past.lock and part != "reinforcement",
        "clearable": part == "reinforcement" and builder.draft.battles and rows,
        "troops": [],
    }
    if f"add-{part}" in builder.opened:
        section["troops"] = [_troop_offer(builder, part, troop) for troop in offered(builder.rules.troops)]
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


def _troop_offer(builder: BuilderContext, part: UnitPart, troop: Troop) -> dict[str, Any]:
    figures = starting_figures(builder.draft, part, troop.key)
    unit = Unit(number=1, part=part, troop=troop.key, figures=figures)
    barred = part == "base" and troop.key not in builder.rules.base_troops
    return {
        "key": troop.key,
        "label": label(troop),
        "profile": marked_profile(builder.draft, unit, str(profile_of(builder.draft, unit))),
        "note": _("not for the Base") if barred else _troop_note(builder, part, troop),
        "barred": barred,
        "price": _("{count} for {price}").format(count=figures, price=points(_cost(builder, unit))),
    }


def _troop_note(builder: BuilderContext, part: UnitPart, troop: Troop) -> str:
    price = points(troop.price)
    room = room_under_cap(builder.draft, part, troop.key)
    if room:
        return _("{price} a figure · the cap leaves {room}").format(price=price, room=room)
    if room is not None:
        return _("{price} a figure · the cap is reached").format(price=price)
    if part == "base":
        return ""
    return _("{price} a figure").format(price=price)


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
        "pieces": str(pieces),
        "cost": points(costs.get(work.key, 0)),
    }
    return {"work": row}


def _render_unit(builder: BuilderContext, unit: KeyedUnit, cost: UnitCost, leader: str | None) -> str:
    locked = unit.key in builder.locked_units
    tradable = locked and bool(kin(builder.draft, unit))
    key = (*vars(unit).values(), cost.cost, leader, locked, tradable)
    get_context = partial(_unit_context, builder, unit, cost, leader, locked, tradable)
    return builder.render_row("armies/builder/unit.html", row_id(unit), key, get_context)


def _unit_context(
    builder: BuilderContext, unit: KeyedUnit, cost: UnitCost, leader: str | None, locked: bool, tradable: bool
) -> dict[str, Any]:
    id_ = row_id(unit)
    row = {
        "id": id_,
        "key": unit.key,
        "part": unit.part,
        "number": str(unit.number),
        "name": unit.name,
        "tag": unit.tag,
        "title": unit.title,
        "troop": label(builder.rules.troop[unit.troop]),
        "figures": str(unit.figures),
        "profile": marked_profile(builder.draft, unit, cost.profile),
        "cost": points(cost.cost),
        "leader": leader,
        "locked": locked,
        "tradable": tradable,
        "reminders": " ".join(unit_reminders(builder.draft, unit)),
        "problems": builder.problems_at[id_],
        "panel": _panel(builder, unit, cost) if id_ in builder.opened else None,
    }
    return {"unit": row}


def _panel(builder: BuilderContext, unit: KeyedUnit, cost: UnitCost) -> dict[str, Any]:
    draft, rules = builder.draft, builder.rules
    peers = [other.key for other in draft.units if other.part == unit.part]
    upgrade_price = prices.upgrade_price(draft, unit.troop, unit.figures)
    pool_short = unit.key in builder.locked_units and upgrade_price > builder.pool.left
    return {
        "unit": unit,
        "name_length": rules.units.name_length,
        "upgrade_price": points(upgrade_price),
        "upgrades": _upgrades(builder, unit, pool_short),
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


def _upgrades(builder: BuilderContext, unit: Unit, pool_short: bool) -> list[dict[str, Any]]:
    upgrades = []
    for upgrade in offered(builder.rules.upgrades, *unit.upgrades):
        bought = upgrade.key in unit.upgrades
        edit = json.dumps({"op": "upgrade_unit", "upgrade": upgrade.key, "on": not bought})
        upgrades.append({"label": label(upgrade), "bought": bought, "barred": pool_short and not bought, "edit": edit})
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
