"""What the war adds to a player's next step and to the organiser's needs."""

import datetime
from collections.abc import Iterator
from uuid import UUID

from django.utils.translation import gettext as _

from armybuilder.armies.storage import ArmyState
from armybuilder.wording import dates
from armybuilder.wording.refusals import refusal_message
from battles.models import State

from ..board import Board
from .claims import fault_in
from .orders import are_open, deadline_has_passed, deadline_of
from .rules.orders import barred, may_order

_MOST_NAMES = 8


def orders_due(board: Board, army_state: ArmyState) -> str:
    if not are_open(board) or not board.war.holdings.holders:
        return ""
    situation, number = board.war.situation(), board.next_round_number
    if not may_order(situation, army_state.id):
        return ""
    if army_state.id not in board.orders:
        return _("Give your orders for round {number}: which provinces will you fight for?").format(number=number)
    given = set(board.orders[army_state.id])
    if given and given <= barred(situation, army_state.id).keys():
        return _("The map has changed, and none of your orders for round {number} stands.").format(number=number)
    return ""


def deadline_to_meet(board: Board, army_state: ArmyState) -> datetime.datetime | None:
    deadline = deadline_of(board)
    if deadline and army_state.id not in board.orders and orders_due(board, army_state):
        return deadline
    return None


def without_orders(board: Board) -> list[ArmyState]:
    return [army_state for army_state in board.active if army_state.id not in board.orders]


def orders_given(board: Board) -> str:
    """When it is time to pair, or the organiser has set a deadline."""
    if not are_open(board) or not board.active:
        return ""
    if board.war.unfinished and not deadline_of(board):
        return ""
    late = [army_state.name for army_state in without_orders(board)]
    if not late:
        return _("Every army has given its orders for round {number}.").format(number=board.next_round_number)
    names = ", ".join(late[:_MOST_NAMES])
    if len(late) > _MOST_NAMES:
        names += " …"
    text = _("Orders for round {number}: {given} of {armies}. None yet from {names}. They hold nothing up.")
    message = text.format(
        number=board.next_round_number,
        given=len(board.active) - len(late),
        armies=len(board.active),
        names=names,
    )
    if deadline_has_passed(board):
        return message + " " + _("The deadline has passed.")
    if deadline := deadline_of(board):
        return message + " " + _("Deadline: {deadline}.").format(deadline=dates.deadline(deadline))
    return message


def homeless(board: Board) -> list[ArmyState]:
    """While there is land to give them."""
    situation = board.war.situation()
    if not situation.theatre.provinces.keys() - situation.holdings.holders.keys() - situation.claimed:
        return []
    return [army_state for army_state in board.active if army_state.id not in situation.holdings.homes]


def lapsing_claims(board: Board) -> Iterator[tuple[UUID, str]]:
    """Of battles that have not started, after a cession or a correction."""
    war = board.war
    unclaimed = war.situation(apart_from={battle.id for battle in war.unfinished})
    for battle in war.unfinished:
        if battle.state == State.PLANNED and (refused := fault_in(unclaimed, battle.sides, battle.claims)):
            yield battle.id, refusal_message(refused)
