"""Numbers, names and rule-set entries as a reader sees them."""

import datetime
from collections.abc import Mapping, Sequence
from decimal import Decimal
from string import Template
from typing import Any

from django.utils.formats import get_format
from django.utils.translation import get_language, gettext, gettext_lazy, pgettext_lazy

from armybuilder.rules.army import Army, Unit
from armybuilder.rules.draft import Heading
from armybuilder.rules.profiles import reminders_of
from armybuilder.rules.ruleset import Clan, Entry, Office, RuleSet, Words
from armybuilder.rules.values import RESERVE

from . import dates

PARTS = {
    "base": gettext_lazy("Base"),
    "core": gettext_lazy("Core"),
    "reinforcement": gettext_lazy("Reinforcement"),
    "clan": pgettext_lazy("who pays for a character", "Gift of the clan"),
}
# A value with one of these names is a key in that list of the rule set.
_LIST_OF = {
    "troop": "troop",
    "upgrade": "upgrade",
    "work": "work",
    "trait": "trait",
    "opposite": "trait",
    "skill": "skill",
    "characteristic": "characteristic",
    "group": "group",
    "clan": "clan",
}


def language() -> str:
    return (get_language() or "en").partition("-")[0]


def in_readers_language(by_language: Mapping[str, Any]) -> Any:
    """For what is stored in several languages, with "" for any other."""
    return by_language.get(language(), by_language[""])


def file_language() -> str:
    """Rule sets and lists have words in a fixed few languages. For readers of any other they are in English."""
    return language() if language() in Words.model_fields else "en"


def translated(texts: Sequence[str]) -> str:
    """For the words of a list, which its format keeps as English, Russian and French side by side."""
    return texts[("en", "ru", "fr").index(file_language())]


def decimal_separator() -> str:
    return str(get_format("DECIMAL_SEPARATOR"))


def points(value: Decimal | float) -> str:
    """Exact, without trailing zeros, and with a comma where the language has one."""
    text = f"{Decimal(str(value)).normalize() + 0:f}".replace("-", "\N{MINUS SIGN}")
    return text.replace(".", decimal_separator()) if "." in text else text


def signed(value: Decimal | int) -> str:
    return f"+{points(value)}" if value > 0 else points(value)


def label(entry: Entry) -> str:
    return entry.label.read(language()) or entry.key


def office_label(rules: RuleSet, office: str | None) -> str:
    if office is None:
        return gettext("No office")
    return gettext("In reserve") if office == RESERVE else label(rules.office[office])


def clan_text(clan: Clan, words: Words) -> str:
    text = words.read(language())
    return Template(text).safe_substitute(dict(clan)) if "$" in text else text


def unit_reminders(army: Army, unit: Unit) -> list[str]:
    return [clan_text(army.clan_rules, reminder.text) for reminder in reminders_of(army, unit)]


def army_name(army: Army | Heading) -> str:
    return army.name.strip() or gettext("Unnamed army")


def office_powers(rules: RuleSet, office: Office) -> str:
    powers = [office.effect.read(language())]
    if office.command == 0:
        powers.append(gettext("Commands for the general with no penalty."))
    elif office.command is not None:
        powers.append(gettext("Commands for the general at {modifier}.").format(modifier=signed(office.command)))
    if office.adviser:
        powers.append(gettext("Adviser."))
    if office.leads is None:
        powers.append(gettext("Leads any unit."))
    elif office.leads:
        troops = " / ".join(label(rules.troop[key]) for key in office.leads)
        powers.append(gettext("Leads only: {troops}.").format(troops=troops))
    else:
        powers.append(gettext("Leads no unit."))
    return " ".join(filter(None, powers))


def fill(text: object, values: Mapping[str, Any], rules: RuleSet) -> str:
    """Puts values into a translated text: keys become their labels, and points are written out."""
    return str(text).format_map({name: _spoken(name, value, rules) for name, value in values.items()})


def _spoken(name: str, value: Any, rules: RuleSet) -> str:
    if name in _LIST_OF:
        return label(getattr(rules, _LIST_OF[name])[value])
    if name in ("office", "old_office"):
        return office_label(rules, value)
    if name == "part":
        return str(PARTS[value])
    if name == "deadline":
        return dates.deadline(datetime.datetime.fromisoformat(value))
    if name == "scenario":
        return str(in_readers_language(value))
    if name in ("province", "label"):
        return Words.model_validate(value).read(language())
    if name == "provinces":
        return ", ".join(_spoken("province", one, rules) for one in value)
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return points(value) if isinstance(value, Decimal | float) else str(value)
