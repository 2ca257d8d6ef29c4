"""The staff, as the builder shows it: a chart of offices, and the card of whoever was just rolled."""

import json
from functools import partial
from typing import Any

from django.utils.html import format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from armybuilder.rules import prices
from armybuilder.rules.army import Character
from armybuilder.rules.checks.characters import office_bar
from armybuilder.rules.edits.between_battles import Recall
from armybuilder.rules.freedoms import hiring_bar, hiring_parts, may_return
from armybuilder.rules.report import CharacterCost
from armybuilder.rules.ruleset import Office, offered
from armybuilder.rules.suggestions import proposed_office
from armybuilder.rules.values import RESERVE, CharacterPart
from armybuilder.wording.refusals import refusal_message
from armybuilder.wording.sheet import explained_qualities, qualities
from armybuilder.wording.terms import PARTS, label, language, office_label, office_powers, points, signed

from ..in_campaign.rolls import requests_of
from .builder_context import BuilderContext, Option, row_id
from .character_panel import character_panel, favour_choices, office_options

# Before a character's row id, among the open rows.
ROLL_CARD = "roll-"
# The other offices are listed while they are held, or on a tap.
_OFFICES_ALWAYS_SHOWN = 4


def staff_section(builder: BuilderContext) -> dict[str, Any]:
    held = {character.office for character in builder.draft.characters}
    offices = offered(builder.rules.offices, *held)
    folded = [office for office in offices[_OFFICES_ALWAYS_SHOWN:] if office.key not in held]
    unfolded = "vacant" in builder.opened
    return {
        "characters": _render_chart(builder, [office for office in offices if unfolded or office not in folded]),
        "columns": [label(entry) for entry in builder.rules.characteristics] if builder.draft.characters else [],
        "folded": len(folded),
        "unfolded": unfolded,
        "roll": _roll_card(builder),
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


def _roll_card(builder: BuilderContext) -> dict[str, Any] | None:
    for character in builder.past.newcomers:
        if character.rolled and ROLL_CARD + row_id(character) in builder.opened:
            break
    else:
        return None
    proposal = proposed_office(builder.draft, builder.report, character)
    office = proposal.values["office"] if proposal else character.post
    return {
        "toggle": ROLL_CARD + row_id(character),
        "about": json.dumps({"character": character.id}),
        "name": character.tag,
        "values": [(label(entry), str(character.characteristic(entry.key))) for entry in builder.rules.characteristics],
        "effects": explained_qualities(builder.draft, character),
        "proposal": builder.button(proposal) if proposal else None,
        "powers": office_powers(builder.rules, builder.rules.office[office]) if office else "",
        "office": character.office or "",
        "offices": office_options(builder, character),
        "favour": favour_choices(builder, character),
    }


def _render_chart(builder: BuilderContext, offices: list[Office]) -> str:
    # Of two units with one number, a character leads the first.
    unit_tags = {unit.number: unit.tag for unit in reversed(builder.draft.units)}
    waiting_for_dice = {request.character for request in requests_of(builder.army_state)}
    by_office: dict[str | None, list[str]] = {}
    for character, cost in zip(builder.draft.characters, builder.report.characters, strict=True):
        leads = unit_tags.get(character.leads) if character.leads else None
        asked = character.id in waiting_for_dice
        key = (character.model_dump_json(), cost.cost, leads, asked)
        get_context = partial(_character_context, builder, character, cost, leads, asked)
        row = builder.render_row("armies/builder/character.html", row_id(character), key, get_context)
        by_office.setdefault(character.office, []).append(row)

    candidates = tuple((one.id, one.name, one.part, one.onna_bugeisha) for one in builder.past.living)
    rows = by_office.get(None, [])
    for office in offices:
        if office.key in by_office:
            rows += by_office[office.key]
        else:
            get_vacancy = partial(_vacancy_context, builder, office)
            rows.append(builder.render_row("armies/builder/vacancy.html", "", (office.key, candidates), get_vacancy))
    return mark_safe("".join(rows + by_office.get(RESERVE, [])))


def _office_note(office: Office) -> str:
    price = points(office.price)
    if office.command is None:
        return _("Costs {price}.").format(price=price)
    if office.command == 0:
        return _("Costs {price}; commands.").format(price=price)
    return _("Costs {price}; commands at {modifier}.").format(price=price, modifier=signed(office.command))


def _vacancy_context(builder: BuilderContext, office: Office) -> dict[str, Any]:
    candidates = []
    for character in builder.past.living:
        if not office_bar(builder.draft, character, office.key):
            price = prices.office_price(builder.draft, character.part, office.key)
            candidates.append(Option(character.id, f"{character.tag}, {points(price)}"))
    row = {
        "key": office.key,
        "label": label(office),
        "note": _office_note(office),
        "effect": office.effect.read(language()),
        "candidates": candidates,
        "edit": json.dumps({"op": "change_character", "set": {"office": office.key}}),
    }
    return {"office": row}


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
        "office": office_label(builder.rules, character.office),
        "values": _value_cells(builder, character),
        "qualities": qualities(builder.draft, character),
        "cost": points(cost.cost),
        "leads": leads,
        "asked": asked,
        "problems": builder.problems_at[id_],
        "panel": character_panel(builder, character) if id_ in builder.opened else None,
    }
    return {"character": row}


def _value_cells(builder: BuilderContext, character: Character) -> str:
    """A raised value is underlined."""
    if not character.rolled:
        return ""
    cells = []
    for key in builder.rules.characteristic:
        cells.append(("u" if character.raises.get(key) else "i", character.characteristic(key)))
    return format_html_join(" ", "<{0}>{1}</{0}>", cells)
