"""Turns plain data into values, or says where it does not fit, what stands there and what would."""

import json
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from .values import Value

MOST_FAULTS = 20
_SHOWN = 60

_WRONG_TYPE = {
    "int_type": "whole_number",
    "decimal_type": "number",
    "finite_number": "number",
    "string_type": "text",
    "uuid_type": "id",
    "uuid_parsing": "id",
    "date_type": "date",
    "date_from_datetime_parsing": "date",
    "date_from_datetime_inexact": "date",
    "datetime_type": "moment",
    "datetime_from_date_parsing": "moment",
    "timezone_aware": "moment",
    "bool_type": "flag",
    "tuple_type": "list",
    "dict_type": "object",
    "model_type": "object",
}
_PAST_LIMIT = {
    "greater_than_equal": ("too_small", "ge"),
    "less_than_equal": ("too_large", "le"),
    "string_too_long": ("text_too_long", "max_length"),
    "too_long": ("too_many", "max_length"),
    "too_short": ("too_few", "min_length"),
    "too_precise": ("too_precise", "limit"),
}
_OTHER = {
    "string_too_short": "empty",
    "string_pattern_mismatch": "bad_key",
    "bad_character": "bad_character",
    "string_unicode": "bad_character",
}


class Fault(Value):
    place: str = ""
    code: str
    found: str = ""
    choices: tuple[str, ...] = ()
    limit: int | None = None


class Unreadable(Exception):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults


def refuse_any(faults: Iterable[Fault]) -> None:
    if found := list(islice(faults, MOST_FAULTS)):
        raise Unreadable(*found)


def shown(value: object) -> str:
    """A value as it can be quoted back: short, and safe to encode whatever it held."""
    if isinstance(value, dict):
        return "{…}"
    if isinstance(value, list | tuple):
        return "[…]"
    text = f"{value:f}" if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False, default=str)
    text = text if len(text) <= _SHOWN else text[:_SHOWN] + "…"
    return text.encode("utf-8", "backslashreplace").decode()


def place_of(path: Iterable[str | int]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else "." + shown(step).strip('"') for step in path if step != "[key]")
    return "".join(steps).removeprefix(".")


def unknown(place: str, value: object, choices: Iterable[str]) -> Fault:
    return Fault(place=place, code="unknown_value", found=shown(value), choices=tuple(choices))


M = TypeVar("M", bound=BaseModel)


def read(model: type[M], data: object) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        details = error.errors(include_url=False)[:MOST_FAULTS]
        raise Unreadable(*(_fault(model, detail) for detail in details)) from None


def read_one_of(tag: str, models: Mapping[str, type[M]], data: object) -> M:
    """Reads the data as the model that its `tag` names."""
    if not isinstance(data, dict):
        raise Unreadable(Fault(code="not_object", found=shown(data)))
    if tag not in data:
        raise Unreadable(Fault(place=tag, code="missing"))
    kind = data[tag]
    if not isinstance(kind, str) or kind not in models:
        raise Unreadable(unknown(tag, kind, models))
    return read(models[kind], data)


def _fault(model: type[BaseModel], error: ErrorDetails) -> Fault:
    kind, path, value, context = error["type"], error["loc"], error["input"], error.get("ctx", {})
    place = place_of(path)
    if kind == "missing":
        return Fault(place=place, code="missing")
    if kind == "extra_forbidden":
        keys = tuple(_model_at(model, path[:-1]).model_fields)
        return Fault(place=place, code="unknown_key", found=shown(path[-1]), choices=keys)
    if kind == "literal_error":
        return unknown(place, value, context["expected"].replace(" or ", ", ").replace("'", "").split(", "))
    if kind in _PAST_LIMIT and not isinstance(context[_PAST_LIMIT[kind][1]], str):
        code, limit = _PAST_LIMIT[kind]
        found = str(len(value)) if isinstance(value, str | list | tuple | dict) else shown(value)
        return Fault(place=place, code=code, found=found, limit=int(context[limit]))
    code = f"not_{_WRONG_TYPE[kind]}" if kind in _WRONG_TYPE else _OTHER.get(kind, "invalid")
    return Fault(place=place, code=code, found=shown(value))


def _model_at(model: type[BaseModel], path: Sequence[str | int]) -> type[BaseModel]:
    for step in path:
        if isinstance(step, str) and step in model.model_fields:
            model = _model_in(model.model_fields[step].annotation) or model
    return model


def _model_in(annotation: Any) -> type[BaseModel] | None:
    inner = next(filter(None, map(_model_in, get_args(annotation))), None)
    return inner or (annotation if hasattr(annotation, "model_fields") else None)
