"""Forms made from a system's types, and their values shown read-only."""

import re
from collections.abc import Iterable, Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic.fields import FieldInfo

from armybuilder.rules.values import Value
from armybuilder.views.forms import PageForm, TypedNumber
from armybuilder.wording.terms import points

from ..wording import Voice, percent

_SPARE_ROWS = 3


class NumbersField(forms.CharField):
    """Whole numbers, with anything a phone's keypad has between them."""

    default_error_messages = {"invalid": _("Give whole numbers, with spaces or commas between them.")}

    def to_python(self, value: Any) -> Any:
        parts = [part for part in re.split(r"[\s,;.]+", str(value or "").replace("−", "-")) if part]
        if not all(re.fullmatch(r"-?[0-9]{1,7}", part) for part in parts):
            raise forms.ValidationError(self.error_messages["invalid"])
        return list(map(int, parts))

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list | tuple) else value


class _FractionField(TypedNumber, forms.FloatField):
    pass


def dice_field() -> NumbersField:
    return NumbersField(
        label=_("Faces thrown at the table"),
        help_text=_("In the order thrown, such as 9 7 10 2. Leave it empty, and the server rolls."),
        required=False,
        widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
    )


class _Kind(NamedTuple):
    type: Any
    bounds: dict[str, Any]
    optional: bool

    @property
    def nested(self) -> bool:
        return isinstance(self.type, type) and issubclass(self.type, Value)

    @property
    def item(self) -> "_Kind | None":
        return _kind(get_args(self.type)[0]) if get_origin(self.type) is tuple else None


def _kind(annotation: Any, notes: Iterable[Any] = (), optional: bool = False) -> _Kind:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _kind(inner[0], [*inner[1:], *notes], optional)
    if origin in (Union, UnionType):
        return _kind(next(one for one in inner if one is not NoneType), notes, NoneType in inner)
    flat = [one for note in notes for one in (note.metadata if isinstance(note, FieldInfo) else [note])]
    names = ("ge", "le", "min_length", "max_length")
    return _Kind(
        annotation, {name: getattr(one, name) for one in flat for name in names if hasattr(one, name)}, optional
    )


def _kinds(model: type[Value], only: Iterable[str] | None) -> tuple[dict[str, _Kind], dict[str, _Kind]]:
    """The plain fields, and those that are tables of their own."""
    fields = model.model_fields
    kinds = {name: _kind(fields[name].annotation, fields[name].metadata) for name in (fields if only is None else only)}
    tables = {name: kind for name, kind in kinds.items() if (kind.item or kind).nested}
    return {name: kind for name, kind in kinds.items() if name not in tables}, tables


def _plain_field(voice: Voice, name: str, kind: _Kind, value: Any) -> forms.Field:
    common: dict[str, Any] = {"label": voice.word(name), "help_text": voice.hint(name), "initial": value}
    limits: dict[str, Any] = {
        "min_value": kind.bounds.get("ge"),
        "max_value": kind.bounds.get("le"),
        "required": not kind.optional,
    }
    if get_origin(chosen := (kind.item or kind).type) is Literal:
        keys = {str(key): key for key in get_args(chosen)}
        choices = [(text, voice.word(key) if isinstance(key, str) else text) for text, key in keys.items()]
        if kind.item:
            boxes = forms.CheckboxSelectMultiple
            return forms.TypedMultipleChoiceField(
                choices=choices, coerce=keys.get, required=False, widget=boxes, **common
            )
        if kind.optional:
            choices.insert(0, ("", "—"))
        return forms.TypedChoiceField(
            choices=choices, coerce=keys.get, empty_value=None, required=not kind.optional, **common
        )
    if kind.item:
        return NumbersField(required=False, **common)
    if kind.type is bool:
        return forms.BooleanField(required=False, **common)
    if kind.type is str:
        return forms.CharField(required=False, max_length=kind.bounds.get("max_length"), **common)
    if kind.type is int:
        return forms.IntegerField(**limits, **common)
    return _FractionField(**limits, **common)


def _defaults(model: type[Value]) -> dict[str, Any]:
    return {name: None if field.is_required() else field.default for name, field in model.model_fields.items()}


class Questions:
    """Adds a model's fields to a form, with a group for each part that is a model itself, and reads them back."""

    def __init__(
        self,
        form: PageForm,
        voice: Voice,
        model: type[Value],
        start: Value | None = None,
        *,
        only: Iterable[str] | None = None,
        title: Any = "",
        folded: bool = False,
        path: str = "q",
        optional: bool = False,
    ) -> None:
        """An `optional` part has a box that says whether it is there at all."""
        self._form, self._path, self._optional = form, path, optional
        values = dict(start) if start else _defaults(model)
        self._plain, tables = _kinds(model, only)
        fields = {f"{path}-{name}": _plain_field(voice, name, kind, values[name]) for name, kind in self._plain.items()}
        if optional:
            fields = {
                path: forms.BooleanField(label=_("Include this one"), required=False, initial=bool(start))
            } | fields
            for field in fields.values():
                field.required = False
        if fields:
            form.add_group(title, fields, folded)
        self._parts: dict[str, Questions | list[Questions]] = {}
        crowded = folded or len(tables) > 2

        def part(kind: _Kind, value: Any, label: str, step: str, spare: bool) -> Questions:
            named = f"{title} · {label}" if title and path != "q" else label
            shut = crowded or not value
            return Questions(
                form, voice, kind.type, value, title=named, folded=shut, path=f"{path}-{step}", optional=spare
            )

        for name, kind in tables.items():
            if kind.nested:
                self._parts[name] = part(kind, values[name], voice.word(name), name, kind.optional)
            elif item := kind.item:
                rows, least = [*(values[name] or ()), *[None] * _SPARE_ROWS], kind.bounds.get("min_length", 0)
                self._parts[name] = [
                    part(item, row, f"{voice.word(name)} {n + 1}", f"{name}{n}", n >= least)
                    for n, row in enumerate(rows[: kind.bounds.get("max_length")])
                ]

    def answers(self) -> Any:
        data = self._form.cleaned_data
        if self._optional and not data[self._path]:
            return None
        answers = {name: data[f"{self._path}-{name}"] for name in self._plain}
        for name, part in self._parts.items():
            if isinstance(part, list):
                rows = [row.answers() for row in part]
                answers[name] = [row for row in rows if row is not None]
            else:
                answers[name] = part.answers()
        return answers


def _shown(voice: Voice, name: str, value: Any, kind: _Kind) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(_shown(voice, name, one, kind.item or kind) for one in value) or "—"
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, int | float):
        return percent(value) if name == "chance" else points(round(value, 2))
    if not value:
        return "—"
    return voice.word(value) if get_origin(kind.type) is Literal else str(value)


class Facts(NamedTuple):
    title: str
    rows: list[tuple[str, str]]


def facts(voice: Voice, value: Value, title: str = "", only: Iterable[str] | None = None) -> Iterator[Facts]:
    plain, tables = _kinds(type(value), only)
    if rows := [(voice.word(name), _shown(voice, name, getattr(value, name), kind)) for name, kind in plain.items()]:
        yield Facts(title, rows)
    for name in tables:
        own = getattr(value, name)
        label = f"{title} · {voice.word(name)}" if title else voice.word(name)
        if isinstance(own, tuple):
            for number, row in enumerate(own, 1):
                yield from facts(voice, row, f"{label} {number}")
        elif own:
            yield from facts(voice, own, label)


def sections(model: type[Value], names: Iterable[str]) -> tuple[list[str], list[str]]:
    plain, tables = _kinds(model, names)
    return list(plain), list(tables)
