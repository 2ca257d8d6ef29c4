"""The shape of a rule set. `standard.json` is the one that ships."""

from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from . import limits
from .looks import Colour, Crest, Look, standard_look
from .values import Count, Flag, Key, Name, Notes, Positive, Price, Several, Signed, Value, is_none

Upgrade = Literal["mastery", "equipment", "discipline", "morale"]
EntryKey = Annotated[str, Field(strict=True, max_length=limits.NAME, pattern=r"^[a-z][a-z0-9_]*$")]
# Small enough that whatever a club's dice roll fits in an army file.
Die = Annotated[Positive, Field(le=100)]


class Words(Value):
    """One text in each language. A missing translation falls back to whichever was written."""

    en: Notes = ""
    ru: Notes = ""
    fr: Notes = ""

    def read(self, language: str) -> str:
        return getattr(self, language, "") or self.en or self.ru or self.fr


class Names(Value):
    """Names to suggest, in each language."""

    en: Several[Name] = ()
    ru: Several[Name] = ()
    fr: Several[Name] = ()

    def read(self, language: str) -> tuple[str, ...]:
        return getattr(self, language, ()) or self.en or self.ru or self.fr


class Entry(Value):
    key: EntryKey
    label: Words
    effect: Words = Words()
    house: Flag = False
    retired: Flag = Field(False, description="Kept by those who have it, but no longer offered or rolled.")


class Profile(Value):
    mastery: Count
    equipment: Count
    discipline: Count
    morale: Count
    fatigue: Count = 0
    ammunition: Count | None = None

    def __str__(self) -> str:
        shots = "" if self.ammunition is None else f"-{self.ammunition}"
        return f"{self.mastery}-{self.equipment}/{self.discipline}-{self.morale}/{self.fatigue}{shots}"


class UnitUpgrade(Entry):
    key: Upgrade


class Troop(Entry):
    price: Price
    upgrade_rate: Price
    example_upgrade_rate: Price
    cap: Count | None = None
    profile: Profile
    unit_names: Names = Names()


class BaseGroup(Entry):
    figures: Count
    troops: Annotated[Several[Key], Field(min_length=1)]


class Work(Entry):
    price: Price


class Trait(Entry):
    opposite: Key | None = None


class Office(Entry):
    price: Price
    command: Signed | None = Field(None, description="Modifier when commanding for the general; null if he cannot.")
    adviser: Flag = False
    leads: Several[Key] | None = Field(None, description="The troops he may lead; null for any.")
    several: Flag = False
    onna_bugeisha: Flag = True
    free_character: Flag = True

    def may_lead(self, troop: str) -> bool:
        return self.leads is None or troop in self.leads


class Reminder(Value):
    troops: Several[Key]
    text: Words
    steadfast_only: Flag = False


class Clan(Entry):
    """Its texts may quote its numbers by name: `$steadfast_units`, `$ammunition`."""

    bonus: Words = Words()
    free_characters: Count = 0
    favours: Count = 0
    steadfast_units: Count = 0
    steadfast_bonus: Count = 0
    steadfast_troops: Several[Key] = ()
    fatigue_threshold: Count = 0
    ammunition: Count = 0
    ammunition_troops: Several[Key] = ()
    reminders: Several[Reminder] = ()
    colour: Colour | None = Field(None, exclude_if=is_none, description="Without one, the clan's standard colour.")
    crest: Crest | None = Field(None, exclude_if=is_none, description="Without one, the clan's standard crest.")

    @property
    def look(self) -> Look:
        return standard_look(self.key).but(self.colour, self.crest)


class Budgets(Value):
    core: Price
    reinforcement: Price


class UnitRules(Value):
    most_figures: Positive
    small_figures: Count
    name_length: Annotated[Positive, Field(le=limits.NAME)]
    fee: Price
    upgrade_step: Positive
    upgrade_gain: Positive


class CharacterRules(Value):
    hire_price: Price
    raise_price: Price
    trait_price: Price
    skill_price: Price
    die: Die
    modifiers: Several[Annotated[Signed, Field(ge=-100, le=100)]]
    trait_die: Die
    trait_modifier: Signed
    fixed_traits: Count
    most_onna_bugeisha: Count
    names: Names = Names()


E = TypeVar("E", bound=Entry)


def _by_key(entries: Iterable[E]) -> dict[str, E]:
    return {entry.key: entry for entry in entries}


def offered(entries: Iterable[E], *held: str | None) -> list[E]:
    """What can still be chosen, and what is held already."""
    return [entry for entry in entries if not entry.retired or entry.key in held]


LISTS = ("base", "troops", "upgrades", "works", "characteristics", "traits", "skills", "offices", "clans")


class RuleSet(Value):
    budgets: Budgets
    units: UnitRules
    characters: CharacterRules
    base: Several[BaseGroup]
    troops: Annotated[Several[Troop], Field(min_length=1)]
    upgrades: Several[UnitUpgrade]
    works: Several[Work]
    # Few enough that every placing of the modifiers can be listed.
    characteristics: Annotated[tuple[Entry, ...], Field(min_length=1, max_length=8, fail_fast=True)]
    traits: Several[Trait]
    skills: Several[Entry]
    offices: Several[Office]
    clans: Annotated[Several[Clan], Field(min_length=1)]

    @cached_property
    def troop(self) -> dict[str, Troop]:
        return _by_key(self.troops)

    @cached_property
    def upgrade(self) -> dict[str, UnitUpgrade]:
        return _by_key(self.upgrades)

    @cached_property
    def work(self) -> dict[str, Work]:
        return _by_key(self.works)

    @cached_property
    def characteristic(self) -> dict[str, Entry]:
        return _by_key(self.characteristics)

    @cached_property
    def trait(self) -> dict[str, Trait]:
        return _by_key(self.traits)

    @cached_property
    def skill(self) -> dict[str, Entry]:
        return _by_key(self.skills)

    @cached_property
    def office(self) -> dict[str, Office]:
        return _by_key(self.offices)

    @cached_property
    def clan(self) -> dict[str, Clan]:
        return _by_key(self.clans)

    @cached_property
    def group(self) -> dict[str, BaseGroup]:
        return _by_key(self.base)

    @cached_property
    def base_troops(self) -> frozenset[str]:
        return frozenset(troop for group in self.base for troop in group.troops)

    @cached_property
    def final_profiles(self) -> dict[tuple[str, str, tuple[str, ...]], tuple[Profile, str]]:
        """By clan, troop and upgrades; `profiles` fills it as they are asked for."""
        return {}

    def opposed(self, one: str, other: str) -> bool:
        return self.trait[one].opposite == other or self.trait[other].opposite == one


@cache
def standard() -> RuleSet:
    return RuleSet.model_validate_json((files(__package__) / "standard.json").read_bytes())


def effect_of(kind: Literal["trait", "skill"], entry: Entry) -> Words:
    """Rule sets of 0.1.0 give no trait or skill an effect. They stay as stored, and are read with the standard's."""
    usual: Entry | None = getattr(standard(), kind).get(entry.key)
    if usual and entry.effect == Words():
        return usual.effect
    return entry.effect
