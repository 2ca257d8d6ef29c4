"""C15: the rule set as a form, one section a page. Texts are edited in the reader's language."""

from collections.abc import Iterator
from itertools import count
from typing import Any
from uuid import UUID

from django import forms
from django.core.validators import RegexValidator
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules import limits
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.ruleset import LISTS, Words, standard
from armybuilder.views.pages import PointsField, name_field, notes_field
from armybuilder.web.errors import not_found
from armybuilder.wording.amendments import FIELDS, SECTIONS
from armybuilder.wording.rulings import rulings_of
from armybuilder.wording.terms import file_language, label, language

from ..board import as_organiser
from ..corrections import Consequences, RuleChange, change_rules
from .corrections import PreviewForm
from .forms import ruling_field

_ADDABLE = ("troops", "traits", "skills")
_RETIRABLE = (*_ADDABLE, "works", "upgrades", "offices")
_EXPLAINED = ("characteristics", "traits", "skills", "offices", "clans")
_NOT_IN_THE_FORM = ("key", "names", "unit_names", "reminders", "profile")
_TROOP_LISTS = ("troops", "leads", "steadfast_troops", "ammunition_troops")
_OPTIONAL = ("cap", "ammunition", "command")
_AT_LEAST_ONE = ("most_figures", "name_length", "upgrade_step", "upgrade_gain", "die", "trait_die")
_NEW = "new"


class RuleEditor(PreviewForm):
    reason = notes_field(_("Reason (optional)"), required=False)

    def prepare(self, campaign_id: UUID, section: str) -> None:
        self.board = as_organiser(self.user, campaign_id, lock=False)
        if section not in SECTIONS:
            raise not_found()
        assert self.board.circle.rules
        self.section, self.rules = section, self.board.rules.rules
        self.title, self.about = SECTIONS[section], gettext("Rules")
        self.back = reverse("campaign_rules", args=[campaign_id])
        self.fields["version"] = forms.IntegerField(initial=self.board.circle.rules.number, widget=forms.HiddenInput)
        if section == "rulings":
            self.fields.update({ruling.key: ruling_field(ruling) for ruling in rulings_of(self.board.rules)})
            return
        if section in LISTS:
            self.intro = _("Names and texts change in the language that you read in. The other languages keep theirs.")
        for key, entry in self._entries():
            fields = {f"{key}.{name}": self._field(name, value, key) for name, value in self._editable(entry)}
            if section not in LISTS:
                self.add_group("", fields)
            else:
                title = "+ " + gettext("Add a new one") if key == _NEW else Words(**entry["label"]).read(language())
                title = gettext("{name} is retired").format(name=title) if entry["retired"] else title
                self.add_group(title, fields, folded=len(getattr(self.rules, section)) > 2)

    def _entries(self) -> Iterator[tuple[str, dict[str, Any]]]:
        content = self.rules.model_dump()[self.section]
        yield from ((str(n), entry) for n, entry in enumerate(content if self.section in LISTS else [content]))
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
            text: dict[str, Any] = {
                "initial": Words(**value).read(language()),
                "required": name == "label" and key != _NEW,
            }
            return (notes_field if name == "effect" else name_field)(FIELDS[name], **text)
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
            least = -limits.COUNT if name in ("command", "trait_modifier") else int(name in _AT_LEAST_ONE)
            optional = name in _OPTIONAL and self.section != "clans"
            return forms.IntegerField(min_value=least, max_value=limits.COUNT, required=not optional, **options)
        return PointsField(least=0, **options)

    def _value(self, name: str, was: Any, typed: Any) -> Any:
        if isinstance(was, dict):
            # Left as it was shown, a text that falls back to another language stays untranslated.
            return was if typed == Words(**was).read(language()) else {**was, file_language(): typed} if typed else {}
        if name == "leads" and len(typed) == len(self.rules.troops):
            return None
        if name in _TROOP_LISTS:
            return was if set(was or ()) == set(typed) and was is not None else typed
        if name == "modifiers":
            return [typed_number(word) for word in typed.replace(",", " ").split()]
        return typed or None if name == "opposite" else typed

    def _edited(self) -> dict[str, Any]:
        edited = []
        for key, entry in self._entries():
            for name, was in list(self._editable(entry)):
                (entry if name in entry else entry["profile"])[name] = self._value(
                    name, was, self.cleaned_data[f"{key}.{name}"]
                )
            if key != _NEW:
                edited.append(entry)
            elif text := self.cleaned_data[f"{_NEW}.label"]:
                edited.append({**entry, "key": self._free_key(text)})
        return {**self.rules.model_dump(), self.section: edited if self.section in LISTS else edited[0]}

    def _free_key(self, text: str) -> str:
        stem = slugify(text).replace("-", "_").lstrip("0123456789_")[:40] or self.section.removesuffix("s")
        taken = {entry.key for entry in getattr(self.rules, self.section)}
        return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}_{n}") not in taken)

    def run(self, preview: bool) -> Consequences:
        if self.section == "rulings":
            change = {"rulings": {key: self.cleaned_data[key] for key in dict(self.board.rules.rulings)}}
        else:
            change = {"ruleset": self._edited()}
        adjust = "adjust_limits" in self.request.POST and not preview
        return change_rules(
            self.user, self.board.id, self.wish(RuleChange, **change, adjust_limits=adjust, preview=preview)
        )
