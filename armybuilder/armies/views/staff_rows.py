"""The characters, as the builder shows them."""

import json
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.rules import prices
from armybuilder.rules.army import Army, Character, Rolled
from armybuilder.rules.checks.characters import may_lead, office_bar
from armybuilder.rules.checks.clans import free_characters
from armybuilder.rules.edits.characters import favour_bar, swap_choices
from armybuilder.rules.refusals import Refused
from armybuilder.rules.report import CharacterCost
from armybuilder.rules.values import BUDGETS, RESERVE
from armybuilder.wording.refusals import refusal_message
from armybuilder.wording.terms import PARTS, fill, label, language, office_label, office_powers, points, signed

from .canvas import Canvas, Option, row_id


def staff_section(canvas: Canvas) -> dict[str, Any]:
    draft = canvas.draft
    parts: list[str] = [*BUDGETS]
    if len(free_characters(canvas.past)) < draft.clan_rules.free_characters:
        parts.append("clan")
    return {
        "characters": [
            _row(canvas, character, cost)
            for character, cost in zip(draft.characters, canvas.report.characters, strict=True)
        ],
        "hires": [{"part": p, "label": PARTS[p], "price": points(prices.hire_price(draft, p))} for p in parts],
        "problems": canvas.problems_at["staff"],
    }


def qualities(army: Army, character: Character) -> list[str]:
    """His traits, rolled and bought, and his skills."""
    traits = [label(army.rules.trait[key]) for key in character.all_traits]
    return traits + [label(army.rules.skill[key]) for key in character.skills]


def _row(canvas: Canvas, character: Character, cost: CharacterCost) -> dict[str, Any]:
    row = row_id(character)
    led = next((unit.tag for unit in canvas.draft.units if unit.number == character.leads), None)
    return {
        "id": row,
        "about": json.dumps({"character": character.id}),
        "name": character.tag,
        "part": PARTS[character.part],
        "onna_bugeisha": character.onna_bugeisha,
        "office": character.office or "",
        "offices": _offices(canvas, character),
        "leads": led,
        "stats": [
            (label(entry), str(character.characteristic(entry.key)), bool(character.raises.get(entry.key)))
            for entry in canvas.rules.characteristics
            if character.rolled
        ],
        "qualities": qualities(canvas.draft, character),
        "cost": points(cost.cost),
        "problems": canvas.problems_at[row],
        "panel": _panel(canvas, character) if row in canvas.opened else None,
    }


def _offices(canvas: Canvas, character: Character) -> list[Option]:
    bars = {"onna_bugeisha": _("not for an onna-bugeisha"), "free_character": _("not for the free character")}
    holders = {other.office: other.tag for other in canvas.past.living if other.id != character.id}
    options = [] if character.office else [Option("", _("Choose an office…"), selected=True)]
    for office in canvas.rules.offices:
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


def _units_to_lead(canvas: Canvas, character: Character) -> list[Option]:
    leaders = {other.leads: other.tag for other in canvas.past.living if other.id != character.id}
    options = [Option("", _("No unit"), character.leads is None)]
    for unit in canvas.draft.units:
        if unit.number == character.leads:
            options.append(Option(unit.number, unit.tag, selected=True))
        elif not may_lead(canvas.draft, character, unit):
            why = _("not in this office") if character.post else _("needs an office")
            options.append(Option(unit.number, f"{unit.tag} — {why}", disabled=True))
        elif unit.number in leaders:
            options.append(
                Option(unit.number, f"{unit.tag} — " + _("in place of {name}").format(name=leaders[unit.number]))
            )
        else:
            options.append(Option(unit.number, unit.tag))
    return options


def _traits_for_sale(canvas: Canvas, character: Character) -> list[Option]:
    rules, held = canvas.rules, character.all_traits
    options = []
    for trait in rules.traits:
        if opposite := next((key for key in held if rules.opposed(trait.key, key)), None):
            why = fill(_("opposite of “{trait}”"), {"trait": opposite}, rules)
            options.append(Option(trait.key, f"{label(trait)} — {why}", disabled=True))
        elif trait.key not in held:
            options.append(Option(trait.key, label(trait)))
    return options


def _dice(canvas: Canvas, character: Character, rolled: Rolled) -> list[dict[str, Any]]:
    rows = []
    for entry in canvas.rules.characteristics:
        modifier = rolled.modifiers[entry.key] if rolled.modifiers else None
        value = rolled.characteristics[entry.key]
        rows.append(
            {
                "key": entry.key,
                "label": label(entry),
                "face": None if modifier is None else str(value - modifier),
                "modifier": signed(modifier) if modifier else "",
                "raises": character.raises.get(entry.key, 0),
                "value": str(character.characteristic(entry.key)),
            }
        )
    return rows


def _favour(canvas: Canvas, character: Character, rolled: Rolled) -> dict[str, Any] | None:
    rules = canvas.rules
    if rolled.reroll:
        text = _("{characteristic} re-rolled: it was {was}, the dice gave {rolled}, and the higher stands.")
        return {"note": fill(text, dict(rolled.reroll), rules)}
    if rolled.swap:
        swap = {"opposite": rolled.swap.was, "trait": rolled.swap.chosen}
        return {"note": fill(_("“{trait}” was chosen in place of “{opposite}”."), swap, rules)}
    if not canvas.draft.clan_rules.favours:
        return None
    if bar := favour_bar(canvas.draft, character):
        return {"note": refusal_message(Refused(bar, name=character.tag))}
    return {
        "characteristics": [
            Option(entry.key, f"{label(entry)} {rolled.characteristics[entry.key]}") for entry in rules.characteristics
        ],
        "traits": [
            {
                "key": trait,
                "label": label(rules.trait[trait]),
                "choices": [Option(k, label(rules.trait[k])) for k in swap_choices(canvas.draft, rolled, trait)],
            }
            for trait in rolled.traits
        ],
    }


def _panel(canvas: Canvas, character: Character) -> dict[str, Any]:
    rules, rolled = canvas.rules, character.rolled
    office = rules.office.get(character.post or "")
    parts = [*BUDGETS, "clan"] if character.part == "clan" or canvas.draft.clan_rules.free_characters else BUDGETS
    owned = [*(rules.trait[key] for key in character.all_traits), *(rules.skill[key] for key in character.skills)]
    return {
        "character": character,
        "powers": office_powers(rules, office) if office else "",
        "dice": _dice(canvas, character, rolled) if rolled else None,
        "rolled_traits": ", ".join(label(rules.trait[key]) for key in rolled.traits) if rolled else "",
        "favour": _favour(canvas, character, rolled) if rolled else None,
        "prices": rules.characters,
        "bought": [("trait", key, label(rules.trait[key])) for key in character.traits]
        + [("skill", key, label(rules.skill[key])) for key in character.skills],
        "effects": [(label(entry), text) for entry in owned if (text := entry.effect.read(language()))],
        "traits": _traits_for_sale(canvas, character),
        "skills": [Option(skill.key, label(skill)) for skill in rules.skills if skill.key not in character.skills],
        "units": _units_to_lead(canvas, character),
        "parts": [Option(part, str(PARTS[part]), part == character.part) for part in parts],
    }
