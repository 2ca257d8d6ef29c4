"""A plan as one viewer may see it. Pages, PDF and API all show this, so none can show more."""

from uuid import UUID

from pydantic import Field

from armybuilder.armies.access import Viewer
from armybuilder.rules.changes import Change
from armybuilder.rules.report import Problem
from armybuilder.rules.values import Points

from .. import sight
from ..battle_states import BattleState
from .plan_states import Asked, PlanState, PlanStatus, plans_in
from .rules import scouting
from .rules.field_value import field_value
from .rules.plan import Plan
from .rules.scouting import Scouting
from .wording import worded_problem


class PlanShape(Plan):
    """It can be sent back as it was read: what follows the plan's own fields is ignored."""

    army: UUID
    asked: Asked = Field(description="`camp` if only what stays in camp counts.")
    status: PlanStatus
    saved: bool
    version: str | None = Field(description="For `deploy/` and `seal/`.")
    field_value: Points
    field_limit: Points | None
    problems: list[Problem]
    scouts_need: int = Field(description="On the die, with this plan's staff.")
    scouting: Scouting | None = Field(description="Null until all have deployed.")
    proposal: Plan | None = Field(description="The site's, for its player, until it is deployed.")


def visible_scouting(plan_state: PlanState, viewer: Viewer) -> Scouting | None:
    """It holds the other side's first line, so an onlooker needs sight of every plan."""
    battle_state = plan_state.battle_state
    sees_all = all(sight.sees_plan(viewer, battle_state, one) for one in battle_state.armies)
    if plan_state.row.scouting and (viewer.owns(plan_state.army_state) or sees_all):
        return Scouting.model_validate(plan_state.row.scouting)
    return None


def serialize_plan(plan_state: PlanState, viewer: Viewer, proposed: bool = False) -> PlanShape:
    """With `proposed`, the site's proposal stands in for a plan that was never saved."""
    army, army_state = plan_state.army, plan_state.army_state
    plan = plan_state.plan_or_proposal if proposed else plan_state.plan
    whole = sight.sees_whole_plan(viewer, plan_state.battle_state, army_state)
    if not (whole or plan.show_orders):
        plan = plan.without_orders()
    drafting = viewer.owns(army_state) and plan_state.is_open and not plan_state.row.deployed
    return PlanShape(
        **dict(plan),
        army=army_state.id,
        asked=plan_state.asked or "camp",
        status=plan_state.status,
        saved=plan_state.row.plan is not None,
        version=plan_state.version if whole else None,
        field_value=field_value(army, plan),
        field_limit=plan_state.battle_state.terms_for(army_state).field_limit,
        problems=[worded_problem(problem, army.rules) for problem in plan_state.problems_of(plan)],
        scouts_need=scouting.needed(army, plan, plan_state.scouting_values),
        scouting=visible_scouting(plan_state, viewer),
        proposal=plan_state.proposal if drafting else None,
    )


def visible_plans(battle_state: BattleState, viewer: Viewer) -> list[PlanState]:
    return [one for one in plans_in(battle_state) if sight.sees_plan(viewer, battle_state, one.army_state)]


def scouting_warnings(battle_state: BattleState, viewer: Viewer) -> list[Change]:
    """B5: for the preview of cancelling. It must not tell an organiser who plays what the other side's scouts saw."""
    warnings = []
    for plan_state in plans_in(battle_state):
        values = {"name": plan_state.army_state.name}
        report = visible_scouting(plan_state, viewer)
        if report and report.seen is not None:
            warnings.append(Change(code="scouts_saw", values=values))
        elif plan_state.row.scouting and not report:
            warnings.append(Change(code="scouts_may_have_seen", values=values))
    return warnings
