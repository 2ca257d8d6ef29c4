"""The table view's counters. Each keeps the value that was set last, whenever that reaches us."""

import time
from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import AwareDatetime, Field

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.armies.in_campaign.seals import Roster
from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.rules.army import Army
from armybuilder.rules.profiles import profile_of, tireless_below
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Count, Notes, Value
from armybuilder.web.errors import forbidden, not_found

from . import battle_states, sight
from .battle_states import BattleState
from .models import Side, State
from .results import Casualties


class Mark(Value):
    value: Count
    at: Annotated[int, Field(strict=True, ge=0, le=2**53)] | None = Field(
        None, description="When it was set, in milliseconds since 1970. Now, if left out."
    )


class Counter(Mark):
    most: int


class Marks(Value):
    counters: Annotated[dict[Notes, Mark], Field(max_length=4 * limits.UNITS + limits.CHARACTERS + 1)]
    started: AwareDatetime | None = Field(
        None, description="The table's `started`. If the battle has been started again since, nothing is set."
    )


class Table(Value):
    open: bool = Field(description="False once the battle is no longer being fought.")
    started: AwareDatetime | None = Field(description="When the battle was started.")
    now: int = Field(description="The server's clock, in milliseconds since 1970.")
    counters: dict[str, Counter] = Field(
        description="`figures:N`, `fatigue:N`, `ammunition:N` and `exhausted:N` by unit number; `fell:ID`; `general`."
    )


def _now() -> int:
    return time.time_ns() // 1_000_000


def _fresh_counters(army: Army) -> dict[str, Counter]:
    counters = {"general": (0, 1), **{f"fell:{one.id}": (0, 1) for one in army.characters if one.fielded}}
    for unit in army.units:
        profile = profile_of(army, unit)
        counters[f"figures:{unit.number}"] = (unit.figures, unit.figures)
        counters[f"fatigue:{unit.number}"] = (profile.fatigue, limits.COUNT)
        if profile.ammunition is not None:
            counters[f"ammunition:{unit.number}"] = (profile.ammunition, profile.ammunition)
        if tireless_below(army, unit):
            counters[f"exhausted:{unit.number}"] = (0, 1)
    return {key: Counter(value=value, most=most, at=0) for key, (value, most) in counters.items()}


def find_table(user: User, battle_id: UUID, army_id: UUID) -> tuple[BattleState, ArmyState, Roster]:
    """It is its player's, and the organiser's if they may see the roster and the plan."""
    battle_state, viewer = battle_states.find_battle(user, battle_id)
    army_state = battle_state.army(army_id)
    if not (roster := sight.visible_roster(viewer, battle_state, army_state)):
        raise not_found()
    if not (viewer.owns(army_state) or viewer.organiser):
        raise forbidden(_("Each player keeps their own counters."))
    sight.require_sight_of_plan(viewer, battle_state, army_state)
    return battle_state, army_state, roster


def table_of(battle_state: BattleState, army_state: ArmyState, army: Army) -> Table:
    counters = _fresh_counters(battle_state.without_camp(army_state, army))
    for key, (value, at) in Side.objects.get(battle=battle_state.battle, army=army_state.army).marks.items():
        # A friendly battle's roster can change under its counters.
        if key in counters:
            counters[key] = counters[key].but(value=min(value, counters[key].most), at=at)
    battle = battle_state.battle
    return Table(open=battle.state == State.STARTED, started=battle.started, now=_now(), counters=counters)


def show_table(user: User, battle_id: UUID, army_id: UUID) -> Table:
    battle_state, army_state, roster = find_table(user, battle_id, army_id)
    return table_of(battle_state, army_state, roster.army)


def _arrived_before(data: Marks, table: Table) -> bool:
    """A phone that lost the answer sends its taps again, and must not be told that they were too late."""
    if not data.started or data.started != table.started:
        return False
    return all(key in table.counters and table.counters[key].value == new.value for key, new in data.counters.items())


@transaction.atomic
def mark(user: User, battle_id: UUID, army_id: UUID, data: Marks) -> None:
    # Not the circle's lock: counters concern no other battle, and every waiting page would take a tap for news.
    battle_states.lock_battle(battle_id)
    battle_state, army_state, roster = find_table(user, battle_id, army_id)
    if battle_state.battle.circle_id:
        access.require_running(army_state.army.circle)
    table = table_of(battle_state, army_state, roster.army)
    if not table.open:
        if _arrived_before(data, table):
            return
        raise Refused("battle_not_started")
    if data.started and data.started != table.started:
        raise Refused("battle_restarted")
    side = Side.objects.get(battle=battle_state.battle, army=army_state.army)
    for key, new in data.counters.items():
        if key not in table.counters or new.value > table.counters[key].most:
            raise Refused("no_such_counter", key=key[: limits.NAME])
        # A clock that runs ahead must not win for ever.
        at = table.now if new.at is None else min(new.at, table.now)
        if at >= (table.counters[key].at or 0):
            side.marks[key] = (new.value, at)
    side.save(update_fields=["marks"])


def casualties_on_the_table(battle_state: BattleState, army_state: ArmyState, army: Army) -> Casualties:
    army = battle_state.without_camp(army_state, army)
    counters = table_of(battle_state, army_state, army).counters
    return Casualties(
        fallen=tuple(one.id for one in army.characters if (fell := counters.get(f"fell:{one.id}")) and fell.value),
        losses={
            str(u.number): lost for u in army.units if (lost := u.figures - counters[f"figures:{u.number}"].value) > 0
        },
        general_fell=bool(counters["general"].value),
    )
