"""Putting what an encounter did onto a sheet that may have changed since it began."""

from typing import Any

from pydantic import ValidationError

from armybuilder.rules.values import Value


def _added(start: Any, after: Any, now: Any) -> Any:
    if isinstance(now, tuple):
        return now + after[len(start) :]
    counts = all(type(value) is int for value in (start, after, now))
    return now + after - start if counts else after


def carried(start: Value, after: Value, now: Value) -> Value:
    """Wounds from two encounters add up, unless the sum is more than a sheet holds."""
    for name, was in start:
        new, present = getattr(after, name), getattr(now, name)
        if new != was:
            try:
                now = type(now).model_validate(dict(now) | {name: new if present == was else _added(was, new, present)})
            except ValidationError:
                now = now.but(**{name: new})
    return now
