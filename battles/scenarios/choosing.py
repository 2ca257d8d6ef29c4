"""B2: giving battles a scenario. The caller holds the circle's lock, or a friendly battle's."""

from collections.abc import Collection
from uuid import UUID

from armybuilder.armies.access import Viewer
from armybuilder.armies.models import Circle
from armybuilder.rules.reading import Unreadable, unknown
from armybuilder.rules.refusals import Refused

from ..battle_states import BattleState
from ..models import Battle, ScenarioVersion, Side, State
from . import catalogue

NOT_STARTED = (State.PROPOSED, State.PLANNED)


def named_scenario(circle_id: UUID | None, key: str) -> ScenarioVersion:
    version = catalogue.find_scenario(circle_id, key)
    if not version:
        raise Unreadable(unknown("scenario", key, dict(catalogue.scenario_choices(circle_id))))
    return version


def give(circle_id: UUID | None, battle_ids: Collection[UUID], version: ScenarioVersion | None) -> None:
    """The first side attacks, unless a battle has its attacker already."""
    battles = Battle.objects.filter(pk__in=battle_ids)
    if version:
        if not version.pk:
            version.circle_id = circle_id
            version.save()
        battles.update(scenario=version)
        battles.filter(attacker=None).update(attacker=0)
        if circle_id:
            Circle.objects.filter(pk=circle_id).update(scenarios=True)
    else:
        battles.update(scenario=None)
        battles.filter(stakes__isnull=True).update(attacker=None)
    # Whoever said that they were ready, said it of another battle.
    Side.objects.filter(battle__in=battle_ids).update(ready=None)
    catalogue.drop_unused(circle_id)


def can_be_changed(battle_state: BattleState) -> bool:
    battle = battle_state.battle
    if battle.state in NOT_STARTED:
        return True
    # A friendly battle starts as soon as it has two sides, so it stays open until anything depends on its scenario.
    deployed = any(row.deployed for row in battle.ordered_sides)
    return not battle.circle_id and battle.state == State.STARTED and not deployed and not battle_state.claims


def choose(battle_state: BattleState, viewer: Viewer, key: str | None, attacker: int | None) -> None:
    battle = battle_state.battle
    if battle.circle_id:
        viewer.require_organiser()
    if attacker is None and battle.stakes:
        attacker = battle.attacker
    elif attacker is None and key:
        attacker = 0
    if (key, attacker) == (battle.scenario_key, battle.attacker):
        return
    if not can_be_changed(battle_state):
        raise Refused("scenario_too_late")
    version = named_scenario(battle.circle_id, key) if key else None
    give(battle.circle_id, [battle.pk], version)
    Battle.objects.filter(pk=battle.pk).update(attacker=attacker)
    if battle.stakes and attacker != battle.attacker:
        Battle.objects.filter(pk=battle.pk).update(by_hand=True)
    if version:
        battle_state.log(viewer, "scenario_set", attacker, scenario=version.names)
    elif battle.scenario:
        battle_state.log(viewer, "scenario_dropped")


def follow_edits(battle: Battle) -> None:
    """For a battle that goes back to being planned: its scenario may have been edited since it started."""
    latest = catalogue.own_scenarios(battle.circle_id).filter(key=battle.scenario_key).first()
    if latest:
        give(battle.circle_id, [battle.pk], latest)
