"""A battle's details, with the claims that an organiser sets by hand."""

from collections.abc import Sequence
from typing import Annotated
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.rules.changes import Change
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Key
from battles import battle_states, services
from battles.models import Battle
from battles.scenarios import choosing

from .claims import follow_proposals, keys_of, sides_of, situation_for, stakes_of
from .rules.claims import check_claims


def _set_claims(user: User, battle_id: UUID, keys: Sequence[str | None]) -> None:
    battle_state, viewer = battle_states.as_participant(user, battle_id)
    battle = battle_state.battle
    if battle.circle_id:
        viewer.require_organiser()
    if list(keys) == keys_of(battle):
        return
    situation = situation_for(battle)
    if battle.state not in choosing.NOT_STARTED:
        raise Refused("claims_too_late")
    check_claims(situation, sides_of(battle_state), keys)
    Battle.objects.filter(pk=battle.pk).update(stakes=stakes_of(situation.theatre, keys), by_hand=True)
    details = []
    for side, key in zip(battle_state.sides, keys, strict=True):
        if key:
            values = {"name": side[0].name, "province": situation.theatre.provinces[key].label}
            details.append(Change(code="claims", values=values))
        else:
            details.append(Change(code="claims_nothing", values={"name": side[0].name}))
    battle_state.log(viewer, "claims_set", details=details)
    assert battle.circle_id
    follow_proposals(battle.circle_id)


class BattleDetails(services.BattleDetails):
    """What is left out stays as it is."""

    claims: Annotated[tuple[Key | None, ...], Field(min_length=2, max_length=2, fail_fast=True)] = Field(
        (None, None), description="For each side, a province's key or null. Only an organiser sets them."
    )


@transaction.atomic
def describe(user: User, battle_id: UUID, data: BattleDetails) -> None:
    rest = data.model_dump(exclude_unset=True, exclude={"claims"})
    # The attacker comes first: choosing the claims has the round's other claims follow.
    services.describe(user, battle_id, services.BattleDetails.model_validate(rest))
    if "claims" in data.model_fields_set:
        _set_claims(user, battle_id, data.claims)
