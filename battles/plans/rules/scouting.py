"""B6: what the scouts need, and what they see."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from armybuilder.rules.army import Army
from armybuilder.rules.values import PARTIAL, Value

from .plan import WINGS, Plan, Wing

SIDES_OF_THE_DIE = 6
CHIEF_OF_SCOUTS = "monomi_banto"
SCOUTING_SKILL = "scouting"
Pips = Annotated[int, Field(strict=True, ge=0, le=SIDES_OF_THE_DIE + 1)]


class ScoutingValues(Value):
    """The house's numbers. What is left out stays as it is."""

    model_config = PARTIAL

    needed: Pips = Field(5, description="The least that the die must show.")
    chief: Pips = Field(2, description="How much a monomi-banto on the field lowers that.")
    skill: Pips = Field(1, description="How much more his scouting skill does.")


class SeenUnit(Value):
    wing: Wing = Field(description="As its own army names it.")
    troop: str
    figures: int


class Scouting(Value):
    die: int
    needed: int
    seen: list[SeenUnit] | None = Field(description="The other side's first line, if a scout of this side saw it.")


def needed(army: Army, plan: Plan, values: ScoutingValues) -> int:
    help_ = 0
    for character in plan.on_the_field(army):
        if character.post == CHIEF_OF_SCOUTS:
            skill = values.skill if SCOUTING_SKILL in character.skills else 0
            help_ = max(help_, values.chief + skill)
    return max(values.needed - help_, 1)


def first_line(side: Iterable[tuple[Army, Plan]]) -> list[SeenUnit]:
    """Sorted, since the roster's order would hint at the units' numbers and parts."""
    seen = []
    for army, plan in side:
        for wing in WINGS:
            for unit in plan.units_in(army, "first", wing):
                seen.append(SeenUnit(wing=wing, troop=unit.troop, figures=unit.figures))
    return sorted(seen, key=lambda one: (WINGS.index(one.wing), one.troop, -one.figures))
