"""Every change that a player can make to a draft, as data. Each is a pure step from one draft to the next."""

from typing import get_args

from ..reading import read_one_of
from .army import AdjustLimits, ChangeArmy, ChangeRulings
from .base import Edit
from .between_battles import ClearReinforcement, Recall, ReplaceFree, RestoreStanding, Transfer
from .characters import Buy, ChangeCharacter, FavourReroll, FavourTrait, Hire, Raise, RemoveCharacter, RollCharacter
from .ready_made import Fill, UseStarter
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
    | Fill
    | UseStarter
    | Hire
    | RollCharacter
    | ChangeCharacter
    | Raise
    | Buy
    | RemoveCharacter
    | FavourReroll
    | FavourTrait
    | Transfer
    | RestoreStanding
    | ClearReinforcement
    | Recall
    | ReplaceFree
    | ChangeArmy
    | ChangeRulings
    | AdjustLimits
)
EDITS: dict[str, type[Edit]] = {kind.model_fields["op"].default: kind for kind in get_args(AnyEdit)}


def read_edit(data: object) -> Edit:
    return read_one_of("op", EDITS, data)
