"""An army as its file holds it: the next roster, and the rosters of the battles before."""

from typing import Annotated, Any, Final, Literal

from pydantic import Field, field_serializer

from . import limits
from .looks import Colour, Crest, Look
from .ruleset import Clan, RuleSet, Words, standard
from .values import (
    PARTIAL,
    RESERVE,
    ZERO,
    Adjustment,
    Budget,
    ByKey,
    CharacterPart,
    Count,
    Flag,
    Key,
    Name,
    Notes,
    Positive,
    Price,
    Several,
    Signed,
    UnitPart,
    Value,
    is_none,
)

FORMAT: Final = "armybuilder/1"


class Unit(Value):
    number: Positive
    name: Name = ""
    title: Name = ""
    part: UnitPart
    troop: Key
    figures: Count
    upgrades: Several[Key] = ()
    steadfast: Flag = False
    notes: Notes = ""

    @property
    def standing(self) -> bool:
        return self.part != "reinforcement"

    @property
    def budget(self) -> Budget:
        return "core" if self.standing else "reinforcement"

    @property
    def tag(self) -> str:
        """How players refer to it: "#3 Guard"."""
        return f"#{self.number} {self.name.strip()}".rstrip()


class Reroll(Value):
    characteristic: Key
    was: Signed
    rolled: Signed


class TraitSwap(Value):
    was: Key
    chosen: Key


class Rolled(Value):
    """What the dice gave. It already includes the clan's favour, which `reroll` or `swap` records."""

    characteristics: ByKey[Signed]
    modifiers: ByKey[Signed] | None = Field(None, exclude_if=is_none)
    traits: Several[Key] = ()
    reroll: Reroll | None = Field(None, exclude_if=is_none)
    swap: TraitSwap | None = Field(None, exclude_if=is_none)

    @property
    def favours(self) -> int:
        return len([favour for favour in (self.reroll, self.swap) if favour is not None])


class Character(Value):
    id: Key
    name: Name = ""
    part: CharacterPart
    office: Key | None = None
    leads: Positive | None = None
    onna_bugeisha: Flag = False
    rolled: Rolled | None = None
    raises: ByKey[Count] = {}
    traits: Several[Key] = ()
    skills: Several[Key] = ()
    notes: Notes = ""

    @property
    def budget(self) -> Budget:
        return "core" if self.part == "core" else "reinforcement"

    @property
    def tag(self) -> str:
        return self.name.strip() or self.id

    @property
    def post(self) -> str | None:
        """His office, if he has one on the field."""
        return None if self.office == RESERVE else self.office

    @property
    def fielded(self) -> bool:
        return self.office != RESERVE

    @property
    def all_traits(self) -> tuple[str, ...]:
        return (self.rolled.traits if self.rolled else ()) + self.traits

    def characteristic(self, key: str) -> int | None:
        """The final value, raises included; None for a placeholder."""
        return self.rolled.characteristics[key] + self.raises.get(key, 0) if self.rolled else None


class Works(Value):
    core: ByKey[Count] = {}
    reinforcement: ByKey[Count] = {}

    def of(self, budget: Budget) -> dict[str, int]:
        return {key: pieces for key, pieces in getattr(self, budget).items() if pieces}


# Stopping at the first bad entry keeps a file of a million faults from costing seconds.
Units = Annotated[tuple[Unit, ...], Field(max_length=limits.UNITS, fail_fast=True)]
Characters = Annotated[tuple[Character, ...], Field(max_length=limits.CHARACTERS, fail_fast=True)]


class Reward(Value):
    """W12: points that raise the Reinforcement's limit for one battle."""

    cause: Literal["scenario", "win", "loss", "koku", "gift"]
    points: Price
    label: Words | None = Field(None, exclude_if=is_none, description="The province, or the reason for a gift.")
    capped: Flag = Field(False, exclude_if=lambda capped: not capped, description="The campaign's cap cut in here.")


class PlayedRoster(Value):
    units: Units = ()
    characters: Characters = ()
    works: Works = Works()
    fallen: Several[Key] = ()
    rewards: Several[Reward] = Field((), exclude_if=lambda rewards: not rewards)


