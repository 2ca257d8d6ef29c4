"""C15: what each version of a campaign's rules changed."""

import datetime

from armybuilder.rules.changes import Change
from armybuilder.rules.values import Value

from .board import Board


class Version(Value):
    number: int
    changes: list[Change]
    reason: str
    by: str
    created: datetime.datetime


def versions_of(board: Board) -> list[Version]:
    """Newest first. Founding the campaign made the first."""
    events = board.circle.events.filter(code__in=("founded", "rules")).order_by("-pk")
    return [
        Version(
            number=event.values.get("number", 1),
            changes=board.chronicle.entry(event).details,
            reason=event.reason,
            by=event.actor_name,
            created=event.created,
        )
        for event in events
    ]
