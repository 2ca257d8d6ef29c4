"""C15: the rule set as a form, one section a page. Texts are edited in the reader's language."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.core.validators import RegexValidator
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules import limits
from armybuilder.rules.army import Army, Rulings
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.looks import Look, standard_look
from armybuilder.rules.ruleset import LISTS, Clan, RuleSet, Words, effect_of, standard
from armybuilder.views.forms import PageForm, PointsField, name_field, notes_field
from armybuilder.wording.amendments import FIELDS
from armybuilder.wording.looks import COLOUR_NAMES, CREST_NAMES
from armybuilder.wording.rulings import rulings_of
from armybuilder.wording.terms import file_language, label, language

from .campaign import ruling_field

_ADDABLE = ("troops", "traits", "skills", "clans")
_RETIRABLE = (*_ADDABLE, "works", "upgrades", "offices")
_EXPLAINED = ("troops", "characteristics", "traits", "skills", "offices", "clans")
# The numbers that stand in grids, with a row for each entry, so that they can be compared.
_GRIDS: dict[str, list[tuple[str, ...]]] = {
    "base": [("figures",)],
    "troops": [
        ("price", "upgrade_rate", "example_upgrade_rate", "cap"),
        ("mastery", "equipment", "discipline", "morale", "fatigue", "ammunition"),
    ],
    "works": [("price",)],
    "offices": [("price", "command")],
}
# They count only through a clan's reminders, which the form does not edit.
_OF_STANDARD_CLANS = ("steadfast_bonus", "fatigue_threshold")
_NOT_IN_THE_FORM = ("key", "names", "unit_names", "reminders", "profile")
_TROOP_LISTS = ("troops", "leads", "steadfast_troops", "ammunition_troops")
_OPTIONAL = ("cap", "ammunition", "command")
# The least value of each whole number for which it is not 0.
_LEAST = {
    **dict.fromkeys(("command", "trait_modifier"), -limits.COUNT),
    **dict.fromkeys(("most_figures", "name_length", "upgrade_step", "upgrade_gain", "die", "trait_die"), 1),
}
_NEW = "new"


def _look_of(clan: dict[str, Any]) -> Look:
    return standard_look(clan["key"]).but(clan.get("colour"), clan.get("crest"))


class Grid(NamedTuple):
    columns: list[str]
    rows: list[tuple[str, list[forms.BoundField]]]


class LookInput(forms.RadioSelect):
    """Each choice of a colour or a crest is shown as the look that it gives."""

    def __init__(self, look: Look, part: str) -> None:
        super().__init__()
        self.look, self.part = look, part

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        return option | {"look": self.look._replace(**{self.part: value})}


class RulesForm(PageForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    reason = notes_field(_("Reason (optional)"), required=False)

    def edited(self) -> dict[str, Any]:
        """As the fields of a `RuleChange`."""
        raise NotImplementedError


class RulingsForm(RulesForm):
    def __init__(self, army: Army, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for ruling in rulings_of(army):
            self.fields[ruling.key] = ruling_field(ruling)

    def edited(self) -> dict[str, Any]:
        return {"rulings": {key: self.cleaned_data[key] for key in Rulings.model_fields}}


class RuleSetForm(RulesForm):
    def __init__(self, rules: RuleSet, section: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rules = rules
        self.section = section
        self._in_grids: set[str] = set()
        columns = [name for grid in _GRIDS.get(section, []) for name in grid]
        for key, entry in self._entries():
            fields = {}
            for name, value in self._editable(entry):
                field = self._field(name, value, key, entry)
                if name in columns and key != _NEW:
                    field.widget.attrs["aria-label"] = f"{self._title(key, entry)}: {FIELDS[name]}"
                    self.fields[f"{key}.{name}"] = field
                    self._in_grids.add(f"{key}.{name}")
                else:
                    fields[f"{key}.{name}"] = field
            if section in LISTS:
                self.add_group(self._title(key, entry), fields, folded=len(getattr(rules, section)) > 2)
            else:
                self.add_group("", fields)

    def visible_fields(self) -> list[forms.BoundField]:
        return [field for field in super().visible_fields() if field.name not in self._in_grids]

    def grids(self) -> Iterator[Grid]:
        entries = [(key, entry) for key, entry in self._entries() if key != _NEW]
        for names in _GRIDS.get(self.section, []):
            rows = []
            for key, entry in entries:
                rows.append((self._title(key, entry), [self[f"{key}.{name}"] for name in names]))
            yield Grid([str(FIELDS[name]) for name in names], rows)

    def _title(self, key: str, entry: dict[str, Any]) -> str:
        if key == _NEW:
            return "+ " + gettext("Add a new one")
        name = Words(**entry["label"]).read(language())
        if entry["retired"]:
            return gettext("{name} is retired").format(name=name)
        return name

    def _entries(self) -> Iterator[tuple[str, dict[str, Any]]]:
        content = self.rules.model_dump()[self.section]
        for number, entry in enumerate(content if self.section in LISTS else [content]):
            yield str(number), entry
        if self.section == "clans":
            yield _NEW, Clan(key=_NEW, label=Words(), house=True).model_dump() | {"label": {}}
        elif self.section in _ADDABLE:
            # A new one starts from the first standard entry's numbers.
            blank: dict[str, Any] = {"label": {}, "effect": {}, "unit_names": {}, "opposite": None, "house": True}
            model = standard().model_dump()[self.section][0]
            yield _NEW, {name: blank.get(name, value) for name, value in model.items()}

    def _editable(self, entry: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        flat = {**entry, **entry.get("profile", {})}
        if self.section == "clans":
            flat = {"label": entry["label"], **_look_of(entry)._asdict()} | flat
        # The flags come last.
        for name, value in sorted(flat.items(), key=lambda item: isinstance(item[1], bool)):
            if not self._is_hidden(entry, name, value):
                yield name, value

    def _is_hidden(self, entry: dict[str, Any], name: str, value: Any) -> bool:
        usual_clan = standard().clan.get(entry["key"]) if self.section == "clans" else None
        if name == "retired":
            # The standard clans stay, so that there is always one to join with.
            return self.section not in _RETIRABLE or not entry["label"] or usual_clan is not None
        if name == "house":
            return self.section not in (*_ADDABLE, "characteristics") or self.section == "clans"
        if name == "effect":
            return self.section not in _EXPLAINED
        if name in _NOT_IN_THE_FORM:
            return True
        if usual_clan and not value:
            # A standard clan has the numbers of its own bonus only.
            return not getattr(usual_clan, name)
        return name in _OF_STANDARD_CLANS and not value

    def _text(self, name: str, value: dict[str, str], entry: dict[str, Any]) -> str:
        """As a reader is shown it."""
        words = Words(**value)
        if name == "effect" and value:
            if self.section == "traits":
                words = effect_of("trait", self.rules.trait[entry["key"]])
            elif self.section == "skills":
                words = effect_of("skill", self.rules.skill[entry["key"]])
        return words.read(language())

    def _field(self, name: str, value: Any, key: str, entry: dict[str, Any]) -> forms.Field:
        options: dict[str, Any] = {"label": FIELDS[name], "initial": value}
        if isinstance(value, bool):
            return forms.BooleanField(required=False, **options)
        if isinstance(value, dict):
            text = self._text(name, value, entry)
            if name == "effect":
                title = _("Special rule") if self.section == "troops" else FIELDS[name]
                return notes_field(title, initial=text, required=False)
            return name_field(FIELDS[name], initial=text, required=name == "label" and key != _NEW)
        if name in Look._fields:
            choices = list((COLOUR_NAMES if name == "colour" else CREST_NAMES).items())
            return forms.ChoiceField(choices=choices, widget=LookInput(_look_of(entry), name), **options)
        if name in _TROOP_LISTS:
            troops = [(troop.key, label(troop)) for troop in self.rules.troops]
            options["initial"] = list(self.rules.troop if value is None else value)
            return forms.MultipleChoiceField(
                choices=troops, required=name == "troops", widget=forms.CheckboxSelectMultiple, **options
            )
        if name == "opposite":
            traits = [("", "—"), *((t.key, label(t)) for n, t in enumerate(self.rules.traits) if str(n) != key)]
            return forms.ChoiceField(choices=traits, required=False, **options)
        if name == "modifiers":
            message = gettext("Write {count} whole numbers, with spaces between.").format(count=len(value))
            numbers = RegexValidator(rf"^([+−-]?[0-9]{{1,2}}([ ,]+|$)){{{len(value)}}}$", message)
            return name_field(FIELDS[name], initial=" ".join(map(str, value)), validators=[numbers])
        if isinstance(value, int) or name in _OPTIONAL:
            least = _LEAST.get(name, 0)
            optional = name in _OPTIONAL and self.section != "clans"
            return forms.IntegerField(min_value=least, max_value=limits.COUNT, required=not optional, **options)
        return PointsField(least=0, **options)

    def clean(self) -> None:
        name = f"{_NEW}.label"
        begun = any(field.startswith(f"{_NEW}.") for field in self.changed_data)
        if begun and self.cleaned_data.get(name) == "":
            self.add_error(name, gettext("Give the new entry a name."))
        if self.section == "clans":
            for key, _entry in self._entries():
                self._require_both(f"{key}.ammunition", f"{key}.ammunition_troops")
                self._require_both(f"{key}.steadfast_units", f"{key}.steadfast_troops")

    def _require_both(self, number: str, troops: str) -> None:
        """Half of a bonus would do nothing, or leave its troops with no ammunition."""
        typed = self.cleaned_data
        if number not in typed or troops not in typed or {number, troops}.isdisjoint(self.changed_data):
            return
        if typed[troops] and not typed[number]:
            self.add_error(number, gettext("Give a number, or untick the troops."))
        elif typed[number] and not typed[troops]:
            self.add_error(troops, gettext("Tick the troops that this is for."))

    def _value(self, name: str, was: Any, typed: Any, entry: dict[str, Any]) -> Any:
        if isinstance(was, dict):
            # Left as it was shown, a text that falls back to another language stays untranslated.
            if typed == self._text(name, was, entry):
                return was
            return {**was, file_language(): typed} if typed else {}
        if name == "leads" and len(typed) == len(self.rules.troops):
            return None
        if name in _TROOP_LISTS:
            return was if set(was or ()) == set(typed) and was is not None else typed
        if name == "modifiers":
            return [typed_number(word) for word in typed.replace(",", " ").split()]
        if name == "opposite":
            return typed or None
        return typed

    def edited(self) -> dict[str, Any]:
        edited = []
        for key, entry in self._entries():
            for name, was in list(self._editable(entry)):
                value = self._value(name, was, self.cleaned_data[f"{key}.{name}"], entry)
                if name in entry.get("profile", ()):
                    entry["profile"][name] = value
                elif value != was:
                    entry[name] = value
            if key != _NEW:
                edited.append(entry)
            elif text := self.cleaned_data[f"{_NEW}.label"]:
                edited.append({**entry, "key": self._free_key(text)})
        ruleset = self.rules.model_dump()
        ruleset[self.section] = edited if self.section in LISTS else edited[0]
        return {"ruleset": ruleset}

    def _free_key(self, text: str) -> str:
        stem = slugify(text).replace("-", "_").lstrip("0123456789_")[:40] or self.section.removesuffix("s")
        taken = {entry.key for entry in getattr(self.rules, self.section)}
        key, number = stem, 1
        while key in taken:
            number += 1
            key = f"{stem}_{number}"
        return key
