"""A roster as a reader is shown it, on a page or on paper."""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import Any, Literal, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from armybuilder.rules.army import Army, Character, Unit
from armybuilder.rules.history import past_of
from armybuilder.rules.looks import Look
from armybuilder.rules.profiles import profile_of
from armybuilder.rules.report import Report
from armybuilder.rules.ruleset import Clan, Entry, effect_of
from armybuilder.rules.values import UNIT_PARTS, UnitPart

from .receipts import line_text
from .rulings import departures
from .terms import PARTS, army_name, clan_text, label, language, office_label, office_powers, points, unit_reminders

_MOST_EFFECTS_ON_A_SHEET = 10
_PROFILE_ORDER = ("mastery", "equipment", "discipline", "morale")


class Byline(NamedTuple):
    """What a stored army's sheet says of it besides what its file holds."""

    look: Look
    player: str = ""
    campaign: str = ""
    # For a unit's or character's subject, the battles in which it distinguished itself.
    honours: Mapping[str, list[int]] = {}


def honours_text(battles: list[int]) -> str:
    return _("★ Distinguished in battle {numbers}").format(numbers=", ".join(map(str, battles)))


def marked_profile(army: Army, unit: Unit, text: str) -> str | SafeString:
    """The report's profile, with what is upgraded in bold and a star on a house stand-in."""
    star = "*" if army.rules.troop[unit.troop].house else ""
    if not unit.upgrades:
        return text + star
    profile = profile_of(army, unit)
    figures = [
        format_html("<b>{}</b>", getattr(profile, key)) if key in unit.upgrades else getattr(profile, key)
        for key in _PROFILE_ORDER
    ]
    return format_html("{}-{}/{}-{}/{}{}", *figures, text.rpartition("/")[2], star)


def qualities(army: Army, character: Character) -> list[str]:
    """His traits, rolled and bought, and his skills."""
    traits = [label(army.rules.trait[key]) for key in character.all_traits]
    return traits + [label(army.rules.skill[key]) for key in character.skills]


def quality_text(kind: Literal["trait", "skill"], entry: Entry) -> str:
    return effect_of(kind, entry).read(language())


def explained_qualities(army: Army, character: Character) -> list[tuple[str, str]]:
    """Each of his traits and skills, with what it does."""
    explained = []
    for key in character.all_traits:
        explained.append((label(army.rules.trait[key]), quality_text("trait", army.rules.trait[key])))
    for key in character.skills:
        explained.append((label(army.rules.skill[key]), quality_text("skill", army.rules.skill[key])))
    return explained


def reminder_mark(place: int) -> str:
    return ascii_lowercase[place % 26] * (place // 26 + 1)


def clan_card(clan: Clan) -> dict[str, Any]:
    texts = {"bonus": clan_text(clan, clan.bonus), "effect": clan_text(clan, clan.effect)}
    return {"key": clan.key, "label": label(clan), "look": clan.look, **texts}


def verdict_of(report: Report) -> str:
    return _("Legal") if report.legal else _("Not legal")


def remarks_on(army: Army, report: Report) -> list[str]:
    credits = [
        _("{name} fell: {points} points pass from the Core to the Reinforcement").format(
            name=x.name, points=points(x.points)
        )
        for x in report.receipt.reinforcement.limit
        if x.code == "fallen"
    ]
    return departures(army) + credits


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


def _effects(army: Army) -> list[tuple[str, str]]:
    """Of the traits and skills on the field. A staff that has very many leaves them to its cards."""
    effects: dict[str, str] = {}
    for character in army.characters:
        if character.fielded:
            effects.update(explained_qualities(army, character))
    explained = [(name, text) for name, text in effects.items() if text]
    return explained if len(explained) <= _MOST_EFFECTS_ON_A_SHEET else []


def sheet_of(army: Army, report: Report, byline: Byline | None = None) -> dict[str, Any]:
    rules = army.rules
    byline = byline or Byline(army.look)
    # Each reminder is printed once, and its letter stands beside the units that it touches.
    reminders = dict.fromkeys(text for unit in army.units for text in unit_reminders(army, unit))
    marks = {text: reminder_mark(place) for place, text in enumerate(reminders)}
    units = {unit.number: unit.tag for unit in army.units}
    characters = [
        {
            "character": character,
            "part": PARTS[character.part],
            "office": office_label(rules, character.office),
            "powers": office_powers(rules, rules.office[character.post]) if character.post else "",
            "stats": [character.characteristic(key) for key in rules.characteristic],
            "qualities": ", ".join(qualities(army, character)),
            "effects": explained_qualities(army, character),
            "leads": units.get(character.leads or 0, ""),
            "cost": points(cost.cost),
        }
        for character, cost in zip(army.characters, report.characters, strict=True)
    ]
    return {
        "name": army_name(army),
        "general": army.general,
        "clan": clan_card(army.clan_rules),
        **byline._asdict(),
        "battle": army.battle,
        "problems": [
            problem for problem in report.problems if problem.severity == "error" or problem.waiver is not None
        ],
        "report": report,
        "parts": [_part(army, report, part, marks) for part in UNIT_PARTS],
        "characteristics": [label(entry) for entry in rules.characteristics],
        "characters": characters,
        "marks": marks,
        "effects": _effects(army),
        "remarks": remarks_on(army, report),
        "house_profiles": any(rules.troop[unit.troop].house for unit in army.units),
        "notes": [(entry.tag, entry.notes) for entry in army.entries if entry.notes.strip()],
    }
