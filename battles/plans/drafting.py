"""B5: a player's changes to their plan. One that breaks a rule is saved, and one that moves what is fixed is not."""

from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.rules.reading import shown
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Value
from armybuilder.web.errors import forbidden

from .. import battle_states
from ..models import UNFINISHED, Side, State
from .plan_states import PlanState, as_reader
from .rules.edits import PlanEdit
from .rules.plan import Plan, follow, within


def as_player(user: User, battle_id: UUID, army_id: UUID, lock: bool = True) -> PlanState:
    if lock:
        # Not the circle's lock: every waiting page would take a tap for news.
        battle_states.lock_battle(battle_id)
    plan_state, viewer = as_reader(user, battle_id, army_id)
    if not viewer.owns(plan_state.army_state):
        raise forbidden(_("Only its player changes a plan."))
    return plan_state


def _require_known(plan_state: PlanState, plan: Plan) -> None:
    """What has left the roster since the plan was saved is dropped. What it never had is a slip."""
    army, saved = plan_state.army, Plan.model_validate(plan_state.row.plan or {})
    numbers = {str(unit.number) for unit in army.units} | saved.unit_numbers()
    ids = {character.id for character in army.characters} | saved.character_ids()
    unknown = [*(plan.unit_numbers() - numbers), *(plan.character_ids() - ids)]
    unknown += plan.camp_works.keys() - army.rules.work.keys()
    if unknown:
        raise Refused("not_in_the_roster", name=shown(min(unknown)))


def _save(plan_state: PlanState, plan: Plan) -> None:
    battle, before = plan_state.battle_state.battle, plan_state.plan
    if battle.circle_id:
        access.require_running(plan_state.army_state.army.circle)
    if battle.state == State.PROPOSED:
        raise Refused("battle_not_published")
    _require_known(plan_state, plan)
    plan = within(plan, plan_state.army)
    # Whether the orders are shown stays the player's to say, after the battle too.
    if plan.but(show_orders=before.show_orders) != before:
        if battle.state not in UNFINISHED:
            raise Refused("plan_too_late")
        if plan_state.row.sealed:
            raise Refused("plan_sealed")
        if plan_state.row.deployed and plan.fixed_by_deploying() != before.fixed_by_deploying():
            raise Refused("plan_deployed")
    plan_state.store(plan)


@transaction.atomic
def replace(user: User, battle_id: UUID, army_id: UUID, plan: Plan) -> None:
    _save(as_player(user, battle_id, army_id), plan)


@transaction.atomic
def edit(user: User, battle_id: UUID, army_id: UUID, data: PlanEdit) -> None:
    """The first edit is made to the site's proposal."""
    plan_state = as_player(user, battle_id, army_id)
    _save(plan_state, data.apply(plan_state.plan_or_proposal))


def last_plan(plan_state: PlanState) -> Side | None:
    """The army's latest in another battle of the same kind."""
    battle = plan_state.battle_state.battle
    rows = Side.objects.filter(army=plan_state.army_state.army, battle__circle=battle.circle_id, plan__isnull=False)
    return rows.exclude(battle=battle).order_by(F("battle__started").desc(nulls_last=True), "-pk").first()


def with_orders_of(plan: Plan, other: Plan) -> Plan:
    return plan.but(orders=other.orders, unit_orders=other.unit_orders, show_orders=other.show_orders)


class FreshStart(Value):
    """The written orders stay as they are."""

    source: Literal["proposal", "last"] = Field(description="The site's proposal, or the army's last plan.")


@transaction.atomic
def start_from(user: User, battle_id: UUID, army_id: UUID, data: FreshStart) -> None:
    plan_state = as_player(user, battle_id, army_id)
    plan = plan_state.proposal
    if data.source == "last":
        row = last_plan(plan_state)
        if not row:
            raise Refused("no_last_plan")
        plan = follow(row.plan, row.unit_keys, plan_state.army)
    _save(plan_state, with_orders_of(plan, plan_state.plan))
