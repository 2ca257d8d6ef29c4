"""What opens under a character's row: his dice, the favour, what he can buy, and how he can leave."""

import json
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from armybuilder.rules.army import Character, Rolled
from armybuilder.rules.checks.between_battles import purchases
from armybuilder.rules.checks.characters import may_lead, office_bar
from armybuilder.rules.edits.characters import favour_bar, swap_choices
from armybuilder.rules.freedoms import Bonds, bonds_of
from armybuilder.rules.prices import office_price
from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import offered
from armybuilder.rules.values import BUDGETS, RESERVE, CharacterPart
from armybuilder.wording.changes import favour_text
from armybuilder.wording.refusals import refusal_message
from armybuilder.wording.sheet import explained_qualities, quality_text
from armybuilder.wording.terms import PARTS, fill, label, office_label, office_powers, points, signed

from ..in_campaign.rolls import requests_of
from .builder_context import BuilderContext, Option, row_id


def _units_to_lead(builder: BuilderContext, character: Character) -> list[Option]:
    leaders = {other.leads: other.tag for other in builder.past.living if other.id != character.id}
    options = [Option("", _("No unit"), character.leads is None)]
    for unit in builder.draft.units:
        if unit.number == character.leads:
            options.append(Option(unit.number, unit.tag, selected=True))
        elif not may_lead(builder.draft, character, unit):
            why = _("not in this office") if character.post else _("needs an office")
            options.append(Option(unit.number, f"{unit.tag} — {why}", disabled=True))
        elif unit.number in leaders:
            why = _("in place of {name}").format(name=leaders[unit.number])
            options.append(Option(unit.number, f"{unit.tag} — {why}"))
        else:
            options.append(Option(unit.number, unit.tag))
    return options


def office_options(builder: BuilderContext, character: Character) -> list[Option]:
    bars = {"onna_bugeisha": _("not for an onna-bugeisha"), "free_character": _("not for the free character")}
    holders = {other.office: other.tag for other in builder.past.living if other.id != character.id}
    options = []
    if not character.office:
        options.append(Option("", _("Choose an office…"), selected=True))
    for office in offered(builder.rules.offices, character.office):
        text = f"{label(office)}, {points(office_price(builder.draft, character.part, office.key))}"
        if office.key == character.office:
            options.append(Option(office.key, label(office), selected=True))
        elif bar := office_bar(builder.draft, character, office.key):
            options.append(Option(office.key, f"{label(office)} — {bars[bar]}", disabled=True))
        elif office.key in holders and not office.several:
            options.append(Option(office.key, f"{text} ⇄ {holders[office.key]}"))
        else:
            options.append(Option(office.key, text))
    return [*options, Option(RESERVE, office_label(builder.rules, RESERVE), character.office == RESERVE)]


class ForSale(NamedTuple):
    key: str
    label: str
    effect: str
    # Why it cannot be bought, if so.
    bar: str = ""


def _traits_for_sale(builder: BuilderContext, character: Character) -> list[ForSale]:
    rules, held = builder.rules, character.all_traits
    traits = []
    for trait in offered(rules.traits):
        opposites = [key for key in held if rules.opposed(trait.key, key)]
        bar = fill(_("opposite of “{trait}”"), {"trait": opposites[0]}, rules) if opposites else ""
        if trait.key not in held:
            traits.append(ForSale(trait.key, label(trait), quality_text("trait", trait), bar))
    return traits


def _skills_for_sale(builder: BuilderContext, character: Character) -> list[ForSale]:
    skills = [skill for skill in offered(builder.rules.skills) if skill.key not in character.skills]
    return [ForSale(skill.key, label(skill), quality_text("skill", skill)) for skill in skills]


def _shops(builder: BuilderContext, character: Character) -> list[dict[str, Any]]:
    prices = builder.rules.characters
    shops = []
    for kind, title, price, for_sale in (
        ("trait", _("Buy a trait, %(price)s"), prices.trait_price, _traits_for_sale),
        ("skill", _("Buy a skill, %(price)s"), prices.skill_price, _skills_for_sale),
    ):
        toggle = f"{row_id(character)}-{kind}"
        is_open = toggle in builder.opened
        shops.append(
            {
                "kind": kind,
                "toggle": toggle,
                "title": title % {"price": points(price)},
                "open": is_open,
                "for_sale": for_sale(builder, character) if is_open else [],
            }
        )
    return shops


