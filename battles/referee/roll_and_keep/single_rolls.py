"""Rolls outside a fight."""

from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Count, Flag, Value

from ..umpire import Barred, Term, Umpire
from . import numbers, pools
from .pools import Pool, skill_pool
from .sheets import Skill, Trait
from .state import VoidSpent
from .tables import Shift, Tables

Honour = Annotated[int, Field(strict=True, ge=0, le=200)]


class Outcome(Value):
    success: bool
    chance: float


class Member(Value):
    skill: Skill = 2
    trait: Trait = 2


_ORDINARY = Member()
Members = Annotated[tuple[Member, ...], Field(min_length=1, max_length=8)]


def _test(umpire: Umpire, tables: Tables, pool: Pool, target: int, what: str) -> Outcome:
    made = pools.attempt(umpire, tables.pools, pool, target, what)
    umpire.say("roll", roll=made, what=Term(what))
    return Outcome(success=bool(made.success), chance=pools.chance(tables.pools, pool, target))


def skill_roll(
    umpire: Umpire,
    tables: Tables,
    skill: Skill = 2,
    trait: Trait = 2,
    target_number: Count = 15,
    raises: Skill = 0,
    free_raises: Skill = 0,
    void: Trait = 2,
    void_spent: VoidSpent = "no_void",
    modifier: Shift = 0,
    technique: Flag = False,
) -> Outcome:
    """K3 to K5, and K16. Free raises pay for the raises, and give +5 each beyond them."""
    bought = numbers.VOID_ON_A_ROLL[void_spent]
    skill += bought.skill_ranks
    free_raises += bought.free_raises
    if not skill and (raises or free_raises or technique):
        raise Barred("unskilled")
    declared, spare = pools.offset(raises, free_raises)
    if declared > (most := max(void, skill)):
        raise Barred("too_many_raises", most=most)
    pool = skill_pool(skill, trait + bought.kept_dice).with_free_raises(spare).plus([("modifier", modifier)])
    return _test(umpire, tables, pool, target_number + numbers.TN_PER_RAISE * declared, "skill_roll")


def trait_roll(
    umpire: Umpire, tables: Tables, trait: Trait = 2, target_number: Count = 15, modifier: Shift = 0
) -> Outcome:
    """K3."""
    return _test(umpire, tables, Pool(trait, trait).plus([("modifier", modifier)]), target_number, "trait_roll")


def opposed_roll(
    umpire: Umpire,
    tables: Tables,
    acting: Member = _ORDINARY,
    resisting: Member = _ORDINARY,
    honour_against_fear: Skill = 0,
) -> Outcome:
    """K2 and K19."""
    honour = [("honour", numbers.BONUS_PER_HONOUR_RANK * honour_against_fear)]
    both = skill_pool(acting.skill, acting.trait), skill_pool(resisting.skill, resisting.trait).plus(honour)
    won = pools.contest(umpire, tables.pools, both, "acting", None, None)
    return Outcome(success=won, chance=pools.chance_to_win(tables.pools, *both))


def group_roll(
    umpire: Umpire,
    tables: Tables,
    way: Literal["cooperative", "cumulative"] = "cooperative",
    target_number: Count = 15,
    members: Members = (_ORDINARY, _ORDINARY),
) -> Outcome:
    """K6. The first member leads."""
    if way == "cooperative":
        skill = sum(one.skill for one in members) // len(members)
        trait = sum(one.trait for one in members) // len(members)
        return _test(umpire, tables, skill_pool(skill, trait), target_number, "group_roll")
    leader, *assistants = members
    harder = target_number + numbers.TN_FOR_ASSISTING
    helped = sum(
        _test(umpire, tables, skill_pool(one.skill, one.trait), harder, "assisting").success for one in assistants
    )
    free_raises = numbers.FREE_RAISES_PER_ASSISTANT * helped if leader.skill else 0
    pool = skill_pool(leader.skill, leader.trait).with_free_raises(free_raises)
    return _test(umpire, tables, pool, target_number, "group_roll")


class HonourOutcome(Outcome):
    honour_points: int


def honour_roll(
    umpire: Umpire,
    tables: Tables,
    honour_points: Honour = 50,
    target_number: Count = 15,
    use: Literal["to_undo", "as_substitute"] = "to_undo",
) -> HonourOutcome:
    """K17 and K20."""
    if use == "as_substitute" and not tables.honour_may_substitute:
        raise Barred("substitute_disabled")
    rank = honour_points // numbers.HONOUR_POINTS_A_RANK
    outcome = _test(umpire, tables, Pool(rank, rank), target_number, "honour_roll")
    change = numbers.HONOUR_FOR_SUCCESS[use] if outcome.success else numbers.HONOUR_FOR_FAILURE
    return HonourOutcome(**dict(outcome), honour_points=max(honour_points + change, 0))


def gauge_honour(
    umpire: Umpire, tables: Tables, lore: Skill = 2, awareness: Trait = 2, knows_reputation: Flag = False
) -> Outcome:
    """K18. The free raise buys the exact rank."""
    outcome = _test(umpire, tables, skill_pool(lore, awareness), numbers.TN_TO_GAUGE_HONOUR, "gauge_honour")
    if outcome.success:
        umpire.say("rank_revealed" if knows_reputation and lore else "roughly_gauged")
    return outcome


class VoidOutcome(Outcome):
    void_left: int


def recover_void(
    umpire: Umpire,
    tables: Tables,
    way: Literal["meditation", "tea_ceremony"] = "meditation",
    skill: Skill = 2,
    void: Trait = 2,
    void_left: Skill = 0,
) -> VoidOutcome:
    """K16."""
    outcome = _test(umpire, tables, skill_pool(skill, void), numbers.TN_TO_RECOVER_VOID, way)
    regained = numbers.VOID_RECOVERED[way] if outcome.success else 0
    return VoidOutcome(**dict(outcome), void_left=min(void_left + regained, void))


ALL = (skill_roll, trait_roll, opposed_roll, group_roll, honour_roll, gauge_honour, recover_void)
