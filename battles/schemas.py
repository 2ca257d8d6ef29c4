"""A battle as one viewer may see it. Pages and API both show this, so neither can show more."""

import datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from armybuilder.armies.access import Viewer
from armybuilder.armies.storage import ArmyState, Status
from armybuilder.rules.looks import WithLook
from armybuilder.rules.scenarios import Terrain
from armybuilder.rules.values import Value
from armybuilder.web.api import Page

from .battle_states import BattleState
from .models import Result, State
from .plans.plan_states import Asked, PlanState, PlanStatus
from .results import Casualties, casualties_in, roster_of
from .scenarios.objectives import objective_names, victory_points
from .sight import sees_roster
from .times import proposed_by


class SaidResult(Value):
    winner: int | None
    disputes: bool
    comment: str
    objectives: list[list[int]] | None
    objective_names: list[list[str]] | None
    victory_points: list[int] | None


class Fighter(WithLook):
    army: UUID
    name: str
    clan: str
    player: str | None = Field(description="In its campaign, for members.")
    yours: bool
    dropped_out: bool
    status: Status | None = Field(description="In its campaign, for members.")
    errors: int | None = Field(description="How many its draft has: for its player and the organisers.")
    ready: bool
    proposed_times: list[datetime.datetime] = Field(description="For the battle's players and the organisers.")
    roster: int | None
    roster_visible: bool
    plan_asked: Asked | None = Field(description="For members: a whole `plan`, or only what stays in `camp`.")
    plan: PlanStatus | None
    claim: SaidResult | None
    fallen_count: int
    casualties: Casualties | None
    fallen_names: list[str]
    awaits_casualties: bool = Field(
        description="The result is final, but its player has yet to enter the dead, by `result/` with the same winner."
    )


class BattleShape(Value):
    id: UUID
    campaign: UUID | None
    round: int | None
    name: str = Field(description="On the map, one that has no name of its own is named after the attacker's claim.")
    place: str
    date: datetime.date | None
    starts: datetime.datetime | None = Field(description="Its own time, or else its round's club night. Not public.")
    table: int | None
    report: str
    state: Literal["proposed", "planned", "started", "finished", "called_off"]
    disputed: bool
    forfeit: bool
    double_forfeit: bool = Field(description="Neither side turned up: there is no winner, and both have lost.")
    winner: int | None
    scenario: str | None = Field(description="Its id. `scenario/` has the briefing and the objectives.")
    scenario_name: str | None
    attacker: int | None
    claims: list[str | None] = Field(description="For each side, the key of the province that it takes by winning.")
    claim_names: list[str | None]
    terrain: Terrain | None = Field(description="Of the attacker's claim.")
    objectives: list[list[int]] | None = Field(description="For each side, the places of those that it achieved.")
    victory_points: list[int] | None
    sides: list[list[Fighter]]
    challenge: str | None


class BattlePage(Page[BattleShape]):
    pass


def _fighter(battle_state: BattleState, viewer: Viewer, army_state: ArmyState, takes_part: bool) -> Fighter:
    army_id, seal = army_state.id, battle_state.seal_of(army_state)
    claim: Result | None = battle_state.claims.get(army_id)
    visible = sees_roster(viewer, battle_state, army_state)
    casualties = casualties_in(battle_state.battle.result or (claim if visible else None), army_id)
    characters = roster_of(battle_state, army_state).characters if visible and casualties.fallen else ()
    said = None
    if claim:
        said = SaidResult(
            winner=claim.winner,
            disputes=claim.disputes,
            comment=claim.comment if takes_part else "",
            objectives=claim.objectives,
            objective_names=objective_names(battle_state.battle, claim),
            victory_points=victory_points(battle_state.battle, claim),
        )
    plan_state = PlanState(battle_state, army_state)
    plan_asked = plan_state.asked if viewer.member or takes_part else None
    return Fighter(
        army=army_id,
        name=army_state.name,
        clan=army_state.heading.clan,
        **army_state.look._asdict(),
        player=army_state.player if viewer.member else None,
        yours=viewer.owns(army_state),
        dropped_out=army_state.army.dropped_out,
        status=army_state.status if viewer.member else None,
        errors=viewer.errors_of(army_state) if battle_state.battle.state == State.PLANNED else None,
        ready=army_id in battle_state.ready,
        proposed_times=proposed_by(battle_state, army_state) if takes_part else [],
        roster=seal.number if seal else None,
        roster_visible=visible,
        plan_asked=plan_asked,
        plan=plan_state.status if plan_asked else None,
        claim=said,
        awaits_casualties=battle_state.awaits_casualties(army_state),
        fallen_count=len(casualties.fallen),
        casualties=casualties if visible else None,
        fallen_names=[character.tag for character in characters if character.id in casualties.fallen],
    )


def serialize_battle(battle_state: BattleState, viewer: Viewer) -> BattleShape:
    battle = battle_state.battle
    takes_part = viewer.organiser or bool(battle_state.armies_of(viewer))
    stakes = [battle.stake_of(0), battle.stake_of(1)]
    ground = battle.stake_of(battle.attacker)
    return BattleShape.model_validate(
        {
            **{field: getattr(battle, field) for field in ("id", "round", "place", "date", "report", "forfeit")},
            "name": battle.shown_name,
            "starts": battle.starts if viewer.member or takes_part else None,
            "table": battle.table,
            "claims": [stake and stake.key for stake in stakes],
            "claim_names": [stake and stake.name for stake in stakes],
            "terrain": ground and ground.terrain,
            "campaign": battle.circle_id,
            "state": str(battle.state),
            "disputed": battle_state.disputed,
            "double_forfeit": battle.double_forfeit,
            "winner": battle.result.winner if battle.result else None,
            "scenario": battle.scenario_key,
            "scenario_name": battle.scenario.scenario.name if battle.scenario else None,
            "attacker": battle.attacker,
            "objectives": battle.result.objectives if battle.result else None,
            "victory_points": victory_points(battle, battle.result),
            "sides": [
                [_fighter(battle_state, viewer, army_state, takes_part) for army_state in side]
                for side in battle_state.sides
            ],
            "challenge": battle.challenge_token,
        }
    )
