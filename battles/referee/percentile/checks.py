"""Which actions are legal while the fight lasts. Treatment is the aftermath's own to check."""

from ..engine import require
from ..umpire import Barred
from .combat import Combat
from .state import BLOWS, DECLARATIONS, DEFENCES, SHOTS, Action


def check(combat: Combat, action: Action) -> None:
    do = action.do
    if combat.state.over:
        raise Barred("over")
    if do == "plain_pass":
        return
    stage, awaited = combat.awaited()
    if do == "draw_lots":
        return require(stage == do)
    who = _fighter(combat, action.who)
    if not combat.able(who):
        raise Barred("cannot_act", who)
    if do in ("set_situation", "clear_situation"):
        present = action.situation in combat.state.fighters[who].situations
        require(action.situation is not None and present == (do == "clear_situation"))
    elif do != "give_up":
        require(stage == ("declare" if do in DECLARATIONS else do))
        if who != awaited:
            raise Barred("out_of_turn", who)
        if do in DECLARATIONS:
            _check_declaration(combat, action, who)


def _fighter(combat: Combat, place: int | None) -> int:
    if place is None or place not in combat.everyone:
        raise Barred("no_such_fighter")
    return place


def _check_declaration(combat: Combat, action: Action, who: int) -> None:
    do, me, missile = action.do, combat.state.fighters[who], combat.sheets[who].missile_weapon
    if "surprised" in me.situations and (do if do in DEFENCES else action.defence) == "dodge":
        raise Barred("too_surprised", who)
    if do in BLOWS + SHOTS:
        _check_targets(combat, action, who)
    if do in BLOWS and (foe := combat.pressed_by(who)) is not None:
        raise Barred("must_defend", who, foe)
    if do in SHOTS:
        if missile == "no_missile" or (do != "shoot" and missile != "automatic_firearm"):
            raise Barred("wrong_weapon")
        if me.reloading:
            raise Barred("not_loaded")
    require({"reload": me.reloading > 0, "stand_up": "prone" in me.situations}.get(do, True))


def _check_targets(combat: Combat, action: Action, who: int) -> None:
    if action.target is None:
        raise Barred("no_such_fighter")
    targets = [_fighter(combat, target) for target in action.targets]
    for target in targets:
        if target not in combat.foes(who):
            raise Barred("not_an_enemy", other=target)
    most = combat.tables.fighting.most_targets if action.do == "full_automatic" else 1
    if len(targets) > most or len(set(targets)) < len(targets):
        raise Barred("too_many_targets", most=most)
