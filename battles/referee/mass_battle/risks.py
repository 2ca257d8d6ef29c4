"""M7 to M9: the exact odds of one turn at a position."""

from collections.abc import Iterator
from typing import NamedTuple

from ..roll_and_keep import pools
from ..roll_and_keep.numbers import DIE_SIDES
from ..roll_and_keep.pools import Pool
from ..roll_and_keep.wounds import out_at
from . import numbers
from .conditions import Position
from .field import Field
from .tables import Cell, Column


class Risk(NamedTuple):
    """With the armies Even, since the contest is still to come; before any Void, and without the deed itself."""

    # On average. The other two are chances.
    wounds: float
    falls: float
    opportunity: float


def _cells(field: Field, column: Column, bonus: int) -> Iterator[tuple[Cell, float]]:
    """Each with the chance that the fate die, plus the bonus, lands in it."""
    die = Pool(numbers.FATE_DICE_ROLLED, numbers.FATE_DICE_KEPT)
    rows = sorted(column.cells, key=lambda cell: -cell.from_score)
    above = 0.0
    for cell in rows[:-1]:
        reached = pools.chance(field.tables.pools, die, cell.from_score - bonus)
        yield cell, reached - above
        above = reached
    yield rows[-1], 1 - above


def risk(field: Field, who: int, position: Position) -> Risk:
    tables, sheet = field.tables, field.sheets[who]
    column: Column = getattr(tables, position)
    passes = pools.chance(tables.pools, field.pool(who, "battle", "perception"), field.check_target(who, column))
    wounds_left = out_at(tables, sheet) - field.state.fighters[who].wounds
    wounds = falls = opportunity = 0.0
    for shift, share in ((tables.scores.check_passed, passes), (tables.scores.check_failed, 1 - passes)):
        for cell, lands in _cells(field, column, sheet.water + sheet.battle + shift):
            fall = pools.plain_chance(cell.wound_dice, wounds_left)
            falls += share * lands * fall
            wounds += share * lands * cell.wound_dice * (DIE_SIDES + 1) / 2
            if cell.heroic:
                opportunity += share * lands * (1 - fall)
    # Sums of floats stray just past 1.
    return Risk(wounds, min(falls, 1), min(opportunity, 1))
