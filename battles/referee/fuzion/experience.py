"""F13 and F56 to F59: experience, training and the rule of X."""

import math
from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..umpire import Barred, Term, Umpire
from . import numbers
from .sheets import CHARACTERISTICS, Amount, Characteristic, Level, Martial, Score, Sheet, Skill, Small, Tied
from .tables import Tables

_COINS = {"hinin": "zeni", "bonge": "monme_ita", "buke": "bu_shoban", "kuge": "ryo"}


class Study(Value):
    """F57 and F58. A teacher's skill of 0 means that there is no teacher."""

    teacher_skill: Level = 6
    teaching: Level = 6
    sole_pupil: Flag = False
    at_school: Flag = False
    professional_skill: Flag = False
    scholastic_gift: Flag = False
    aptitude: Literal["natural_talent", "slow_learner"] | None = None
    hurt: Literal["twice_as_long", "thrice_as_long", "cannot_train"] | None = None
    other_activities: Annotated[int, Field(strict=True, ge=0, le=10)] = 0
    interruptions: Level = 0


_USUAL = Study()


def _wits(intelligence: int, study: Study) -> int:
    """F58: the effective INT."""
    bonus = 0
    if study.at_school:
        bonus += numbers.SCHOOL_BONUS
    if study.professional_skill:
        bonus += numbers.PROFESSIONAL_SKILL_BONUS
    if study.scholastic_gift:
        bonus += numbers.SCHOLASTIC_GIFT_BONUS
    return math.ceil((intelligence + bonus) * numbers.APTITUDE_FACTORS[study.aptitude])


def _teaching_level(tables: Tables, level: int, study: Study) -> int:
    """F57 and F58."""
    pupils_level = level - 1
    if not study.teacher_skill:
        if pupils_level < numbers.SELF_TAUGHT_AGAIN_FROM:
            raise Barred("needs_teacher", level=level)
        return 0
    average = (study.teacher_skill + study.teaching) // 2
    if level > average or study.teacher_skill < pupils_level + numbers.TEACHERS_LEAD:
        raise Barred("teacher_too_weak", level=level)
    bonus = 0
    if study.sole_pupil:
        bonus += numbers.SOLE_PUPIL_BONUS
    if study.teacher_skill >= numbers.MASTER_TEACHER_SKILL:
        bonus += tables.sundries.master_teacher_bonus
    return average + bonus


def _weeks(tables: Tables, intelligence: int, level: int, study: Study) -> int:
    """To reach `level` from the one below."""
    if study.hurt == "cannot_train":
        raise Barred("too_hurt_to_train")
    if not study.teacher_skill and level <= numbers.SELF_TAUGHT_UP_TO:
        weeks = level * numbers.SKILL_COST_A_LEVEL * numbers.WEEKS_A_MONTH
    else:
        unaided = numbers.TRAINING_WEEKS_A_LEVEL * level + numbers.TRAINING_WEEKS_BASE
        saved = _wits(intelligence, study) + _teaching_level(tables, level, study)
        weeks = max(unaided - saved, numbers.LEAST_TRAINING_WEEKS)
    weeks *= numbers.INJURY_FACTORS[study.hurt] * (1 + study.other_activities)
    return weeks + study.interruptions * max(numbers.INTERRUPTION_WEEKS_BASE - intelligence, 0)


class Training(Value):
    weeks: int


def training_time(tables: Tables, intelligence: Score = 4, new_level: Score = 3, study: Study = _USUAL) -> Training:
    return Training(weeks=_weeks(tables, intelligence, new_level, study))


def _cost(ability: str, level: int) -> int:
    """F56."""
    return level * (numbers.CHARACTERISTIC_COST_A_LEVEL if ability in CHARACTERISTICS else numbers.SKILL_COST_A_LEVEL)


def _pay(umpire: Umpire, sheet: Sheet, cost: int) -> Sheet:
    if cost > sheet.experience:
        raise Barred("too_little_experience", cost=cost, left=sheet.experience)
    umpire.say("experience_paid", cost=cost, left=sheet.experience - cost)
    return sheet.but(experience=sheet.experience - cost)


def _at_level(sheet: Sheet, ability: str, level: int) -> Sheet:
    return sheet.but(**{ability: level})


def _tied(sheet: Sheet, skill: str) -> Tied | None:
    return next((one for one in sheet.tied_experience if one.skill == skill), None)


def _with_tied(sheet: Sheet, tied: Tied) -> Sheet:
    return sheet.but(tied_experience=(*(one for one in sheet.tied_experience if one.skill != tied.skill), tied))


