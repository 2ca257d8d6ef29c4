"""How an encounter may end, and C19: what its ending means for the campaign."""

import copy
import time
from random import Random
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Flag

from .. import results, table
from ..battle_states import BattleState
from ..models import State
from ..referee.carrying import carried
from ..referee.engine import Ending
from ..referee.forecast import Forecast, forecast
from ..referee.losses import spread
from ..referee.system import AnyEngine
from ..referee.umpire import Umpire
from ..results import Outcome
from . import sheets
from .encounter_states import EncounterState, as_referee
from .steps import Versioned

# With the rest of the request, an answer comes within two seconds.
_FORECAST_SECONDS = 1.2


def foresee(encounter_state: EncounterState) -> Forecast:
    """From where it stands now. It would give a hidden roster's strength away, so it needs sight of all."""
    deadline = time.monotonic() + _FORECAST_SECONDS
    if encounter_state.hidden_armies:
        encounter_state.require_referee()
    now, chance = encounter_state.engine(), Random()

    def fresh() -> AnyEngine:
        return type(now)(now.fighters, now.tables, now.conditions, Umpire(chance), copy.deepcopy(now.state))

    return forecast(fresh, lambda: time.monotonic() < deadline)


def proposal(encounter_state: EncounterState, battle_state: BattleState, ending: Ending) -> Outcome:
    dead = [encounter_state.opening.fighters[who] for who in ending.dead]
    losses: dict[UUID, dict[str, int]] = {army_state.id: {} for army_state in battle_state.armies}
    for armies, percent in zip(battle_state.sides, ending.percent_lost, strict=False):
        units = [
            (army_state.id, unit) for army_state in armies for unit in results.roster_of(battle_state, army_state).units
        ]
        for (army, unit), lost in zip(units, spread(percent, [unit.figures for _army, unit in units]), strict=True):
            losses[army] |= {str(unit.number): lost} if lost else {}
    return Outcome(
        winner=ending.winner,
        fallen={army: tuple(one.character for one in dead if one.army == army and one.character) for army in losses},
        general_fell={army: any(one.army == army and not one.character for one in dead) for army in losses},
        losses=losses,
    )


def _carry_sheets(encounter_state: EncounterState, battle_state: BattleState, engine: AnyEngine) -> None:
    people = {
        (one.army_state.id, one.id): one for army_state in battle_state.armies for one in sheets.people_of(army_state)
    }
    for who, entrant in enumerate(encounter_state.opening.fighters):
        start, after = engine.fighters[who].sheet, engine.sheet_after(who)
        if after != start and entrant.army and (person := people.get((entrant.army, entrant.character))):
            [now] = sheets.sheets_of([person], encounter_state.system)
            sheets.save(person, encounter_state.system, carried(start, after, now))


def _mark_on_the_table(user: User, battle_state: BattleState, outcome: Outcome) -> Outcome:
    """Returns the outcome together with what was marked or claimed before, such as the dead of an earlier duel."""
    fallen, losses, generals = {}, {}, {}
    for army_state in battle_state.armies:
        army, marked = army_state.id, table.casualties_on_the_table(battle_state, army_state, army_state.draft)
        claimed = results.casualties_in(battle_state.claims.get(army), army)
        fallen[army] = tuple({*outcome.fallen[army], *marked.fallen, *claimed.fallen})
        generals[army] = outcome.general_fell[army] or marked.general_fell or claimed.general_fell
        figures = {str(unit.number): unit.figures for unit in results.roster_of(battle_state, army_state).units}
        sources = (outcome.losses[army], marked.losses, claimed.losses)
        losses[army] = {number: max(source.get(number, 0) for source in sources) for number in figures}
        marks = {f"fell:{one}": 1 for one in outcome.fallen[army]} | ({"general": 1} if generals[army] else {})
        marks |= {f"figures:{number}": figures[number] - losses[army][number] for number in outcome.losses[army]}
        table.mark(
            user, battle_state.id, army, table.Marks(counters={k: table.Mark(value=v) for k, v in marks.items()})
        )
    return outcome.but(fallen=fallen, losses=losses, general_fell=generals)


class OutcomeAcceptance(Versioned):
    as_result: Flag = Field(
        True, description="Otherwise the battle goes on, and the dead and the losses are only marked in its table view."
    )


@transaction.atomic
def accept(user: User, encounter_id: UUID, data: OutcomeAcceptance) -> None:
    encounter_state = as_referee(user, encounter_id, data.version)
    engine = encounter_state.engine()
    if not (battle_state := encounter_state.battle_state):
        raise Refused("encounter_has_no_battle")
    if not (ending := encounter_state.ending(engine)):
        raise Refused("encounter_not_over")
    _carry_sheets(encounter_state, battle_state, engine)
    battle_state.log(encounter_state.viewer, "outcome_accepted")
    if battle_state.battle.state == State.STARTED:
        outcome = _mark_on_the_table(user, battle_state, proposal(encounter_state, battle_state, ending))
        if data.as_result:
            results.report(user, battle_state.id, results.Claim.model_construct(**dict(outcome)))
    elif data.as_result:
        raise Refused("battle_finished")
    encounter_state.encounter.accepted = True
    encounter_state.encounter.move_on()
