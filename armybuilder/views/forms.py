"""The bases of the site's forms, and the fields that many of them have."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.utils.functional import Promise
from pydantic import BaseModel

from armybuilder.rules import limits
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.reading import read
from armybuilder.wording.terms import points

Text = str | Promise
M = TypeVar("M", bound=BaseModel)


class FieldGroup(NamedTuple):
    title: Text
    fields: list[forms.BoundField]
    folded: bool


class PageForm(forms.Form):
    """A form whose fields can stand in titled groups, as `form_page.html` draws them."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label_suffix="", **kwargs)
        self._groups: list[tuple[Text, list[str], bool]] = []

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


class ButtonForm(forms.Form):
    """The hidden fields of a `{% tap %}`."""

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
