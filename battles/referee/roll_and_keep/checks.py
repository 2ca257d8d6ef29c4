"""Which actions are legal now."""

from ..engine import require
from ..umpire import Barred
from .attacks import Attack
from .melee import Melee
from .numbers import VOID_COST
from .state import FREE, MANOEUVRES, OPENING, Action
from .wounds import OUT


def check(melee: Melee, action: Action) -> None:
    now, do = melee.state, action.do
    if melee.at_stake() and do not in ("absorb", "bear"):
        raise Barred("at_stake", now.struck)
    if do == "initiative":
        return require(not now.round)
    who = _fighter(melee, action.who)
    _require_void(melee, who, do)
    if do in ("absorb", "bear"):
        return require(who == now.struck and bool(now.blows) and (do == "absorb" or melee.at_stake()))
    if do == "void_last_effort":
        out = melee.band(who) == OUT and not now.fighters[who].yielded
        return require(out and now.effort is None and now.round > 0)
    if not melee.able(who) and now.effort != who:
        raise Barred("cannot_act", who)
    if do in ("void_gift", "guard"):
        require(action.ally in melee.allies(who))
    if do in OPENING:
        _check_opening(melee, action, who)
    elif do in FREE:
        _check_free(melee, do, who)
    else:
        _check_turn(melee, action, who)


def _fighter(melee: Melee, place: int | None) -> int:
    if place is None or place not in melee.everyone:
        raise Barred("no_such_fighter")
    return place


def _require_void(melee: Melee, who: int, do: str) -> None:
    if melee.state.fighters[who].void < VOID_COST.get(do, 0):
        raise Barred("no_void_left", who)


def _check_opening(melee: Melee, action: Action, who: int) -> None:
    now, me = melee.state, melee.state.fighters[who]
    if action.do == "swap_initiative":
        other = _fighter(melee, action.target)
        require(now.round > 0 and not now.joined and other != who)
        if not melee.able(other):
            raise Barred("cannot_act", other)
        return _require_void(melee, other, action.do)
    allowed = {
        "ambush": not now.ambushed,
        "deceive": not now.ambushed,
        "prepare_defence": me.stance != "defence" and not me.surprised,
        "void_initiative": not me.void_on_initiative,
    }
    require(not now.round and allowed[action.do])


def _check_free(melee: Melee, do: str, who: int) -> None:
    now, me = melee.state, melee.state.fighters[who]
    allowed = {
        "void_armour": not me.void_armour,
        "void_calm": me.calm_until < max(now.round, 1) and me.wounds > 0,
        "void_extra_action": now.waiting[:1] == [who],
        "release": any(other.held_by == who for other in now.fighters),
    }
    require(allowed.get(do, True))


def _check_turn(melee: Melee, action: Action, who: int) -> None:
    now, me, do = melee.state, melee.state.fighters[who], action.do
    if now.waiting[:1] != [who]:
        raise Barred("out_of_turn", who)
    if me.held_by is not None and do not in ("struggle", "give_up"):
        raise Barred("held", who, me.held_by)
    if do in MANOEUVRES:
        if _fighter(melee, action.target) not in melee.foes(who):
            raise Barred("not_an_enemy", other=action.target)
        # His own guard ends with this turn, so he may renew it.
        if do == "guard" and any(guard.by != who for guard in now.fighters[_fighter(melee, action.ally)].guards):
            raise Barred("guarded_already", other=action.ally)
        return Attack(melee, action).check()
    allowed = {
        "struggle": me.held_by is not None,
        "stand_up": me.prone,
        "pick_up": me.disarmed,
        "run": not me.prone,
        "aim": me.aims < melee.sheets[who].void,
    }
    require(allowed.get(do, True))
