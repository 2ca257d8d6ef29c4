"""Agreeing when to play: one side proposes times, and the other accepts one."""

import datetime
from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import AwareDatetime, Field

from armybuilder.accounts.models import User
from armybuilder.armies.access import Viewer
from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Value
from armybuilder.web.errors import forbidden
from armybuilder.wording import dates

from . import battle_states
from .battle_states import BattleState
from .models import UNFINISHED

# Far enough from the ends of the calendar to be shown in any time zone.
_EARLIEST, _LATEST = (datetime.datetime(year, 1, 1, tzinfo=datetime.UTC) for year in (1900, 9000))
Moment = Annotated[AwareDatetime, Field(ge=_EARLIEST, le=_LATEST)]


def can_be_agreed(battle_state: BattleState) -> bool:
    """A battle may be started days ahead, so that its plans can be made."""
    battle = battle_state.battle
    if not battle.circle_id or battle_state.claims or battle_state.dropped_out:
        return False
    return battle.state in UNFINISHED


def proposed_by(battle_state: BattleState, army_state: ArmyState) -> list[datetime.datetime]:
    """Those that are still to come."""
    if not can_be_agreed(battle_state):
        return []
    times = map(datetime.datetime.fromisoformat, battle_state.row_of(army_state).times)
    return [time for time in times if time > timezone.now()]


def proposed_to(battle_state: BattleState, army_state: ArmyState) -> list[datetime.datetime]:
    times: set[datetime.datetime] = set()
    for opponent in battle_state.opponents_of(army_state):
        times.update(proposed_by(battle_state, opponent))
    return sorted(times)


def as_player(user: User, battle_id: UUID, lock: bool = True) -> tuple[BattleState, Viewer]:
    battle_state, viewer = battle_states.find_battle(user, battle_id, lock)
    if not battle_state.armies_of(viewer):
        raise forbidden(_("Only this battle’s players can agree its time."))
    if not can_be_agreed(battle_state):
        raise Refused("no_time_to_agree")
    return battle_state, viewer


class ProposedTimes(Value):
    times: Annotated[tuple[Moment, ...], Field(max_length=limits.PROPOSED_TIMES, fail_fast=True)] = Field(
        description="They replace your earlier ones, so none takes those back."
    )


@transaction.atomic
def propose(user: User, battle_id: UUID, data: ProposedTimes) -> None:
    battle_state, viewer = as_player(user, battle_id)
    for time in data.times:
        if time <= timezone.now():
            raise Refused("time_has_passed", time=dates.deadline(time))
    times = [time.astimezone(datetime.UTC).isoformat() for time in sorted(set(data.times))]
    own = [army_state.id for army_state in battle_state.armies_of(viewer)]
    battle_state.battle.sides.filter(army__in=own).update(times=times)


class AcceptedTime(Value):
    starts: Moment


@transaction.atomic
def accept(user: User, battle_id: UUID, data: AcceptedTime) -> None:
    battle_state, viewer = as_player(user, battle_id)
    if any(data.starts in proposed_to(battle_state, own) for own in battle_state.armies_of(viewer)):
        settle(battle_state, data.starts)
    elif data.starts != battle_state.battle.own_time:
        raise Refused("time_not_proposed")


def settle(battle_state: BattleState, starts: datetime.datetime | None) -> None:
    battle = battle_state.battle
    battle.own_time = starts
    battle.save(update_fields=["own_time"])
    if starts:
        battle.sides.update(times=[])
