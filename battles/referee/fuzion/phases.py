"""F1, F2, F17, F18, F28 and F48: what happens between one phase and the next."""

from itertools import groupby
from typing import Any

from ..umpire import Umpire
from . import dice, healing, numbers, wounds
from .numbers import PHASE, PHASES_A_ROUND
from .scene import Scene


def begin_phase(scene: Scene, umpire: Umpire) -> None:
    now = scene.state
    if now.phase:
        _end_phase(scene, umpire)
    now.phase += 1
    umpire.say("phase_begins", **clock(now.phase))
    able = [who for who in scene.everyone if scene.able(who)]
    order = _by_initiative(scene, umpire, able)
    now.waiting = []
    for who in _with_precedence(scene, order):
        me = scene.men[who]
        if scene.stunned(who) or me.aborted:
            umpire.say("loses_action", who)
        else:
            now.waiting.append(who)
        if scene.conditions.footing(1 - scene.sides[who]).unseen:
            terms = [scene.term(who, "intelligence"), scene.skill(who, "perception")]
            peering = scene.check(who, "perception", terms, scene.tables.sundries.unseen_difficulty)
            sensed = scene.passes(umpire, peering)
            me.blindness = numbers.SENSED_ENEMY_PENALTY if sensed else numbers.UNSENSED_ENEMY_PENALTY
    for me in scene.men:
        me.goes_first, me.goes_after, me.aborted = False, None, False


def clock(phase: int) -> dict[str, Any]:
    rounds, phases = divmod(phase - 1, PHASES_A_ROUND)
    return {"round": rounds + 1, "phase": phases + 1}


def _end_phase(scene: Scene, umpire: Umpire) -> None:
    if scene.state.phase % PHASES_A_ROUND == 0:
        bleed(scene, umpire)
    for who, me in enumerate(scene.men):
        most = scene.vitals[who]
        if me.stun <= 0 and not me.dead:
            _come_round(scene, umpire, who)
        elif me.guard == "recover" and not me.was_hurt and me.stun < most.stun:
            me.stun = min(me.stun + most.recovery, most.stun)
            umpire.say("stun_back", who, stun=me.stun)
        me.guard, me.boosts, me.pushed = "", {}, 0
        me.waits = me.was_hurt = me.surprised = me.fresh_injury = False


def bleed(scene: Scene, umpire: Umpire) -> None:
    for who, me in enumerate(scene.men):
        if scene.bleeding(who):
            was_able, me.hits = scene.able(who), me.hits - numbers.HITS_BLED_A_ROUND
            umpire.say("bleeds", who, hits=me.hits)
            wounds.settle(scene, umpire, who, was_able)


def _come_round(scene: Scene, umpire: Umpire, who: int) -> None:
    """F48 and F64. Nobody recovers in the phase in which he was hurt."""
    me, most = scene.men[who], scene.vitals[who]
    if me.was_hurt:
        return
    if scene.state.phase * PHASE % healing.seconds_a_recovery(scene.tables, me.stun) == 0:
        me.stun = min(me.stun + most.recovery, most.stun)
    if me.stun <= 0 and scene.tables.waking_roll:
        terms = [scene.term(who, "constitution"), scene.skill(who, "concentration")]
        if scene.passes(umpire, scene.check(who, "waking", terms, -me.stun)):
            me.stun = numbers.STUN_ON_WAKING
    if me.stun > 0:
        umpire.say("wakes", who, stun=me.stun)
        scene.measure()


def _by_initiative(scene: Scene, umpire: Umpire, able: list[int]) -> list[int]:
    way = scene.conditions.turn_order
    diced = way == "by_dice" or (way == "by_numbers" and len(scene.men) == 2)
    scores = {}
    for who in able:
        terms = [scene.term(who, "reflexes")]
        scores[who] = dice.total(terms)
        if diced:
            made = dice.roll(umpire, scene.tables, [*terms, scene.combat_skill(who)], "initiative", who)
            dice.report(umpire, made, "initiative", who)
            scores[who], scene.men[who].tie_break = made.total, []
    ranked = sorted(able, key=lambda who: -scores[who])
    order = []
    for _score, tied in groupby(ranked, scores.get):
        order += _untied(scene, umpire, list(tied))
    return order


def _untied(scene: Scene, umpire: Umpire, tied: list[int], depth: int = 0) -> list[int]:
    """Each keeps his dice, so that a tie falls the same way for the whole fight."""
    if len(tied) == 1 or depth == numbers.MOST_TIES:
        return tied
    for who in tied:
        if len(scene.men[who].tie_break) == depth:
            scene.men[who].tie_break.append(dice.one_die(umpire, "tie_break", who))
    faces = {who: scene.men[who].tie_break[depth] for who in tied}
    ranked = sorted(tied, key=lambda who: -faces[who])
    order = []
    for _face, same in groupby(ranked, faces.get):
        order += _untied(scene, umpire, list(same), depth + 1)
    return order


def _with_precedence(scene: Scene, order: list[int]) -> list[int]:
    """A block, a throw and a fast draw each outrank initiative."""
    men = scene.men
    if scene.state.phase == 1:
        sheathed = [who for who in order if men[who].weapon == "sheathed"]
        quick = [who for who in sheathed if scene.sheets[who].iaijutsu and not men[who].surprised]
        if slow := [who for who in sheathed if who not in quick]:
            first = order.index(slow[0])
            order = order[:first] + sorted(order[first:], key=lambda who: who not in quick)
    order = sorted(order, key=lambda who: not men[who].goes_first)
    for who in list(order):
        thrower = men[who].goes_after
        if thrower is not None and thrower in order[order.index(who) :]:
            order.remove(who)
            order.insert(order.index(thrower) + 1, who)
    return order
