"""The miniatures that a roster puts on the table, and how many of them its player lacks."""

from collections import Counter
from dataclasses import dataclass

from .army import Army, Unit
from .history import past_of
from .values import BUDGETS, ByKey, Count, Value


class Collection(Value):
    """The miniatures that a player owns. It never affects legality."""

    troops: ByKey[Count] = {}
    works: ByKey[Count] = {}

    @property
    def entered(self) -> bool:
        return any(self.troops.values()) or any(self.works.values())


@dataclass(frozen=True)
class TroopMuster:
    troop: str
    figures: int
    short: int
    units: tuple[Unit, ...]


@dataclass(frozen=True)
class WorkMuster:
    work: str
    pieces: int
    short: int


@dataclass(frozen=True)
class Muster:
    """Troops and works are in the rule set's order, without those that the roster has none of."""

    troops: tuple[TroopMuster, ...]
    works: tuple[WorkMuster, ...]
    # Those on the field, so not the reserve. They are not among the figures.
    characters: int

    @property
    def figures(self) -> int:
        return sum(line.figures for line in self.troops)

    @property
    def short(self) -> int:
        return sum(line.short for line in self.troops) + sum(line.short for line in self.works)


def muster_of(army: Army, collection: Collection | None = None) -> Muster:
    """Nothing is short for a player who has entered no collection."""
    if collection and not collection.entered:
        collection = None

    troops = []
    for troop in army.rules.troop:
        units = tuple(unit for unit in army.units if unit.troop == troop and unit.figures)
        figures = sum(unit.figures for unit in units)
        if figures:
            owned = collection.troops.get(troop, 0) if collection else figures
            troops.append(TroopMuster(troop, figures, max(figures - owned, 0), units))

    bought: Counter[str] = Counter()
    for budget in BUDGETS:
        bought.update(army.works.of(budget))
    works = []
    for work in army.rules.work:
        if pieces := bought[work]:
            owned = collection.works.get(work, 0) if collection else pieces
            works.append(WorkMuster(work, pieces, max(pieces - owned, 0)))

    fielded = [character for character in past_of(army).living if character.fielded]
    return Muster(tuple(troops), tuple(works), len(fielded))