def award_experience(
    umpire: Umpire, tables: Tables, sheet: Sheet, points: Score = 1, for_role_playing: Flag = False
) -> Sheet:
    """F66."""
    house = tables.sundries
    if for_role_playing and not house.least_award <= points <= house.most_award:
        raise Barred("award_out_of_range", least=house.least_award, most=house.most_award)
    sheet = sheet.but(experience=min(sheet.experience + points, numbers.MOST_POINTS))
    umpire.say("experience_now", count=sheet.experience)
    return sheet


def dramatic_use(umpire: Umpire, sheet: Sheet, skill: Skill = "weapon_skill") -> Sheet:
    """F56."""
    tied, level = _tied(sheet, skill) or Tied(skill=skill), getattr(sheet, skill) + 1
    if tied.earned_this_meeting:
        raise Barred("once_a_meeting")
    if level > numbers.MOST_LEVEL:
        raise Barred("at_the_top")
    points = tied.experience + numbers.DRAMATIC_USE_EXPERIENCE
    cost = _cost(skill, level)
    if points >= cost:
        sheet, points = _at_level(sheet, skill, level), points - cost
        umpire.say("improves", what=Term(skill), level=level)
    else:
        umpire.say("experience_tied", what=Term(skill), count=points, cost=cost)
    return _with_tied(sheet, tied.but(experience=points, earned_this_meeting=True))


def improve(
    umpire: Umpire,
    tables: Tables,
    sheet: Sheet,
    ability: Literal[Skill, Characteristic] = "weapon_skill",
    levels: Score = 1,
    study: Study = _USUAL,
) -> Sheet:
    """F56 to F58. Experience tied to the skill is spent first."""
    for level in range(getattr(sheet, ability) + 1, getattr(sheet, ability) + levels + 1):
        if level > numbers.MOST_LEVEL:
            raise Barred("at_the_top")
        cost = _cost(ability, level)
        if tied := _tied(sheet, ability):
            used = min(tied.experience, cost)
            sheet, cost = _with_tied(sheet, tied.but(experience=tied.experience - used)), cost - used
        sheet = _at_level(_pay(umpire, sheet, cost), ability, level)
        umpire.say("improves", what=Term(ability), level=level)
        if tables.training_takes_time and ability not in CHARACTERISTICS:
            umpire.say("takes_weeks", weeks=_weeks(tables, sheet.intelligence, level, study))
    return sheet


def learn_manoeuvre(umpire: Umpire, tables: Tables, sheet: Sheet, manoeuvre: Martial = "killing_strike") -> Sheet:
    """F13."""
    taught = sheet.style and manoeuvre in getattr(tables, sheet.style).advanced_manoeuvres
    if not taught or tables.knows(sheet, manoeuvre):
        raise Barred("cannot_learn")
    learnt = tuple(dict.fromkeys((*sheet.manoeuvres_learnt, manoeuvre)))
    umpire.say("learns", what=Term(manoeuvre))
    return _pay(umpire, sheet, numbers.ADVANCED_MANOEUVRE_COST).but(manoeuvres_learnt=learnt)


def spend_experience(
    umpire: Umpire, sheet: Sheet, points: Amount = 1, purchase: Literal["coins", "talent"] = "coins"
) -> Sheet:
    """F56. The sheet keeps neither purse nor talents."""
    sheet = _pay(umpire, sheet, points)
    if purchase == "coins":
        umpire.say("coins_bought", count=points, coin=Term(_COINS[sheet.caste]))
    return sheet


def rule_of_x(
    umpire: Umpire,
    tables: Tables,
    sheet: Sheet,
    games_played: Small = 0,
    games_a_raise: Annotated[
        int, Field(strict=True, ge=numbers.FEWEST_GAMES_A_RAISE, le=numbers.MOST_GAMES_A_RAISE)
    ] = 4,
) -> Sheet:
    """F59. It only reports."""
    x = tables.campaign.starting_x + games_played // games_a_raise
    body = sheet.strength + sheet.reflexes
    total = body + max(sheet.weapon_skill, sheet.archery, sheet.firearms, sheet.throwing, sheet.iaijutsu)
    if sheet.minor_character:
        code = "x_exempt"
    elif total <= x:
        code = "x_kept"
    else:
        code = "x_broken"
    umpire.say(code, total=total, x=x, most=max(x - body, 0))
    return sheet


ALL = (award_experience, dramatic_use, improve, learn_manoeuvre, spend_experience, rule_of_x, training_time)
