"""The buttons of a turn, and the choices above them. The engine drops those that are not legal."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..engine import Offer, Option, fighters_option, numbers_option, terms_option
from ..umpire import Barred, line
from . import numbers, opening, pools
from .attacks import Attack
from .melee import Melee
from .state import FREE, MANOEUVRES, OTHERS, Action

Offers = Iterator[Offer[Action]]


def _offer(do: str, who: int | None, chance: float | None = None, rare: bool = False, **more: int) -> Offer[Action]:
    action = Action.model_validate({"do": do, "who": who, **more})
    return Offer(action, line(f"do_{do}", who, more.get("ally", more.get("target"))), chance, rare)


def options(melee: Melee) -> list[Option]:
    if not melee.state.waiting or melee.at_stake() or melee.over():
        return []
    who = melee.state.waiting[0]
    void = melee.state.fighters[who].void
    return [
        fighters_option("target", melee.foes(who)),
        terms_option("stance", ["attack", "full_attack"]),
        numbers_option("raises", range(numbers.MOST_RAISES_OFFERED + 1)),
        terms_option("void_spent", [name for name, use in numbers.VOID_ON_A_ROLL.items() if use.cost <= void]),
        Option("moves", [(False, line("half_move")), (True, line("whole_move"))]),
    ]


def allows(melee: Melee, name: str, chosen: Mapping[str, Any]) -> bool:
    """K4 and K5. A plain attack needs the fewest raises, so what it cannot take no manoeuvre can."""
    if name not in ("raises", "void_spent"):
        return True
    # Nobody is made to spend Void, even where no attack is legal without it.
    if name == "void_spent" and chosen[name] == "no_void":
        return True
    who = melee.state.waiting[0]
    strike = {"do": "strike", "who": who, "target": melee.foes(who)[0], **chosen}
    if name == "void_spent":
        strike["raises"] = 0
    try:
        Attack(melee, Action.model_validate(strike)).check()
    except Barred:
        return False
    return True


def candidates(melee: Melee, chosen: Mapping[str, Any]) -> Offers:
    now = melee.state
    yield from (_offer(do, now.struck) for do in ("absorb", "bear"))
    yield _offer("initiative", None)
    if now.waiting and not melee.at_stake():
        yield from _attacks(melee, now.waiting[0], chosen)
        yield from _other_turns(melee, now.waiting[0])
    for who in melee.everyone:
        yield from _out_of_turn(melee, who)


def _attacks(melee: Melee, who: int, chosen: Mapping[str, Any]) -> Offers:
    for do in MANOEUVRES:
        allies: list[int | None] = [*melee.allies(who)] if do == "guard" else [None]
        for ally in allies:
            action = Action.model_validate({"do": do, "who": who, "ally": ally, **chosen})
            yield Offer(action, line(f"do_{do}", who, ally), Attack(melee, action).chance(), do.startswith("called_"))


def _other_turns(melee: Melee, who: int) -> Offers:
    if (holder := melee.state.fighters[who].held_by) is not None:
        yield _offer("struggle", who, pools.chance_to_win(melee.tables.pools, melee.grip(who), melee.grip(holder)))
    yield from (_offer(do, who, rare=do not in ("defend", "stand_up", "pick_up")) for do in OTHERS if do != "struggle")


def _out_of_turn(melee: Melee, who: int) -> Offers:
    now = melee.state
    if not now.round and (foes := melee.foes(who)):
        for way in ("ambush", "deceive"):
            chance = pools.chance_to_win(melee.tables.pools, *opening.stalking(melee, way, who, foes[0]))
            yield _offer(way, who, chance, rare=True)
    yield from (_offer(do, who, rare=True) for do in ("prepare_defence", "void_initiative", *FREE) if do != "void_gift")
    for ally in melee.allies(who)[: numbers.MOST_GIFTS_OFFERED]:
        yield _offer("void_gift", who, rare=True, ally=ally)
    if who in now.order[:-1]:
        yield _offer("swap_initiative", who, rare=True, target=now.order[now.order.index(who) + 1])
