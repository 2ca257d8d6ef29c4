"""Which actions are legal now. The moves of a duel are the duel's own to check."""

from ..engine import require
from ..roll_and_keep.numbers import VOID_COST, VOID_ON_A_ROLL
from ..roll_and_keep.wounds import DEAD
from ..umpire import Barred
from . import numbers
from .conditions import POSITIONS
from .field import Field, open_positions
from .state import BETWEEN_TURNS, PUNISHMENTS, REWARDS, WHOLE_TURN, Action

# How far a character's fate must have come for each action.
_STAGES = {
    "fate": ("due",),
    "fate_paused": ("due",),
    "assist": ("due", "accepted"),
    "reroll": ("scored",),
    "let_stand": ("scored",),
    "accept": ("offered",),
    "refuse": ("offered",),
    "attempt": ("accepted",),
    "set_cost": ("accepted",),
    "pick_officer": ("accepted",),
    "open_duel": ("accepted",),
}


def check(field: Field, action: Action) -> None:
    do, now = action.do, field.state
    if now.duel and (do, action.who) != ("attempt", now.duel.who) and do != "finish_turn":
        raise Barred("duel_first", now.duel.who)
    if do in REWARDS:
        _check_reward(field, action, _fighter(field, action.who))
    elif do in PUNISHMENTS:
        _check_punishment(field, action)
    elif now.phase == "over":
        raise Barred("over")
    elif do in BETWEEN_TURNS:
        require(now.phase == "positions")
        if do == "concede":
            require(action.side is not None)
        elif do != "contest":
            _check_orders(field, action, _fighter(field, action.who))
    elif do in WHOLE_TURN:
        require(now.phase == "fates")
        _check_whole_turn(field, do)
    else:
        require(now.phase == "fates")
        _check_fate(field, action, _fighter(field, action.who))


def _fighter(field: Field, place: int | None) -> int:
    if place is None or place not in field.everyone:
        raise Barred("no_such_fighter")
    return place


def _require_able(field: Field, who: int) -> None:
    if not field.able(who):
        raise Barred("cannot_act", who)


def _check_whole_turn(field: Field, do: str) -> None:
    waiting = field.waiting()
    if do == "all_fates":
        require(any(field.stage(who) == "due" for who in waiting))
    elif do == "finish_turn":
        require(bool(waiting))
    elif waiting:
        raise Barred("fate_unsettled", waiting[0])


def _check_orders(field: Field, action: Action, who: int) -> None:
    _require_able(field, who)
    me, side = field.state.fighters[who], field.sides[who]
    if action.do == "take_position":
        require(action.position is not None and (action.position != me.position or field.leader(who) is not None))
        assert action.position is not None
        if action.position not in open_positions(field.tables, field.conditions):
            raise Barred("no_support_here")
        if me.held and abs(POSITIONS.index(action.position) - POSITIONS.index(me.held)) > numbers.MOST_STEPS_A_TURN:
            raise Barred("one_step_only", who)
    elif action.do == "stay":
        require(who in field.undecided())
    elif action.do == "done":
        require(bool(field.undecided_with(who)))
    elif action.do == "follow":
        leader = _fighter(field, action.other)
        require(leader in field.comrades(who) and field.leader(leader) is None and field.general(side) != who)
        require(me.leader != leader and all(field.leader(n) != who for n in field.everyone))
        # They have to set out from the same place, or going with him could be a leap of two steps.
        require(me.held == field.state.fighters[leader].held)
    elif action.do == "void_command":
        require(field.general(side) == who and not field.state.armies[side].void_on_contest)
        if me.void < VOID_ON_A_ROLL["void_dice"].cost:
            raise Barred("no_void_left", who)
    else:
        require(field.general(side) < 0)


def _check_fate(field: Field, action: Action, who: int) -> None:
    do, me, stage = action.do, field.state.fighters[who], field.stage(who)
    if me.void < (VOID_COST["absorb"] if do == "absorb" else VOID_ON_A_ROLL[action.void_spent].cost):
        raise Barred("no_void_left", who)
    if do in ("absorb", "bear"):
        return require(stage == "at_stake" or (do == "absorb" and bool(me.blow) and field.able(who)))
    if stage == "at_stake":
        raise Barred("at_stake", who)
    if not field.state.duel:
        _require_able(field, who)
        require(stage in _STAGES.get(do, ()))
    duel = me.stage == "accepted" and field.deed(who).is_duel
    if do == "refuse" and me.refusals >= numbers.MOST_REFUSALS:
        raise Barred("must_accept", who)
    if action.void_spent != "no_void":
        require(do in ("fate", "fate_paused", "attempt") and not duel)
    if (do == "assist" or action.void_spent == "void_raise") and not duel and not field.skilled(who):
        raise Barred("unskilled")
    if do == "assist":
        assistant = _fighter(field, action.other)
        require(not duel and assistant in field.comrades(who) and not field.state.fighters[assistant].has_assisted)
    elif do == "set_cost":
        require(not duel and action.amount <= numbers.MOST_WOUND_DICE)
    elif do in ("open_duel", "pick_officer"):
        require(duel and (do == "open_duel" or 1 <= action.amount <= numbers.MOST_RATING))
        if action.other is not None and _fighter(field, action.other) not in field.comrades(who, allied=False):
            raise Barred("not_an_enemy", other=action.other)


def _check_punishment(field: Field, action: Action) -> None:
    require(action.side is not None)
    assert action.side is not None
    army = field.state.armies[action.side]
    if field.state.phase == "over":
        return require(action.do == "destroy" and field.beaten(action.side) and not army.destroyed)
    if not army.refusal_penalty:
        raise Barred("no_refusal")
    allowed = {"penalise": action.amount not in (0, army.refusal_penalty), "destroy": not army.destroyed}
    require(allowed.get(action.do, True) and (army.cohesion > 0 or action.do == "destroy"))


def _check_reward(field: Field, action: Action, who: int) -> None:
    me = field.state.fighters[who]
    require(me.pending_status > 0 if action.do == "confirm_status" else action.amount > 0)
    if action.do == "confirm_status" and action.other is not None:
        superior = _fighter(field, action.other)
        if field.state.fighters[superior].status <= me.status or field.band(superior) == DEAD:
            raise Barred("no_superior", who, superior)
