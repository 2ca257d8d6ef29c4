"""An encounter as one viewer may see it. Pages and API both show this, so neither can show more."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal
from uuid import UUID

from pydantic import Field

from armybuilder.armies.access import Viewer
from armybuilder.rules.values import Value
from armybuilder.web.api import Page

from ..battle_states import BattleState
from ..models import Encounter, Step
from ..referee.engine import Ending
from ..referee.umpire import Line, line
from ..results import Outcome
from .choices import EncounterOffer, EncounterOption, PositionOffer, is_ready, options_and_offers, positions_of
from .encounter_states import EncounterState
from .outcomes import is_missing_from_result, proposal
from .wording import ReportLine


class EncounterSummary(Value):
    id: UUID
    system: str
    system_name: str
    title: str
    battle: UUID | None
    accepted: bool
    updated: datetime.datetime


class EncounterPage(Page[EncounterSummary]):
    pass


_STATUS_TERMS = "For each line of `status`, its entry in the system's `glossary`."


class EncounterFighter(Value):
    place: int
    name: str
    army: UUID | None
    yours: bool
    status: list[str]
    sheet: dict[str, Any] | None = Field(description="As it was at the start; null if his roster is hidden from you.")
    numbers: dict[str, int] = Field(description="What the referee may set.")
    status_terms: list[str | None] = Field(description=_STATUS_TERMS)
    ready: bool | None = Field(description="Between a mass battle's turns, whether his position is chosen; else null.")
    positions: list[PositionOffer] = Field(description="Between a mass battle's turns, if you may move him.")

    def status_with_terms(self) -> list[tuple[str, str | None]]:
        return list(zip(self.status, self.status_terms, strict=True))


class EncounterSide(Value):
    name: str
    status: list[str]
    fighters: list[EncounterFighter]
    status_terms: list[str | None] = Field(description=_STATUS_TERMS)

    def status_with_terms(self) -> list[tuple[str, str | None]]:
        return list(zip(self.status, self.status_terms, strict=True))


class EncounterStep(Value):
    number: int
    kind: Literal["action", "automatic", "overrule", "adjust", "declare"]
    undone: bool
    table_dice: bool
    choices: dict[str, Any] | None = Field(description="Null, like `dice`, while a roster is hidden from you.")
    dice: list[int] | None
    lines: list[ReportLine]


class EncounterEnding(Value):
    winner: int | None
    dead: list[int] = Field(description="By their places.")
    percent_lost: list[int]
    proposal: Outcome | None = Field(description="For the battle's result. Only the referee gets it.")
    missing_from_result: bool = Field(
        description="For the referee: the battle's result is final without these dead or losses, so correct it first."
    )


class EncounterShape(EncounterSummary):
    version: int
    referee: bool = Field(description="Whether you are.")
    open: bool
    headline: str
    warning: str = Field(description="Not empty if it has ended, but the wounded still wait for care.")
    awaited: list[int] = Field(description="The fighters whose players it waits for, by their places.")
    sides: list[EncounterSide]
    options: list[EncounterOption]
    offers: list[EncounterOffer] = Field(description="What you may do now.")
    can_run: bool
    can_overrule: bool
    ending: EncounterEnding | None
    steps: list[EncounterStep]
    conditions: dict[str, Any] | None
    tables: dict[str, Any]


def summary_of(encounter_state: EncounterState) -> EncounterSummary:
    encounter = encounter_state.encounter
    return EncounterSummary(
        id=encounter.pk,
        system=encounter.system,
        system_name=encounter_state.voice.word("title"),
        title=encounter_state.title,
        battle=encounter.battle_id,
        accepted=encounter.accepted,
        updated=encounter.updated,
    )


def summaries(
    encounters: Iterable[Encounter], viewer: Viewer, battle_state: BattleState | None = None
) -> list[EncounterSummary]:
    return [summary_of(EncounterState(encounter, viewer, battle_state)) for encounter in encounters]


def _fighter(encounter_state: EncounterState, who: int) -> EncounterFighter:
    engine, voice, entrant = encounter_state.standing, encounter_state.voice, encounter_state.opening.fighters[who]
    status: list[Line] = engine.status(who)
    if who in voice.hidden:
        # A line of numbers that are all hidden says nothing.
        status = [said for said in status if said.terms or not said.values]
    numbers = {}
    if encounter_state.referee:
        numbers = {name: getattr(engine.state.fighters[who], name) for name in engine.adjustable}
    return EncounterFighter(
        place=who,
        name=voice.fighters[who],
        army=entrant.army,
        yours=who in encounter_state.own,
        status=[voice.text(said) for said in status],
        status_terms=[voice.term(said.code) for said in status],
        sheet=None if who in voice.hidden else entrant.sheet,
        numbers=numbers,
        ready=is_ready(encounter_state, who),
        positions=positions_of(encounter_state, who),
    )


def _side(encounter_state: EncounterState, side: int) -> EncounterSide:
    voice, status = encounter_state.voice, encounter_state.standing.side_status(side)
    places = [who for who, entrant in enumerate(encounter_state.opening.fighters) if entrant.side == side]
    return EncounterSide(
        name=voice.sides[side],
        status=[voice.text(replace(said, side=side)) for said in status],
        status_terms=[voice.term(said.code) for said in status],
        fighters=[_fighter(encounter_state, who) for who in places],
    )


def _step(encounter_state: EncounterState, step: Step) -> EncounterStep:
    secret = bool(encounter_state.hidden_armies)
    shown = {
        "number": step.number,
        "kind": step.kind,
        "undone": step.undone,
        "table_dice": step.typed > 0,
        "choices": None if secret else step.choices,
        "dice": None if secret else step.dice,
        "lines": encounter_state.lines_of(step),
    }
    return EncounterStep.model_validate(shown)


def _ending(encounter_state: EncounterState, ending: Ending) -> EncounterEnding:
    battle_state, proposed, missing = encounter_state.battle_state, None, False
    if battle_state and encounter_state.referee and not encounter_state.void:
        proposed = proposal(encounter_state, battle_state, ending)
        missing = is_missing_from_result(battle_state, proposed)
    return EncounterEnding(
        winner=ending.winner,
        dead=ending.dead,
        percent_lost=ending.percent_lost,
        proposal=proposed,
        missing_from_result=missing,
    )


def serialize_encounter(encounter_state: EncounterState, query: Mapping[str, Any]) -> EncounterShape:
    engine, voice = encounter_state.standing, encounter_state.voice
    ending = encounter_state.ending(engine)
    options, offers = options_and_offers(encounter_state, query)
    if ending:
        headline = line("ended_draw" if ending.winner is None else "ended_winner", side=ending.winner)
    else:
        headline = engine.headline()
    unfinished = encounter_state.open and encounter_state.goes_on(engine) and engine.unfinished()
    in_charge = encounter_state.referee and encounter_state.open
    steps = encounter_state.encounter.steps.defer("state").order_by("number")
    return EncounterShape(
        **dict(summary_of(encounter_state)),
        version=encounter_state.encounter.version,
        referee=encounter_state.referee,
        open=encounter_state.open,
        headline=voice.text(headline),
        warning=voice.text(engine.headline()) if ending and unfinished else "",
        awaited=engine.awaited() if unfinished and not ending else [],
        sides=[_side(encounter_state, side) for side in (0, 1)],
        options=options,
        offers=offers,
        can_run=in_charge and unfinished,
        can_overrule=in_charge and bool(encounter_state.last and encounter_state.last.test),
        ending=_ending(encounter_state, ending) if ending else None,
        steps=[_step(encounter_state, step) for step in steps],
        conditions=None if encounter_state.hidden_armies else encounter_state.opening.conditions,
        tables=encounter_state.opening.tables,
    )
