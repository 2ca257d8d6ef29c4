"""The organiser's Remind button."""

import datetime
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.in_campaign.rolls import requests_of
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Value
from armybuilder.web.buttons import Link
from battles.models import UNFINISHED
from campaigns.advice import NextStep, next_step
from campaigns.board import Board, as_organiser
from campaigns.views.buttons import step_buttons
from campaigns.war.advice import orders_due

from .delivery.tasks import send_notices
from .models import Notice
from .wording import in_every_language

_AT_MOST_EVERY = datetime.timedelta(hours=1)
_OWED = ("build", "orders", "deploy", "seal", "result", "casualties")


class WhomToRemind(Value):
    army: UUID | None = Field(None, description="Without it or a battle, everyone who owes something.")
    battle: UUID | None = None


class Reminded(Value):
    names: list[str] = Field(description="Of the armies whose players were reminded.")


def _is_owed(board: Board, step: NextStep) -> bool:
    if step.code == "build" and not step.battle:
        # Whoever has played this round has time for the next roster.
        return all(one.battle.state not in UNFINISHED for one in board.current_battles)
    return step.code in _OWED


def _step_message(board: Board, army_state: ArmyState) -> str:
    return next_step(board, army_state).message


class _Owed(NamedTuple):
    army_state: ArmyState
    code: str
    path: str
    message: Callable[[Board, ArmyState], str]


def _late(board: Board, data: WhomToRemind) -> list[_Owed]:
    late = []
    for army_state in [board.army(data.army)] if data.army else board.active:
        if army_state.army.kept_for or board.viewer.owns(army_state) or requests_of(army_state):
            continue
        step = next_step(board, army_state)
        if _is_owed(board, step) and data.battle in (None, step.battle):
            path = next(button.url for button in step_buttons(step) if isinstance(button, Link) and button.primary)
            late.append(_Owed(army_state, step.code, path, _step_message))
        if step.orders_deadline and not data.battle:
            late.append(_Owed(army_state, "orders", reverse("orders", args=[army_state.id]), orders_due))
    return late


@transaction.atomic
def remind(user: User, campaign_id: UUID, data: WhomToRemind) -> Reminded:
    board = as_organiser(user, campaign_id)
    late = _late(board, data)
    if not late:
        raise Refused("nobody_to_remind")
    recent = Notice.objects.filter(circle=board.circle, code="reminded", created__gt=timezone.now() - _AT_MOST_EVERY)
    just_reminded = {notice.values["about"] for notice in recent}
    notices, names = [], {}
    for army_state, code, path, message in late:
        user_id = army_state.army.owner_id
        about = f"{army_state.id} {army_state.battle} {code}"
        if about not in just_reminded:
            values = {"about": about, "text": in_every_language(partial(message, board, army_state))}
            notices.append(Notice(user_id=user_id, circle=board.circle, code="reminded", values=values, path=path))
            names[army_state.id] = army_state.name
    if not notices:
        raise Refused("just_reminded")
    send_notices(Notice.objects.bulk_create(notices))
    return Reminded(names=list(names.values()))
