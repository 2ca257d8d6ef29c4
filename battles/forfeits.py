"""C7 and C8: a battle that is not fought. It scores, and seals nothing."""

from uuid import UUID

from django.db import transaction

from armybuilder.accounts.models import User
from armybuilder.rules.values import Value

from . import battle_states, services
from .models import State
from .results import store_result
from .services import SideNumber


class Forfeit(Value):
    winner: SideNumber


def forfeit(user: User, battle_id: UUID, data: Forfeit) -> None:
    _award(user, battle_id, data.winner, "forfeit")


def double_forfeit(user: User, battle_id: UUID) -> None:
    """Neither side turned up, and both are given a loss."""
    _award(user, battle_id, None, "double_forfeit")


@transaction.atomic
def _award(user: User, battle_id: UUID, winner: int | None, event: str) -> None:
    battle_state, viewer = battle_states.as_organiser(user, battle_id)
    services.require_planned(battle_state)
    result = store_result(battle_state, viewer, winner, {})
    services.set_state(battle_state, State.FINISHED, forfeit=True, result=result, first_result=result.pk)
    battle_state.log(viewer, event, winner)
    services.announce_end(battle_state)
