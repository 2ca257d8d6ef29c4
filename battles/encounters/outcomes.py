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
from ..bouts import Bout
from ..models import State
from ..referee.carrying import carried
from ..referee.engine import Ending
from ..referee.forecast import Forecast, forecast
from ..referee.losses import spread
from ..referee.system import AnyEngine
from ..referee.umpire import Umpire
from ..results import Outcome
from . import sheets
from .sittings import Sitting, as_referee
from .steps import Versioned

# With the rest of the request, an answer comes within two seconds.
_FORECAST_SECONDS = 1.2


def foresee(sitting: Sitting) -> Forecast:
    """From where it stands now. It would give a hidden roster's strength away, so it needs sight of all."""
    deadline = time.monotonic() + _FORECAST_SECONDS
    if sitting.hidden_armies:
        sitting.require_referee()
    now, chance = sitting.engine(), Random()

    def fresh() -> AnyEngine:
        return type(now)(now.fighters, now.tables, now.conditions, Umpire(chance), copy.deepcopy(now.state))

    return forecast(fresh, lambda: time.monotonic() < deadline)


def proposal(sitting: Sitting, bout: Bout, ending: Ending) -> Outcome:
    dead = [sitting.opening.fighters[who] for who in ending.dead]
    losses: dict[UUID, dict[str, int]] = {current.army.pk: {} for current in bout.armies}
    for armies, percent in zip(bout.sides, ending.percent_lost, strict=False):
        units = [(current.army.pk, unit) for current in armies for unit in results.roster_of(bout, current).units]
        for (army, unit), lost in zip(units, spread(percent, [unit.figures for _army, unit in units]), strict=True):
            losses[army] |= {str(unit.number): lost} if lost else {}
    return Outcome(
        winner=ending.winner,
        fallen={army: tuple(one.character for one in dead if one.army == army and one.character) for army in losses},
        general_fell={army: any(one.army == army and not one.character for one in dead) for army in losses},
        losses=losses,
    )


def _carry_sheets(sitting: Sitting, bout: Bout, engine: AnyEngine) -> None:
    people = {(one.current.army.pk, one.id): one for current in bout.armies for one in sheets.people_of(current)}
    for who, entrant in enumerate(sitting.opening.fighters):
        start, after = engine.fighters[who].sheet, engine.sheet_after(who)
        if after != start and entrant.army and (person := people.get((entrant.army, entrant.character))):
            [now] = sheets.sheets_of([person], sitting.system)
            sheets.save(person, sitting.system, carried(start, after, now))


def _mark_on_the_table(user: User, bout: Bout, outcome: Outcome) -> Outcome:
    """Returns the outcome together with what was marked or claimed before, such as the dead of an earlier duel."""
    fallen, losses, generals = {}, {}, {}
    for current in bout.armies:
        army, marked = current.army.pk, table.casualties_on_the_table(bout, current, current.draft)
        claimed = results.casualties_in(bout.claims.get(army), army)
        fallen[army] = tuple({*outcome.fallen[army], *marked.fallen, *claimed.fallen})
        generals[army] = outcome.general_fell[army] or marked.general_fell or claimed.general_fell
        figures = {str(unit.number): unit.figures for unit in results.roster_of(bout, current).units}
        sources = (outcome.losses[army], marked.losses, claimed.losses)
        losses[army] = {number: max(source.get(number, 0) for source in sources) for number in figures}
        marks = {f"fell:{one}": 1 for one in outcome.fallen[army]} | ({"general": 1} if generals[army] else {})
        marks |= {f"figures:{number}": figures[number] - losses[army][number] for number in outcome.losses[army]}
        table.mark(user, bout.battle.pk, army, table.Marks(counters={k: table.Mark(value=v) for k, v in marks.items()}))
    return outcome.but(fallen=fallen, losses=losses, general_fell=generals)


class OutcomeAcceptance(Versioned):
    as_result: Flag = Field(
        True, description="Otherwise the battle goes on, and the dead and the losses are only marked in its table view."
    )


@transaction.atomic
def accept(user: User, encounter_id: UUID, wish: OutcomeAcceptance) -> None:
    sitting = as_referee(user, encounter_id, wish.version)
    engine = sitting.engine()
    if not (bout := sitting.bout):
        raise Refused("encounter_has_no_battle")
    if not (ending := sitting.ending(engine)):
        raise Refused("encounter_not_over")
    _carry_sheets(sitting, bout, engine)
    bout.log(sitting.viewer, "outcome_accepted")
    if bout.battle.state == State.STARTED:
        outcome = _mark_on_the_table(user, bout, proposal(sitting, bout, ending))
        if wish.as_result:
            results.report(user, bout.battle.pk, results.Claim.model_construct(**dict(outcome)))
    elif wish.as_result:
        raise Refused("battle_finished")
    sitting.encounter.accepted = True
    sitting.encounter.move_on()
