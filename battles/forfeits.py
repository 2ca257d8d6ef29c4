"""C7 and C8: a battle that is not fought. It scores, and seals nothing."""

from uuid import UUID

from django.db import transaction

from armybuilder.accounts.models import User
from armybuilder.rules.values import Value

from . import battle_states, services
from .models import State
from .results import Winner, store_result


class Forfeit(Value):
    winner: Winner


@transaction.atomic
def forfeit(user: User, battle_id: UUID, data: Forfeit) -> None:
    battle_state, viewer = battle_states.as_organiser(user, battle_id)
    services.require_planned(battle_state)
    result = store_result(battle_state, viewer, data.winner, {})
    services.set_state(battle_state, State.FINISHED, forfeit=True, result=result)
    battle_state.log(viewer, "forfeit", data.winner)
