"""Spreads the games that a round robin still owes over as few rounds as it can find. Pure.

That is edge colouring, for which no quick exact method is known. This search nearly always finds the least.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain
from math import ceil
from random import Random
from typing import TypeVar

A = TypeVar("A", bound=Hashable)
_TRIES_PER_GAME = 40


def schedule(games: Sequence[tuple[A, A]], chance: Random) -> list[list[tuple[A, A]]]:
    """The games of each round. No army plays twice in one."""
    owed = Counter(chain.from_iterable(games))
    count = max(*owed.values(), ceil(len(games) / (len(owed) // 2)))
    while not (rounds := _fit(games, count, chance)):
        count += 1
    return [[(one, other) for one, other in games if opponents.get(one) == other] for opponents in rounds]


def _fit(games: Sequence[tuple[A, A]], count: int, chance: Random) -> list[dict[A, A]] | None:
    """Each army's opponent in each of that many rounds, or None if the search gives up."""
    rounds: list[dict[A, A]] = [{} for _ in range(count)]
    waiting = chance.sample(games, len(games))
    for _ in range(_TRIES_PER_GAME * len(games)):
        one, other = chance.sample(waiting.pop(), 2)
        chosen = chance.choice([opponents for opponents in rounds if one not in opponents])
        if other in chosen:
            spare = chance.choice([opponents for opponents in rounds if other not in opponents])
            _exchange(other, chosen, spare)
        if one in chosen:
            # The exchange came round to the first army, whose game there gives way and is placed anew.
            displaced = chosen.pop(one)
            del chosen[displaced]
            waiting.append((one, displaced))
        chosen[one], chosen[other] = other, one
        if not waiting:
            return rounds
    return None


def _exchange(army: A, busy: dict[A, A], free: dict[A, A]) -> None:
    """Moves the army's game from one round to the other, and each game that is then in the way back."""
    moves = []
    while army in busy:
        opponent = busy.pop(army)
        del busy[opponent]
        moves.append((army, opponent, free))
        army, busy, free = opponent, free, busy
    for one, other, opponents in moves:
        opponents[one], opponents[other] = other, one
