"""B5 to B7: deploying, scouting and sealing, and what an organiser does for them."""

from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign import submissions
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.saving import CHANCE
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Flag, Key, Value

from .. import sight
from ..battle_states import BattleState, names
from ..models import UNFINISHED, ScoutingDie, State
from .drafting import with_orders_of
from .plan_states import PlanState, as_player_or_organiser, plans_in
from .rules import scouting
from .rules.plan import Plan
from .rules.scouting import SIDES_OF_THE_DIE, Scouting
from .wording import worded_problem


class Sealing(Value):
    version: Key | None = Field(None, description="The plan's `version`. If it has changed since, nothing is done.")


class Deployment(Sealing):
    proposal: Flag = Field(False, description="Deploy the site's proposal instead, with the plan's written orders.")


def _require_started(battle_state: BattleState) -> None:
    if battle_state.battle.state == State.FINISHED:
        raise Refused("plan_too_late")
    if battle_state.battle.state != State.STARTED:
        raise Refused("deploy_after_start")


def _require_unchanged(plan_state: PlanState, viewer: Viewer, data: Sealing) -> None:
    seen = sight.sees_plan(viewer, plan_state.battle_state, plan_state.army_state)
    if seen and data.version not in (None, plan_state.version):
        raise Refused("plan_moved_on")


def _require_sound(plan_state: PlanState, viewer: Viewer, plan: Plan, data: Sealing) -> None:
    _require_unchanged(plan_state, viewer, data)
    seen = sight.sees_plan(viewer, plan_state.battle_state, plan_state.army_state)
    problems = [worded_problem(problem, plan_state.army.rules) for problem in plan_state.problems_of(plan)]
    if problems and seen:
        raise Refused("plan_not_legal", problems, cause=" ".join(problem.message for problem in problems))
    if problems:
        raise Refused("hidden_plan_not_legal", name=plan_state.army_state.name)


def _log(plan_state: PlanState, viewer: Viewer, code: str) -> None:
    if plan_state.battle_state.battle.circle_id:
        by_its_player = viewer.owns(plan_state.army_state)
        log(viewer, code if by_its_player else f"{code}_for", plan_state.army_state)


def _die_of(plan_state: PlanState) -> int:
    rolled = {"value": CHANCE.randint(1, SIDES_OF_THE_DIE)}
    army, number = plan_state.army_state.army, plan_state.army.battle
    return ScoutingDie.objects.get_or_create(army=army, roster=number, defaults=rolled)[0].value


def _scout(battle_state: BattleState, viewer: Viewer) -> None:
    plan_states = plans_in(battle_state)
    for side in (0, 1):
        rolls = {}
        for own in plan_states:
            if own.row.side == side:
                rolls[own] = _die_of(own), scouting.needed(own.army, own.plan, own.scouting_values)
        seen = None
        if any(die >= needed for die, needed in rolls.values()):
            seen = scouting.first_line((other.army, other.plan) for other in plan_states if other.row.side != side)
        for own, (die, needed) in rolls.items():
            own.update(scouting=Scouting(die=die, needed=needed, seen=seen).model_dump(mode="json"))
    battle_state.log(viewer, "scouted")


@transaction.atomic
def deploy(user: User, battle_id: UUID, army_id: UUID, data: Deployment) -> None:
    """Fixes the first line and the camp. The last army to deploy sends everyone's scouts out."""
    plan_state, viewer = as_player_or_organiser(user, battle_id, army_id)
    if plan_state.row.deployed:
        # The organiser may just have deployed the proposal in place of the plan that they mean.
        if not data.proposal:
            _require_unchanged(plan_state, viewer, data)
        return
    _require_started(plan_state.battle_state)
    plan = plan_state.plan
    never_made = plan_state.row.plan is None and not viewer.owns(plan_state.army_state)
    if data.proposal or never_made:
        plan = with_orders_of(plan_state.proposal, plan)
    _require_sound(plan_state, viewer, plan, data)
    plan_state.store(plan)
    now = timezone.now()
    if plan_state.camp_only:
        plan_state.update(deployed=now, sealed=now, camp_only=True)
        return _log(plan_state, viewer, "camp_fixed")
    plan_state.update(deployed=now)
    _log(plan_state, viewer, "deployed")
    if not plan_state.awaited:
        _scout(plan_state.battle_state, viewer)


@transaction.atomic
def seal(user: User, battle_id: UUID, army_id: UUID, data: Sealing) -> None:
    plan_state, viewer = as_player_or_organiser(user, battle_id, army_id)
    if plan_state.row.sealed:
        return
    _require_started(plan_state.battle_state)
    if not plan_state.row.deployed:
        raise Refused("deploy_first")
    if plan_state.awaited:
        raise Refused("others_not_deployed", names=names(plan_state.awaited))
    _require_sound(plan_state, viewer, plan_state.plan, data)
    plan_state.update(sealed=timezone.now())
    _log(plan_state, viewer, "plan_sealed")


class TableDie(Value):
    die: Annotated[int, Field(strict=True, ge=1, le=SIDES_OF_THE_DIE)]


@transaction.atomic
def enter_die(user: User, battle_id: UUID, army_id: UUID, data: TableDie) -> None:
    """In place of the server's, and as final."""
    plan_state, viewer = as_player_or_organiser(user, battle_id, army_id)
    viewer.require_organiser()
    _require_started(plan_state.battle_state)
    if plan_state.camp_only:
        raise Refused("no_plan_asked")
    army_state = plan_state.army_state
    _die, is_new = ScoutingDie.objects.get_or_create(
        army=army_state.army, roster=plan_state.army.battle, defaults={"value": data.die}
    )
    if not is_new:
        raise Refused("scouting_die_final", name=army_state.name)
    log(viewer, "scouting_die", army_state)


@transaction.atomic
def open_plan(user: User, battle_id: UUID, army_id: UUID) -> None:
    """B7: an organiser who also plays looks at a rival's plan, and so at its roster, in front of everyone."""
    plan_state, viewer = as_player_or_organiser(user, battle_id, army_id)
    viewer.require_organiser()
    battle_state, army_state = plan_state.battle_state, plan_state.army_state
    if battle_state.battle.state not in UNFINISHED:
        raise Refused("plan_too_late")
    if sight.sees_whole_plan(viewer, battle_state, army_state):
        return
    if not sight.sees_roster(viewer, battle_state, army_state):
        submissions.open_roster(user, army_id)
    plan_state.update(opened_by=sorted({*plan_state.row.opened_by, user.pk}))
    log(viewer, "plan_opened", army_state)


def reopen_all(battle_state: BattleState) -> None:
    """For a battle that is cancelled. The plans stay as drafts, and the armies keep their dice."""
    battle_state.battle.sides.update(deployed=None, sealed=None, camp_only=False, scouting=None)
