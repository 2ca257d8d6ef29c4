"""C13: standings, computed from results. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple
from uuid import UUID

from pydantic import Field

from armybuilder.rules.values import PARTIAL, ZERO, Adjustment, Points, Value


class Scoring(Value):
    model_config = PARTIAL

    win: Adjustment = Decimal(3)
    draw: Adjustment = Decimal(1)
    loss: Adjustment = Decimal(0)
    bye: Adjustment = Decimal(3)


def outcome(side: int, winner: int | None, both_lost: bool) -> str:
    if both_lost:
        return "loss"
    if winner is None:
        return "draw"
    return "win" if winner == side else "loss"


class Game(NamedTuple):
    round: int
    sides: Sequence[list[UUID]]
    winner: int | None
    both_lost: bool = False
    victory_points: Sequence[int] = (0, 0)

    def outcome_for(self, side: int) -> str:
        return outcome(side, self.winner, self.both_lost)


class Extra(NamedTuple):
    """A bye, or with points of its own, an award."""

    round: int
    army: UUID
    points: Decimal | None = None


class Standing(Value):
    army: UUID
    rank: int
    points: Points
    wins: int
    draws: int
    losses: int
    byes: int
    opponents_points: Points
    victory_points: int = Field(description="Its own less its opponents'.")
    koku: int = Field(0, description="Of the provinces that it holds, its home included.")
    by_round: list[Points] = Field(description="Its points after each round, from the first.")


def standings(
    armies: Sequence[UUID],
    games: Iterable[Game],
    extras: Iterable[Extra],
    scoring: Scoring,
    rounds: int,
    koku: Counter[UUID] | None = None,
    koku_first: bool = False,
) -> list[Standing]:
    """Best first. Ties go to the opponents' points, then wins, then victory points, and then are shared."""
    koku = koku or Counter()
    gained = {army: [ZERO] * max(rounds, 1) for army in armies}
    record: dict[UUID, Counter[str]] = defaultdict(Counter)
    opponents: dict[UUID, list[UUID]] = defaultdict(list)
    lead: Counter[UUID] = Counter()
    for game in games:
        for number, side in enumerate(game.sides):
            outcome = game.outcome_for(number)
            for army in side:
                gained[army][game.round - 1] += getattr(scoring, outcome)
                record[army][outcome] += 1
                lead[army] += game.victory_points[number] - game.victory_points[1 - number]
                opponents[army] += game.sides[1 - number]
    for extra in extras:
        if extra.points is None:
            gained[extra.army][extra.round - 1] += scoring.bye
            record[extra.army]["bye"] += 1
        else:
            # An award outlives its round, if that is taken back.
            gained[extra.army][min(extra.round, max(rounds, 1)) - 1] += extra.points

    points = {army: sum(gained[army], ZERO) for army in armies}
    merit = {}
    for army in armies:
        opponents_points = sum((points[other] for other in opponents[army]), ZERO)
        land = koku[army] if koku_first else 0
        merit[army] = land, points[army], opponents_points, record[army]["win"], lead[army]
    ranked = sorted(armies, key=merit.__getitem__, reverse=True)
    rank_of: dict[tuple[int, Decimal, Decimal, int, int], int] = {}
    return [
        Standing(
            army=army,
            rank=rank_of.setdefault(merit[army], place),
            points=points[army],
            wins=record[army]["win"],
            draws=record[army]["draw"],
            losses=record[army]["loss"],
            byes=record[army]["bye"],
            opponents_points=merit[army][2],
            victory_points=lead[army],
            koku=koku[army],
            by_round=list(accumulate(gained[army]))[:rounds],
        )
        for place, army in enumerate(ranked, 1)
    ]
