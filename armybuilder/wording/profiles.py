"""A unit's profile in labelled columns. Printouts keep the game's own notation instead."""

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from armybuilder.rules.army import Army, Unit
from armybuilder.rules.profiles import profile_of
from armybuilder.rules.ruleset import RuleSet

from .terms import label

# Fatigue has no column: it is counted at the table, and a standard troop starts with none.
_COLUMNS = {
    "mastery": (pgettext_lazy("a narrow column", "Mast."), gettext_lazy("Mastery")),
    "equipment": (pgettext_lazy("a narrow column", "Equip."), gettext_lazy("Equipment")),
    "discipline": (pgettext_lazy("a narrow column", "Disc."), gettext_lazy("Discipline")),
    "morale": (pgettext_lazy("a narrow column", "Mor."), gettext_lazy("Morale")),
    "ammunition": (pgettext_lazy("a narrow column", "Ammo"), gettext_lazy("Ammunition")),
}


def column_headings(rules: RuleSet) -> list[tuple[str, str]]:
    """Each column's short name, and its full one as the rule set has it."""
    headings = []
    for key, (short, name) in _COLUMNS.items():
        headings.append((str(short), label(rules.upgrade[key]) if key in rules.upgrade else str(name)))
    return headings


def profile_cells(army: Army, unit: Unit) -> SafeString:
    """A cell for each column. An upgraded value is underlined."""
    profile = profile_of(army, unit)
    cells = []
    for key in _COLUMNS:
        value = getattr(profile, key)
        cells.append(("u" if key in unit.upgrades else "i", "–" if value is None else value))
    return format_html_join(" ", "<{0}>{1}</{0}>", cells)


def starting_fatigue(army: Army, unit: Unit) -> str:
    fatigue = profile_of(army, unit).fatigue
    return f"{gettext('Fatigue')} {fatigue}" if fatigue else ""


def spelt_profile(army: Army, unit: Unit) -> str:
    """On one line, for where there are no columns."""
    profile = profile_of(army, unit)
    parts = []
    for key, (short, _name) in _COLUMNS.items():
        if (value := getattr(profile, key)) is not None:
            parts.append(f"{short}\N{NO-BREAK SPACE}{value}")
    return " · ".join(filter(None, [*parts, starting_fatigue(army, unit)]))
