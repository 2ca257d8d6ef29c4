"""Every change that a player can make to a draft, as data. Each is a pure step from one draft to the next."""

from typing import get_args

from ..reading import Fault, Unreadable, read, shown, unknown
from .army import AdjustLimits, ChangeArmy, ChangeRulings
from .base import Edit
from .characters import Buy, ChangeCharacter, FavourReroll, FavourTrait, Hire, Raise, RemoveCharacter, RollCharacter
from .units import (
    AddUnit,
    AddWorks,
    ChangeUnit,
    ChangeWorks,
    DuplicateUnit,
    RemoveUnit,
    ReorderUnit,
    ResizeUnit,
    SplitUnit,
    UpgradeUnit,
)

AnyEdit = (
    AddUnit
    | ResizeUnit
    | ChangeUnit
    | UpgradeUnit
    | SplitUnit
    | DuplicateUnit
    | ReorderUnit
    | RemoveUnit
    | AddWorks
    | ChangeWorks
    | Hire
    | RollCharacter
    | ChangeCharacter
    | Raise
    | Buy
    | RemoveCharacter
    | FavourReroll
    | FavourTrait
    | ChangeArmy
    | ChangeRulings
    | AdjustLimits
)
EDITS: dict[str, type[Edit]] = {kind.model_fields["op"].default: kind for kind in get_args(AnyEdit)}


def read_edit(data: object) -> Edit:
    if not isinstance(data, dict):
        raise Unreadable(Fault(code="not_object", found=shown(data)))
    op = data.get("op")
    if not isinstance(op, str) or op not in EDITS:
        raise Unreadable(unknown("op", op, EDITS))
    return read(EDITS[op], data)
