"""An army's story across its rosters: each character's career, and where the points went."""

from collections.abc import Sequence
from decimal import Decimal

from pydantic import Field

from .army import Army
from .report import Report
from .values import ZERO, Points, Value


class OfficeHeld(Value):
    battle: int
    office: str | None


class SeasonServed(Value):
    campaign: str
    posts: list[OfficeHeld]
    honours: list[int]


class Career(Value):
    id: str
    name: str
    part: str
    posts: list[OfficeHeld]
    fell_in: int | None = None
    honours: list[int] = Field([], description="The battles in which he distinguished himself.")
    earlier: list[SeasonServed] = Field([], description="Earlier seasons, oldest first.")


def careers(rosters: Sequence[tuple[Army, Sequence[str] | None]]) -> list[Career]:
    """From each roster with its fallen, oldest first."""
    found: dict[str, Career] = {}
    for army, fallen in rosters:
        for character in army.characters:
            earlier = found.get(character.id)
            if not (earlier and earlier.fell_in):
                found[character.id] = Career(
                    id=character.id,
                    name=character.tag,
                    part=character.part,
                    posts=[
                        *(earlier.posts if earlier else []),
                        OfficeHeld(battle=army.battle, office=character.office),
                    ],
                    fell_in=army.battle if character.id in (fallen or ()) else None,
                )
    return list(found.values())


class Spending(Value):
    battle: int
    troops: dict[str, Points] = Field(description="What each troop's units cost. The Base's figures are free.")
    characters: Points
    works: Points


def spending(army: Army, report: Report) -> Spending:
    troops: dict[str, Decimal] = {}
    for unit, priced in zip(army.units, report.units, strict=True):
        if priced.cost:
            troops[unit.troop] = troops.get(unit.troop, ZERO) + priced.cost
    lines = (*report.receipt.core.spent, *report.receipt.reinforcement.spent)
    return Spending(
        battle=army.battle,
        troops=troops,
        characters=sum((character.cost for character in report.characters), ZERO),
        works=sum((line.points for line in lines if line.code == "works"), ZERO),
    )
