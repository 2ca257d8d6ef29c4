"""W3 and W8: pairing a round by the map. Pure."""

from collections.abc import Collection, Mapping
from itertools import combinations
from uuid import UUID

from armybuilder.rules.values import SMALLEST_POINTS

from ...matching import Faults, best_pairs
from ...pairing import Field
from .holdings import Holdings
from .orders import Orders, wishes
from .situation import Situation
from .teams import are_friends

_WISH_SCORES = {1: 6, 2: 4, 3: 2}
_BOTH_NAMED_IT = 1
_BEST_WISHES = 2 * (_WISH_SCORES[1] + _BOTH_NAMED_IT)
# As in Swiss pairing, a larger field weighs scores only between near neighbours in rank and the pairs it needs.
_WEIGHED_IN_FULL = 64
_NEAR = 8


def by_the_map(
    field: Field[UUID], situation: Situation, orders: Orders, last_opponents: Mapping[UUID, Collection[UUID]]
) -> list[tuple[UUID, UUID]]:
    """`field.left_out` of the answer has the bye.

    The fewest meetings of team-mates; the fewest last opponents; the most wishes; and then as in Swiss pairing, the
    fewest rematches, the lowest-placed bye, and the closest scores and ranks.
    """
    armies, count = field.ranked, len(field.ranked)
    wished = {army: wishes(situation, army, orders) for army in armies}
    grave: Faults = {}
    for (place, one), (other_place, other) in combinations(enumerate(armies), 2):
        team_mates = are_friends(one, other, situation.team_of)
        again = (other in last_opponents.get(one, ())) + (one in last_opponents.get(other, ()))
        met = _wish_score(situation.holdings, wished, one, other) + _wish_score(situation.holdings, wished, other, one)
        rematches = field.met[frozenset((one, other))]
        grave[place, other_place] = (team_mates, again, _BEST_WISHES - met, rematches, 0)
    # The bye is one more opponent, placed after the last army. It meets no wish.
    for turn, army in enumerate(field.due_a_bye):
        grave[armies.index(army), count] = (0, 0, _BEST_WISHES, 0, turn)

    allowed = list(grave)
    if count > _WEIGHED_IN_FULL:
        allowed = best_pairs(grave) + [(one, other) for one, other in grave if other - one <= _NEAR]
    scores = [int(field.points[army] / SMALLEST_POINTS) for army in armies]
    faults: Faults = {}
    for pair in allowed:
        above, below = pair
        if below == count:
            faults[pair] = (*grave[pair], 0, 0)
        else:
            faults[pair] = (*grave[pair], (scores[above] - scores[below]) ** 2, below - above)
    return [(armies[above], armies[below]) for above, below in best_pairs(faults) if below < count]


def _wish_score(holdings: Holdings, wished: Mapping[UUID, Mapping[str, int]], army: UUID, opponent: UUID) -> int:
    for province, place in wished[army].items():
        holder = holdings.holders.get(province)
        if holder is None and province in wished[opponent]:
            return _WISH_SCORES[place] + _BOTH_NAMED_IT
        if holder is None or holder == opponent:
            return _WISH_SCORES[place]
    return 0
