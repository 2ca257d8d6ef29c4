"""K1 to K7: rolling a pool, and its exact odds."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from ..umpire import Roll, Term, Umpire
from .numbers import BONUS_PER_FREE_RAISE, DIE_SIDES, NEGLIGIBLE_CHANCE, UNREACHABLE_TOTAL
from .tables import Pools


class Pool(NamedTuple):
    rolled: int
    kept: int
    explodes: bool = True
    terms: tuple[tuple[str, int], ...] = ()

    def plus(self, terms: Iterable[tuple[str, int]]) -> "Pool":
        return self._replace(terms=(*self.terms, *(term for term in terms if term[1])))

    def with_free_raises(self, count: int) -> "Pool":
        return self.plus([("free_raises", BONUS_PER_FREE_RAISE * count)]) if count else self

    def limited(self, limits: Pools) -> "Pool":
        """K7."""
        most, kept = limits.most_dice, min(self.kept, self.rolled)
        if self.rolled <= most:
            return self if kept == self.kept else self._replace(kept=kept)
        removed = self.rolled - most + max(kept - most, 0)
        return self._replace(rolled=most, kept=min(kept, most)).plus(
            [("dice_removed", removed * limits.per_die_removed)]
        )

    @property
    def bonus(self) -> int:
        return sum(value for _name, value in self.terms)


def skill_pool(skill: int, trait: int) -> Pool:
    """K3 and K4."""
    return Pool(skill + trait, trait, explodes=skill > 0)


def offset(raises: int, free: int) -> tuple[int, int]:
    """K5: free raises pay for the effects first. Gives the raises still to declare, and the free ones left over."""
    return max(raises - free, 0), max(free - raises, 0)


def roll(umpire: Umpire, limits: Pools, pool: Pool, what: str, who: int | None = None) -> Roll:
    """K1: dice are kept first, and explode after."""
    pool = pool.limited(limits)
    faces = umpire.dice(pool.rolled, DIE_SIDES, what, who)
    kept, extra = sorted(faces, reverse=True)[: pool.kept], []
    tens = kept.count(DIE_SIDES) if pool.explodes else 0
    while tens:
        again = umpire.dice(tens, DIE_SIDES, "explosion", who)
        extra += again
        tens = again.count(DIE_SIDES)
    total = sum(kept) + sum(extra) + pool.bonus
    return Roll(f"{pool.rolled}k{pool.kept}", faces, total, kept, extra, list(pool.terms))


def attempt(umpire: Umpire, limits: Pools, pool: Pool, target: int, what: str, who: int | None = None) -> Roll:
    """K2."""
    made = roll(umpire, limits, pool.plus(umpire.modifier()), what, who)
    made.target = target
    umpire.judge(made, made.total >= target)
    return made


def contest(
    umpire: Umpire, limits: Pools, pools: tuple[Pool, Pool], what: str, who: int | None, other: int | None
) -> bool:
    """K2: a tie goes to the second, who resists."""
    first = roll(umpire, limits, pools[0].plus(umpire.modifier()), what, who)
    second = roll(umpire, limits, pools[1], "resisting", other)
    first.target = second.total + 1
    won = umpire.judge(first, first.total > second.total)
    umpire.say("roll" if who is None else "roll_of", who, roll=first, what=Term(what))
    umpire.say("roll" if other is None else "roll_of", other, roll=second, what=Term("resisting"))
    return won


@lru_cache(maxsize=512)
def _kept(rolled: int, kept: int) -> dict[tuple[int, int], float]:
    """The chance of each sum of the kept dice, with each number of tens among them."""
    ways = {(0, 0, 0): 1}
    for face in range(DIE_SIDES, 0, -1):
        after: dict[tuple[int, int, int], int] = defaultdict(int)
        for (placed, total, tens), count in ways.items():
            for showing in range(rolled - placed + 1) if face > 1 else [rolled - placed]:
                keeps = max(min(showing, kept - placed), 0)
                key = placed + showing, total + keeps * face, keeps if face == DIE_SIDES else tens
                after[key] += count * comb(rolled - placed, showing)
        ways = after
    return {(total, tens): count / DIE_SIDES**rolled for (_placed, total, tens), count in ways.items()}


@cache
def _explosions(dice: int) -> list[float]:
    """For each number, the chance that so many exploding dice reach it."""
    if not dice:
        return [1.0] + [0.0] * UNREACHABLE_TOTAL
    fewer, reach = _explosions(dice - 1), [1.0]
    for need in range(1, UNREACHABLE_TOTAL + 1):
        stops = sum(fewer[max(need - face, 0)] for face in range(1, DIE_SIDES))
        reach.append((stops + reach[max(need - DIE_SIDES, 0)]) / DIE_SIDES)
    return reach


@lru_cache(maxsize=20_000)
def _reaches(rolled: int, kept: int, explodes: bool, target: int) -> float:
    if target <= kept:
        return 1.0
    chances = []
    for (total, tens), share in _kept(rolled, kept).items():
        missing = min(max(target - total, 0), UNREACHABLE_TOTAL)
        exploding = tens if explodes else 0
        chances.append(share * _explosions(exploding)[missing])
    return min(sum(chances), 1.0)


def chance(limits: Pools, pool: Pool, target: int) -> float:
    pool = pool.limited(limits)
    return _reaches(pool.rolled, pool.kept, pool.explodes, target - pool.bonus)


def plain_chance(dice: int, target: int) -> float:
    """Of dice that all count, and do not explode."""
    return _reaches(dice, dice, False, target)


def chance_to_win(limits: Pools, first: Pool, second: Pool, lead: int = 1) -> float:
    """That the first beats the second by at least the lead."""
    total, won = second.bonus, 0.0
    while (reached := chance(limits, second, total)) > NEGLIGIBLE_CHANCE:
        won += (reached - chance(limits, second, total + 1)) * chance(limits, first, total + lead)
        total += 1
    return won
