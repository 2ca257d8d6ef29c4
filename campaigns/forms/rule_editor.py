"""C15: the rule set as a form, one section a page. Texts are edited in the reader's language."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules import limits
from armybuilder.rules.army import Army, Rulings
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.ruleset import LISTS, RuleSet, Words, standard
from armybuilder.views.forms import PageForm, PointsField, name_field, notes_field
from armybuilder.wording.amendments import FIELDS
from armybuilder.wording.rulings import rulings_of
from armybuilder.wording.terms import file_language, label, language

from .campaign import ruling_field

_ADDABLE = ("troops", "traits", "skills")
_RETIRABLE = (*_ADDABLE, "works", "upgrades", "offices")
_EXPLAINED = ("characteristics", "traits", "skills", "offices", "clans")
_NOT_IN_THE_FORM = ("key", "names", "unit_names", "reminders", "profile")
_TROOP_LISTS = ("troops", "leads", "steadfast_troops", "ammunition_troops")
_OPTIONAL = ("cap", "ammunition", "command")
# The least value of each whole number for which it is not 0.
_LEAST = {
    **dict.fromkeys(("command", "trait_modifier"), -limits.COUNT),
    **dict.fromkeys(("most_figures", "name_length", "upgrade_step", "upgrade_gain", "die", "trait_die"), 1),
}
_NEW = "new"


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
        for key, entry in self._entries():
            fields = {f"{key}.{name}": self._field(name, value, key) for name, value in self._editable(entry)}
            if section in LISTS:
                self.add_group(self._title(key, entry), fields, folded=len(getattr(rules, section)) > 2)
            else:
                self.add_group("", fields)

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
        if self.section in _ADDABLE:
            # A new one starts from the first standard entry's numbers.
            blank: dict[str, Any] = {"label": {}, "effect": {}, "unit_names": {}, "opposite": None, "house": True}
            model = standard().model_dump()[self.section][0]
            yield _NEW, {name: blank.get(name, value) for name, value in model.items()}

    def _editable(self, entry: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        usual = standard().clan.get(entry.get("key", "")) if self.section == "clans" else None
        flat = {**entry, **entry.get("profile", {})}
        # The flags come last.
        for name, value in sorted(flat.items(), key=lambda item: isinstance(item[1], bool)):
            hidden = (
                name in _NOT_IN_THE_FORM
                or (name == "retired" and (self.section not in _RETIRABLE or not entry["label"]))
                or (name == "house" and self.section not in (*_ADDABLE, "characteristics"))
                or (name == "effect" and self.section not in _EXPLAINED)
                # A clan has the numbers of its own bonus only.
                or (usual is not None and not value and not getattr(usual, name))
            )
            if not hidden:
                yield name, value

    def _field(self, name: str, value: Any, key: str) -> forms.Field:
        options: dict[str, Any] = {"label": FIELDS[name], "initial": value}
        if isinstance(value, bool):
            return forms.BooleanField(required=False, **options)
        if isinstance(value, dict):
            text = Words(**value).read(language())
            if name == "effect":
                return notes_field(FIELDS[name], initial=text, required=False)
            return name_field(FIELDS[name], initial=text, required=name == "label" and key != _NEW)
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

    def _value(self, name: str, was: Any, typed: Any) -> Any:
        if isinstance(was, dict):
            # Left as it was shown, a text that falls back to another language stays untranslated.
            if typed == Words(**was).read(language()):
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
                holder = entry if name in entry else entry["profile"]
                holder[name] = self._value(name, was, self.cleaned_data[f"{key}.{name}"])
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
