"""C8: proposing a round. Pure."""

import dataclasses
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import chain, combinations
from random import Random
from typing import Generic, TypeVar

from armybuilder.rules import limits
from armybuilder.rules.values import SMALLEST_POINTS

from .matching import Faults, best_pairs
from .schedule import schedule

A = TypeVar("A", bound=Hashable)
# Weighing every pair of 256 armies takes half a minute. Near neighbours in rank nearly always do as well.
_WEIGHED_IN_FULL = 32
_NEAR = 12
_SCHEDULES = 8


@dataclass(frozen=True)
class Field(Generic[A]):
    """The armies to pair, best first, and what they have played."""

    ranked: Sequence[A]
    points: Mapping[A, Decimal]
    met: Counter[frozenset[A]]
    byes: Counter[A]
    # W3. An army without a team is left out.
    team_of: Mapping[A, Hashable] = dataclasses.field(default_factory=dict)

    @property
    def due_a_bye(self) -> list[A]:
        """In an odd field, the armies with the fewest byes, lowest-placed first."""
        if len(self.ranked) % 2 == 0:
            return []
        fewest = min(self.byes[army] for army in self.ranked)
        return [army for army in reversed(self.ranked) if self.byes[army] == fewest]

    def left_out(self, pairs: list[tuple[A, A]]) -> list[A]:
        paired = set(chain.from_iterable(pairs))
        return [army for army in self.ranked if army not in paired]

    def team_mates(self, one: A, other: A) -> bool:
        return one in self.team_of and self.team_of[one] == self.team_of.get(other)

    def rematches(self, pairs: list[tuple[A, A]]) -> int:
        return sum(self.met[frozenset(pair)] for pair in pairs)


def swiss(field: Field[A]) -> list[tuple[A, A]]:
    """The fewest meetings of team-mates, and then rematches; the lowest-placed bye; the closest scores and ranks."""
    everyone = list(combinations(range(len(field.ranked)), 2))
    if len(field.ranked) <= _WEIGHED_IN_FULL:
        return _armies(field, _match(field, everyone))
    neighbours = [(one, other) for one, other in everyone if other - one <= _NEAR]
    pairs = _armies(field, _match(field, neighbours))
    flawless = not field.rematches(pairs) and not any(field.team_mates(*pair) for pair in pairs)
    if flawless and field.left_out(pairs) == field.due_a_bye[:1]:
        return pairs
    # Without the scores, all pairs can be weighed quickly. That finds the distant ones that are needed.
    needed = _match(field, everyone, by_score=False)
    return _armies(field, _match(field, neighbours + needed))


def _armies(field: Field[A], places: list[tuple[int, int]]) -> list[tuple[A, A]]:
    return [(field.ranked[one], field.ranked[other]) for one, other in places]


def _match(field: Field[A], allowed: list[tuple[int, int]], by_score: bool = True) -> list[tuple[int, int]]:
    """The best round that those pairs of places in the ranking can make."""
    armies, count = field.ranked, len(field.ranked)
    scores = [int(field.points[army] / SMALLEST_POINTS) for army in armies]
    faults: Faults = {}
    for one, other in allowed:
        pair = armies[one], armies[other]
        gaps = ((scores[one] - scores[other]) ** 2, other - one) if by_score else (0, 0)
        faults[one, other] = (field.team_mates(*pair), field.met[frozenset(pair)], 0, *gaps)
    # The bye is one more opponent, placed after the last army.
    for turn, army in enumerate(field.due_a_bye):
        faults[armies.index(army), count] = (0, 0, turn, 0, 0)
    return [(one, other) for one, other in best_pairs(faults) if other < count]


def round_robin(field: Field[A], seating: Sequence[A]) -> list[tuple[A, A]]:
    """A round with the fewest rematches, after which everyone can still meet everyone soonest."""
    field = replace(field, team_of={})
    if turn := _next_turn(field, seating):
        return turn
    fallback = swiss(field)
    # In a larger field no army can meet all the others, so there is nothing to plan for.
    if len(seating) <= limits.BATTLES + 1:
        for pairs in _scheduled_rounds(field):
            if field.rematches(pairs) == field.rematches(fallback):
                return pairs
    return fallback


def _next_turn(field: Field[A], seating: Sequence[A]) -> list[tuple[A, A]] | None:
    """By the circle method, unless a late joiner, a drop-out or a battle paired by hand has broken the circle."""
    # With an odd number all turn, and whoever faces the empty centre seat has the bye.
    odd = len(seating) % 2 == 1
    ring = seating if odd else seating[:-1]
    size = len(ring)
    turns = {}
    for seat, army in enumerate(ring):
        pairs = [(ring[(seat + step) % size], ring[(seat - step) % size]) for step in range(1, size // 2 + 1)]
        if not odd:
            pairs.append((army, seating[-1]))
        if len({field.met[frozenset(pair)] for pair in pairs}) > 1:
            return None
        turns[army] = pairs
    best = min((turns[army] for army in field.due_a_bye or ring), key=field.rematches)
    if field.rematches(best) > min(map(field.rematches, turns.values())):
        return None
    return best


def _scheduled_rounds(field: Field[A]) -> Iterator[list[tuple[A, A]]]:
    """Rounds that each begin a short schedule of the games still owed, those with the lowest-placed bye first."""
    everyone = list(combinations(field.ranked, 2))
    least = min(field.met[frozenset(pair)] for pair in everyone)
    owed = [pair for pair in everyone if field.met[frozenset(pair)] == least]
    # Seeded, so that the same field is always paired the same way.
    schedules = [schedule(owed, Random(seed)) for seed in range(_SCHEDULES)]
    shortest = min(map(len, schedules))
    rounds = [games for found in schedules if len(found) == shortest for games in found]
    byes: Sequence[A | None] = field.due_a_bye or [None]
    for bye in byes:
        for games in rounds:
            idle = field.left_out(games)
            if bye is None or bye in idle:
                others = replace(field, ranked=[army for army in idle if army != bye])
                yield games + swiss(others)
