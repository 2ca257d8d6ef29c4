"""What an engine is given for one step: dice, the referee's word, and a log to write in."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any


class Term(str):
    """A key of the system's words, where a plain string would be shown as it is."""


@dataclass(slots=True)
class Roll:
    """A total, with all that went into it. `terms` are the modifiers, each named by a key of the system's words."""

    pool: str
    faces: list[int]
    total: int
    # The faces that count, if not all do; and those that exploding dice added.
    kept: list[int] | None = None
    extra: list[int] = field(default_factory=list)
    terms: list[tuple[str, int]] = field(default_factory=list)
    target: int | None = None
    success: bool | None = None
    overruled: bool = False
    # It must not exceed its target, and its terms have changed the target, not the total.
    under: bool = False


@dataclass(slots=True)
class Line:
    """One line of a report. `code` is a key of the system's words, whose text may name {who}, {other} and any value.

    `who` and `other` are fighters by their place, and `side` is 0 or 1. The roll and the values are `who`'s secret.
    """

    code: str
    who: int | None = None
    other: int | None = None
    side: int | None = None
    roll: Roll | None = None
    values: dict[str, Any] = field(default_factory=dict)
    terms: dict[str, str] = field(default_factory=dict)


def line(
    code: str,
    who: int | None = None,
    other: int | None = None,
    side: int | None = None,
    roll: Roll | None = None,
    **values: Any,
) -> Line:
    terms = {name: str(value) for name, value in values.items() if isinstance(value, Term)}
    return Line(code, who, other, side, roll, {name: v for name, v in values.items() if name not in terms}, terms)


class Barred(Exception):
    """The rules do not allow it now. The line says why."""

    def __init__(self, code: str, who: int | None = None, other: int | None = None, **values: Any) -> None:
        super().__init__(code)
        self.line = line(code, who, other, **values)


class DiceNeeded(Exception):
    """The typed dice have run out. `typed` of them are used up by the earlier rolls."""

    def __init__(self, what: Line, count: int, sides: int, typed: int) -> None:
        super().__init__(what.code)
        self.what, self.count, self.sides, self.typed = what, count, sides, typed


class Umpire:
    """Takes faces from `typed` while they last, and then from `chance`, if there is one."""

    def __init__(
        self, chance: Random | None, typed: Sequence[int] = (), modifier: int = 0, overrule: bool | None = None
    ) -> None:
        self._chance, self._typed = chance, typed
        self._modifier, self._overrule = modifier, overrule
        self._places: Mapping[int, int] = {}
        self.faces: list[int] = []
        self.lines: list[Line] = []
        # How many faces the step's first test came after, and whether it succeeded.
        self.first_test: tuple[int, bool] | None = None

    def dice(self, count: int, sides: int, what: str, who: int | None = None) -> list[int]:
        """`what` is a key of the system's words that names the roll, for whoever has to throw it."""
        used = len(self.faces)
        faces = list(self._typed[used : used + count])
        for face in faces:
            if not 1 <= face <= sides:
                raise Barred("impossible_die", face=face, sides=sides)
        if len(faces) < count:
            if not self._chance:
                raise DiceNeeded(
                    line("roll_of" if who is not None else "roll", self._place(who), what=Term(what)),
                    count,
                    sides,
                    used,
                )
            faces += [self._chance.randrange(sides) + 1 for _ in range(count - len(faces))]
        self.faces += faces
        return faces

    def plain(self, count: int, sides: int, what: str, who: int | None = None) -> Roll:
        faces = self.dice(count, sides, what, who)
        return Roll(f"{count}d{sides}", faces, sum(faces))

    def modifier(self) -> list[tuple[str, int]]:
        """The referee's, as a term. Only the step's main roll asks, and only the first to ask gets it."""
        given, self._modifier = self._modifier, 0
        return [("referee", given)] if given else []

    def judge(self, roll: Roll, success: bool) -> bool:
        """Settles a test. The referee can overrule a step's first."""
        word, self._overrule = self._overrule, None
        roll.success = success if word is None else word
        roll.overruled = word is not None
        self.first_test = self.first_test or (len(self.faces), roll.success)
        return roll.success

    def say(
        self,
        code: str,
        who: int | None = None,
        other: int | None = None,
        side: int | None = None,
        roll: Roll | None = None,
        **values: Any,
    ) -> None:
        self.lines.append(line(code, self._place(who), self._place(other), side, roll, **values))

    def _place(self, who: int | None) -> int | None:
        return who if who is None else self._places.get(who, who)

    @contextmanager
    def renumbered(self, places: Mapping[int, int]) -> Iterator[None]:
        """For a fight within a battle, whose fighters have other places there."""
        self._places = places
        try:
            yield
        finally:
            self._places = {}

    def require_all_used(self) -> None:
        """What the step had no use for was meant for something else, so it is not dropped in silence."""
        if len(self._typed) > len(self.faces):
            raise Barred("dice_left_over", count=len(self._typed) - len(self.faces))
        if self._modifier or self._overrule is not None:
            raise Barred("nothing_to_modify")
