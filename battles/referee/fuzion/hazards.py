"""F35 and F41 to F43: blasts, cold, fire, water and falls."""

from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..umpire import Umpire
from . import arms, dice, numbers
from .dice import Check
from .numbers import PHASE
from .sheets import Amount, Level, Score, Sheet, Small
from .tables import Tables

Grade = Literal["mild", "intense", "deadly"]
Spell = Annotated[int, Field(strict=True, ge=1, le=48)]
_GRADES: tuple[Grade | Literal["harmless"], ...] = ("harmless", "mild", "intense", "deadly")


class Harm(Value):
    damage_class: int
    stun_lost: int
    hits_lost: int


class Exposure(Harm):
    grade: Literal[Grade, "harmless"]


def cold(
    umpire: Umpire,
    tables: Tables,
    grade: Grade = "intense",
    hours: Spell = 1,
    constitution: Score = 4,
    winter_clothing: Flag = False,
    shelter: Literal["crude_shelter", "solid_shelter"] | None = None,
    grades_prayed_away: Annotated[int, Field(strict=True, ge=0, le=numbers.MOST_PRAYER_GRADES)] = 0,
) -> Exposure:
    """F41."""
    lower = numbers.SHELTER_GRADES[shelter] + grades_prayed_away
    if winter_clothing:
        lower += numbers.WINTER_CLOTHING_GRADES
    felt = _GRADES[max(_GRADES.index(grade) - lower, 0)]
    classes = getattr(tables.cold, felt, 0)
    defence = tables.vitals(Sheet(constitution=constitution)).stun_defence
    losses = [max(dice.six_sided(umpire, classes, "cold") - defence, 0) for _ in range(hours)]
    hits = sum(loss // numbers.STUN_A_HIT for loss in losses)
    return Exposure(grade=felt, damage_class=classes, stun_lost=sum(losses), hits_lost=hits)


def fire(umpire: Umpire, tables: Tables, grade: Grade = "mild", phases: Spell = 1, killing_defence: Small = 0) -> Harm:
    """F41."""
    classes = getattr(tables.fire, grade)
    lost = sum(max(dice.six_sided(umpire, classes, "fire") - killing_defence, 0) for _ in range(phases))
    return Harm(damage_class=classes, stun_lost=lost, hits_lost=lost)


def falling(umpire: Umpire, tables: Tables, metres: Amount = 6) -> Harm:
    """F43 and F66."""
    classes = min(metres // tables.sundries.metres_per_falling_class, tables.sundries.most_falling_class)
    lost = dice.six_sided(umpire, classes, "falling")
    return Harm(damage_class=classes, stun_lost=lost, hits_lost=lost)


class Breath(Value):
    phases_of_breath: int
    seconds_of_breath: int
    endurance_left: int
    hits_lost: int


def drowning(
    umpire: Umpire,
    endurance: Amount = 40,
    phases: Annotated[int, Field(strict=True, ge=0, le=200)] = 10,
    active: Flag = False,
    underwater: Flag = True,
) -> Breath:
    """F42."""
    cost = numbers.ACTIVE_BREATH_COST if active else numbers.BREATH_COST
    held = endurance // cost
    classes = numbers.DROWNING_DICE if underwater else numbers.SUFFOCATING_DICE
    lost = sum(dice.six_sided(umpire, classes, "drowning") for _ in range(phases - held))
    left = max(endurance - cost * phases, 0)
    return Breath(phases_of_breath=held, seconds_of_breath=held * PHASE, endurance_left=left, hits_lost=lost)


class Afloat(Value):
    success: bool
    chance: float


def staying_afloat(umpire: Umpire, tables: Tables, dexterity: Score = 4, swimming: Level = 2) -> Afloat:
    """F42."""
    terms = [("dexterity", dexterity), ("swimming", swimming)]
    check = Check(tables, "swimming", terms, tables.sundries.swimming_difficulty)
    success = any(check.passed(umpire) for _ in range(numbers.FAILURES_TO_DROWN))
    return Afloat(success=success, chance=1 - (1 - check.chance()) ** numbers.FAILURES_TO_DROWN)


class Blast(Value):
    radius: int
    damage: int


def blast(
    umpire: Umpire,
    tables: Tables,
    bomb: Literal["tedan", "bakudan"] = "tedan",
    metres: Amount = 0,
    damage_rolled: Amount | None = None,
) -> Blast:
    """F35."""
    classes = getattr(tables, bomb).damage_class
    rolled = dice.six_sided(umpire, classes, "damage") if damage_rolled is None else damage_rolled
    radius = arms.blast_radius(bomb, classes)
    return Blast(radius=radius, damage=arms.blast_damage(rolled, metres) if metres <= radius else 0)


ALL = (cold, fire, falling, drowning, staying_afloat, blast)
