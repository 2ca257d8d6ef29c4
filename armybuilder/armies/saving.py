"""The one check that edits, PUT, rolls and undo all pass before a player's draft is stored."""

from random import SystemRandom

from armybuilder.rules import limits
from armybuilder.rules.commitments import check_change
from armybuilder.rules.draft import Draft
from armybuilder.rules.refusals import Refused

from .access import Viewer, require_open
from .chronicle import log
from .storage import Stored, append, update

CHANCE = SystemRandom()


def _size(draft: Draft) -> int:
    return len(draft.as_file().model_dump_json().encode())


def require_fits(draft: Draft, before: Draft | None = None) -> None:
    """Whatever is stored can be read out and sent back."""
    if (size := _size(draft)) > limits.FILE_BYTES and not (before and size <= _size(before)):
        raise Refused("army_too_big", limit=limits.FILE_BYTES // 1024**2)


def check(current: Stored, draft: Draft) -> None:
    require_open(current)
    require_fits(draft, current.draft)
    if current.army.circle:
        check_change(current.draft, draft)


def withdraw(current: Stored, viewer: Viewer) -> None:
    if current.army.submitted:
        update(current, submitted=None)
        log(viewer, "withdrawn", current)


def store(
    current: Stored, viewer: Viewer, draft: Draft, undo_to: int | None = None, redo_to: int | None = None
) -> Stored:
    """C9: changing a submitted roster withdraws it."""
    withdraw(current, viewer)
    return append(current.army, current, draft, undo_to, redo_to)


def save(current: Stored, viewer: Viewer, draft: Draft) -> Stored:
    check(current, draft)
    return current if draft == current.draft else store(current, viewer, draft, undo_to=current.revision.number)
