"""P2 and P6: a test on d100, and its exact odds."""

from collections.abc import Iterable
from itertools import groupby
from math import ceil
from typing import Any, Literal, NamedTuple, get_args

from ..umpire import Roll, Term, Umpire
from .numbers import DIE_SIDES, LEAST_SPECIAL_CHANCE, SPECIAL_ATTACK_DIVISOR
from .tables import Odds

Grade = Literal["critical", "success", "failure", "fumble"]
BEST_FIRST: tuple[Grade, ...] = get_args(Grade)
PASSED = ("critical", "success")
Modifiers = Iterable[tuple[str, int]]


class Test(NamedTuple):
    target: int
    critical: int
    fumble: int
    terms: list[tuple[str, int]]

    @property
    def chance(self) -> float:
        return min(self.target, self.fumble - 1) / DIE_SIDES

    def halved(self) -> "Test":
        """P6: the critical range stays as it was."""
        half = min(max(self.target // SPECIAL_ATTACK_DIVISOR, LEAST_SPECIAL_CHANCE), self.target)
        return self._replace(target=half, terms=[*self.terms, ("special_attack", half - self.target)])

    def grade(self, face: int) -> Grade:
        if face >= self.fumble:
            return "fumble"
        if face > self.target:
            return "failure"
        return "critical" if face <= self.critical else "success"


def against(odds: Odds, skill: int, modifiers: Modifiers = ()) -> Test:
    terms = [term for term in modifiers if term[1]]
    target = min(max(skill + sum(shift for _name, shift in terms), odds.least_chance), odds.most_chance)
    return Test(target, ceil(target / odds.critical_divisor), odds.fumble_from, terms)


def tell(umpire: Umpire, code: str, who: int | None, **values: Any) -> None:
    """Outside a fight nobody has a place, so such a line is worded twice: `code`, and `code_of` with a name."""
    umpire.say(code if who is None else f"{code}_of", who, **values)


def roll(umpire: Umpire, test: Test, what: str, who: int | None = None) -> Grade:
    (face,) = umpire.dice(1, DIE_SIDES, what, who)
    made = Roll(f"1d{DIE_SIDES}", [face], face, terms=test.terms, target=test.target, under=True)
    grade = test.grade(face)
    # A result that the referee reverses is neither critical nor a fumble.
    if umpire.judge(made, grade in PASSED) != (grade in PASSED):
        grade = "success" if made.success else "failure"
    tell(umpire, "tested", who, roll=made, what=Term(what), grade=Term(grade))
    return grade


def passes(umpire: Umpire, test: Test, what: str, who: int | None = None) -> bool:
    return roll(umpire, test, what, who) in PASSED


def race(umpire: Umpire, test: Test, dexterity: int, who: int | None = None) -> tuple[int, ...]:
    """P9: the lower of two of these fires first."""
    grade = roll(umpire, test, "race_to_fire", who)
    return BEST_FIRST.index(grade), umpire.faces[-1], -dexterity


def tied_groups(ranks: dict[int, tuple[int, ...]]) -> list[list[int]]:
    """Lowest first."""
    return [list(group) for _rank, group in groupby(sorted(ranks, key=ranks.__getitem__), key=ranks.__getitem__)]


def by_lot(umpire: Umpire, tied: list[int]) -> list[int]:
    """One die with a face for each, so that a lot can never tie again."""
    left, drawn = list(tied), []
    while len(left) > 1:
        drawn.append(left.pop(umpire.dice(1, len(left), "lot")[0] - 1))
    return drawn + left
