"""An army while it is being built."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from . import limits
from .army import FORMAT, Army, Corrections, Unit
from .looks import Colour, Crest
from .names import unit_name
from .reading import Unreadable, unknown
from .ruleset import RuleSet, standard
from .values import UnitPart, Value


class KeyedUnit(Unit):
    """Numbers can repeat and change in a draft, so edits name a unit by a key that files leave out."""

    key: str


class Draft(Army):
    units: Annotated[tuple[KeyedUnit, ...], Field(max_length=limits.UNITS)] = ()

    def as_file(self) -> Army:
        # Serialising follows the declared type, so the keys stay behind.
        return Army.model_construct(**dict(self))


class Heading(Value):
    """What a list of armies needs of a stored draft. It is read several times as fast as the whole."""

    model_config = ConfigDict(extra="ignore")

    name: str = ""
    clan: str
    colour: Colour | None = None
    crest: Crest | None = None
    corrections: Corrections = Corrections()


def new_key(chance: Random) -> str:
    # Random rather than counted, so that a stale page can never hit a later unit with an old key.
    return f"{chance.getrandbits(40):010x}"


def draft_of(army: Army, chance: Random, earlier: Iterable[KeyedUnit] = ()) -> Draft:
    """A unit keeps the key of the earlier unit with its number."""
    keys: dict[int, list[str]] = {}
    for unit in earlier:
        keys.setdefault(unit.number, []).append(unit.key)
    units = tuple(
        KeyedUnit(**{**dict(unit), "key": (keys.get(unit.number) or [new_key(chance)]).pop(0)}) for unit in army.units
    )
    fields: dict[str, Any] = {**dict(army), "units": units}
    return Draft.model_construct(**fields)


def free_number(draft: Draft) -> int:
    taken = {unit.number for unit in draft.units}
    return next(number for number in range(1, len(taken) + 2) if number not in taken)


def new_unit(draft: Draft, part: UnitPart, troop: str, figures: int, language: str, chance: Random) -> KeyedUnit:
    name = unit_name(draft, troop, language)
    return KeyedUnit(key=new_key(chance), number=free_number(draft), name=name, part=part, troop=troop, figures=figures)


def new_army(clan: str, name: str, language: str, chance: Random, ruleset: RuleSet | None = None) -> Draft:
    """An army with its Base filled in, each kind of weapon in turn."""
    rules = ruleset or standard()
    if clan not in rules.clan:
        raise Unreadable(unknown("clan", clan, rules.clan))
    draft = Draft(format=FORMAT, name=name, clan=clan, ruleset=ruleset)
    most = rules.units.most_figures
    for group in rules.base:
        for turn, left in enumerate(range(group.figures, 0, -most)):
            unit = new_unit(draft, "base", group.troops[turn % len(group.troops)], min(left, most), language, chance)
            draft = draft.but(units=(*draft.units, unit)[: limits.UNITS])
    return draft
