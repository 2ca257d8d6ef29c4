"""What every system is to an encounter: starting sheets, a state, and steps from one state to the next."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import Field

from armybuilder.rules.values import Value

from .umpire import Barred, Line, Umpire, line

MOST_FIGHTERS = 40
Place = Annotated[int, Field(strict=True, ge=0, lt=MOST_FIGHTERS)]
Side = Annotated[int, Field(strict=True, ge=0, le=1)]

Sheet = TypeVar("Sheet", bound=Value)
Tables = TypeVar("Tables", bound=Value)
Conditions = TypeVar("Conditions", bound=Value)
State = TypeVar("State")
Action = TypeVar("Action", bound=Value)


@dataclass(frozen=True)
class Fighter(Generic[Sheet]):
    side: int
    sheet: Sheet
    # Tells allies' fighters apart.
    army: Hashable = None


@dataclass(frozen=True)
class Ending:
    winner: int | None
    dead: list[int] = field(default_factory=list)
    # Of each side's men, after a mass battle.
    percent_lost: list[int] = field(default_factory=list)

    def won_by(self, side: int | None) -> "Ending":
        return Ending(side, self.dead, self.percent_lost)


class Option(NamedTuple):
    """A field of the coming action that is chosen before the action itself. Its first choice is the default.

    `name` is also the key of its label. Each choice is a value, with a line or a number to show for it.
    """

    name: str
    choices: list[tuple[Any, Line | int]]
    referee_only: bool = False
    # For a label that names it.
    side: int | None = None


class Offer(NamedTuple, Generic[Action]):
    action: Action
    label: Line
    chance: float | None = None
    # Out of the ordinary run of play, so a page may fold it away.
    rare: bool = False


class Kinds(NamedTuple):
    """An engine's types, from which the site makes its forms and reads its stored steps."""

    sheet: type[Value]
    tables: type[Value]
    conditions: type[Value]
    state: type[Any]
    action: type[Value]


class Engine(ABC, Generic[Sheet, Tables, Conditions, State, Action]):
    """`state` is a dataclass that the engine changes in place. Each step stores it, so new fields need defaults.

    A step that raises is thrown away with its state, so an engine need not undo anything.
    """

    kinds: ClassVar[Kinds]
    # The whole numbers in each of `state.fighters` that the referee may set, with their least and most.
    adjustable: ClassVar[dict[str, tuple[int, int]]] = {}
    # Whether its aftermath is the care of the wounded, which follows the referee's ending too.
    tends_wounded: ClassVar[bool] = False

    def __init__(
        self,
        fighters: Sequence[Fighter[Sheet]],
        tables: Tables,
        conditions: Conditions,
        umpire: Umpire,
        state: State | None = None,
    ) -> None:
        self.fighters, self.tables, self.conditions, self.umpire = fighters, tables, conditions, umpire
        if len({fighter.side for fighter in self.fighters}) < 2:
            raise Barred("needs_two_sides")
        self.state: State = state or self.begin()

    @classmethod
    @abstractmethod
    def sheet_from(cls, characteristics: Mapping[str, int]) -> Sheet:
        """C18."""

    @classmethod
    def in_brief(cls, sheet: Sheet, tables: Tables) -> list[Line]:
        """What follows from a sheet, for its head."""
        return []

    @classmethod
    def is_dead(cls, sheet: Sheet, tables: Tables) -> bool:
        """For a system whose wounds last."""
        return False

    @classmethod
    def is_fit(cls, sheet: Sheet, tables: Tables) -> bool:
        """Whether he could begin a fight, in a system whose wounds last."""
        return True

    @abstractmethod
    def begin(self) -> State:
        """Rolls no dice. It raises Barred if the fighters and conditions do not go together."""

    @abstractmethod
    def ending(self) -> Ending | None: ...

    @abstractmethod
    def toll(self) -> Ending:
        """What it has cost so far, with no winner."""

    @abstractmethod
    def headline(self) -> Line:
        """Where things stand, and who is to act."""

    @abstractmethod
    def status(self, who: int) -> list[Line]:
        """A few short lines for a fighter's card."""

    @abstractmethod
    def candidates(self, chosen: Mapping[str, Any]) -> Iterable[Offer[Action]]:
        """What might be done now, given a value for each of the options. `offers` drops what `check` bars."""

    @abstractmethod
    def check(self, action: Action) -> None:
        """Raises Barred for any action that is not legal now. It changes nothing."""

    @abstractmethod
    def perform(self, action: Action) -> None:
        """An action that has passed `check`."""

    @abstractmethod
    def automatic(self) -> Action:
        """The next action of automatic play, which is always legal and always comes to an end."""

    @abstractmethod
    def actor(self, action: Action) -> int | None:
        """The fighter whose player may choose it; None if it is the referee's alone."""

    @abstractmethod
    def awaited(self) -> list[int]:
        """The fighters whose players it waits for. With none, the next move is the referee's."""

    @abstractmethod
    def concerns(self, action: Action) -> set[int] | None:
        """The only fighters whom it depends on or changes; None if it is not as narrow as that."""

    @abstractmethod
    def stop(self) -> None:
        """The referee ends the fighting. It rolls no dice, and doing it twice changes nothing more."""

    def stands_after(self, action: Action, earlier: Action, thrown: bool) -> bool:
        """Whether it means the same to someone who has not seen `earlier`, and may have `thrown` dice for it."""
        own, others = self.concerns(action), self.concerns(earlier)
        return own is not None and others is not None and own.isdisjoint(others)

    def options(self) -> list[Option]:
        return []

    def allows(self, name: str, chosen: Mapping[str, Any]) -> bool:
        """Whether the value chosen for this option is of any use, together with the others."""
        return True

    def side_status(self, side: int) -> list[Line]:
        return []

    def aftermath(self) -> bool:
        """Whether steps can still follow the ending, such as treating the wounded."""
        return False

    def unfinished(self) -> bool:
        """Whether automatic play has more to do."""
        return not self.ending()

    def sheet_after(self, who: int) -> Sheet:
        """What of the encounter lasts on a character's sheet."""
        return self.fighters[who].sheet

    def adjust(self, who: int, name: str, value: int) -> None:
        """A system that must follow it up, as by passing the turn on, extends this."""
        state: Any = self.state
        setattr(state.fighters[who], name, value)

    def require_fighter(self, *places: int | None) -> None:
        if any(place is None or not 0 <= place < len(self.fighters) for place in places):
            raise Barred("no_such_fighter")

    def offers(self, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
        if self.ending() and not self.aftermath():
            return
        for offer in self.candidates({option.name: option.choices[0][0] for option in self.options()} | dict(chosen)):
            if not self.objection(offer.action):
                yield offer

    def objection(self, action: Action) -> Line | None:
        try:
            self.check(action)
        except Barred as barred:
            return barred.line
        return None

    def take(self, action: Action) -> None:
        if self.ending() and not self.aftermath():
            raise Barred("over")
        self.check(action)
        self.perform(action)

    def play_out(self) -> Ending:
        while self.unfinished():
            self.perform(self.automatic())
        return self.ending() or self.toll()


def require(allowed: bool) -> None:
    if not allowed:
        raise Barred("not_now")


def named(*places: int | None) -> set[int]:
    return {place for place in places if place is not None}


def terms_option(name: str, keys: Iterable[str]) -> Option:
    return Option(name, [(key, line(key)) for key in keys])


def fighters_option(name: str, places: Iterable[int]) -> Option:
    return Option(name, [(place, line("name", place)) for place in places])


def numbers_option(name: str, numbers: Iterable[int]) -> Option:
    return Option(name, [(number, number) for number in numbers])
