"""P3, P18 and P21: the course of a pass, from pain through the declarations to the last action."""

from ..umpire import Term, Umpire
from . import attacks, rolls
from .combat import Combat
from .rolls import Modifiers
from .state import BLOWS, DECLARATIONS, DEFENCES, SHOTS, Action
from .wounds import BAD, LIGHT


def act(combat: Combat, umpire: Umpire, action: Action) -> None:
    if action.do == "plain_pass":
        return _finish_the_pass(combat, umpire)
    if action.do == "draw_lots":
        _draw_lots(combat, umpire)
    elif action.who is not None:
        _act_for(combat, umpire, action, action.who)
    move_on(combat, umpire)


def _act_for(combat: Combat, umpire: Umpire, action: Action, who: int) -> None:
    me, do = combat.state.fighters[who], action.do
    if do == "resist_pain":
        _resist_pain(combat, umpire, who, umpire.modifier())
    elif do == "resolve":
        _resolve_next(combat, umpire)
    elif do == "give_up":
        me.yielded = True
        umpire.say("gives_up", who)
    elif do in BLOWS + SHOTS:
        umpire.say("declares_at", who, action.target, what=Term(do))
        _declare(combat, umpire, who, do, action.targets, action.defence)
    elif do in DECLARATIONS:
        umpire.say("declares", who, what=Term(do))
        _declare(combat, umpire, who, do, [], do if do in DEFENCES else action.defence)
    elif do == "set_situation" and action.situation:
        me.situations.append(action.situation)
        umpire.say("situation_set", who, what=Term(action.situation))
    elif do == "clear_situation" and action.situation:
        me.situations.remove(action.situation)
        umpire.say("situation_cleared", who, what=Term(action.situation))


def _finish_the_pass(combat: Combat, umpire: Umpire) -> None:
    now, number = combat.state, combat.state.pass_number
    umpire.say("pass_now", number=number)
    if not now.precedence:
        _draw_lots(combat, umpire)
    for who in list(now.in_pain):
        _resist_pain(combat, umpire, who)
    for who in list(now.undeclared):
        do = _plain_choice(combat, who)
        _declare(combat, umpire, who, do, combat.foes_by_choice(who)[:1] if do in BLOWS + SHOTS else [], "parry")
    move_on(combat, umpire)
    while not now.over and now.pass_number == number:
        _resolve_next(combat, umpire)
        move_on(combat, umpire)


def _plain_choice(combat: Combat, who: int) -> str:
    """P21. An empty arquebus is reloaded only while nobody comes to close quarters."""
    me = combat.state.fighters[who]
    if "prone" in me.situations:
        return "stand_up"
    if combat.is_shooter(who) and not me.reloading:
        return "shoot"
    if me.reloading and all(map(combat.is_shooter, combat.foes(who))):
        return "reload"
    return "attack" if combat.pressed_by(who) is None else "parry"


def _draw_lots(combat: Combat, umpire: Umpire) -> None:
    for group in combat.precedence():
        if combat.opposed(group):
            group = rolls.by_lot(umpire, group)
            umpire.say("wins_the_lot", group[0])
        combat.state.precedence += group
    open_pass(combat)


def open_pass(combat: Combat) -> None:
    """Those who hold Advantage declare first, so that the others know what they face."""
    now, standing = combat.state, [combat.standing(side) for side in (0, 1)]

    def disadvantage(who: int) -> int:
        return sum(combat.holds_advantage(foe, who) for foe in standing[1 - combat.sides[who]])

    for one in now.fighters:
        one.pain, one.declared, one.targets, one.defence = 0, "", [], "parry"
    able = sorted(standing[0] + standing[1])
    now.in_pain = [who for who in able if combat.bodies[who].state >= LIGHT]
    now.undeclared, now.to_act, now.ordered = sorted(able, key=disadvantage), [], False


