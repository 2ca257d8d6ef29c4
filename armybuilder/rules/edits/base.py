"""What all edits share."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Any, TypeVar

from pydantic import BaseModel

from ..character_names import TakenElsewhere, taken_nowhere
from ..draft import Draft
from ..reading import Unreadable, read, unknown
from ..refusals import Refused
from ..values import Value, tagged_by

_NUMBER = re.compile(r"[+-]?([0-9]{1,20}\.?[0-9]{0,20}|\.[0-9]{1,20})")


@dataclass(frozen=True)
class Player:
    """What an edit needs from outside: dice, and for the names that it suggests, a language and those in use."""

    chance: Random
    language: str
    name_taken: TakenElsewhere = taken_nowhere


class Edit(Value):
    model_config = tagged_by("op")

    def apply(self, draft: Draft, player: Player) -> Draft:
        raise NotImplementedError


def require_known(place: str, key: str, known: Collection[str]) -> None:
    if key not in known:
        raise Unreadable(unknown(place, key, known))


def typed_number(value: Any, blank: int | None = None) -> Any:
    """Reads "12", "0,5" and "0.5". Anything else is left for the field's own check to name."""
    if not isinstance(value, str):
        return value
    text = value.strip().replace(",", ".").replace("\N{MINUS SIGN}", "-")
    if not text:
        return blank
    if not _NUMBER.fullmatch(text):
        return value
    number = Decimal(text)
    return int(number) if number == number.to_integral_value() else number


def require_unchanged(now: Any, was: Any, wanted: Any) -> None:
    """A typed value carries the one it replaces, so that it cannot overwrite another tab's unseen."""
    if not any(_same(now, other) for other in (was, wanted)):
        raise Refused("changed_elsewhere", found=now)


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, str) and isinstance(other, str):
        # Browsers rewrite line ends.
        return one.splitlines() == other.splitlines()
    return bool(one == other)


M = TypeVar("M", bound=BaseModel)


def changed(value: M, wanted: Mapping[Any, Any], was: Mapping[Any, Any]) -> M:
    """The value with some fields set, checked like any input."""
    after = read(type(value), {**dict(value), **wanted})
    for field in was:
        require_unchanged(getattr(value, field), was[field], getattr(after, field))
    return after


def is_allowed(edit: Edit, draft: Draft) -> bool:
    """Tries it on a copy, with dice that count for nothing."""
    try:
        edit.apply(draft, Player(Random(0), "en"))
    except Refused:
        return False
    return True
