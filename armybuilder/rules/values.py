"""The types that army files, rule sets and reports are made of."""

from decimal import Decimal
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    WithJsonSchema,
)
from pydantic_core import PydanticCustomError

from . import limits

ZERO = Decimal(0)
SMALLEST_POINTS = Decimal(1).scaleb(-limits.DECIMAL_PLACES)


class Value(BaseModel):
    """Frozen data. Its dicts are shared between copies, so they are replaced, never changed."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def _hide_defaults(schema: dict[str, Any]) -> None:
    for field in schema["properties"].values():
        field.pop("default", None)


# For a body in which what is left out stays as it is. A generated client would send any default that it is told of.
PARTIAL = ConfigDict(json_schema_extra=_hide_defaults)


def tagged_by(tag: str) -> ConfigDict:
    """For one of a union. Its tag has a default for the code's sake, but a caller must send it."""

    def require(schema: dict[str, Any]) -> None:
        schema["required"] = [tag, *schema.get("required", ())]

    return ConfigDict(json_schema_extra=require)


def json_number(points: Decimal) -> int | float:
    return int(points) if points == points.to_integral_value() else float(points)


def is_none(value: object) -> bool:
    return value is None


def _number(value: object) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        raise PydanticCustomError("decimal_type", "not a number")
    return Decimal(str(value))


def _exact(points: Decimal) -> Decimal:
    if points != points.quantize(SMALLEST_POINTS):
        raise PydanticCustomError("too_precise", "too precise", {"limit": limits.DECIMAL_PLACES})
    return points


def _storable(text: str) -> str:
    # PostgreSQL refuses NUL, and an army must mean the same on either database.
    if "\0" in text:
        raise PydanticCustomError("bad_character", "holds NUL")
    return text


def _filled(text: str) -> str:
    if not text.strip():
        raise PydanticCustomError("string_too_short", "blank")
    return text.strip()


def _given_points(least: int) -> tuple[object, ...]:
    return (
        Field(ge=least, le=limits.POINTS),
        BeforeValidator(_number),
        AfterValidator(_exact),
        WithJsonSchema({"type": "number", "minimum": least, "maximum": limits.POINTS}),
    )


Points = Annotated[Decimal, PlainSerializer(json_number, when_used="json"), WithJsonSchema({"type": "number"})]
Adjustment = Annotated[Points, *_given_points(-limits.POINTS)]
Price = Annotated[Points, *_given_points(0)]

Name = Annotated[str, Field(strict=True, max_length=limits.NAME), AfterValidator(_storable)]
Notes = Annotated[str, Field(strict=True, max_length=limits.NOTES), AfterValidator(_storable)]
Caption = Annotated[str, Field(strict=True, max_length=limits.CAPTION), AfterValidator(_storable)]
Title = Annotated[Name, AfterValidator(_filled)]
Reason = Annotated[Notes, AfterValidator(_filled)]
Markdown = Annotated[str, Field(strict=True, max_length=limits.REPORT), AfterValidator(_storable)]
Orders = Annotated[str, Field(strict=True, max_length=limits.ORDERS), AfterValidator(_storable)]
Key = Annotated[str, Field(strict=True, min_length=1, max_length=limits.NAME), AfterValidator(_storable)]
Flag = Annotated[bool, Field(strict=True)]
Count = Annotated[int, Field(strict=True, ge=0, le=limits.COUNT)]
Positive = Annotated[int, Field(strict=True, ge=1, le=limits.COUNT)]
Signed = Annotated[int, Field(strict=True, ge=-limits.COUNT, le=limits.COUNT)]

T = TypeVar("T")
Several = Annotated[tuple[T, ...], Field(max_length=limits.LIST, fail_fast=True)]
ByKey = Annotated[dict[Key, T], Field(max_length=limits.LIST)]

Budget = Literal["core", "reinforcement"]
UnitPart = Literal["base", "core", "reinforcement"]
CharacterPart = Literal["core", "reinforcement", "clan"]
BUDGETS: tuple[Budget, ...] = ("core", "reinforcement")
UNIT_PARTS: tuple[UnitPart, ...] = ("base", "core", "reinforcement")
RESERVE = "reserve"
