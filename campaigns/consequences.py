"""C14 and C15: what a correction or a rule change does to the armies and the standings."""

from decimal import Decimal
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.armies import access
from armybuilder.armies.in_campaign import seals
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.changes import Change
from armybuilder.rules.values import BUDGETS, ZERO, Budget, Points, Value
from armybuilder.wording.problems import worded
from armybuilder.wording.terms import language

from .board import Board
from .standings import Standing
from .war.rules.holdings import Holdings, changed_hands


class Limits(Value):
    core: Points
    reinforcement: Points


class ArmyEffect(Value):
    """Of an army that the caller may not see, only its legality."""

    army: UUID
    name: str
    was_legal: bool
    legal: bool
    locked_core_overspent: bool
    limit_too_low: bool = Field(False, description="`adjust_limits` would raise one of its limits.")
    dead_end: bool = Field(False, description="Its player could no longer make it legal.")
    withdrawn: bool = Field(False, description="Its submitted roster goes back to its player.")
    rewards_change: Points = Field(ZERO, description="What its rewards gain or lose. Every member can work that out.")
    limits_were: Limits | None = None
    limits: Limits | None = None
    problems: list[str] = Field([], description="The draft's new errors.")
    conflicts: list[int] = Field([], description="Sealed rosters that would be flagged.")


class StandingEffect(Value):
    army: UUID
    name: str
    rank_was: int
    rank: int
    points_were: Points
    points: Points


class ProvinceEffect(Value):
    key: str
    name: str
    holder_was: UUID | None
    holder: UUID | None
    message: str


class Consequences(Value):
    applied: bool
    changes: list[Change]
    armies: list[ArmyEffect]
    standings: list[StandingEffect]
    provinces: list[ProvinceEffect] = Field([], description="Those that would change hands.")

    @property
    def leaves_a_limit_too_low(self) -> bool:
        return any(army.limit_too_low for army in self.armies)


def _limits(army_state: ArmyState) -> Limits:
    return Limits(core=army_state.report.core.limit, reinforcement=army_state.report.reinforcement.limit)


def _pushed_over(was: ArmyState, now: ArmyState) -> Decimal:
    """How much further a locked Core has gone over its limit. A battle that has started locks it already."""
    if not access.core_is_locked(now):
        return ZERO
    return max(min(was.report.core.left, ZERO) - now.report.core.left, ZERO)


def _shortfall(army_state: ArmyState, budget: Budget) -> Decimal:
    """How far even the cheapest roster is over that limit."""
    for problem in army_state.unmendable:
        if problem.code == f"{budget}_overspent":
            return Decimal(problem.values["over"])
    return ZERO


def missing_points(was: ArmyState, now: ArmyState) -> dict[Budget, Decimal]:
    """What to add to each limit that the change leaves too low."""
    missing = {}
    for budget in BUDGETS:
        if _shortfall(now, budget) > _shortfall(was, budget):
            missing[budget] = _shortfall(now, budget)
    # New prices must not cost a locked Core its offices either.
    repriced = (was.draft.rules, was.draft.rulings) != (now.draft.rules, now.draft.rulings)
    if repriced and (over := _pushed_over(was, now)):
        missing["core"] = max(over, missing.get("core", ZERO))
    return missing


def is_withdrawn(was: ArmyState, now: ArmyState) -> bool:
    return was.army.submitted is not None and now.army.submitted is None


def army_effect(board: Board, was: ArmyState, now: ArmyState) -> ArmyEffect | None:
    unchanged = ArmyEffect(
        army=now.id, name=now.name, was_legal=was.report.legal, legal=was.report.legal, locked_core_overspent=False
    )
    effect = unchanged.but(
        legal=now.report.legal,
        locked_core_overspent=_pushed_over(was, now) > 0,
        limit_too_low=bool(missing_points(was, now)),
        dead_end=bool(now.unmendable) and not was.unmendable,
        withdrawn=is_withdrawn(was, now),
        rewards_change=sum(one.points for one in now.rewards) - sum(one.points for one in was.rewards) + ZERO,
    )
    if board.viewer.sees_draft(was):
        known = {(problem.code, problem.subject) for problem in was.report.errors}
        errors = worded(now.report, now.draft.rules).errors
        effect = effect.but(problems=[p.message for p in errors if (p.code, p.subject) not in known])
        if _limits(was) != _limits(now):
            effect = effect.but(limits_were=_limits(was), limits=_limits(now))
        if was.draft.battles != now.draft.battles:
            rosters = seals.rosters(now, now.sealed)
            effect = effect.but(conflicts=[roster.number for roster in rosters if seals.conflicts(now, roster)])
    return None if effect == unchanged else effect


def standing_effects(table: list[Standing], after: Board) -> list[StandingEffect]:
    earlier = {row.army: row for row in table}
    effects = []
    for now in after.standings:
        was = earlier[now.army]
        if (now.rank, now.points) != (was.rank, was.points):
            name = after.armies[now.army].name
            effects.append(
                StandingEffect(
                    army=now.army,
                    name=name,
                    rank_was=was.rank,
                    rank=now.rank,
                    points_were=was.points,
                    points=now.points,
                )
            )
    return effects


def province_effects(holdings: Holdings, after: Board) -> list[ProvinceEffect]:
    effects = []
    for key, (was, now) in changed_hands(holdings, after.war.holdings).items():
        name = after.war.theatre.provinces[key].label.read(language())
        old, new = (after.armies[holder].name if holder else _("neutral") for holder in (was, now))
        effects.append(ProvinceEffect(key=key, name=name, holder_was=was, holder=now, message=f"{name}: {old} → {new}"))
    return effects
