"""An edit that the builder proposes, with what is needed to word its button."""

from typing import Any, NamedTuple

from .edits.base import Edit


class Offer(NamedTuple):
    code: str
    edit: Edit
    values: dict[str, Any]


def offer(code: str, edit: Edit, **values: Any) -> Offer:
    return Offer(code, edit, values)
