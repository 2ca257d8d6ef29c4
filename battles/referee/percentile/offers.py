"""The buttons of a pass, and the choices above them. The engine drops those that are not legal."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..engine import Offer, Option, fighters_option, terms_option
from ..umpire import Term, line
from .combat import Combat
from .state import BLOWS, DECLARATIONS, DEFENCES, SHOTS, SITUATIONS, Action, Target

Offers = Iterator[Offer[Action]]


def options(combat: Combat) -> list[Option]:
    stage, who = combat.awaited()
    if stage != "declare" or who is None:
        return []
    foes, situations = combat.foes_by_choice(who), combat.state.fighters[who].situations
    # In a plain duel a fighter either attacks or defends, and the buttons say which.
    both = len(foes) > 1 or combat.is_shooter(who) or "prone" in situations
    listed = []
    if len(foes) > 1:
        listed.append(fighters_option("target", foes))
    if both and "surprised" not in situations:
        listed.append(terms_option("defence", DEFENCES))
    return listed


def candidates(combat: Combat, chosen: Mapping[str, Any]) -> Offers:
    stage, who = combat.awaited()
    if who is None:
        yield Offer(Action(do="draw_lots"), line("do_draw_lots"))
        return
    me = combat.state.fighters[who]
    if stage == "resist_pain":
        chance = combat.bodies[who].against_pain().chance
        yield Offer(Action(do="resist_pain", who=who), line("do_resist_pain", who), chance)
    elif stage == "resolve":
        target = next(filter(combat.able, me.targets), None)
        label = line("do_resolve", who, what=Term(me.declared))
        yield Offer(Action(do="resolve", who=who), label, _chance(combat, who, me.declared, target))
    else:
        yield from _declarations(combat, who, chosen)
    yield Offer(Action(do="plain_pass"), line("do_plain_pass"), rare=stage == "resolve")
    yield Offer(Action(do="give_up", who=who), line("do_give_up", who), rare=True)
    for name in SITUATIONS if stage == "declare" else ():
        action = Action(do="clear_situation" if name in me.situations else "set_situation", who=who, situation=name)
        yield Offer(action, line(f"do_{action.do}", who, what=Term(name)), rare=True)


def _declarations(combat: Combat, who: int, chosen: Mapping[str, Any]) -> Offers:
    foes = combat.foes_by_choice(who)
    start = foes.index(chosen["target"]) if chosen.get("target") in foes else 0
    target, *others = (foes[start:] + foes[:start])[: combat.tables.fighting.most_targets]
    for do in DECLARATIONS:
        action = Action(
            do=do,
            who=who,
            target=target if do in BLOWS + SHOTS else None,
            more_targets=tuple(Target(target=n) for n in others if do == "full_automatic"),
            defence=do if do in DEFENCES else chosen.get("defence", "parry"),
        )
        label = line(f"do_{do}", who, action.target, count=1 + len(action.more_targets))
        rare = do in DEFENCES and not combat.attackers(who)
        yield Offer(action, label, _chance(combat, who, do, target), rare)


def _chance(combat: Combat, who: int, do: str, target: int | None) -> float | None:
    """Of the fighter's own test, and for a shot also of first spotting a target in cover."""
    fighters = combat.state.fighters
    if do in BLOWS:
        return combat.melee_test(who, "attack", do == "special_attack").chance
    if do in DEFENCES:
        special = any(fighters[foe].declared == "special_attack" for foe in combat.attackers(who)[:1])
        return combat.melee_test(who, do, special).chance
    if do in SHOTS and target is not None:
        spotted = combat.vigilance(who).chance if "in_cover" in fighters[target].situations else 1
        return spotted * combat.shot_test(who, do).chance
    return None
