"""Exact odds of a roll as players write it: 6k3, 3d6, 1d10+4."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count

from .roll_and_keep import pools
from .roll_and_keep.tables import Pools

MOST_DICE, MOST_SIDES = 50, 100
# In an address "+" stands for a space; and Russians type к and д.
_WRITTEN = re.compile(r"([0-9]{0,3})([kкdд])([0-9]{1,3})(?:(\s*[-−+]\s*|\s+)([0-9]{1,3}))?")
_CERTAIN = 0.9995


@lru_cache(maxsize=64)
def _plain(dice: int, sides: int) -> list[float]:
    """The chance of reaching each total, from 0."""
    ways = [1]
    for _ in range(dice):
        below = [0, *accumulate(ways)]
        ways = [below[min(total, len(ways))] - below[max(total - sides, 0)] for total in range(len(ways) + sides)]
    return [reached / sides**dice for reached in accumulate(reversed(ways))][::-1]


@dataclass(frozen=True)
class Dice:
    rolled: int
    # One of the two: a roll-and-keep pool is always of d10.
    kept: int = 0
    sides: int = 0
    bonus: int = 0
    explodes: bool = True

    def __str__(self) -> str:
        pool = f"{self.rolled}k{self.kept}" if self.kept else f"{self.rolled}d{self.sides}"
        return f"{pool}{self.bonus:+}" if self.bonus else pool

    def chance(self, target: int) -> float:
        if self.kept:
            return pools.chance(Pools(), pools.Pool(self.rolled, self.kept, self.explodes), target - self.bonus)
        reached, needed = _plain(self.rolled, self.sides), max(target - self.bonus, 0)
        return reached[needed] if needed < len(reached) else 0.0

    def curve(self) -> list[tuple[int, float]]:
        """Each target's chance, from the last that is all but certain to the first that is all but hopeless."""
        points: list[tuple[int, float]] = []
        for target in count(self.bonus):
            chance = self.chance(target)
            if chance > _CERTAIN:
                points.clear()
            points.append((target, chance))
            if chance < 1 - _CERTAIN:
                break
        return points


def read_dice(text: str, explodes: bool = True) -> Dice | None:
    if not (match := _WRITTEN.fullmatch(text.strip().lower())):
        return None
    rolled, second = int(match[1] or 1), int(match[3])
    sign, bonus = match[4] or "", int(match[5] or 0)
    if sign.strip() in ("-", "−"):
        bonus = -bonus
    if not 1 <= rolled <= MOST_DICE:
        return None
    if match[2] in "kк":
        return Dice(rolled, kept=second, bonus=bonus, explodes=explodes) if 1 <= second <= rolled else None
    return Dice(rolled, sides=second, bonus=bonus) if 2 <= second <= MOST_SIDES else None
