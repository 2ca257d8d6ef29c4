"""The Base, Core and Reinforcement, as the builder shows them."""

from decimal import Decimal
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

from .canvas import Canvas, Option, row_id


def part_sections(canvas: Canvas) -> list[dict[str, Any]]:
    leaders = {character.leads: character.tag for character in canvas.past.living}
    rows: dict[str, list[str]] = {part: [] for part in UNIT_PARTS}
    for unit, cost in zip(canvas.draft.units, canvas.report.units, strict=True):
        rows[unit.part].append(_drawn(canvas, unit, cost, leaders.get(unit.number)))
    return [
        {
            "key": part,
            "title": PARTS[part],
            "hint": _hint(canvas, part),
            "units": mark_safe("".join(rows[part])),
            "works": "" if part == "base" else _works(canvas, part),
            "problems": canvas.problems_at[part],
            "locked": canvas.past.lock and part != "reinforcement",
            "clearable": part == "reinforcement"
            and canvas.draft.battles
            and any(not u.standing for u in canvas.draft.units),
            "troops": [_troop_offer(canvas, part, troop) for troop in offered(canvas.rules.troops)]
            if f"add-{part}" in canvas.opened
            else None,
        }
        for part in UNIT_PARTS
    ]


def _hint(canvas: Canvas, part: UnitPart) -> str:
    if part == "reinforcement":
        return _("built afresh for each battle")
    if canvas.past.lock:
        return _("locked · upgrade pool: {left} left of {pool}").format(
            left=points(canvas.pool.left), pool=points(canvas.pool.limit)
        )
    if part == "core":
        return _("locks at the first battle")
    return " · ".join(f"{label(g)} {base_figures(canvas.draft, g)}/{g.figures}" for g in canvas.rules.base)


def _cost(canvas: Canvas, unit: Unit) -> Decimal:
    return prices.total(prices.unit_lines(canvas.draft, unit))


def _troop_offer(canvas: Canvas, part: UnitPart, troop: Troop) -> dict[str, Any]:
    figures = starting_figures(canvas.draft, part, troop.key)
    unit = Unit(number=1, part=part, troop=troop.key, figures=figures)
    barred = part == "base" and troop.key not in canvas.rules.base_troops
    if barred:
        note = _("not for the Base")
    elif (room := room_under_cap(canvas.draft, part, troop.key)) is not None:
        text = _("{price} a figure · the cap leaves {room}") if room else _("{price} a figure · the cap is reached")
        note = text.format(price=points(troop.price), room=room)
    else:
        note = "" if part == "base" else _("{price} a figure").format(price=points(troop.price))
    return {
        "key": troop.key,
        "label": label(troop),
        "profile": marked_profile(canvas.draft, unit, str(profile_of(canvas.draft, unit))),
        "note": note,
        "barred": barred,
        "price": _("{count} for {price}").format(count=figures, price=points(_cost(canvas, unit))),
    }


def _works(canvas: Canvas, budget: Budget) -> str:
    bought, locked = canvas.draft.works.of(budget), bool(canvas.past.lock) and budget == "core"

    def drawn(work: Work, pieces: int) -> str:
        def context() -> dict[str, Any]:
            row = {"part": budget, "title": PARTS[budget], "locked": locked, "key": work.key, "label": label(work)}
            note = _("{price} a piece").format(price=points(work.price))
            return {"work": row | {"note": note, "pieces": str(pieces), "cost": points(costs.get(work.key, 0))}}

        return canvas.row("work", (budget, locked, work.key, pieces), context)

    costs = {line.key: line.points for line in prices.works_lines(canvas.draft, budget)}
    shown = (work for work in offered(canvas.rules.works, *bought) if work.key in bought or not locked)
    return mark_safe("".join(drawn(work, bought.get(work.key, 0)) for work in shown))


def _drawn(canvas: Canvas, unit: KeyedUnit, cost: UnitCost, leader: str | None) -> str:
    locked = unit.key in canvas.locked_units
    state = {"leader": leader, "locked": locked, "tradable": locked and bool(kin(canvas.draft, unit))}
    key = (*vars(unit).values(), cost.cost, *state.values()) if canvas.is_plain(row_id(unit)) else None
    return canvas.row("unit", key, lambda: {"unit": _row(canvas, unit, cost) | state})


def _row(canvas: Canvas, unit: KeyedUnit, cost: UnitCost) -> dict[str, Any]:
    row = row_id(unit)
    notes = unit_reminders(canvas.draft, unit)
    return {
        "id": row,
        "key": unit.key,
        "part": unit.part,
        "number": str(unit.number),
        "name": unit.name,
        "tag": unit.tag,
        "title": unit.title,
        "troop": label(canvas.rules.troop[unit.troop]),
        "figures": str(unit.figures),
        "profile": marked_profile(canvas.draft, unit, cost.profile),
        "cost": points(cost.cost),
        "reminders": " ".join(notes),
        "problems": canvas.problems_at[row],
        "panel": _panel(canvas, unit, cost) if row in canvas.opened else None,
    }


def _panel(canvas: Canvas, unit: KeyedUnit, cost: UnitCost) -> dict[str, Any]:
    draft, rules = canvas.draft, canvas.rules
    peers = [other.key for other in draft.units if other.part == unit.part]
    half = unit.figures // 2
    halves = _cost(canvas, unit.but(figures=half)) + _cost(canvas, unit.but(figures=unit.figures - half))

    def option(field: str, value: str, text: str, changed: Unit) -> Option:
        if value == getattr(unit, field):
            return Option(value, text, selected=True)
        if canvas.past.lock and changed.standing and not unit.standing:
            return Option(value, f"{text} — " + _("locked"), disabled=True)
        if changed.part == "base" and changed.troop not in rules.base_troops:
            return Option(value, f"{text} — " + _("not for the Base"), disabled=True)
        return Option(value, f"{text} · {points(_cost(canvas, changed))}")

    return {
        "unit": unit,
        "name_length": rules.units.name_length,
        "upgrade_price": points(price := prices.upgrade_price(draft, unit.troop, unit.figures)),
        "upgrades": [(u.key, label(u), u.key in unit.upgrades) for u in offered(rules.upgrades, *unit.upgrades)],
        "pool_short": unit.key in canvas.locked_units and price > canvas.pool.left,
        "whole_pool": points(canvas.pool.limit) if price > canvas.pool.limit else "",
        "kin": [Option(other.key, f"{other.tag} · {other.figures}") for other in kin(draft, unit)],
        "offer_steadfast": unit.steadfast or may_be_steadfast(draft, unit),
        "troops": [option("troop", t.key, label(t), unit.but(troop=t.key)) for t in offered(rules.troops, unit.troop)],
        "parts": [option("part", part, str(PARTS[part]), unit.but(part=part)) for part in UNIT_PARTS],
        "split_price": signed(halves - cost.cost) if half else None,
        "duplicate_price": signed(cost.cost),
        "first": peers[0] == unit.key,
        "last": peers[-1] == unit.key,
    }
