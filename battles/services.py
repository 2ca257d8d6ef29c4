"""C7 and C10: a battle from its plan to its start."""

import datetime
from collections.abc import Sequence
from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign import seals, submissions
from armybuilder.armies.storage import ArmyState
from armybuilder.pictures.models import Picture
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import PARTIAL, Flag, Key, Markdown, Name, Positive, Value

from . import battle_states, times
from .battle_states import BattleState
from .models import Battle, Side, State
from .scenarios import choosing
from .scenarios.coming import use_own_bonus
from .signals import battle_ended
from .times import Moment

SideNumber = Annotated[int, Field(strict=True, ge=0, le=1)]


def create_many(pairings: Sequence[Sequence[Sequence[UUID]]], **fields: object) -> list[Battle]:
    """Each pairing is a battle's two sides, and each side its armies."""
    battles = Battle.objects.bulk_create(Battle(**fields) for _sides in pairings)
    rows = []
    for battle, sides in zip(battles, pairings, strict=True):
        for number, armies in enumerate(sides):
            rows += [Side(battle=battle, army_id=army_id, side=number) for army_id in armies]
    Side.objects.bulk_create(rows)
    return battles


def create(sides: Sequence[Sequence[UUID]], **fields: object) -> Battle:
    return create_many([sides], **fields)[0]


def set_state(battle_state: BattleState, state: State, **fields: object) -> None:
    for name, value in {"state": state, **fields}.items():
        setattr(battle_state.battle, name, value)
    battle_state.battle.save(update_fields=["state", *fields])


def announce_end(battle_state: BattleState) -> None:
    if battle_state.battle.circle_id:
        battle_ended.send(Battle, circle_id=battle_state.battle.circle_id)


def require_planned(battle_state: BattleState) -> None:
    if battle_state.battle.state != State.PLANNED:
        raise Refused("battle_not_published" if battle_state.battle.state == State.PROPOSED else "battle_not_planned")


def _require_fit(army_state: ArmyState, viewer: Viewer) -> None:
    access.require_open(army_state)
    if army_state.sealed >= limits.BATTLES:
        raise Refused("too_many_battles", name=army_state.name, limit=limits.BATTLES)
    if not army_state.army.submitted:
        raise Refused("not_submitted", name=army_state.name)
    submissions.require_legal(army_state, viewer)


def seal_all(battle_state: BattleState, viewer: Viewer) -> None:
    for army_state in battle_state.armies:
        _require_fit(army_state, viewer)
        seals.seal(army_state, battle_state.id)
    battle, now = battle_state.battle, timezone.now()
    # One that is started days ahead, for its plans, is dated by its result.
    ahead = bool(battle.circle and battle.circle.plans) or (battle.starts or now) > now
    if not battle.date and not ahead:
        battle.date = timezone.localdate()
    set_state(battle_state, State.STARTED, started=now, date=battle.date)
    battle_state.log(viewer, "started")


class Start(Value):
    as_player: Flag = Field(False, description="An organiser only says that their own army is ready.")


@transaction.atomic
def start(user: User, battle_id: UUID, data: Start) -> None:
    """The organiser starts it. A player says that they are ready, and it starts when all are."""
    battle_state, viewer = battle_states.as_participant(user, battle_id)
    if battle_state.battle.state == State.STARTED:
        return
    require_planned(battle_state)
    if not battle_state.battle.circle_id:
        raise Refused("no_opponent_yet")
    use_own_bonus(battle_state)
    if data.as_player or not viewer.organiser:
        own = battle_state.armies_of(viewer)
        for army_state in own:
            _require_fit(army_state, viewer)
        battle_state.battle.sides.filter(army__in=[one.id for one in own]).update(ready=timezone.now())
        if any(
            army_state.id not in battle_state.ready and not viewer.owns(army_state)
            for army_state in battle_state.armies
        ):
            return
    seal_all(battle_state, viewer)


class BattleDetails(Value):
    """What is left out stays as it is."""

    model_config = PARTIAL

    name: Name = ""
    place: Name = ""
    date: datetime.date | None = None
    report: Markdown = ""
    scenario: Key | None = Field(None, description="Its id. In a campaign only an organiser sets it, before the start.")
    attacker: SideNumber | None = Field(None, description="The side that attacks. With a scenario, 0 unless given.")
    starts: Moment | None = Field(None, description="Its own time. In a campaign only an organiser sets it.")
    table: Positive | None = Field(None, description="In a campaign only an organiser sets it.")


@transaction.atomic
def describe(user: User, battle_id: UUID, data: BattleDetails) -> None:
    battle_state, viewer = battle_states.as_participant(user, battle_id)
    battle, fields = battle_state.battle, data.model_dump(exclude_unset=True)
    if battle.circle_id and fields.keys() & {"starts", "table"}:
        viewer.require_organiser()
    if "starts" in fields:
        times.settle(battle_state, fields.pop("starts"))
    if fields.keys() & {"scenario", "attacker"}:
        key = fields.pop("scenario", battle.scenario_key)
        dropped = battle.scenario_key and not key
        choosing.choose(battle_state, viewer, key, fields.pop("attacker", None if dropped else battle.attacker))
    Battle.objects.filter(pk=battle.pk).update(**fields)


def remove_proposed(battle: Battle) -> None:
    """One from a round that was taken back may hold a story, or dice from a cancelled start. Those stay on record."""
    told = battle.report or battle.reports.exists() or Picture.objects.filter(battle_id=battle.pk).exists()
    if told or battle.results.exists() or battle.encounters.exists():
        battle.state = State.CALLED_OFF
        battle.save(update_fields=["state"])
    else:
        battle.delete()


@transaction.atomic
def call_off(user: User, battle_id: UUID) -> Battle:
    """The organiser drops a battle that has not started; either side abandons a friendly one."""
    battle_state, viewer = battle_states.as_participant(user, battle_id)
    if battle_state.battle.circle_id:
        viewer.require_organiser()
    if battle_state.battle.state == State.FINISHED or (
        battle_state.battle.circle_id and battle_state.battle.state == State.STARTED
    ):
        raise Refused("battle_not_planned")
    if battle_state.battle.state == State.PROPOSED:
        remove_proposed(battle_state.battle)
    elif battle_state.battle.state != State.CALLED_OFF:
        battle_state.log(viewer, "unplanned")
        set_state(battle_state, State.CALLED_OFF, challenge_token=None)
        announce_end(battle_state)
    return battle_state.battle
