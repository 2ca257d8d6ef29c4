"""The bases of the site's forms, and the fields that many of them have."""

from collections.abc import Container, Iterator
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar, cast

from django import forms
from django.http import QueryDict
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, TypeAdapter, ValidationError

from armybuilder.rules import limits
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.reading import read
from armybuilder.web.errors import csrf_failed
from armybuilder.wording.terms import points

from . import merging

Text = str | Promise
M = TypeVar("M", bound=BaseModel)
_SHOWN = TypeAdapter(dict[str, merging.Entry])
_PAGE_CHANGED = _("Nothing is saved yet, since something changed while this page was open. Check it, and save again.")


class FieldGroup(NamedTuple):
    title: Text
    fields: list[forms.BoundField]
    folded: bool


class PageForm(forms.Form):
    """The base of every form page.

    It sends what it showed along with what was typed. Its initial values are what is stored now. So a field that was
    left alone takes the stored value, and one that two people changed differently comes back with both.
    """

    # Fields that state a decision even when left alone, and so never take someone else's value unseen.
    decisions: Container[str] = ()

    def __init__(self, merge: bool = True, **kwargs: Any) -> None:
        super().__init__(label_suffix="", **kwargs)
        self.merge = merge
        self.left_alone: set[str] = set()
        self._groups: list[tuple[Text, list[str], bool]] = []

    def _merged_fields(self) -> list[forms.BoundField]:
        return [field for field in self if merging.takes_part(field.field)]

    def shown(self) -> str:
        """The value of the hidden field `shown`."""
        return _SHOWN.dump_json({field.name: merging.stored_entry(field) for field in self._merged_fields()}).decode()

    def full_clean(self) -> None:
        if not (self.merge and "shown" in self.data):
            return super().full_clean()
        try:
            shown = _SHOWN.validate_json(self.data["shown"])
        except ValidationError:
            super().full_clean()
            return self.add_error(None, _PAGE_CHANGED)
        conflicts = self._merge(shown)
        super().full_clean()
        for name, stored in conflicts.items():
            self.add_error(name, _conflict_message(merging.as_read(self.fields[name], stored)))
        if conflicts or self._typed_into_a_field_that_is_gone(shown):
            self.add_error(None, _PAGE_CHANGED)

    def _merge(self, shown: dict[str, merging.Entry]) -> dict[str, merging.Entry]:
        """Brings the data up to date. Returns the stored values of the fields that conflict."""
        data = cast(QueryDict, self.data).copy()
        conflicts = {}
        for field in self._merged_fields():
            typed, stored = merging.typed_entry(field), merging.stored_entry(field)
            # A field that was not on the page was left alone.
            was = shown.get(field.name, typed)
            if isinstance(typed, list) and field.name not in self.decisions:
                data.setlist(field.html_name, merging.merged_choices(was, typed, stored))
            elif merging.same(field.field, typed, was) and field.name not in self.decisions:
                data[field.html_name] = str(stored)
                self.left_alone.add(field.name)
            elif not merging.same(field.field, stored, was) and not merging.same(field.field, stored, typed):
                conflicts[field.name] = stored
        self.data = data
        return conflicts

    def _typed_into_a_field_that_is_gone(self, shown: dict[str, merging.Entry]) -> bool:
        for name in shown.keys() - self.fields.keys():
            was = shown[name]
            typed = cast(QueryDict, self.data).getlist(name)
            if set(typed) - {"", *(was if isinstance(was, list) else [was])}:
                return True
        return False

    def add_group(self, title: Text, fields: dict[str, forms.Field], folded: bool = False) -> None:
        self.fields.update(fields)
        self._groups.append((title, list(fields), folded))

    def set_choices(self, name: str, choices: list[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def groups(self) -> Iterator[FieldGroup]:
        """Fields of no group come first, and a reason comes last."""
        last = ["reason"] if "reason" in self.fields else []
        placed = set(last)
        for _title, names, _folded in self._groups:
            placed.update(names)
        first = [field.name for field in self.visible_fields() if field.name not in placed]
        for title, names, folded in [("", first, False), *self._groups, ("", last, False)]:
            fields = [self[name] for name in names]
            has_errors = any(field.errors for field in fields)
            if fields:
                yield FieldGroup(title, fields, folded and not has_errors)

    def data_for(self, model: type[M], **more: Any) -> M:
        """A service's argument, from the fields of the same names."""
        values = {name: value for name, value in self.cleaned_data.items() if name in model.model_fields}
        return read(model, values | more)

    def changes_for(self, model: type[M]) -> M:
        """For a service that leaves what is not named as it is, to the second and the last space."""
        return read(model, {name: value for name, value in self.cleaned_data.items() if name not in self.left_alone})


def _conflict_message(stored: str) -> str:
    if not stored:
        return gettext("Someone has cleared this meanwhile. Save again to keep what you entered.")
    return gettext("Someone has changed this meanwhile to “{value}”. Save again to keep what you entered.").format(
        value=stored
    )


class ButtonForm(forms.Form):
    """The hidden fields of a `{% tap %}`."""

    def clean(self) -> None:
        # A page that 0.1.0 drew sends its fields under this name. Without them, "off" would be read as "on".
        if "wish" in self.data:
            raise forms.ValidationError(csrf_failed().message)

    def data_for(self, model: type[M]) -> M:
        """A service's argument. A field that the button leaves out takes the model's default."""
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        return read(model, sent)


class SwitchForm(ButtonForm):
    on = forms.BooleanField(required=False)


class TypedNumber(forms.Field):
    """Reads "0,5" and "0.5" in any language, which a browser's number box does not."""

    widget = forms.TextInput

    def to_python(self, value: Any) -> Any:
        return super().to_python(typed_number(value))

    def prepare_value(self, value: Any) -> Any:
        return points(value) if isinstance(value, Decimal | int | float) else value


class PointsField(TypedNumber, forms.DecimalField):
    def __init__(self, least: int = -limits.POINTS, **options: Any) -> None:
        super().__init__(min_value=least, max_value=limits.POINTS, decimal_places=limits.DECIMAL_PLACES, **options)


def name_field(label: Any, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.NAME, **options)


def notes_field(label: Any, most: int = limits.NOTES, rows: int = 2, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=most, widget=forms.Textarea({"rows": rows}), **options)


def date_field(label: Any, **options: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


def moment_field(label: Any, **options: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, required=False, widget=widget, **options)


class KeptTextarea(forms.Textarea):
    """What is typed into it stays on the device until its form is saved."""

    class Media:
        js = [forms.Script("kept_text.js", defer=True)]


def story_field(label: Any, **options: Any) -> forms.CharField:
    told = {
        "data-restored": _("This is what you had typed and not saved."),
        "data-drop": _("Drop it"),
    }
    widget = KeptTextarea({"rows": 10, "class": "long-text", **told})
    return forms.CharField(label=label, max_length=limits.REPORT, required=False, widget=widget, **options)
