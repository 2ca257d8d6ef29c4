"""W7: giving orders, their deadline, and who sees them."""

import datetime
from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Key, Positive, Value
from armybuilder.web.errors import forbidden, not_found
from armybuilder.wording import dates
from battles.times import Moment

from ..board import Board, as_member, as_organiser
from ..models import Campaign, Orders
from . import claims
from .rules.orders import MOST_ORDERS, check_orders


def are_open(board: Board) -> bool:
    if not board.on_the_map or board.circle.ended or (board.open_round and board.open_round.last):
        return False
    return board.campaign.orders_closed < board.next_round_number


def deadline_of(board: Board) -> datetime.datetime | None:
    """Of the orders that can be given now."""
    campaign = board.campaign
    if campaign.orders_deadline and are_open(board) and campaign.orders_deadline_round == board.next_round_number:
        return campaign.orders_deadline
    return None


def deadline_has_passed(board: Board) -> bool:
    deadline = deadline_of(board)
    return deadline is not None and deadline <= timezone.now()


def sees_wishes(viewer: Viewer, army_state: ArmyState) -> bool:
    """Which wish was met. An organiser who plays does not see it, even of a roster that they have opened."""
    return viewer.owns(army_state) or (viewer.organiser and not viewer.own)


def sees_orders(viewer: Viewer, army_state: ArmyState) -> bool:
    return sees_wishes(viewer, army_state) or viewer.is_shown(army_state)


def as_reader(user: User, army_id: UUID, lock: bool = False) -> tuple[Board, ArmyState]:
    army_state, viewer = access.find_army(user, army_id)
    if not sees_orders(viewer, army_state):
        raise not_found()
    if not army_state.army.circle_id:
        raise Refused("not_in_a_campaign")
    # The circle's lock is enough: no army's row is written.
    if lock:
        access.lock_circle(army_state.army.circle_id)
        army_state, _viewer = access.find_army(user, army_id)
    if not army_state.army.circle_id:
        raise Refused("not_in_a_campaign")
    board = as_member(user, army_state.army.circle_id, summary=True)
    board.war.require_map()
    return board, army_state


def as_owner(user: User, army_id: UUID, lock: bool = False) -> tuple[Board, ArmyState]:
    board, army_state = as_reader(user, army_id, lock)
    if army_state.army.owner_id != user.pk:
        raise forbidden(_("Only its player gives an army’s orders."))
    return board, army_state


def round_to_order_for(board: Board, expected: int | None) -> int:
    number = board.next_round_number
    if expected not in (None, number):
        raise Refused("orders_for_another_round", number=number)
    if board.open_round and board.open_round.last:
        raise Refused("no_more_orders")
    if not are_open(board):
        raise Refused("orders_closed", number=number)
    return number


class NewOrders(Value):
    provinces: Annotated[tuple[Key, ...], Field(max_length=MOST_ORDERS, fail_fast=True)] = Field(
        description="Their keys, best first. An empty list says that the army has no wishes."
    )
    round: Positive | None = Field(None, description="Refuse unless they would be for this round.")


@transaction.atomic
def give(user: User, army_id: UUID, data: NewOrders) -> None:
    board, army_state = as_owner(user, army_id, lock=True)
    access.require_running(board.circle)
    if army_state.army.dropped_out:
        raise Refused("army_dropped_out", name=army_state.name)
    number = round_to_order_for(board, data.round)
    check_orders(board.war.situation(), army_id, data.provinces)
    Orders.objects.update_or_create(army_id=army_id, round=number, defaults={"provinces": list(data.provinces)})
    claims.follow_proposals(board.id)


class OrdersDeadline(Value):
    deadline: Moment | None = Field(description="The late are reminded, but nothing closes. Null takes it away.")
    round: Positive | None = Field(None, description="Refuse unless it would be for this round.")


@transaction.atomic
def set_deadline(user: User, campaign_id: UUID, data: OrdersDeadline) -> None:
    board = as_organiser(user, campaign_id)
    board.war.require_map()
    number = round_to_order_for(board, data.round)
    if data.deadline == deadline_of(board):
        return
    if data.deadline and data.deadline <= timezone.now():
        raise Refused("time_has_passed", time=dates.deadline(data.deadline))
    Campaign.objects.filter(pk=campaign_id).update(orders_deadline=data.deadline, orders_deadline_round=number)
    if data.deadline:
        log(board.viewer, "orders_deadline", number=number, deadline=data.deadline.astimezone(datetime.UTC).isoformat())
    else:
        log(board.viewer, "orders_deadline_dropped", number=number)
