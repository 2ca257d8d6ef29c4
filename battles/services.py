"""C7 and C10: a battle from its plan to its start."""

import datetime
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access, seals, submissions
from armybuilder.armies.access import Viewer
from armybuilder.armies.services import new_token
from armybuilder.armies.storage import Stored
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Flag, Key, Markdown, Name, Value
from armybuilder.web.errors import forbidden, not_found

from . import bouts
from .bouts import Bout
from .models import Battle, Side, State


def create(sides: Sequence[Sequence[UUID]], **fields: object) -> Battle:
    battle = Battle.objects.create(**fields)
    Side.objects.bulk_create(Side(battle=battle, army_id=army, side=n) for n, side in enumerate(sides) for army in side)
    return battle


def set_state(bout: Bout, state: State, **fields: object) -> None:
    for name, value in {"state": state, **fields}.items():
        setattr(bout.battle, name, value)
    bout.battle.save(update_fields=["state", *fields])


def require_planned(bout: Bout) -> None:
    if bout.battle.state != State.PLANNED:
        raise Refused("battle_not_published" if bout.battle.state == State.PROPOSED else "battle_not_planned")


def _require_fit(current: Stored, viewer: Viewer) -> None:
    access.require_open(current)
    if len(current.seals) >= limits.BATTLES:
        raise Refused("too_many_battles", name=current.name, limit=limits.BATTLES)
    if not current.army.submitted:
        raise Refused("not_submitted", name=current.name)
    submissions.require_legal(current, viewer)


def seal_all(bout: Bout, viewer: Viewer) -> None:
    for current in bout.armies:
        _require_fit(current, viewer)
        seals.seal(current, bout.battle.pk)
    set_state(bout, State.STARTED, started=timezone.now(), date=bout.battle.date or timezone.localdate())
    bout.log(viewer, "started")


class Start(Value):
    as_player: Flag = Field(False, description="An organiser only says that their own army is ready.")


@transaction.atomic
def start(user: User, battle_id: UUID, wish: Start) -> None:
    """The organiser starts it. A player says that they are ready, and it starts when all are."""
    bout, viewer = bouts.as_participant(user, battle_id)
    if bout.battle.state == State.STARTED:
        return
    require_planned(bout)
    if not bout.battle.circle_id:
        raise Refused("no_opponent_yet")
    if wish.as_player or not viewer.organiser:
        own = [current for current in bout.armies if viewer.owns(current)]
        for current in own:
            _require_fit(current, viewer)
        Side.objects.filter(battle=bout.battle, army__in=[c.army for c in own]).update(ready=timezone.now())
        if any(current.army.pk not in bout.ready and not viewer.owns(current) for current in bout.armies):
            return
    seal_all(bout, viewer)


class BattleDetails(Value):
    """What is left out stays as it is."""

    name: Name = ""
    place: Name = ""
    date: datetime.date | None = None
    report: Markdown = ""


@transaction.atomic
def describe(user: User, battle_id: UUID, wish: BattleDetails) -> None:
    bout, _viewer = bouts.as_participant(user, battle_id)
    set_state(bout, State(bout.battle.state), **wish.model_dump(exclude_unset=True))


@transaction.atomic
def call_off(user: User, battle_id: UUID) -> Battle:
    """The organiser drops a battle that has not started; either side abandons a friendly one."""
    bout, viewer = bouts.as_participant(user, battle_id)
    if bout.battle.circle_id and not viewer.organiser:
        raise forbidden()
    if bout.battle.state == State.FINISHED or (bout.battle.circle_id and bout.battle.state == State.STARTED):
        raise Refused("battle_not_planned")
    if bout.battle.state == State.PROPOSED:
        bout.battle.delete()
    elif bout.battle.state != State.CALLED_OFF:
        bout.log(viewer, "unplanned")
        set_state(bout, State.CALLED_OFF, challenge_token=None)
    return bout.battle


@transaction.atomic
def challenge(user: User, army_id: UUID) -> Battle:
    """A friendly battle that waits for whoever is given its link."""
    current, _viewer = access.as_owner(user, army_id)
    waiting = Side.objects.filter(army=current.army, battle__challenge_token__isnull=False).select_related("battle")
    return side.battle if (side := waiting.first()) else create([[army_id]], challenge_token=new_token())


def find_challenge(token: str) -> Bout:
    found = bouts.load(Battle.objects.filter(challenge_token=token))
    if not found:
        raise not_found()
    return found[0]


class Acceptance(Value):
    challenge: Key
    army: UUID


@transaction.atomic
def accept(user: User, wish: Acceptance) -> Battle:
    list(Battle.objects.select_for_update(no_key=True).filter(challenge_token=wish.challenge).values_list("pk"))
    bout = find_challenge(wish.challenge)
    current, _viewer = access.as_owner(user, wish.army)
    if bout.side_of(wish.army) is not None:
        raise Refused("army_twice", name=current.name)
    Side.objects.create(battle=bout.battle, army=current.army, side=1)
    set_state(bout, State.STARTED, started=timezone.now(), challenge_token=None)
    return bout.battle