def _why_bound(character: Character, bonds: Bonds) -> str:
    if bonds.frozen:
        return _("Locked with the Core: only the name, the office and the unit led can change.")
    if bonds.stays:
        code = "dismissal_after_hire" if bonds.leaving_is_dismissal else "must_be_paid"
        return refusal_message(Refused(code, name=character.tag))
    if bonds.veteran:
        return _("A veteran keeps the roll and all that was bought, and may add more.")
    return ""


def _dismissal_warning(builder: BuilderContext, character: Character) -> str:
    if builder.draft.rulings.hiring_ban == "campaign":
        text = _("Dismissing {name} bans hiring anyone new for the Reinforcement, for the rest of the campaign.")
    else:
        text = _("Dismissing {name} bans hiring anyone new for the Reinforcement before this battle.")
    return text.format(name=character.tag)


def _dice(builder: BuilderContext, character: Character, rolled: Rolled, bonds: Bonds) -> list[dict[str, Any]]:
    rows = []
    for entry in builder.rules.characteristics:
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


def _favour_note(builder: BuilderContext, character: Character, rolled: Rolled) -> str:
    """What the favour did for him, or why he cannot have it."""
    if rolled.favours:
        return favour_text(rolled, builder.rules)
    if not builder.draft.clan_rules.favours:
        return ""
    if bar := favour_bar(builder.draft, character):
        return refusal_message(Refused(bar, name=character.tag))
    if any(request.character == character.id for request in requests_of(builder.army_state)):
        return _("The re-roll is asked for, and waits for the organiser’s dice.")
    return ""


def favour_choices(builder: BuilderContext, character: Character) -> dict[str, Any] | None:
    rules, rolled = builder.rules, character.rolled
    if not rolled or not builder.draft.clan_rules.favours or _favour_note(builder, character, rolled):
        return None
    characteristics = []
    for entry in rules.characteristics:
        characteristics.append(Option(entry.key, f"{label(entry)} {rolled.characteristics[entry.key]}"))
    traits = []
    for trait in rolled.traits:
        choices = []
        for key in swap_choices(builder.draft, rolled, trait):
            choices.append(Option(key, f"{label(rules.trait[key])} — {quality_text('trait', rules.trait[key])}"))
        traits.append({"key": trait, "label": label(rules.trait[trait]), "choices": choices})
    confirm = _("The favour is final, even if it gains nothing.") if builder.campaign else ""
    return {"characteristics": characteristics, "traits": traits, "confirm": confirm}


def _bought(builder: BuilderContext, character: Character, bonds: Bonds) -> list[tuple[str, str, str]]:
    """The traits and skills that he can still give back."""
    bought = []
    for kind, key in purchases(character) - bonds.kept_purchases:
        if kind == "trait":
            bought.append((kind, key, label(builder.rules.trait[key])))
        elif kind == "skill":
            bought.append((kind, key, label(builder.rules.skill[key])))
    return bought


def _paying_parts(builder: BuilderContext, character: Character) -> list[Option]:
    parts: list[CharacterPart] = [*BUDGETS]
    if character.part == "clan" or builder.draft.clan_rules.free_characters:
        parts.append("clan")
    return [Option(part, str(PARTS[part]), selected=part == character.part) for part in parts]


def character_panel(builder: BuilderContext, character: Character) -> dict[str, Any]:
    rules = builder.rules
    bonds = bonds_of(builder.draft, builder.past, character, bool(builder.campaign))
    other_way = {"onna_bugeisha": not character.onna_bugeisha}
    panel: dict[str, Any] = {
        "character": character,
        "bonds": bonds,
        "why": _why_bound(character, bonds),
        "powers": office_powers(rules, rules.office[character.post]) if character.post else "",
        "prices": rules.characters,
        "offices": office_options(builder, character),
        "shops": _shops(builder, character),
        "bought": _bought(builder, character, bonds),
        "effects": explained_qualities(builder.draft, character),
        "units": _units_to_lead(builder, character),
        "parts": _paying_parts(builder, character),
        "switch_onna_bugeisha": json.dumps({"op": "change_character", "set": other_way}),
        "can_roll": not character.rolled or not bonds.final,
        "confirm_roll": builder.roll_warning,
        "dismissal": _dismissal_warning(builder, character) if bonds.leaving_is_dismissal else "",
    }
    if rolled := character.rolled:
        panel["dice"] = _dice(builder, character, rolled, bonds)
        panel["rolled_traits"] = ", ".join(label(rules.trait[key]) for key in rolled.traits)
        panel["favour"] = favour_choices(builder, character)
        panel["favour_note"] = _favour_note(builder, character, rolled)
    return panel
