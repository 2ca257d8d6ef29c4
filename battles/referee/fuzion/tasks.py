"""Rolls and sums outside a fight: tasks, loads and weapons."""

from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..umpire import Umpire
from . import arms, dice, numbers
from .dice import Check
from .sheets import Amount, Level, Score, Sheet, Shift, Small, WeaponKey
from .tables import Difficulty, Tables


class Outcome(Value):
    success: bool
    chance: float
    difficulty_value: int


def _outcome(umpire: Umpire, check: Check, action_value: int) -> Outcome:
    if check.tables.sure_successes and action_value >= check.target and not check.fate:
        umpire.say("needs_no_roll")
        return Outcome(success=True, chance=1, difficulty_value=check.target)
    return Outcome(success=check.passed(umpire), chance=check.chance(), difficulty_value=check.target)


def task_roll(
    umpire: Umpire,
    tables: Tables,
    characteristic: Score = 4,
    skill: Level = 2,
    difficulty: Difficulty = "everyday",
    own_difficulty: Small | None = None,
    modifier: Shift = 0,
    ki: Level = 0,
    karma: Literal["best_roll", "worst_roll"] | None = None,
    general_knowledge: Level = 0,
) -> Outcome:
    """F8, F52, F54 and F60."""
    if not skill and tables.general_knowledge_helps:
        skill = general_knowledge // numbers.GENERAL_KNOWLEDGE_A_POINT
    terms = [("characteristic", characteristic), ("skill", skill), ("modifier", modifier), ("ki", numbers.KI_ROLL * ki)]
    against = getattr(tables.difficulties, difficulty) if own_difficulty is None else own_difficulty
    fate = {None: 0, "best_roll": dice.BEST, "worst_roll": dice.WORST}[karma]
    return _outcome(umpire, Check(tables, "task_roll", terms, against, fate=fate), characteristic + skill)


def opposed_roll(
    umpire: Umpire,
    tables: Tables,
    characteristic: Score = 4,
    skill: Level = 2,
    modifier: Shift = 0,
    their_characteristic: Score = 4,
    their_skill: Level = 2,
) -> Outcome:
    """F8."""
    terms = [("characteristic", characteristic), ("skill", skill), ("modifier", modifier)]
    against = their_characteristic + their_skill + numbers.OPPONENTS_ROLL
    return _outcome(umpire, Check(tables, "opposed_roll", terms, against), characteristic + skill)


class Improvised(Value):
    lowest_difficulty: int
    highest_difficulty: int
    chance: float


def improvised_difficulty(
    tables: Tables,
    characteristic: Score = 4,
    skill: Level = 2,
    task: Literal["very_easy", "easy", "hard", "very_hard"] = "easy",
) -> Improvised:
    """F9. The chance is against the lower figure."""
    value = characteristic + skill
    least, most = numbers.IMPROVISED_DIFFICULTIES[task]
    check = Check(tables, "task_roll", [("skill", value)], value + least)
    highest = check.target + most - least
    return Improvised(lowest_difficulty=check.target, highest_difficulty=highest, chance=check.chance())


class Load(Value):
    most_kg: int
    overhead_kg: int
    throwing_kg: int
    throw_metres: int
    endurance_a_phase: int


def lifting(
    umpire: Umpire,
    tables: Tables,
    strength: Score = 4,
    kilograms: Annotated[float, Field(ge=0, le=10000)] = 1,
    aerodynamic: Flag = False,
    balanced: Flag = False,
    pushing: Level = 0,
    will: Score = 4,
    concentration: Level = 2,
) -> Load:
    """F14."""
    resolve = Check(tables, "pushing", [("will", will), ("concentration", concentration)], numbers.PUSH_DIFFICULTY)
    if pushing > numbers.FREE_PUSH and not resolve.passed(umpire):
        pushing = numbers.FREE_PUSH
    most = (strength + pushing) * tables.loads.kg_per_strength
    score = arms.throw_score(tables, strength + pushing, kilograms, aerodynamic, balanced)
    heaviest_throw = most * numbers.THROWING_SHARE
    return Load(
        most_kg=most,
        overhead_kg=int(most * numbers.OVERHEAD_SHARE),
        throwing_kg=int(heaviest_throw),
        throw_metres=max(score, 0) * tables.loads.metres_per_score if kilograms <= heaviest_throw else 0,
        endurance_a_phase=numbers.PUSH_COST * pushing,
    )


class Swing(Value):
    damage_class: int
    most_damage_class: int
    reflexes_modifier: int
    endurance_a_phase: int
    killing_defence: int
    weapon_hits: int


def weapon_in_hand(
    tables: Tables, weapon: WeaponKey = "katana", strength: Score = 4, effort: Score | None = None
) -> Swing:
    """F20, F37 and F38."""
    listed, used = getattr(tables, weapon), min(effort or strength, strength)
    return Swing(
        damage_class=arms.damage_class(tables, listed, used),
        most_damage_class=arms.most_class(tables, listed),
        reflexes_modifier=arms.weakness(listed, used),
        endurance_a_phase=arms.effort_cost(tables, strength, used),
        killing_defence=arms.weapon_defence(listed),
        weapon_hits=arms.weapon_hits(tables, listed),
    )


class Bowshot(Value):
    strong_enough: bool
    damage_class: int
    listed_range: int
    range_modifier: int


def bowshot(
    tables: Tables,
    bow: Literal["daikyu", "hankyu"] = "daikyu",
    man_rating: Score = 3,
    strength: Score = 4,
    metres: Amount = 30,
) -> Bowshot:
    """F33 and F63."""
    missile = arms.missile_of(tables, Sheet(missile=bow, man_rating=man_rating))
    return Bowshot(
        strong_enough=strength >= missile.damage_class,
        damage_class=missile.damage_class,
        listed_range=missile.listed_range,
        range_modifier=arms.range_modifier(tables, missile.listed_range, metres),
    )


ALL = (task_roll, opposed_roll, improvised_difficulty, lifting, weapon_in_hand, bowshot)
