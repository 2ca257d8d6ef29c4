"""The staff, as the builder lists it."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from armybuilder.rules import prices
from armybuilder.rules.army import Character
from armybuilder.rules.checks.characters import office_bar
from armybuilder.rules.edits.between_battles import Recall
from armybuilder.rules.freedoms import hiring_bar, hiring_parts, may_return
from armybuilder.rules.report import CharacterCost
from armybuilder.rules.ruleset import offered
from armybuilder.rules.values import RESERVE, CharacterPart
from armybuilder.wording.refusals import refusal_message
from armybuilder.wording.sheet import qualities
from armybuilder.wording.terms import PARTS, label, office_label, points

from ..in_campaign.rolls import requests_of
from .canvas import Canvas, Option, row_id
from .character_panel import character_panel


def staff_section(canvas: Canvas) -> dict[str, Any]:
    return {
        "characters": mark_safe("".join(_rows(canvas))),
        "hires": [_hire(canvas, part) for part in hiring_parts(canvas.draft, canvas.past)],
        "confirm": canvas.roll_warning,
        "on_request": canvas.campaign and canvas.campaign.organisers_roll,
        "absent": [
            (character.tag, PARTS[character.part], Recall(character=character.id).model_dump_json())
            for character in may_return(canvas.draft, canvas.past)
        ],
        "problems": canvas.problems_at["staff"],
    }


def _hire(canvas: Canvas, part: CharacterPart) -> dict[str, Any]:
    labels = {
        "core": _("For the Core, {price}"),
        "reinforcement": _("For the Reinforcement, {price}"),
        "clan": _("The clan’s gift, free"),
    }
    bar = hiring_bar(canvas.draft, part, bool(canvas.campaign))
    price = points(prices.hire_price(canvas.draft, part))
    return {"part": part, "label": labels[part].format(price=price), "bar": refusal_message(bar) if bar else ""}


def _rows(canvas: Canvas) -> Iterator[str]:
    units = {unit.number: unit.tag for unit in reversed(canvas.draft.units)}
    asked = {request.character for request in requests_of(canvas.army_state)}
    # Each row's list of offices names their holders.
    holders = tuple((other.id, other.office, other.name) for other in canvas.past.living)
    for character, cost in zip(canvas.draft.characters, canvas.report.characters, strict=True):
        state = {"leads": units.get(character.leads or 0), "asked": character.id in asked}
        key = (character.model_dump_json(), cost.cost, holders, *state.values())
        plain = canvas.is_plain(row_id(character))
        yield canvas.row("character", key if plain else None, partial(_row, canvas, character, cost, state))


def _row(canvas: Canvas, character: Character, cost: CharacterCost, state: dict[str, Any]) -> dict[str, Any]:
    row = row_id(character)
    one = {
        **state,
        "id": row,
        "about": json.dumps({"character": character.id}),
        "name": character.tag,
        "part": PARTS[character.part],
        "onna_bugeisha": character.onna_bugeisha,
        "office": character.office or "",
        "offices": _offices(canvas, character),
        "stats": [
            (label(entry), str(character.characteristic(entry.key)), bool(character.raises.get(entry.key)))
            for entry in canvas.rules.characteristics
            if character.rolled
        ],
        "qualities": qualities(canvas.draft, character),
        "cost": points(cost.cost),
        "problems": canvas.problems_at[row],
        "panel": character_panel(canvas, character) if row in canvas.opened else None,
    }
    return {"one": one}


def _offices(canvas: Canvas, character: Character) -> list[Option]:
    bars = {"onna_bugeisha": _("not for an onna-bugeisha"), "free_character": _("not for the free character")}
    holders = {other.office: other.tag for other in canvas.past.living if other.id != character.id}
    options = [] if character.office else [Option("", _("Choose an office…"), selected=True)]
    for office in offered(canvas.rules.offices, character.office):
        text = f"{label(office)}, {points(prices.office_price(canvas.draft, character.part, office.key))}"
        if office.key == character.office:
            options.append(Option(office.key, label(office), selected=True))
        elif bar := office_bar(canvas.draft, character, office.key):
            options.append(Option(office.key, f"{label(office)} — {bars[bar]}", disabled=True))
        elif office.key in holders and not office.several:
            options.append(Option(office.key, f"{text} ⇄ {holders[office.key][:12]}"))
        else:
            options.append(Option(office.key, text))
    return [*options, Option(RESERVE, office_label(canvas.rules, RESERVE), character.office == RESERVE)]
