"""The list for the table."""

from string import ascii_lowercase
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.rules.army import Army
from armybuilder.rules.history import past_of
from armybuilder.rules.report import Report
from armybuilder.rules.values import UNIT_PARTS, UnitPart
from armybuilder.wording.receipts import line_text
from armybuilder.wording.rulings import departures
from armybuilder.wording.terms import PARTS, army_name, label, office_label, office_powers, points, unit_reminders

from .. import access, seals
from .shelves import clan_card
from .staff_rows import qualities
from .unit_rows import marked_profile


def _part(army: Army, report: Report, part: UnitPart, marks: dict[str, str]) -> dict[str, Any]:
    leaders = {character.leads: character.tag for character in past_of(army).living}
    units = [
        {
            "unit": unit,
            "troop": label(army.rules.troop[unit.troop]),
            "profile": marked_profile(army, unit, cost.profile),
            "upgrades": ", ".join(label(army.rules.upgrade[key]) for key in unit.upgrades),
            "marks": ", ".join(marks[text] for text in unit_reminders(army, unit)),
            "leader": leaders.get(unit.number, ""),
            "cost": points(cost.cost),
        }
        for unit, cost in zip(army.units, report.units, strict=True)
        if unit.part == part
    ]
    lines = [] if part == "base" else getattr(report.receipt, part).spent
    others = [(line_text(line, army.rules), points(line.points)) for line in lines if not line.name]
    return {"title": PARTS[part], "units": units, "others": others}


def sheet_of(army: Army, report: Report) -> dict[str, Any]:
    rules = army.rules
    # Each reminder is printed once, and its letter stands beside the units that it touches.
    reminders = dict.fromkeys(text for unit in army.units for text in unit_reminders(army, unit))
    marks = {text: ascii_lowercase[n % 26] * (n // 26 + 1) for n, text in enumerate(reminders)}
    units = {unit.number: unit.tag for unit in army.units}
    characters = [
        {
            "character": character,
            "part": PARTS[character.part],
            "office": office_label(rules, character.office),
            "powers": office_powers(rules, rules.office[character.post]) if character.post else "",
            "stats": [character.characteristic(key) for key in rules.characteristic],
            "qualities": ", ".join(qualities(army, character)),
            "leads": units.get(character.leads or 0, ""),
            "cost": points(cost.cost),
        }
        for character, cost in zip(army.characters, report.characters, strict=True)
    ]
    credits = [
        _("{name} fell: {points} points pass from the Core to the Reinforcement").format(
            name=x.name, points=points(x.points)
        )
        for x in report.receipt.reinforcement.limit
        if x.code == "fallen"
    ]
    return {
        "name": army_name(army),
        "general": army.general,
        "clan": clan_card(army.clan_rules),
        "battle": army.battle,
        "problems": [
            problem for problem in report.problems if problem.severity == "error" or problem.waiver is not None
        ],
        "report": report,
        "parts": [_part(army, report, part, marks) for part in UNIT_PARTS],
        "characteristics": [label(entry) for entry in rules.characteristics],
        "characters": characters,
        "marks": marks,
        "remarks": departures(army) + credits,
        "house_profiles": any(rules.troop[unit.troop].house for unit in army.units),
        "notes": [(entry.tag, entry.notes) for entry in army.entries if entry.notes.strip()],
    }


@require_safe
def print_sheet(request: HttpRequest, army_id: UUID) -> HttpResponse:
    current, viewer = access.find_army(user_of(request), army_id)
    _since, roster = seals.compared(current, viewer.sees_through(current), {"to": request.GET.get("battle", "next")})
    back = reverse("army_history" if "battle" in request.GET else "army", args=[army_id])
    return render(request, "armies/print.html", {"sheet": sheet_of(roster.army, roster.report), "back": back})
