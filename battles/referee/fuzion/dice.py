"""F8 and F60: a test, with its exact chance."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import product

from ..umpire import Roll, Term, Umpire
from . import numbers
from .tables import Tables

Terms = list[tuple[str, int]]
BEST, WORST = 1, -1


@cache
def ways(count: int, sides: int) -> Counter[int]:
    """In how many ways the dice make each total."""
    return Counter(map(sum, product(range(1, sides + 1), repeat=count)))


def _pool(tables: Tables) -> tuple[int, int]:
    return numbers.ONE_D10_ROLL if tables.one_d10 else numbers.TASK_ROLL


def total(terms: Terms) -> int:
    return sum(value for _name, value in terms)


def report(umpire: Umpire, made: Roll, what: str, who: int | None = None) -> None:
    umpire.say("roll" if who is None else "roll_of", who, roll=made, what=Term(what))


def roll(umpire: Umpire, tables: Tables, terms: Terms, what: str, who: int | None = None, fate: int = 0) -> Roll:
    """Karma's `fate` sets every die to its best or worst face (F54, F55)."""
    count, sides = _pool(tables)
    if fate == BEST:
        faces = [sides] * count
    elif fate == WORST:
        faces = [1] * count
    else:
        faces = umpire.dice(count, sides, what, who)
    terms = [term for term in terms if term[1]]
    return Roll(f"{count}d{sides}", faces, sum(faces) + total(terms), terms=terms)


def critical(tables: Tables, natural: int) -> int:
    """1 for a critical success, -1 for a critical failure. Where house values make a roll both, it is neither."""
    table = tables.difficulties
    if tables.one_d10:
        success, failure = natural >= table.d10_critical_success, natural <= table.d10_critical_failure
    else:
        success, failure = natural >= table.critical_success, natural <= table.critical_failure
    if success == failure:
        return 0
    return 1 if success else -1


@dataclass(slots=True)
class Check:
    """`what` is the key of its name."""

    tables: Tables
    what: str
    terms: Terms
    difficulty: int
    who: int | None = None
    fate: int = 0
    # Against another's rolled total, which the smaller die has lowered already.
    against_a_roll: bool = False

    @property
    def target(self) -> int:
        if self.tables.one_d10 and not self.against_a_roll:
            return self.difficulty + self.tables.difficulties.d10_shift
        return self.difficulty

    def _passes(self, natural: int, reached: int) -> bool:
        luck = 0 if self.fate else critical(self.tables, natural)
        return luck > 0 if luck else reached >= self.target

    def chance(self) -> float:
        totals = ways(*_pool(self.tables))
        if self.fate:
            totals = Counter([max(totals) if self.fate == BEST else min(totals)])
        bonus = total(self.terms)
        return sum(n for natural, n in totals.items() if self._passes(natural, natural + bonus)) / totals.total()

    def make(self, umpire: Umpire) -> Roll:
        made = roll(umpire, self.tables, self.terms + umpire.modifier(), self.what, self.who, self.fate)
        made.target, natural = self.target, sum(made.faces)
        umpire.judge(made, self._passes(natural, made.total))
        report(umpire, made, self.what, self.who)
        if not self.fate and not made.overruled and (luck := critical(self.tables, natural)):
            umpire.say("is_critical" if luck > 0 else "is_fumble")
        return made

    def passed(self, umpire: Umpire) -> bool:
        return bool(self.make(umpire).success)


def margin(made: Roll) -> int:
    return made.total - (made.target or 0)


def six_sided(umpire: Umpire, count: int, what: str, who: int | None = None) -> int:
    """Rolls and reports a sum of d6, of which there may be none."""
    if count <= 0:
        return 0
    made = umpire.plain(count, numbers.D6, what, who)
    report(umpire, made, what, who)
    return made.total


def one_die(umpire: Umpire, what: str, who: int | None = None) -> int:
    return six_sided(umpire, 1, what, who)
