"""Friendly battles, which belong to no campaign: a challenge, and its acceptance."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.armies.services import new_token
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Key, Value
from armybuilder.web.errors import not_found
from armybuilder.web.locks import lock_rows

from . import battle_states
from .battle_states import BattleState
from .models import Battle, Side, State
from .services import create, set_state


def of_user(user: User) -> QuerySet[Battle]:
    own = Side.objects.filter(army__owner=user).values("battle")
    return Battle.objects.filter(circle=None, pk__in=own).exclude(state=State.CALLED_OFF).order_by("-created")


@transaction.atomic
def challenge(user: User, army_id: UUID) -> Battle:
    """A friendly battle that waits for whoever is given its link."""
    army_state, _viewer = access.as_owner(user, army_id)
    waiting = Side.objects.filter(army=army_state.army, battle__challenge_token__isnull=False).select_related("battle")
    return side.battle if (side := waiting.first()) else create([[army_id]], challenge_token=new_token())


def find_challenge(token: str) -> BattleState:
    found = battle_states.load(Battle.objects.filter(challenge_token=token))
    if not found:
        raise not_found()
    return found[0]


class Acceptance(Value):
    challenge: Key
    army: UUID


@transaction.atomic
def accept(user: User, data: Acceptance) -> Battle:
    lock_rows(Battle.objects.filter(challenge_token=data.challenge))
    battle_state = find_challenge(data.challenge)
    army_state, _viewer = access.as_owner(user, data.army)
    if battle_state.side_of(data.army) is not None:
        raise Refused("army_twice", name=army_state.name)
    battle_state.battle.sides.create(army=army_state.army, side=1)
    set_state(battle_state, State.STARTED, started=timezone.now(), challenge_token=None)
    return battle_state.battle
