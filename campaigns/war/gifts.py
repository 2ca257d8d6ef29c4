"""W12: the organiser's one-off gifts of Reinforcement points."""

from typing import Annotated
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.models import Circle
from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Price, Title, Value
from armybuilder.web.errors import not_found

from ..board import as_organiser
from ..models import Gift
from .state import unspent_gifts


class NewGift(Value):
    armies: Annotated[tuple[UUID, ...], Field(min_length=1, max_length=limits.ARMIES_PER_CAMPAIGN, fail_fast=True)]
    points: Price
    reason: Title


@transaction.atomic
def give(user: User, campaign_id: UUID, data: NewGift) -> None:
    board = as_organiser(user, campaign_id)
    if not data.points:
        raise Refused("nothing_changes")
    for army_state in map(board.army, dict.fromkeys(data.armies)):
        if len(board.war.gifts.get(army_state.id, ())) >= limits.GIFTS:
            raise Refused("too_many_gifts", name=army_state.name, limit=limits.GIFTS)
        roster = army_state.sealed + 1
        board.campaign.gifts.create(army=army_state.army, roster=roster, points=data.points, reason=data.reason)
        log(board.viewer, "gift", army_state, reason=data.reason, points=data.points)
    Circle.objects.filter(pk=campaign_id).update(has_rewards=True)


@transaction.atomic
def take_back(user: User, campaign_id: UUID, gift_id: UUID) -> None:
    board = as_organiser(user, campaign_id)
    gift = board.campaign.gifts.filter(pk=gift_id).first()
    if not gift:
        raise not_found()
    if not unspent_gifts(campaign_id).filter(pk=gift_id).exists():
        raise Refused("gift_spent")
    log(board.viewer, "gift_taken_back", board.army(gift.army_id), reason=gift.reason, points=gift.points)
    gift.delete()


def after_cancelling(army_state: ArmyState) -> None:
    """One that was given during the battle waited for the roster after it. The cancelled roster is now the next."""
    if army_state.in_battle:
        Gift.objects.filter(army=army_state.army, roster__gt=army_state.sealed).update(roster=army_state.sealed)
