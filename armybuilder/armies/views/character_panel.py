"""What opens under a character's row: his dice, the favour, what he can buy, and how he can leave."""

from typing import Any

from django.utils.translation import gettext as _

from armybuilder.rules.army import Character, Rolled
from armybuilder.rules.checks.between_battles import purchases
from armybuilder.rules.checks.characters import may_lead
from armybuilder.rules.edits.characters import favour_bar, swap_choices
from armybuilder.rules.freedoms import Bonds, bonds_of
from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import offered
from armybuilder.rules.values import BUDGETS
from armybuilder.wording.changes import favour_text
from armybuilder.wording.refusals import refusal_message
from armybuilder.wording.terms import PARTS, fill, label, language, office_powers, signed

from ..in_campaign.rolls import requests_of
from .canvas import Canvas, Option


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
    for trait in offered(rules.traits):
        if opposite := next((key for key in held if rules.opposed(trait.key, key)), None):
            why = fill(_("opposite of “{trait}”"), {"trait": opposite}, rules)
            options.append(Option(trait.key, f"{label(trait)} — {why}", disabled=True))
        elif trait.key not in held:
            options.append(Option(trait.key, label(trait)))
    return options


def _why_bound(character: Character, bonds: Bonds) -> str:
    if bonds.frozen:
        return _("Locked with the Core: only the name, the office and the unit led can change.")
    if bonds.stays:
        code = "dismissal_after_hire" if bonds.leaving_is_dismissal else "must_be_paid"
        return refusal_message(Refused(code, name=character.tag))
    return _("A veteran keeps the roll and all that was bought, and may add more.") if bonds.veteran else ""


def _dismissal_warning(canvas: Canvas, character: Character) -> str:
    if canvas.draft.rulings.hiring_ban == "campaign":
        text = _("Dismissing {name} bans hiring anyone new for the Reinforcement, for the rest of the campaign.")
    else:
        text = _("Dismissing {name} bans hiring anyone new for the Reinforcement before this battle.")
    return text.format(name=character.tag)


def _dice(canvas: Canvas, character: Character, rolled: Rolled, bonds: Bonds) -> list[dict[str, Any]]:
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
                "returnable": character.raises.get(entry.key, 0) > bonds.kept_purchases["raise", entry.key],
                "value": str(character.characteristic(entry.key)),
            }
        )
    return rows


def _favour(canvas: Canvas, character: Character, rolled: Rolled) -> dict[str, Any] | None:
    rules = canvas.rules
    if rolled.favours:
        return {"note": favour_text(rolled, rules)}
    if not canvas.draft.clan_rules.favours:
        return None
    if bar := favour_bar(canvas.draft, character):
        return {"note": refusal_message(Refused(bar, name=character.tag))}
    if any(request.character == character.id for request in requests_of(canvas.army_state)):
        return {"note": _("The re-roll is asked for, and waits for the organiser’s dice.")}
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


def character_panel(canvas: Canvas, character: Character) -> dict[str, Any]:
    rules, rolled = canvas.rules, character.rolled
    bonds = bonds_of(canvas.draft, canvas.past, character, bool(canvas.campaign))
    office = rules.office.get(character.post or "")
    parts = [*BUDGETS, "clan"] if character.part == "clan" or canvas.draft.clan_rules.free_characters else BUDGETS
    owned = [*(rules.trait[key] for key in character.all_traits), *(rules.skill[key] for key in character.skills)]
    return {
        "character": character,
        "powers": office_powers(rules, office) if office else "",
        "dice": _dice(canvas, character, rolled, bonds) if rolled else None,
        "rolled_traits": ", ".join(label(rules.trait[key]) for key in rolled.traits) if rolled else "",
        "favour": _favour(canvas, character, rolled) if rolled else None,
        "prices": rules.characters,
        "bought": [
            (kind, key, label(getattr(rules, kind)[key]))
            for kind, key in purchases(character) - bonds.kept_purchases
            if kind != "raise"
        ],
        **vars(bonds),
        "why": _why_bound(character, bonds),
        "dismissal": _dismissal_warning(canvas, character) if bonds.leaving_is_dismissal else "",
        "confirm_roll": canvas.roll_warning,
        "confirm_favour": _("The favour is final, even if it gains nothing.") if canvas.campaign else "",
        "effects": [(label(entry), text) for entry in owned if (text := entry.effect.read(language()))],
        "traits": _traits_for_sale(canvas, character),
        "skills": [
            Option(skill.key, label(skill)) for skill in offered(rules.skills) if skill.key not in character.skills
        ],
        "units": _units_to_lead(canvas, character),
        "parts": [Option(part, str(PARTS[part]), part == character.part) for part in parts],
    }
