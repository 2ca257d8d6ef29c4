"""How an encounter is likely to end, from playing it out automatically many times."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt

from pydantic import Field

from armybuilder.rules.values import Value

from .system import AnyEngine

MOST_RUNS = 2000
_Z_95 = 1.96


class Forecast(Value):
    runs: int
    wins: list[float] = Field(description="The share of the runs that each side won.")
    draws: float
    deaths: list[float] = Field(description="The share of the runs in which each fighter died.")
    percent_lost: list[float] = Field(description="Each side's mean losses in a mass battle; otherwise empty.")
    margin: float = Field(description="No share is further than this from the truth, 19 times in 20.")


def _margin(counts: Sequence[int], runs: int) -> float:
    """Agresti and Coull's, which stays honest for shares of 0 and 1."""
    padded = runs + _Z_95**2
    shares = ((count + _Z_95**2 / 2) / padded for count in counts)
    return max(_Z_95 * sqrt(share * (1 - share) / padded) for share in shares)


def forecast(fresh_engine: Callable[[], AnyEngine], in_time: Callable[[], bool]) -> Forecast:
    first = fresh_engine()
    endings = [first.play_out()]
    while len(endings) < MOST_RUNS and in_time():
        endings.append(fresh_engine().play_out())
    runs, winners = len(endings), Counter(ending.winner for ending in endings)
    dead = Counter(who for ending in endings for who in ending.dead)
    return Forecast(
        runs=runs,
        wins=[winners[side] / runs for side in (0, 1)],
        draws=winners[None] / runs,
        deaths=[dead[who] / runs for who in range(len(first.fighters))],
        percent_lost=[sum(side) / runs for side in zip(*(ending.percent_lost for ending in endings), strict=True)],
        margin=_margin([*winners.values(), *dead.values()], runs),
    )
