"""B1 and B8: what a scenario asks of each side, and what its objectives are worth."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from . import limits
from .army import Reward
from .values import ZERO, Key, Positive, Price, Reason, Several, Title, Value

Terrain = Literal["plain", "forest", "mountain", "river", "coast"]
Role = Literal["attacker", "defender"]
ROLES: tuple[Role, ...] = ("attacker", "defender")


class Terms(Value):
    """For each army of one side."""

    reinforcement: Price = Field(ZERO, description="A bonus to the Reinforcement's limit.")
    field_limit: Price | None = Field(None, description="The most that an army may take out of camp.")
    barred: Several[Key] = Field((), description="The troops that may not march.")

    @property
    def limits_the_field(self) -> bool:
        return self.field_limit is not None or bool(self.barred)

    @property
    def rewards(self) -> tuple[Reward, ...]:
        if not self.reinforcement:
            return ()
        return (Reward(cause="scenario", points=self.reinforcement),)


class Objective(Value):
    text: Reason
    points: Positive
    side: Literal["either", "attacker", "defender"] = Field("either", description="Who can achieve it.")

    def is_open_to(self, role: Role) -> bool:
        return self.side in ("either", role)


Objectives = Annotated[tuple[Objective, ...], Field(max_length=limits.OBJECTIVES, fail_fast=True)]


class Scenario(Value):
    name: Title
    terrains: Several[Terrain] = Field((), description="Those that it suits.")
    objectives: Objectives = ()
    attacker: Terms = Terms()
    defender: Terms = Terms()

    def terms_of(self, role: Role) -> Terms:
        return self.attacker if role == "attacker" else self.defender

    def victory_points(self, achieved: Sequence[Sequence[int]]) -> list[int]:
        """For each side, from the places of its objectives in the list."""
        totals = []
        for places in achieved:
            totals.append(sum(self.objectives[place].points for place in places))
        return totals
