"""How an encounter may end, and C19: what its ending means for the campaign."""

import copy
import time
from random import Random
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.storage import ArmyState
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
from .starting import full_strength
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


def _figures_at_the_start(
    encounter_state: EncounterState, battle_state: BattleState, army_state: ArmyState
) -> dict[str, int]:
    on_the_field = full_strength(battle_state, army_state)
    # Release 0.1.0 began every mass battle at full strength, and stored no figures.
    figures = encounter_state.opening.figures.get(army_state.id) or on_the_field
    if not battle_state.deployed_plan(army_state):
        return figures
    # It may have been set up before the plan was deployed.
    return {number: count for number, count in figures.items() if number in on_the_field}


def _losses(encounter_state: EncounterState, battle_state: BattleState, ending: Ending) -> dict[UUID, dict[str, int]]:
    losses: dict[UUID, dict[str, int]] = {army_state.id: {} for army_state in battle_state.armies}
    for side, percent in enumerate(ending.percent_lost):
        units, sizes = [], []
        for army_state in battle_state.sides[side]:
            for number, figures in _figures_at_the_start(encounter_state, battle_state, army_state).items():
                units.append((army_state.id, number))
                sizes.append(figures)
        for (army, number), lost in zip(units, spread(percent, sizes), strict=True):
            if lost:
                losses[army][number] = lost
    return losses


def proposal(encounter_state: EncounterState, battle_state: BattleState, ending: Ending) -> Outcome:
    """What this encounter alone has cost."""
    dead = [encounter_state.opening.fighters[who] for who in ending.dead]
    fallen, general_fell = {}, {}
    for army_state in battle_state.armies:
        characters = [one.character for one in dead if one.army == army_state.id]
        plan = battle_state.deployed_plan(army_state)
        in_camp = plan.camp_characters if plan else ()
        fallen[army_state.id] = tuple(one for one in characters if one and one not in in_camp)
        general_fell[army_state.id] = None in characters
    losses = _losses(encounter_state, battle_state, ending)
    return Outcome(winner=ending.winner, fallen=fallen, general_fell=general_fell, losses=losses)


def is_missing_from_result(battle_state: BattleState, outcome: Outcome) -> bool:
    """Whether the battle's result is final, and lacks some of these dead or losses."""
    if battle_state.battle.state != State.FINISHED:
        return False
    for army_state in battle_state.armies:
        army = army_state.id
        recorded = results.casualties_in(battle_state.battle.result, army)
        if not set(outcome.fallen[army]) <= set(recorded.fallen):
            return True
        if outcome.general_fell[army] and not recorded.general_fell:
            return True
        if sum(outcome.losses[army].values()) > sum(recorded.losses.values()):
            return True
    return False


def _carry_sheets(encounter_state: EncounterState, battle_state: BattleState, engine: AnyEngine) -> None:
    people: dict[tuple[UUID | None, str | None], sheets.Person] = {}
    for army_state in battle_state.armies:
        for one in sheets.people_of(army_state):
            people[army_state.id, one.id] = one
    for who, entrant in enumerate(encounter_state.opening.fighters):
        start, after = engine.fighters[who].sheet, engine.sheet_after(who)
        person = people.get((entrant.army, entrant.character))
        if person and after != start:
            [now] = sheets.sheets_of([person], encounter_state.system)
            sheets.save(person, encounter_state.system, carried(start, after, now))


def _mark_on_the_table(user: User, battle_state: BattleState, outcome: Outcome) -> Outcome:
    """Returns the outcome together with what was marked or claimed before, such as the dead of an earlier duel."""
    fallen, losses, generals = {}, {}, {}
    for army_state in battle_state.armies:
        army = army_state.id
        marked = table.casualties_on_the_table(battle_state, army_state, army_state.draft)
        claimed = results.casualties_in(battle_state.claims.get(army), army)
        on_the_field = {one.id for one in results.roster_on_the_field(battle_state, army_state).characters}
        fallen[army] = tuple({*outcome.fallen[army], *marked.fallen, *claimed.fallen} & on_the_field)
        generals[army] = outcome.general_fell[army] or marked.general_fell or claimed.general_fell
        marks = {f"fell:{character}": table.Mark(value=1) for character in outcome.fallen[army]}
        if generals[army]:
            marks["general"] = table.Mark(value=1)

        lost = {}
        for number, figures in full_strength(battle_state, army_state).items():
            in_all = min(marked.losses.get(number, 0) + outcome.losses[army].get(number, 0), figures)
            # A claim is a player's count for the whole battle, so it is not added.
            lost[number] = max(in_all, claimed.losses.get(number, 0))
            if number in outcome.losses[army]:
                marks[f"figures:{number}"] = table.Mark(value=figures - lost[number])
        losses[army] = lost
        table.mark(user, battle_state.id, army, table.Marks(counters=marks))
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
    outcome = proposal(encounter_state, battle_state, ending)
    if data.as_result and battle_state.battle.state != State.STARTED:
        raise Refused("battle_finished")
    if is_missing_from_result(battle_state, outcome):
        raise Refused("outcome_not_in_result")
    _carry_sheets(encounter_state, battle_state, engine)
    battle_state.log(encounter_state.viewer, "outcome_accepted")
    if battle_state.battle.state == State.STARTED:
        outcome = _mark_on_the_table(user, battle_state, outcome)
        if data.as_result:
            results.report(user, battle_state.id, results.Claim.model_construct(**dict(outcome)))
    encounter_state.encounter.accepted = True
    encounter_state.encounter.move_on()
