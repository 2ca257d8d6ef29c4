"""Rolls outside a fight."""

from typing import Literal

from armybuilder.rules.values import Flag, Value

from ..umpire import Barred, Umpire
from . import rolls
from .attacks import HITS, Outcome, burst_of, outcome_of
from .numbers import DIE_SIDES
from .rolls import Grade
from .sheets import Armour, MeleeWeapon, Percent, Sheet, Trait
from .state import Defence
from .tables import Shift, Tables
from .wounds import Body


class Graded(Value):
    grade: Grade
    chance: float


def skill_test(umpire: Umpire, tables: Tables, skill: Percent = 50, modifier: Shift = 0) -> Graded:
    """P2."""
    test = rolls.against(tables.odds, skill, [("modifier", modifier)])
    return Graded(grade=rolls.roll(umpire, test, "skill_test"), chance=test.chance)


class Exchanged(Value):
    outcome: Outcome
    chance: float


def exchange(
    umpire: Umpire,
    tables: Tables,
    attacker_skill: Percent = 50,
    attacker_modifier: Shift = 0,
    defender_skill: Percent = 50,
    defender_modifier: Shift = 0,
    defence: Defence = "parry",
    special_attack: Flag = False,
) -> Exchanged:
    """P5, P6 and P8. The chance is that of a damage roll following."""
    attack = rolls.against(tables.odds, attacker_skill, [("modifier", attacker_modifier)])
    guard = rolls.against(tables.odds, defender_skill, [("modifier", defender_modifier)])
    if special_attack:
        attack, guard = attack.halved(), guard.halved()
    dodged, faces = defence == "dodge", range(1, DIE_SIDES + 1)
    answers = [guard.grade(face) for face in faces]
    hits = 0
    for face in faces:
        grade = attack.grade(face)
        hits += sum(outcome_of(grade, answer, dodged) in HITS for answer in answers)
    outcome = outcome_of(rolls.roll(umpire, attack, "attack"), rolls.roll(umpire, guard, defence), dodged)
    return Exchanged(outcome=outcome, chance=hits / DIE_SIDES**2)


class Damaged(Value):
    levels: int
    chance: float


def damage_roll(
    umpire: Umpire,
    tables: Tables,
    weapon: Literal[MeleeWeapon, "bow", "firearm"] = "sword",
    target_constitution: Trait = 10,
    armour: Armour = "unarmoured",
    was_parried: Flag = False,
    burst: Flag = False,
) -> Damaged:
    """P11, P13 and P14."""
    if burst and weapon != "firearm":
        raise Barred("wrong_weapon")
    used = burst_of(tables.firearm) if burst else getattr(tables, weapon)
    body = Body(tables, Sheet(constitution=target_constitution, armour=armour))
    return Damaged(levels=body.take_a_hit(umpire, used, None, was_parried), chance=body.damage_test(used).chance)


class Shooter(Value):
    vigilance: Percent = 30
    dexterity: Trait = 10


class Raced(Value):
    fires_first: Literal["first_shooter", "second_shooter"]


_ORDINARY = Shooter()


def race_to_fire(
    umpire: Umpire, tables: Tables, first_shooter: Shooter = _ORDINARY, second_shooter: Shooter = _ORDINARY
) -> Raced:
    """P9."""
    results = {
        n: rolls.race(umpire, rolls.against(tables.odds, one.vigilance), one.dexterity)
        for n, one in enumerate((first_shooter, second_shooter))
    }
    winner = rolls.by_lot(umpire, rolls.tied_groups(results)[0])[0]
    return Raced(fires_first="second_shooter" if winner else "first_shooter")


ALL = (skill_test, exchange, damage_roll, race_to_fire)
