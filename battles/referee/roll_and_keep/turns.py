"""K10 and K16: what an action does, and whose turn it is afterwards."""

from ..umpire import Term, Umpire
from . import numbers, opening, pools
from .attacks import Attack
from .melee import Melee
from .state import FREE, MANOEUVRES, OPENING, Action
from .wounds import BANDS, absorbed


def act(melee: Melee, umpire: Umpire, action: Action, who: int) -> None:
    now, me, do = melee.state, melee.state.fighters[who], action.do
    me.void -= numbers.VOID_COST.get(do, 0)
    if do == "absorb":
        now.blows.remove(blow := max(now.blows))
        me.wounds -= absorbed(blow)
        umpire.say("absorbs", who, wounds=me.wounds, band=Term(BANDS[melee.band(who)]))
    elif do == "bear":
        now.struck, now.blows = None, []
        umpire.say("did_bear", who)
    elif do in ("ambush", "deceive"):
        opening.surprise(melee, umpire, do, who)
    elif do in OPENING or do in FREE:
        _use_a_power(melee, umpire, action, who)
    else:
        _take_a_turn(melee, umpire, action, who)


def _use_a_power(melee: Melee, umpire: Umpire, action: Action, who: int) -> None:
    now, me = melee.state, melee.state.fighters[who]
    other = {"swap_initiative": action.target, "void_gift": action.ally}.get(action.do)
    umpire.say(f"did_{action.do}", who, other)
    match action.do:
        case "prepare_defence":
            _defend(melee, umpire, who)
        case "void_initiative":
            me.void_on_initiative = True
        case "swap_initiative" if other is not None:
            now.fighters[other].void -= numbers.VOID_COST["swap_initiative"]
            opening.swap(now, who, other)
        case "void_gift" if other is not None:
            now.fighters[other].void += numbers.VOID_GIVEN
        case "void_extra_action":
            now.waiting, now.joined = [who, *now.waiting], True
        case "void_last_effort":
            now.waiting, now.joined, now.effort = [who, *now.waiting], True, who
        case "void_armour":
            me.void_armour = True
        case "void_calm":
            me.calm_until = max(now.round, 1)
        case "release":
            for one in now.fighters:
                if one.held_by == who:
                    one.held_by = None


def _take_a_turn(melee: Melee, umpire: Umpire, action: Action, who: int) -> None:
    now, me, do = melee.state, melee.state.fighters[who], action.do
    now.joined, now.struck, now.blows = True, None, []
    me.stance, me.void_armour = "attack", False
    for other in now.fighters:
        other.guards = [guard for guard in other.guards if guard.by != who]
    if do in MANOEUVRES:
        me.stance = action.stance
        if action.stance == "full_attack":
            umpire.say("did_full_attack", who)
        if action.void_spent != "no_void":
            umpire.say("spends_void", who, what=Term(action.void_spent))
        Attack(melee, action).make(umpire)
    elif do == "defend":
        _defend(melee, umpire, who)
    elif do == "struggle" and me.held_by is not None:
        _struggle(melee, umpire, who, me.held_by)
    else:
        umpire.say(f"did_{do}", who)
        me.aims = me.aims + 1 if do == "aim" else 0
        me.prone &= do != "stand_up"
        me.disarmed &= do != "pick_up"
        me.yielded = do == "give_up"
    now.waiting.pop(0)
    now.effort = None


def _defend(melee: Melee, umpire: Umpire, who: int) -> None:
    me, sheet = melee.state.fighters[who], melee.sheets[who]
    pool = melee.pool(who, sheet.defence, sheet.agility).plus(umpire.modifier())
    made = pools.roll(umpire, melee.tables.pools, pool, "defence", who)
    me.stance, me.defence, me.defended, me.prone = "defence", made.total, [], False
    umpire.say("roll_of", who, roll=made, what=Term("defence"))


def _struggle(melee: Melee, umpire: Umpire, who: int, holder: int) -> None:
    fighters = melee.state.fighters
    if pools.contest(umpire, melee.tables.pools, (melee.grip(who), melee.grip(holder)), "grapple", who, holder):
        fighters[who].held_by, fighters[holder].held_by = None, who
        umpire.say("holds", who, holder)
    else:
        umpire.say("holds", holder, who)


def move_on(melee: Melee) -> None:
    """Passes over the fallen, and begins the next round when it is time."""
    now = melee.state
    if melee.at_stake():
        return
    for one in now.fighters:
        if one.held_by is not None and not melee.able(one.held_by):
            one.held_by = None
        # A guard ends on its maker's next turn, which the fallen never get.
        one.guards = [guard for guard in one.guards if melee.able(guard.by)]
    while now.round:
        while now.waiting and not (melee.able(now.waiting[0]) or now.effort == now.waiting[0]):
            now.waiting.pop(0)
        if now.waiting or melee.over():
            return
        now.round, now.waiting = now.round + 1, list(now.order)
