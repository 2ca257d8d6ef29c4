"""The staff, as the builder lists it."""

import json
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
from .builder_context import BuilderContext, Option, row_id
from .character_panel import character_panel


def staff_section(builder: BuilderContext) -> dict[str, Any]:
    return {
        "characters": _render_characters(builder),
        "hires": [_hire(builder, part) for part in hiring_parts(builder.draft, builder.past)],
        "confirm": builder.roll_warning,
        "on_request": builder.campaign and builder.campaign.organisers_roll,
        "absent": [
            (character.tag, PARTS[character.part], Recall(character=character.id).model_dump_json())
            for character in may_return(builder.draft, builder.past)
        ],
        "problems": builder.problems_at["staff"],
    }


def _hire(builder: BuilderContext, part: CharacterPart) -> dict[str, Any]:
    labels = {
        "core": _("For the Core, {price}"),
        "reinforcement": _("For the Reinforcement, {price}"),
        "clan": _("The clan’s gift, free"),
    }
    bar = hiring_bar(builder.draft, part, bool(builder.campaign))
    price = points(prices.hire_price(builder.draft, part))
    return {"part": part, "label": labels[part].format(price=price), "bar": refusal_message(bar) if bar else ""}


def _render_characters(builder: BuilderContext) -> str:
    # Of two units with one number, a character leads the first.
    unit_tags = {unit.number: unit.tag for unit in reversed(builder.draft.units)}
    waiting_for_dice = {request.character for request in requests_of(builder.army_state)}
    # Each row's list of offices names their holders.
    holders = tuple((other.id, other.office, other.name) for other in builder.past.living)
    rows = []
    for character, cost in zip(builder.draft.characters, builder.report.characters, strict=True):
        leads = unit_tags.get(character.leads) if character.leads else None
        asked = character.id in waiting_for_dice
        key = (character.model_dump_json(), cost.cost, leads, asked, holders)
        get_context = partial(_character_context, builder, character, cost, leads, asked)
        rows.append(builder.render_row("armies/builder/character.html", row_id(character), key, get_context))
    return mark_safe("".join(rows))


def _character_context(
    builder: BuilderContext, character: Character, cost: CharacterCost, leads: str | None, asked: bool
) -> dict[str, Any]:
    id_ = row_id(character)
    row = {
        "id": id_,
        "about": json.dumps({"character": character.id}),
        "name": character.tag,
        "part": PARTS[character.part],
        "onna_bugeisha": character.onna_bugeisha,
        "office": character.office or "",
        "offices": _offices(builder, character),
        "stats": _stats(builder, character),
        "qualities": qualities(builder.draft, character),
        "cost": points(cost.cost),
        "leads": leads,
        "asked": asked,
        "problems": builder.problems_at[id_],
        "panel": character_panel(builder, character) if id_ in builder.opened else None,
    }
    return {"character": row}


def _stats(builder: BuilderContext, character: Character) -> list[tuple[str, str, bool]]:
    if not character.rolled:
        return []
    stats = []
    for entry in builder.rules.characteristics:
        raised = bool(character.raises.get(entry.key))
        stats.append((label(entry), str(character.characteristic(entry.key)), raised))
    return stats


def _offices(builder: BuilderContext, character: Character) -> list[Option]:
    bars = {"onna_bugeisha": _("not for an onna-bugeisha"), "free_character": _("not for the free character")}
    holders = {other.office: other.tag for other in builder.past.living if other.id != character.id}
    options = []
    if not character.office:
        options.append(Option("", _("Choose an office…"), selected=True))
    for office in offered(builder.rules.offices, character.office):
        text = f"{label(office)}, {points(prices.office_price(builder.draft, character.part, office.key))}"
        if office.key == character.office:
            options.append(Option(office.key, label(office), selected=True))
        elif bar := office_bar(builder.draft, character, office.key):
            options.append(Option(office.key, f"{label(office)} — {bars[bar]}", disabled=True))
        elif office.key in holders and not office.several:
            options.append(Option(office.key, f"{text} ⇄ {holders[office.key][:12]}"))
        else:
            options.append(Option(office.key, text))
    return [*options, Option(RESERVE, office_label(builder.rules, RESERVE), character.office == RESERVE)]
