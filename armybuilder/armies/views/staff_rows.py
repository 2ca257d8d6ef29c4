"""The characters, as the builder shows them."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from armybuilder.rules import limits, prices
from armybuilder.rules.army import Character, Rolled
from armybuilder.rules.checks.between_battles import purchases
from armybuilder.rules.checks.characters import may_lead, office_bar
from armybuilder.rules.checks.clans import free_characters
from armybuilder.rules.commitments import check_roll, committed
from armybuilder.rules.edits.between_battles import Recall
from armybuilder.rules.edits.characters import favour_bar, swap_choices
from armybuilder.rules.refusals import Refused
from armybuilder.rules.report import CharacterCost
from armybuilder.rules.ruleset import offered
from armybuilder.rules.values import BUDGETS, RESERVE, CharacterPart
from armybuilder.wording.refusals import refusal_message
from armybuilder.wording.sheet import qualities
from armybuilder.wording.terms import PARTS, fill, label, language, office_label, office_powers, points, signed

from ..rolls import requests_of
from .canvas import Canvas, Option, row_id


def staff_section(canvas: Canvas) -> dict[str, Any]:
    draft = canvas.draft
    parts: list[CharacterPart] = [*BUDGETS]
    if len(free_characters(canvas.past)) < draft.clan_rules.free_characters:
        parts.append("clan")
    return {
        "characters": mark_safe("".join(_rows(canvas))),
        "hires": [_hire(canvas, part) for part in parts],
        "confirm": canvas.roll_warning,
        "on_request": canvas.campaign and canvas.campaign.organisers_roll,
        "absent": [
            (character.tag, PARTS[character.part], Recall(character=character.id).model_dump_json())
            for character in canvas.past.absent
            if character.part != "clan" or (character.id in canvas.past.previous and "clan" in parts)
        ],
        "problems": canvas.problems_at["staff"],
    }


def _hire(canvas: Canvas, part: CharacterPart) -> dict[str, Any]:
    labels = {
        "core": _("For the Core, {price}"),
        "reinforcement": _("For the Reinforcement, {price}"),
        "clan": _("The clan’s gift, free"),
    }
    bar = ""
    if canvas.campaign or canvas.draft.battles:
        newcomer = Character(id="?" * limits.NAME, part=part)
        try:
            check_roll(canvas.draft.but(characters=(*canvas.draft.characters, newcomer)), newcomer)
        except Refused as refused:
            # A practice army may overspend, as with any other purchase.
            bar = refusal_message(refused) if canvas.campaign or refused.code != "cannot_afford" else ""
    return {"part": part, "label": labels[part].format(price=points(prices.hire_price(canvas.draft, part))), "bar": bar}


def _rows(canvas: Canvas) -> Iterator[str]:
    units = {unit.number: unit.tag for unit in reversed(canvas.draft.units)}
    asked = {request.character for request in requests_of(canvas.current)}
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
        "panel": _panel(canvas, character) if row in canvas.opened else None,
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


def _kept(canvas: Canvas, character: Character) -> Counter[tuple[str, str]]:
    """A26: the purchases that he has fought with."""
    veteran = canvas.past.veterans.get(character.id)
    return purchases(veteran) if veteran else Counter()


def _standing(canvas: Canvas, character: Character) -> dict[str, Any]:
    """What his roll and his battles have fixed, and how he can leave the roster, if he can."""
    veteran = character.id in canvas.past.veterans and character.id not in canvas.past.dead
    final = veteran or bool(canvas.campaign and character.rolled)
    frozen = veteran and character.part == "core" and canvas.past.lock is not None
    stays = final and any(other.id == character.id for other in committed(canvas.draft))
    dismissal = character.part == "reinforcement" and character.id in canvas.past.previous
    why = ""
    if frozen:
        why = _("Locked with the Core: only the name, the office and the unit led can change.")
    elif stays:
        why = refusal_message(Refused("dismissal_after_hire" if dismissal else "must_be_paid", name=character.tag))
    elif veteran:
        why = _("A veteran keeps the roll and all that was bought, and may add more.")
    ban = (
        _("Dismissing {name} bans hiring anyone new for the Reinforcement, for the rest of the campaign.")
        if canvas.draft.rulings.hiring_ban == "campaign"
        else _("Dismissing {name} bans hiring anyone new for the Reinforcement before this battle.")
    )
    return {
        "veteran": veteran,
        "final": final,
        "frozen": frozen,
        "stays": stays,
        "why": why,
        "dismissal": ban.format(name=character.tag) if dismissal else "",
        "replaceable": veteran and character.part == "clan",
    }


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
                "returnable": character.raises.get(entry.key, 0) > _kept(canvas, character)["raise", entry.key],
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
    if any(request.character == character.id for request in requests_of(canvas.current)):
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
        "bought": [
            (kind, key, label(getattr(rules, kind)[key]))
            for kind, key in purchases(character) - _kept(canvas, character)
            if kind != "raise"
        ],
        **_standing(canvas, character),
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
