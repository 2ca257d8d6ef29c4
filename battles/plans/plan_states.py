"""An army's plan together with its battle and roster, and how to find one."""

from functools import cached_property
from typing import Any, Literal
from uuid import UUID

from armybuilder.accounts.digests import digest
from armybuilder.accounts.models import User
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign.seals import army_as_sealed
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.draft import Draft
from armybuilder.rules.refusals import Refused
from armybuilder.rules.report import Problem
from armybuilder.web.errors import not_found

from .. import battle_states, sight
from ..battle_states import BattleState
from ..models import UNFINISHED, Side, State
from .rules.checks import check_plan
from .rules.plan import Plan, follow, within
from .rules.proposal import propose
from .rules.scouting import ScoutingValues

Asked = Literal["plan", "camp"]
PlanStatus = Literal["draft", "deployed", "sealed"]


class PlanState:
    def __init__(self, battle_state: BattleState, army_state: ArmyState) -> None:
        self.battle_state = battle_state
        self.army_state = army_state
        self.row = battle_state.row_of(army_state)

    @cached_property
    def asked(self) -> Asked | None:
        """What the battle asks of this army. The first to deploy settles whether it is fought with whole plans."""
        battle, circle = self.battle_state.battle, self.army_state.army.circle
        deployed = [row for row in battle.ordered_sides if row.deployed]
        if deployed:
            whole = not deployed[0].camp_only
        else:
            whole = bool(battle.circle_id and circle and circle.plans)
        if whole:
            return "plan"
        return "camp" if self.battle_state.terms_for(self.army_state).limits_the_field else None

    @property
    def camp_only(self) -> bool:
        return self.asked == "camp"

    @property
    def status(self) -> PlanStatus:
        if self.row.sealed:
            return "sealed"
        return "deployed" if self.row.deployed else "draft"

    @property
    def is_open(self) -> bool:
        """Whether its player can still change anything of it."""
        circle = self.army_state.army.circle
        if self.battle_state.battle.circle_id and circle and circle.ended:
            return False
        return self.battle_state.battle.state in UNFINISHED and not self.row.sealed

    @property
    def awaited(self) -> list[ArmyState]:
        """The armies that have yet to deploy, before the scouts can ride."""
        return [one for one in self.battle_state.armies if not self.battle_state.row_of(one).deployed]

    @property
    def step(self) -> Literal["deploy", "scouting", "seal"] | None:
        """B5: what its player does next."""
        if not self.asked or not self.is_open or self.battle_state.battle.state != State.STARTED:
            return None
        if not self.row.deployed:
            return "deploy"
        return "scouting" if self.awaited else "seal"

    @cached_property
    def army(self) -> Draft:
        """The sealed roster under the rules of its day, or else the draft."""
        seal = self.battle_state.seal_of(self.army_state)
        if not seal:
            return self.army_state.draft
        version = self.army_state.rule_version
        if not version or version.pk != seal.rules_id:
            version = seal.rules
        return army_as_sealed(self.army_state, seal, version)

    @cached_property
    def plan(self) -> Plan:
        return follow(self.row.plan, self.row.unit_keys, self.army)

    @cached_property
    def proposal(self) -> Plan:
        return propose(self.army, self.battle_state.terms_for(self.army_state), self.camp_only)

    @property
    def plan_or_proposal(self) -> Plan:
        """What its player's page shows, and so what they change or deploy."""
        return self.proposal if self.row.plan is None else self.plan

    @property
    def version(self) -> str:
        return digest(self.plan_or_proposal.model_dump_json())[:20]

    @property
    def scouting_values(self) -> ScoutingValues:
        circle = self.army_state.army.circle
        return ScoutingValues.model_validate(circle.scouting if circle else {})

    def problems_of(self, plan: Plan) -> list[Problem]:
        return check_plan(self.army, plan, self.battle_state.terms_for(self.army_state), self.camp_only)

    def update(self, **fields: Any) -> None:
        """The caller holds the battle's lock."""
        for name, value in fields.items():
            setattr(self.row, name, value)
        # A swap takes the row away under the circle's lock alone.
        if not Side.objects.filter(pk=self.row.pk).update(**fields):
            raise not_found()

    def store(self, plan: Plan) -> None:
        self.plan = within(plan, self.army)
        keys = {str(unit.number): unit.key for unit in self.army.units}
        self.update(plan=self.plan.model_dump(mode="json", exclude_defaults=True), unit_keys=keys)


def plans_in(battle_state: BattleState) -> list[PlanState]:
    """Of the armies that are asked for one."""
    plan_states = [PlanState(battle_state, army_state) for army_state in battle_state.armies]
    return [plan_state for plan_state in plan_states if plan_state.asked]


def _asked_plan(battle_state: BattleState, army_state: ArmyState) -> PlanState:
    plan_state = PlanState(battle_state, army_state)
    if not plan_state.asked:
        raise Refused("no_plan_asked")
    return plan_state


def as_reader(user: User, battle_id: UUID, army_id: UUID) -> tuple[PlanState, Viewer]:
    battle_state, viewer = battle_states.find_battle(user, battle_id)
    army_state = battle_state.army(army_id)
    if not sight.sees_plan(viewer, battle_state, army_state):
        raise not_found()
    return _asked_plan(battle_state, army_state), viewer


def as_player_or_organiser(user: User, battle_id: UUID, army_id: UUID, lock: bool = True) -> tuple[PlanState, Viewer]:
    """An organiser who also plays may act on a plan that they do not see."""
    battle_state, viewer = battle_states.find_battle(user, battle_id, lock)
    army_state = battle_state.army(army_id)
    if not (viewer.owns(army_state) or viewer.organiser):
        raise not_found()
    return _asked_plan(battle_state, army_state), viewer
