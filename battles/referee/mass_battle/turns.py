"""What an action does, other than a move in a duel."""

from ..roll_and_keep.numbers import VOID_ON_A_ROLL
from ..umpire import Term, Umpire
from . import armies
from .duel import OfficerDuel, begin_duel
from .fates import Fate
from .field import Field
from .state import BETWEEN_TURNS, PUNISHMENTS, REWARDS, WHOLE_TURN, Action


def act(field: Field, umpire: Umpire, action: Action) -> None:
    do, who, side = action.do, action.who, action.side
    if do == "contest":
        armies.contest(field, umpire, (action.plan_first, action.plan_second))
    elif do in WHOLE_TURN:
        _for_everyone(field, umpire, do)
    elif do == "concede" and side is not None:
        armies.concede(field, umpire, side)
    elif do in PUNISHMENTS and side is not None:
        armies.punish(field, umpire, action, side)
    elif do in BETWEEN_TURNS and who is not None:
        _order(field, umpire, action, who)
    elif do in REWARDS and who is not None:
        _reward(field, umpire, action, who)
    elif who is not None:
        _own_fate(field, umpire, action, who)


def _order(field: Field, umpire: Umpire, action: Action, who: int) -> None:
    fighters, say = field.state.fighters, umpire.say
    me, army = fighters[who], field.state.armies[field.sides[who]]
    if action.do == "take_position" and action.position:
        me.leader, me.ready = None, True
        for n in field.everyone:
            if n == who or (fighters[n].leader == who and field.able(n)):
                fighters[n].position = action.position
                say("did_take_position", n, position=Term(action.position))
    elif action.do in ("stay", "done"):
        for n in field.undecided_with(who) if action.do == "done" else [who]:
            fighters[n].ready = True
            say("did_stay", n, position=Term(fighters[n].position))
    elif action.do == "follow" and action.other is not None:
        me.leader, me.position = action.other, fighters[action.other].position
        say("did_follow", who, action.other, position=Term(me.position))
    elif action.do == "void_command":
        me.void, army.void_on_contest = me.void - VOID_ON_A_ROLL["void_dice"].cost, True
        say("did_void_command", who)
    else:
        army.general, army.void_on_contest, me.leader = who, False, None
        say("did_appoint", who)


def _own_fate(field: Field, umpire: Umpire, action: Action, who: int) -> None:
    fate, me, say = Fate(field, umpire, who), field.state.fighters[who], umpire.say
    match action.do:
        case "fate":
            fate.check(action.void_spent)
            fate.befall()
        case "fate_paused":
            fate.check(action.void_spent)
        case "reroll":
            say("did_reroll", who)
            fate.score()
            fate.befall()
        case "let_stand":
            fate.befall()
        case "assist" if action.other is not None:
            fate.be_assisted(action.other)
        case "accept":
            fate.accept()
        case "refuse":
            fate.refuse()
        case "absorb":
            fate.absorb()
        case "bear":
            fate.bear()
        case "attempt":
            _attempt(fate, action.void_spent)
        case "open_duel":
            begin_duel(field, umpire, who)
        case "set_cost":
            me.cost = action.amount
            say("did_set_cost", who, amount=action.amount)
        case "pick_officer" if action.other is not None:
            me.foe = action.other
            say("did_pick_officer_by", who, action.other)
        case "pick_officer":
            me.foe, me.foe_rating = None, action.amount
            say("did_pick_officer", who, amount=action.amount)


def _attempt(fate: Fate, void_spent: str = "no_void") -> None:
    field, umpire, who = fate.field, fate.umpire, fate.who
    if field.deed(who).is_duel:
        OfficerDuel(field, umpire, field.state.duel or begin_duel(field, umpire, who)).play_out()
    else:
        fate.attempt(void_spent)


def _for_everyone(field: Field, umpire: Umpire, do: str) -> None:
    if field.state.duel:
        OfficerDuel(field, umpire, field.state.duel).play_out()
    for who in field.everyone:
        fate = Fate(field, umpire, who)
        if field.stage(who) == "due":
            fate.check()
            fate.befall()
        if do == "finish_turn":
            _settle(fate)
    if do != "all_fates":
        armies.reckon(field, umpire)


def _settle(fate: Fate) -> None:
    """Automatic play accepts every opportunity, and spends Void as K15 does."""
    while (stage := fate.field.stage(fate.who)) != "done":
        if stage == "at_stake":
            fate.absorb()
        elif stage == "scored":
            fate.befall()
        elif stage == "offered":
            fate.accept()
        else:
            _attempt(fate)


def _reward(field: Field, umpire: Umpire, action: Action, who: int) -> None:
    """M19."""
    me = field.state.fighters[who]
    if action.do == "award_glory":
        me.glory += action.amount
    elif action.do == "award_status":
        me.pending_status += action.amount
    else:
        me.status, me.pending_status = me.status + me.pending_status, 0
        code = "did_confirm_status" if action.other is None else "did_confirm_status_by"
        return umpire.say(code, who, action.other, status=me.status)
    umpire.say(f"did_{action.do}", who, amount=action.amount)
