"""P5 to P12: what comes of a blow or a shot."""

from typing import Literal

from ..umpire import Umpire
from . import rolls
from .combat import Combat
from .numbers import BURST_LEVELS, BURST_SEVERITY
from .rolls import PASSED, Grade
from .tables import Weapon

Outcome = Literal["full_damage", "parried", "no_damage", "advantage_passes", "both_fail"]
HITS = ("full_damage", "parried")


def outcome_of(attack: Grade, defence: Grade, dodged: bool) -> Outcome:
    """P5 and P8."""
    if attack not in PASSED:
        if dodged:
            return "no_damage"
        return "advantage_passes" if defence in PASSED else "both_fail"
    if defence not in PASSED or (attack, defence) == ("critical", "success"):
        return "full_damage"
    return "parried" if attack == defence and not dodged else "no_damage"


def burst_of(weapon: Weapon) -> Weapon:
    """P11."""
    return weapon.but(level=weapon.level + BURST_LEVELS, severity=weapon.severity + BURST_SEVERITY)


def exchange(combat: Combat, umpire: Umpire, who: int) -> None:
    me = combat.state.fighters[who]
    foe, special = me.targets[0], me.declared == "special_attack"
    other = combat.state.fighters[foe]
    way = "parry" if "surprised" in other.situations else other.defence
    umpire.say("attacks", who, foe)
    attack = rolls.roll(umpire, combat.melee_test(who, "attack", special, umpire.modifier()), me.declared, who)
    defence = rolls.roll(umpire, combat.melee_test(foe, way, special), way, foe)
    outcome = outcome_of(attack, defence, way == "dodge")
    if outcome in HITS:
        umpire.say(outcome)
        weapon = getattr(combat.tables, combat.sheets[who].weapon)
        combat.bodies[foe].take_a_hit(umpire, weapon, who, outcome == "parried")
    elif _wins_advantage(combat, umpire, foe, who, outcome):
        me.turned = [n for n in me.turned if n != foe]
        other.turned.append(who)
        umpire.say("takes_advantage", foe, who)
    else:
        umpire.say("no_damage")


def _wins_advantage(combat: Combat, umpire: Umpire, who: int, over: int, outcome: Outcome) -> bool:
    if outcome == "no_damage" or combat.holds_advantage(who, over):
        return False
    test = rolls.against(combat.tables.odds, combat.sheets[who].confrontation)
    return outcome == "advantage_passes" or rolls.passes(umpire, test, "confrontation", who)


def shoot(combat: Combat, umpire: Umpire, who: int) -> None:
    me, tables, missile = combat.state.fighters[who], combat.tables, combat.sheets[who].missile_weapon
    test = combat.shot_test(who, me.declared, umpire.modifier())
    weapon = tables.bow if missile == "bow" else tables.firearm
    for foe in filter(combat.able, me.targets):
        umpire.say("aims_at", who, foe)
        hidden = "in_cover" in combat.state.fighters[foe].situations
        if hidden and not rolls.passes(umpire, combat.vigilance(who), "vigilance", who):
            umpire.say("cannot_see", who, foe)
            continue
        if missile == "arquebus":
            me.reloading = tables.fighting.reload_passes
        if rolls.passes(umpire, test, me.declared, who):
            combat.bodies[foe].take_a_hit(umpire, burst_of(weapon) if me.declared == "burst" else weapon, who)
