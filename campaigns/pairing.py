"""C8: proposing a round. Pure."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

from armybuilder.rules.values import SMALLEST_POINTS

A = TypeVar("A", bound=Hashable)
# Matching the complete graph of 256 armies takes seconds. Near neighbours in rank nearly always do as well.
_FIRST_BAND = 12


@dataclass(frozen=True)
class Field(Generic[A]):
    """The armies to pair, best first, and what they have played."""

    ranked: Sequence[A]
    points: Mapping[A, Decimal]
    met: Counter[frozenset[A]]
    byes: Counter[A]

    @property
    def bye(self) -> A | None:
        """The lowest-placed army with the fewest byes, if one is left over."""
        return min(reversed(self.ranked), key=self.byes.__getitem__) if len(self.ranked) % 2 else None

    def rematches(self, pairs: list[tuple[A, A]]) -> int:
        return sum(self.met[frozenset(pair)] for pair in pairs)


def swiss(field: Field[A]) -> list[tuple[A, A]]:
    """The fewest rematches; then the closest scores, by the sum of their squared gaps; then the closest ranks."""
    bye = field.bye
    armies = [army for army in field.ranked if army != bye]
    band = _FIRST_BAND
    while field.rematches(pairs := _match(field, armies, band)) and band < len(armies) - 1:
        band *= 2
    return pairs


def _match(field: Field[A], armies: list[A], band: int) -> list[tuple[A, A]]:
    # Slow to import, and only an organiser pairing a round needs it.
    import networkx

    count = len(armies)
    scores = [int(field.points[army] / SMALLEST_POINTS) for army in armies]
    # Whole numbers keep the matching exact, and each weight outweighs any sum of the ones below it.
    gap_weight = count * count
    rematch_weight = (max(scores, default=0) - min(scores, default=0) + 1) ** 2 * gap_weight * count
    graph = networkx.Graph()
    for one in range(count):
        for other in range(one + 1, min(one + band + 1, count)):
            met = field.met[frozenset((armies[one], armies[other]))]
            cost = met * rematch_weight + (scores[one] - scores[other]) ** 2 * gap_weight + other - one
            graph.add_edge(one, other, weight=cost)
    return [(armies[one], armies[other]) for one, other in sorted(map(sorted, networkx.min_weight_matching(graph)))]


def round_robin(field: Field[A], seating: Sequence[A]) -> list[tuple[A, A]]:
    """The circle method over a fixed seating, so that everyone meets everyone before any rematch."""
    bye = field.bye
    # With an odd number all turn, and whoever faces the empty centre seat has the bye.
    centre, ring = (None, list(seating)) if bye is not None else (seating[-1], list(seating[:-1]))
    size = len(ring)
    turns = [
        [(ring[(turn + step) % size], ring[(turn - step) % size]) for step in range(1, size // 2 + 1)]
        + ([] if centre is None else [(ring[turn], centre)])
        for turn in range(size)
        if bye is None or ring[turn] == bye
    ]
    best = min(turns, key=field.rematches)
    # Late joiners, drop-outs and battles paired by hand break the circle.
    return min(best, swiss(field), key=field.rematches) if field.rematches(best) else best
