"""Which buttons an encounter's page offers, beside the fighters' own actions."""

from dataclasses import dataclass

from ...models import State
from ..encounter_states import EncounterState
from ..schemas import EncounterShape


@dataclass
class EncounterButtons:
    accept_as_result: bool = False
    accept_only: bool = False
    run: bool = False
    step_back: bool = False
    overrule: bool = False
    forecast: bool = False
    edit_sheets: bool = False
    set_numbers: bool = False
    declare: bool = False
    discard: bool = False


def encounter_buttons(encounter_state: EncounterState, encounter: EncounterShape) -> EncounterButtons:
    buttons = EncounterButtons(forecast=not encounter_state.hidden_armies and not encounter.ending)
    if not encounter.referee or not encounter.open:
        return buttons

    battle_state = encounter_state.battle_state
    if encounter.ending and battle_state:
        buttons.accept_as_result = battle_state.battle.state == State.STARTED
        buttons.accept_only = not buttons.accept_as_result
    if any(not step.undone for step in encounter.steps):
        buttons.step_back = True
        buttons.set_numbers = bool(encounter_state.standing.adjustable) and not encounter_state.declared
    else:
        buttons.edit_sheets = True
    buttons.run = encounter.can_run
    buttons.overrule = encounter.can_overrule
    buttons.declare = True
    buttons.discard = not battle_state or not encounter.steps
    return buttons
