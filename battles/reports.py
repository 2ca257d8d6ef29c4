"""Each player's account of a battle, with the honour that it may name. Both can be written after a campaign's end."""

import datetime
from collections import defaultdict
from collections.abc import Collection
from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign import honours
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.models import Honour
from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.rules.draft import Draft
from armybuilder.rules.looks import WithLook
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import PARTIAL, Markdown, Value
from armybuilder.web.api import Page
from armybuilder.web.errors import forbidden

from . import battle_states, sight
from .battle_states import BattleState
from .models import Report, State


class ReportShape(WithLook):
    army: UUID
    name: str
    author: str
    text: str
    honour: str | None = Field(description="Its subject, such as `unit:5`: for those who may see that roster.")
    honour_name: str | None
    updated: datetime.datetime


class ReportPage(Page[ReportShape]):
    pass


def serialize_reports(shown: Collection[BattleState], viewer: Viewer) -> dict[UUID, list[ReportShape]]:
    """By battle, in two queries at most."""
    by_id = {battle_state.id: battle_state for battle_state in shown}
    rows = list(Report.objects.filter(battle__in=by_id).select_related("author").order_by("pk"))
    named = {}
    if rows:
        for honour in Honour.objects.filter(army__in={row.army_id for row in rows}):
            named[honour.army_id, honour.roster] = honour
    found = defaultdict(list)
    for row in rows:
        battle_state = by_id[row.battle_id]
        # It may have been swapped out since.
        if battle_state.side_of(row.army_id) is None:
            continue
        army_state = battle_state.army(row.army_id)
        seal = battle_state.seal_of(army_state)
        seen = seal and sight.sees_roster(viewer, battle_state, army_state)
        honoured = named.get((row.army_id, seal.number)) if seal and seen else None
        if row.text or honoured:
            found[row.battle_id].append(
                ReportShape(
                    army=row.army_id,
                    name=army_state.name,
                    **army_state.look._asdict(),
                    author=row.signature,
                    text=row.text,
                    honour=honoured.subject if honoured else None,
                    honour_name=honoured.name if honoured else None,
                    updated=row.updated,
                )
            )
    return found


def require_published(battle_state: BattleState) -> None:
    if battle_state.battle.state == State.PROPOSED:
        raise Refused("battle_not_published")
    if battle_state.battle.state == State.CALLED_OFF:
        raise Refused("battle_called_off")


def as_author(user: User, battle_id: UUID, army_id: UUID, lock: bool = True) -> tuple[BattleState, Viewer, ArmyState]:
    battle_state, viewer = battle_states.find_battle(user, battle_id, lock, ended_too=True)
    army_state = battle_state.army(army_id)
    if not viewer.owns(army_state):
        raise forbidden(_("Each player writes only their own report."))
    return battle_state, viewer, army_state


def possible_honours(battle_state: BattleState, army_state: ArmyState) -> dict[str, Honour]:
    """By subject. Only a result makes a roster's place in the army's story final."""
    seal = battle_state.seal_of(army_state)
    if not seal or battle_state.battle.state != State.FINISHED:
        return {}
    roster = Draft.model_validate_json(seal.revision.content)
    return honours.candidates(seal, battle_state.without_camp(army_state, roster))


def _set_honour(battle_state: BattleState, army_state: ArmyState, subject: str | None) -> None:
    if seal := battle_state.seal_of(army_state):
        honours.remove_honour(seal)
    if not subject:
        return
    possible = possible_honours(battle_state, army_state)
    if subject not in possible:
        raise Refused("not_in_that_roster" if possible else "honour_after_result")
    possible[subject].save()


class WrittenReport(Value):
    model_config = PARTIAL

    text: Markdown = Field(description="In Markdown.")
    honour: Annotated[str, Field(strict=True, max_length=2 * limits.NAME)] | None = Field(
        None, description="Who distinguished themselves: `unit:5`, `character:akira` or null. Left out, it stays."
    )


@transaction.atomic
def write(user: User, battle_id: UUID, army_id: UUID, data: WrittenReport) -> None:
    battle_state, _viewer, army_state = as_author(user, battle_id, army_id)
    require_published(battle_state)
    if "honour" in data.model_fields_set:
        _set_honour(battle_state, army_state, data.honour)
    written = {"author": user, "written_for": army_state.army.kept_for, "text": data.text}
    Report.objects.update_or_create(battle=battle_state.battle, army=army_state.army, defaults=written)


@transaction.atomic
def remove(user: User, battle_id: UUID, army_id: UUID) -> None:
    """By its player, or an organiser."""
    battle_state, viewer = battle_states.find_battle(user, battle_id, lock=True, ended_too=True)
    army_state = battle_state.army(army_id)
    if not viewer.owns(army_state):
        viewer.require_organiser()
    _set_honour(battle_state, army_state, None)
    removed, _counts = battle_state.battle.reports.filter(army=army_state.army).delete()
    if removed and not viewer.owns(army_state):
        log(viewer, "report_removed", army_state)