class Rulings(Value):
    """A30."""

    model_config = PARTIAL

    upgrade_price: Literal["rate", "example"] = "rate"
    upgrade_rounding: Literal["up", "pro_rata"] = "up"
    base_unit_fee: Flag = False
    caps_count_reinforcement: Flag = True
    rolled_traits: Literal["d3-1", "two"] = "d3-1"
    free_office: Flag = True
    hiring_ban: Literal["campaign", "one_battle"] = "campaign"

    def departures(self) -> dict[str, str | bool]:
        return self.model_dump(exclude_defaults=True)


class Adjustments(Value):
    core: Adjustment = ZERO
    reinforcement: Adjustment = ZERO


class Waiver(Value):
    """C9: the organiser lets a problem stand, while it is no larger than it was."""

    code: Key
    subject: Notes
    reason: Notes
    size: Price


class Excuse(Value):
    battle: Positive
    character: Key


class CorrectedRoll(Value):
    battle: Positive
    character: Key
    rolled: Rolled


class Corrections(Value):
    """C14: what the organiser's corrections mean for the between-battle rules."""

    lock: Positive = Field(1, description="The battle whose roster is the lock.")
    excused: tuple[Excuse, ...] = Field(
        (), fail_fast=True, description="Who was left out of a battle's roster with no dismissal."
    )
    rolls: tuple[CorrectedRoll, ...] = Field((), fail_fast=True, description="A veteran's roll, from that battle on.")

    def is_locked_for(self, battle: int) -> bool:
        return self.lock < battle


class Army(Value):
    """An army file."""

    format: Literal["armybuilder/1"]
    name: Name = ""
    clan: Key
    general: Name = ""
    colour: Colour | None = Field(None, exclude_if=is_none, description="Without one, the clan's.")
    crest: Crest | None = Field(None, exclude_if=is_none, description="Without one, the clan's.")
    rulings: Rulings = Rulings()
    adjustments: Adjustments = Adjustments()
    rewards: Several[Reward] = Field((), exclude_if=lambda rewards: not rewards)
    units: Units = ()
    characters: Characters = ()
    works: Works = Works()
    battles: Annotated[tuple[PlayedRoster, ...], Field(max_length=limits.BATTLES, fail_fast=True)] = ()
    ruleset: RuleSet | None = Field(None, exclude_if=is_none)
    waivers: Several[Waiver] = Field((), exclude_if=lambda waivers: not waivers)
    corrections: Corrections = Field(Corrections(), exclude_if=lambda corrections: corrections == Corrections())

    @field_serializer("rulings")
    def _only_departures(self, rulings: Rulings) -> Any:
        return rulings.departures()

    @property
    def rules(self) -> RuleSet:
        return self.ruleset or standard()

    @property
    def battle(self) -> int:
        """The number of the battle that this roster is for."""
        return len(self.battles) + 1

    @property
    def lock(self) -> PlayedRoster | None:
        """None before the first battle, and while the organiser has reopened it."""
        return self.battles[self.corrections.lock - 1] if self.corrections.is_locked_for(self.battle) else None

    @property
    def roster(self) -> PlayedRoster:
        return PlayedRoster(units=self.units, characters=self.characters, works=self.works, rewards=self.rewards)

    def before_battle(self, number: int) -> "Army":
        """The army with an earlier battle's roster as its next one."""
        roster = self.battles[number - 1]
        lock = self.corrections.lock if self.corrections.lock <= number else 1
        fields = {**dict(self), **dict(roster), "battles": self.battles[: number - 1]}
        del fields["fallen"]
        return Army.model_construct(**fields).but(corrections=self.corrections.but(lock=lock))

    @property
    def entries(self) -> tuple[Unit | Character, ...]:
        return (*self.units, *self.characters)

    @property
    def clan_rules(self) -> Clan:
        return self.rules.clan[self.clan]

    @property
    def look(self) -> Look:
        return self.clan_rules.look.but(self.colour, self.crest)


def blank_army(ruleset: RuleSet | None = None, rulings: Rulings | None = None) -> Army:
    """For questions about the rules alone."""
    clan = (ruleset or standard()).clans[0].key
    return Army(format=FORMAT, clan=clan, ruleset=ruleset, rulings=rulings or Rulings())
