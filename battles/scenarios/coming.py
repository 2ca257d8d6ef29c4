"""W12: the scenario of each army's next battle, which raises its limit."""

from dataclasses import replace
from uuid import UUID

from armybuilder.armies.outlooks import ComingBattle

from ..battle_states import BattleState
from ..models import Battle, Side, State


def _coming_battle(battle: Battle, side: int | None) -> ComingBattle | None:
    if not battle.scenario:
        return None
    scenario, role = battle.scenario.scenario, battle.role_of(side)
    return ComingBattle(battle.pk, scenario.name, role, scenario.terms_of(role))


def find_coming_battles(army_ids: list[UUID]) -> dict[UUID, ComingBattle | None]:
    """Each army's earliest published battle that has not started, and can."""
    rows = Side.objects.filter(army__in=army_ids, battle__state=State.PLANNED, battle__circle__isnull=False)
    rows = rows.exclude(battle__sides__army__dropped_out=True)
    rows = rows.select_related("battle__scenario").only("army", "side", "battle__attacker", "battle__scenario__content")
    found = {}
    for row in rows.order_by("battle__round", "battle__created", "battle__pk"):
        if row.army_id not in found:
            found[row.army_id] = _coming_battle(row.battle, row.side)
    return found


def use_own_bonus(battle_state: BattleState) -> None:
    """A battle checks and seals its rosters with its own bonus, though another battle may be earlier."""
    for army_state in battle_state.armies:
        own = _coming_battle(battle_state.battle, battle_state.side_of(army_state.id))
        army_state.army.outlook = replace(army_state.army.outlook, battle=own)
        army_state.forget_rosters()
