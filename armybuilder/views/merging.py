"""Keeps a stale form from overwriting: merges what it showed, what was typed into it, and what is stored now.

All three are compared as a browser sends them, so any field can take part.
"""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.widgets import ChoiceWidget
from django.utils.text import normalize_newlines

# A list for a field of several choices, and otherwise a text.
Entry = str | list[str]


def takes_part(field: forms.Field) -> bool:
    """Passwords and files are never shown, and a computed initial value, such as today's date, is not stored."""
    unseen = isinstance(field.widget, forms.PasswordInput | forms.FileInput)
    return not (unseen or field.disabled or callable(field.initial))


def _entry(field: forms.Field, value: Any) -> Entry:
    if isinstance(field.widget, forms.CheckboxInput):
        return "on" if value else ""
    if isinstance(field, forms.MultipleChoiceField):
        return [str(choice) for choice in value or ()]
    if value is None:
        return ""
    if isinstance(field.widget, ChoiceWidget):
        return str(value)
    return str(field.widget.format_value(value) or "")


def stored_entry(field: forms.BoundField) -> Entry:
    return _entry(field.field, field.field.prepare_value(field.initial))


def typed_entry(field: forms.BoundField) -> Entry:
    return _entry(field.field, field.data)


def same(field: forms.Field, one: Entry, other: Entry) -> bool:
    """As values, so that 0,5 is 0.50, and a browser's line ends do not count."""
    if isinstance(one, list) or isinstance(other, list):
        return set(one) == set(other)
    try:
        return bool(field.to_python(normalize_newlines(one)) == field.to_python(normalize_newlines(other)))
    except ValidationError:
        return one == other


def merged_choices(shown: Entry, typed: list[str], stored: Entry) -> list[str]:
    """Each box is a field of its own, so ticks never conflict."""
    unticked = set(shown) - set(typed)
    ticked = [choice for choice in typed if choice not in shown and choice not in stored]
    return [choice for choice in stored if choice not in unticked] + ticked


def as_read(field: forms.Field, entry: Entry) -> str:
    """As the page has it: a choice by its label."""
    if isinstance(entry, list):
        return "; ".join(as_read(field, choice) for choice in entry)
    for value, label in getattr(field, "choices", ()):
        if str(value) == entry:
            return str(label)
    if isinstance(field, forms.DateTimeField):
        return str(entry).replace("T", " ")
    return str(entry)
