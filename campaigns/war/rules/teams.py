"""W1 and W2: friends, and the teams' standings. Pure."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from uuid import UUID

from armybuilder.rules.values import SMALLEST_POINTS, ZERO, Points, Value

# Each army's team. An army without one is left out.
TeamOf = Mapping[UUID, UUID]


class TeamStanding(Value):
    team: UUID
    rank: int
    armies: list[UUID]
    points: Points
    koku: int
    mean_points: Points
    mean_koku: Points


def are_friends(one: UUID, other: UUID, team_of: TeamOf) -> bool:
    if one == other:
        return True
    return one in team_of and team_of[one] == team_of.get(other)


def team_standings(
    teams: Sequence[UUID], team_of: TeamOf, points: Mapping[UUID, Decimal], koku: Mapping[UUID, int]
) -> list[TeamStanding]:
    """Best first, by mean points and then mean koku. Ties are shared in the order given.

    The armies that count are those in `points`, and a team lists them in that order.
    """
    rows = []
    for team in teams:
        armies = [army for army in points if team_of.get(army) == team]
        total_points = sum((points[army] for army in armies), ZERO)
        total_koku = sum(koku.get(army, 0) for army in armies)
        row = TeamStanding(
            team=team,
            rank=0,
            armies=armies,
            points=total_points,
            koku=total_koku,
            mean_points=_mean(total_points, len(armies)),
            mean_koku=_mean(Decimal(total_koku), len(armies)),
        )
        rows.append(row)
    rows.sort(key=_merit, reverse=True)
    rank_of: dict[tuple[bool, Decimal, Decimal], int] = {}
    ranked = []
    for place, row in enumerate(rows, 1):
        ranked.append(row.but(rank=rank_of.setdefault(_merit(row), place)))
    return ranked


def _mean(total: Decimal, armies: int) -> Decimal:
    if not armies:
        return ZERO
    return (total / armies).quantize(SMALLEST_POINTS)


def _merit(row: TeamStanding) -> tuple[bool, Decimal, Decimal]:
    # A team with no army stands last, even below one whose points are negative.
    return bool(row.armies), row.mean_points, row.mean_koku
