"""The buttons of a turn, and the choices above them. The engine drops those that are not legal."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..engine import Offer, Option, fighters_option, numbers_option, terms_option
from ..roll_and_keep import pools
from ..roll_and_keep.numbers import VOID_ON_A_ROLL
from ..umpire import Term, line
from . import numbers
from .conditions import POSITIONS
from .field import Field
from .state import Action

Offers = Iterator[Offer[Action]]


def _offer(
    do: str, who: int | None = None, chance: float | None = None, rare: bool = False, **more: Any
) -> Offer[Action]:
    action = Action.model_validate({"do": do, "who": who, **more})
    shown: dict[str, Any] = {"amount": action.amount} if "amount" in more else {}
    if action.position:
        shown["position"] = Term(action.position)
    code = f"do_{do}_by" if action.other is not None and do in ("pick_officer", "confirm_status") else f"do_{do}"
    return Offer(action, line(code, who, action.other, action.side, **shown), chance, rare)


def options(field: Field) -> list[Option]:
    now, waiting = field.state, field.waiting()
    listed = [fighters_option("who", dict.fromkeys([*waiting, *filter(field.able, field.everyone), *field.everyone]))]
    if now.phase == "positions":
        bonuses = range(numbers.MOST_FOR_PLAN + 1)
        listed += [
            numbers_option(name, bonuses)._replace(referee_only=True, side=side)
            for side, name in enumerate(("plan_first", "plan_second"))
        ]
    elif any(now.fighters[who].void and _has_test(field, who) for who in waiting):
        listed.append(terms_option("void_spent", VOID_ON_A_ROLL))
    return listed


def _has_test(field: Field, who: int) -> bool:
    stage = field.stage(who)
    return stage == "due" or (stage == "accepted" and not field.deed(who).is_duel)


def candidates(field: Field, chosen: Mapping[str, Any]) -> Offers:
    picked = chosen["who"] if chosen["who"] in field.everyone else 0
    if field.state.phase == "positions":
        yield from _between_turns(field, picked, chosen["plan_first"], chosen["plan_second"])
    elif field.state.phase == "fates":
        yield from (_offer("all_fates"), _offer("finish_turn"), _offer("reckon"))
        for who in dict.fromkeys([picked, *field.waiting()[: numbers.MOST_WAITING_SHOWN]]):
            yield from _own_fate(field, who, chosen.get("void_spent", "no_void"))
        yield from _arrangements(field, picked)
    for side in (0, 1):
        yield from (_offer("penalise", rare=True, side=side, amount=amount) for amount in numbers.USUAL_PENALTIES)
        yield from (_offer(do, rare=True, side=side) for do in ("rout", "destroy"))
    yield from _rewards(field, picked)


def _between_turns(field: Field, picked: int, plan_first: int, plan_second: int) -> Offers:
    both = field.command(0, plan_first), field.command(1, plan_second)
    chance = pools.chance_to_win(field.tables.pools, *both, lead=numbers.WINNING_LEAD)
    action = Action(do="contest", plan_first=plan_first, plan_second=plan_second)
    yield Offer(action, line("do_contest", side=0), chance)
    yield from (_offer("take_position", picked, position=position) for position in POSITIONS)
    yield _offer("stay", picked)
    for who in field.undecided():
        if who == field.undecided_with(who)[0]:
            yield _offer("done", who)
    yield from (_offer("appoint", who) for who in field.everyone)
    for side in (0, 1):
        if (general := field.general(side)) >= 0:
            yield _offer("void_command", general, rare=True)
        yield _offer("concede", rare=True, side=side)
    yield from (_offer("follow", picked, rare=True, other=leader) for leader in field.comrades(picked))


def _can_spend(field: Field, who: int, void_spent: str) -> bool:
    if void_spent == "void_raise" and not field.skilled(who):
        return False
    return field.state.fighters[who].void >= VOID_ON_A_ROLL[void_spent].cost


def _own_fate(field: Field, who: int, void_spent: str) -> Offers:
    stage = field.stage(who)
    if _has_test(field, who):
        # The choice is made for everyone at once, and must not keep from rolling one who cannot pay for it.
        if not _can_spend(field, who, void_spent):
            void_spent = "no_void"
        chance = pools.chance(field.tables.pools, *field.trial(who, void_spent))
        yield _offer("fate", who, chance, void_spent=void_spent)
        yield _offer("fate_paused", who, chance, rare=True, void_spent=void_spent)
        if stage == "accepted":
            label = line("do_attempt", who, deed=Term(field.deed(who).deed))
            yield _offer("attempt", who, chance, void_spent=void_spent)._replace(label=label)
    elif stage == "accepted":
        yield from (duel_to_the_end(who), _offer("open_duel", who))
    yield from (_offer(do, who) for do in ("let_stand", "reroll", "accept", "refuse"))
    yield from (_offer(do, who, rare=stage != "at_stake") for do in ("absorb", "bear"))


def duel_to_the_end(who: int) -> Offer[Action]:
    return Offer(Action(do="attempt", who=who), line("do_duel_out", who))


def _arrangements(field: Field, who: int) -> Offers:
    if _has_test(field, who):
        for ally in field.comrades(who):
            chance = pools.chance(field.tables.pools, *field.assistance(who, ally))
            yield _offer("assist", who, chance, rare=True, other=ally)
        yield from (_offer("set_cost", who, rare=True, amount=dice) for dice in numbers.USUAL_WOUND_DICE)
    elif field.stage(who) == "accepted":
        yield from (_offer("pick_officer", who, rare=True, amount=rating) for rating in numbers.USUAL_RATINGS)
        yield from (_offer("pick_officer", who, rare=True, other=foe) for foe in field.comrades(who, allied=False))


def _rewards(field: Field, who: int) -> Offers:
    fighters, rare = field.state.fighters, field.state.phase != "over"
    yield from (_offer(do, who, rare=rare, amount=numbers.USUAL_AWARD) for do in ("award_glory", "award_status"))
    yield _offer("confirm_status", who, rare=rare)
    if allies := field.comrades(who):
        yield _offer("confirm_status", who, rare=rare, other=max(allies, key=lambda ally: fighters[ally].status))
