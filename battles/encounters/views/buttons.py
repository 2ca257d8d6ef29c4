"""Which buttons an encounter's page offers, and where."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from ...models import State
from ..choices import EncounterOffer, EncounterOption
from ..encounter_states import EncounterState
from ..schemas import EncounterFighter, EncounterShape


@dataclass
class EncounterButtons:
    accept_as_result: bool = False
    accept_only: bool = False
    correct_result: bool = False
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
        buttons.correct_result = encounter.ending.missing_from_result
        buttons.accept_only = not (buttons.accept_as_result or buttons.correct_result)
    if any(not step.undone for step in encounter.steps):
        buttons.step_back = True
        buttons.set_numbers = encounter_state.goes_on(encounter_state.standing)
    else:
        buttons.edit_sheets = True
    buttons.run = encounter.can_run
    buttons.overrule = encounter.can_overrule
    buttons.declare = True
    buttons.discard = not battle_state or not encounter.steps
    return buttons


@dataclass
class FightersActions:
    """The options and offers, in the places where the page shows them."""

    options: list[EncounterOption] = field(default_factory=list)
    usual: list[EncounterOffer] = field(default_factory=list)
    # Folded away.
    rare_options: list[EncounterOption] = field(default_factory=list)
    rare: list[EncounterOffer] = field(default_factory=list)
    giving_up: list[EncounterOffer] = field(default_factory=list)
    # The fighters who get a row of positions.
    rows: list[EncounterFighter] = field(default_factory=list)
    # The choices that these offers were made for, as a query.
    offered_for: str = ""

    @property
    def usual_terms(self) -> set[str | None]:
        return {offer.term for offer in self.usual if offer.term}

    @property
    def rare_terms(self) -> set[str | None]:
        return {offer.term for offer in self.rare if offer.term}


def fighters_actions(encounter: EncounterShape) -> FightersActions:
    actions = FightersActions()
    for side in encounter.sides:
        actions.rows += [fighter for fighter in side.fighters if fighter.positions]

    for offer in encounter.offers:
        do = offer.action["do"]
        # The rows have the positions, and the referee need not wait for anybody to be done.
        if do in ("take_position", "stay") or (do == "done" and encounter.referee):
            continue
        if offer.confirm:
            actions.giving_up.append(offer)
        elif offer.rare:
            actions.rare.append(offer)
        else:
            actions.usual.append(offer)

    for option in encounter.options:
        if len(option.choices) < 2:
            continue
        # Until the battle is over, the choice of a character serves only the referee's rarer rulings.
        if option.name == "who" and not encounter.ending:
            if encounter.referee:
                actions.rare_options.append(option)
        elif encounter.offers:
            actions.options.append(option)

    chosen = {}
    for option in (*actions.options, *actions.rare_options):
        chosen[option.name] = next(choice.value for choice in option.choices if choice.chosen)
    actions.offered_for = urlencode(chosen)
    return actions
