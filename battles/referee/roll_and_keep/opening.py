"""K8 and K9: surprise and initiative."""

from itertools import groupby

from ..umpire import Term, Umpire
from . import numbers, pools
from .melee import Melee
from .pools import Pool
from .state import State


def stalking(melee: Melee, way: str, who: int, victim: int) -> tuple[Pool, Pool]:
    """The victim watches with his better skill."""
    own, other = melee.sheets[who], melee.sheets[victim]
    creeping = (
        melee.pool(who, own.stealth, own.agility) if way == "ambush" else melee.pool(who, own.deceit, own.awareness)
    )
    return creeping, melee.pool(victim, max(other.investigation, other.battle), other.perception)


def surprise(melee: Melee, umpire: Umpire, way: str, who: int) -> None:
    melee.state.ambushed = True
    for victim in melee.foes(who):
        caught = pools.contest(umpire, melee.tables.pools, stalking(melee, way, who, victim), way, who, victim)
        melee.state.fighters[victim].surprised = caught
        umpire.say("is_surprised" if caught else "is_alert", victim)


def _roll(melee: Melee, umpire: Umpire, who: int) -> int:
    sheet, one = melee.sheets[who], melee.state.fighters[who]
    kept = sheet.reflexes
    if one.void_on_initiative:
        kept += numbers.VOID_INITIATIVE_DICE
    terms = [("surprised", numbers.INITIATIVE_WHEN_SURPRISED if one.surprised else 0), *umpire.modifier()]
    pool = Pool(sheet.rank + kept, kept).plus(terms)
    made = pools.roll(umpire, melee.tables.pools, pool, "initiative", who)
    umpire.say("roll_of", who, roll=made, what=Term("initiative"))
    return made.total


def _ordered(melee: Melee, umpire: Umpire, totals: dict[int, int], depth: int = 0) -> list[int]:
    """Ties go to Reflexes, and then are rolled again among those tied."""

    def rank(who: int) -> tuple[int, int]:
        return -totals[who], -melee.sheets[who].reflexes

    order: list[int] = []
    for _rank, group in groupby(sorted(totals, key=rank), key=rank):
        tied = list(group)
        if len(tied) > 1 and depth < numbers.MOST_INITIATIVE_REROLLS:
            tied = _ordered(melee, umpire, {who: _roll(melee, umpire, who) for who in tied}, depth + 1)
        order += tied
    return order


def roll_initiative(melee: Melee, umpire: Umpire) -> None:
    state = melee.state
    for who, one in enumerate(state.fighters):
        one.initiative = _roll(melee, umpire, who)
    state.order = _ordered(melee, umpire, {who: one.initiative for who, one in enumerate(state.fighters)})
    state.round, state.waiting = 1, list(state.order)


def swap(state: State, who: int, other: int) -> None:
    """K16."""
    first, second = state.fighters[who], state.fighters[other]
    first.initiative, second.initiative = second.initiative, first.initiative
    trade = {who: other, other: who}
    state.order = [trade.get(place, place) for place in state.order]
    state.waiting = [trade.get(place, place) for place in state.waiting]
