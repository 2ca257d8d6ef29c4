"""Who rolls: the server, the table, or the table first."""

from random import SystemRandom
from typing import Annotated

from pydantic import Field

from armybuilder.rules.values import Flag, Signed, Value

from ..referee.umpire import Umpire

MOST_FACES = 500


class Throw(Value):
    dice: Annotated[tuple[Signed, ...], Field(max_length=MOST_FACES, fail_fast=True)] | None = Field(
        None, description="Faces thrown at the table, in order. If they run out, the error says what to throw next."
    )
    roll_rest: Flag = Field(False, description="The server rolls whatever `dice` does not cover.")

    def umpire(self, modifier: int = 0) -> Umpire:
        return Umpire(SystemRandom() if self.dice is None or self.roll_rest else None, self.dice or (), modifier)
