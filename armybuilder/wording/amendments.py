"""The parts of a rule set by name, for its editor and for the list of what a version changed."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules.army import blank_army
from armybuilder.rules.ruleset import RuleSet, Words

from .rulings import rulings_of
from .terms import label, language, points

SECTIONS = {
    "rulings": _("Rulings"),
    "budgets": _("Budgets"),
    "units": _("Units"),
    "base": _("The Base"),
    "troops": _("Troops"),
    "works": _("Field works"),
    "upgrades": _("Upgrades"),
    "characters": _("Characters"),
    "characteristics": _("Characteristics"),
    "traits": _("Traits"),
    "skills": _("Skills"),
    "offices": _("Offices"),
    "clans": _("Clans"),
}
FIELDS = {
    "label": _("What it is called"),
    "effect": _("Effect"),
    "house": _("House content"),
    "retired": _("Retired: no longer offered"),
    "core": _("Core"),
    "reinforcement": _("Reinforcement"),
    "most_figures": _("Most figures in a unit"),
    "small_figures": _("A unit is small up to"),
    "name_length": _("Letters in a unit’s name"),
    "fee": _("Fee for a unit"),
    "upgrade_step": _("Figures that an upgrade rate covers"),
    "upgrade_gain": _("What an upgrade adds"),
    "hire_price": _("Price of hiring"),
    "raise_price": _("Price of a raise"),
    "trait_price": _("Price of a trait"),
    "skill_price": _("Price of a skill"),
    "die": _("Sides of the characteristics’ die"),
    "modifiers": _("Modifiers, one for each characteristic"),
    "trait_die": _("Sides of the traits’ die"),
    "trait_modifier": _("Modifier of the traits’ die"),
    "fixed_traits": _("Rolled traits, when fixed"),
    "most_onna_bugeisha": _("Most onna-bugeisha"),
    "figures": _("Figures"),
    "troops": _("Troops"),
    "price": _("Price"),
    "upgrade_rate": _("Upgrade rate"),
    "example_upgrade_rate": _("Rate by the worked example"),
    "cap": _("Most in the army"),
    "mastery": _("Mastery"),
    "equipment": _("Equipment"),
    "discipline": _("Discipline"),
    "morale": _("Morale"),
    "fatigue": _("Fatigue"),
    "ammunition": _("Ammunition"),
    "opposite": _("Opposite"),
    "command": _("Modifier when commanding; empty if he cannot"),
    "adviser": _("Adviser"),
    "leads": _("May lead"),
    "several": _("May have several holders"),
    "onna_bugeisha": _("Open to an onna-bugeisha"),
    "free_character": _("Open to the free character"),
    "bonus": _("Name of the bonus"),
    "free_characters": _("Free characters"),
    "favours": _("Favours before a battle"),
    "steadfast_units": _("Steadfast units"),
    "steadfast_bonus": _("Steadfast bonus"),
    "steadfast_troops": _("Troops that can be steadfast"),
    "fatigue_threshold": _("Fatigue ignored below"),
    "ammunition_troops": _("Troops with the clan’s ammunition"),
    "colour": _("Colour"),
    "crest": _("Crest"),
    "reminders": _("Reminders"),
    "names": _("Suggested names"),
    "unit_names": _("Suggested names"),
}


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    return "—" if value is None else points(value)


def amendment_text(values: Mapping[str, Any], rules: RuleSet) -> str:
    section, key, field = values["section"], values["key"], values["field"]
    pair = gettext("{item}: {choice}")
    if section == "rulings":
        ruling = next(ruling for ruling in rulings_of(blank_army(rules)) if ruling.key == field)
        return pair.format(item=ruling.title, choice=next(r.text for r in ruling.readings if r.value == values["now"]))
    entries = {entry.key: label(entry) for entry in getattr(rules, section)} if key else {}
    where = entries.get(key) or key or SECTIONS[section]
    if not field:
        return gettext("{item}: {choice} is added").format(item=SECTIONS[section], choice=where)
    if field == "retired":
        text = gettext("{name} is retired") if values["now"] else gettext("{name} is offered again")
        return text.format(name=where)
    if field == "label":
        was, now = (Words(**values[side]).read(language()) for side in ("was", "now"))
        if was != now:
            return gettext("{was} is now called {name}").format(was=was, name=now)
    if any(isinstance(values[side], dict | list | str) for side in ("was", "now")):
        return pair.format(item=f"{where} · {FIELDS[field]}", choice=gettext("changed"))
    return pair.format(item=f"{where} · {FIELDS[field]}", choice=f"{_value(values['was'])} → {_value(values['now'])}")
