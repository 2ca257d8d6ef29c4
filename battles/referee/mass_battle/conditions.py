"""The two armies and the ground, as they are before the first turn."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..roll_and_keep.tables import Shift

# M1, safest first.
Position = Literal["support", "disengaged", "engaged", "front_line"]
POSITIONS: tuple[Position, ...] = get_args(Position)


class Host(Value):
    men: Annotated[int, Field(strict=True, ge=1, le=1_000_000)] = 100
    command_penalty: Shift = 0
    better_ground: Flag = False
    fortified: Flag = False
    better_troops: Flag = False
    ambushed: Flag = False
    opening_position: Position = "disengaged"


class Conditions(Value):
    first: Host = Host()
    second: Host = Host()
    afloat: Flag = False
    first_shadowlands: Flag = False
    second_shadowlands: Flag = False