def _resist_pain(combat: Combat, umpire: Umpire, who: int, modifiers: Modifiers = ()) -> None:
    body, track = combat.bodies[who], combat.tables.track
    combat.state.in_pain.remove(who)
    if not rolls.passes(umpire, body.against_pain(modifiers), "pain", who):
        combat.state.fighters[who].pain = track.bad_pain if body.state == BAD else track.light_pain


def _declare(combat: Combat, umpire: Umpire, who: int, do: str, targets: list[int], defence: str) -> None:
    me = combat.state.fighters[who]
    me.declared, me.targets, me.defence = do, targets, defence
    combat.state.undeclared.remove(who)
    # In a skirmish, the target may have declared a blow of his own already.
    if do in BLOWS:
        other = combat.state.fighters[foe := targets[0]]
        if other.declared in BLOWS and combat.holds_advantage(who, foe):
            other.declared, other.targets = other.defence, []
            umpire.say("must_defend", foe, who)


def _order_of_actions(combat: Combat, umpire: Umpire) -> list[int]:
    """P3 and P9: those who race to fire share out the turns that their Dexterity gives them."""
    fighters = combat.state.fighters
    acting = [n for n, one in enumerate(fighters) if one.declared not in ("", *DEFENCES) and combat.able(n)]
    if len(acting) < 2:
        return acting
    shooting = [who for who in acting if fighters[who].declared in SHOTS]
    racing: set[int] = set()
    for who in shooting:
        for foe in fighters[who].targets:
            if foe in shooting:
                racing.update((who, foe))
    order: list[int] = []
    for tied in rolls.tied_groups({who: (-combat.sheets[who].dexterity,) for who in acting}):
        order += tied if racing.issuperset(tied) else rolls.by_lot(umpire, tied)
    results = {
        who: rolls.race(umpire, combat.vigilance(who), combat.sheets[who].dexterity, who) for who in sorted(racing)
    }
    quickest: list[int] = []
    for tied in rolls.tied_groups(results):
        quickest += rolls.by_lot(umpire, tied)
    for turn, who in enumerate(order):
        if who in racing:
            order[turn] = quickest.pop(0)
    umpire.say("acts_first", order[0])
    return order


def _resolve_next(combat: Combat, umpire: Umpire) -> None:
    me = combat.state.fighters[who := combat.state.to_act.pop(0)]
    if me.declared in BLOWS:
        attacks.exchange(combat, umpire, who)
    elif me.declared in SHOTS:
        attacks.shoot(combat, umpire, who)
    elif me.declared == "reload":
        me.reloading -= 1
        umpire.say("reloads", who, passes=me.reloading)
    else:
        me.leave("prone")
        umpire.say("stands_up", who)


def move_on(combat: Combat, umpire: Umpire) -> None:
    """Passes over the fallen, and ends the pass or the fight when it is time."""
    now, able = combat.state, set(filter(combat.able, combat.everyone))
    sides = {combat.sides[who] for who in able}
    now.over = len(sides) < 2
    now.winner = sides.pop() if len(sides) == 1 else None
    if now.over or not now.precedence:
        return
    now.in_pain = [who for who in now.in_pain if who in able and combat.bodies[who].state >= LIGHT]
    now.undeclared = [who for who in now.undeclared if who in able]
    if now.undeclared:
        return
    if not now.ordered:
        now.to_act, now.ordered = _order_of_actions(combat, umpire), True

    def has_a_purpose(who: int) -> bool:
        targets = now.fighters[who].targets
        return not targets or any(target in able for target in targets)

    now.to_act = [who for who in now.to_act if who in able and has_a_purpose(who)]
    if not now.to_act:
        _end_the_pass(combat)


def _end_the_pass(combat: Combat) -> None:
    now = combat.state
    if now.pass_number >= combat.tables.fighting.most_passes:
        now.over = True
        return
    now.pass_number += 1
    for one in now.fighters:
        one.leave("surprised")
    open_pass(combat)
