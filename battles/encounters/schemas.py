"""An encounter as one viewer may see it. Pages and API both show this, so neither can show more."""

import datetime
import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal
from uuid import UUID

from pydantic import Field

from armybuilder.armies.access import Viewer
from armybuilder.rules.reading import Unreadable, unknown
from armybuilder.rules.values import Value
from armybuilder.web.api import Page

from ..battle_states import BattleState
from ..models import Encounter
from ..referee.engine import Ending, Option
from ..referee.system import AnyEngine
from ..referee.umpire import Line, line
from ..results import Outcome
from .encounter_states import LINES, EncounterState
from .outcomes import proposal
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


class EncounterFighter(Value):
    place: int
    name: str
    army: UUID | None
    yours: bool
    status: list[str]
    sheet: dict[str, Any] | None = Field(description="As it was at the start; null if his roster is hidden from you.")
    numbers: dict[str, int] = Field(description="What the referee may set.")


class EncounterSide(Value):
    name: str
    status: list[str]
    fighters: list[EncounterFighter]


class OptionChoice(Value):
    value: str
    label: str
    chosen: bool


class EncounterOption(Value):
    name: str = Field(description="Give it in the query, with a choice's value, to get the offers for that choice.")
    label: str
    choices: list[OptionChoice]


class EncounterOffer(Value):
    action: dict[str, Any]
    label: str
    chance: float | None
    rare: bool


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


class EncounterShape(EncounterSummary):
    version: int
    referee: bool = Field(description="Whether you are.")
    open: bool
    headline: str
    warning: str = Field(description="Not empty if it has ended, but the wounded still wait for care.")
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


def _sides(encounter_state: EncounterState, engine: AnyEngine) -> list[EncounterSide]:
    voice = encounter_state.voice

    def status(who: int) -> list[str]:
        # A line of numbers that are all hidden says nothing.
        return [voice.text(s) for s in engine.status(who) if not (who in voice.hidden and s.values and not s.terms)]

    def numbers(who: int) -> dict[str, int]:
        return {key: getattr(engine.state.fighters[who], key) for key in engine.adjustable if encounter_state.referee}

    return [
        EncounterSide(
            name=name,
            status=[voice.text(replace(said, side=side)) for said in engine.side_status(side)],
            fighters=[
                EncounterFighter(
                    place=who,
                    name=voice.fighters[who],
                    army=one.army,
                    yours=who in encounter_state.own,
                    status=status(who),
                    sheet=None if who in voice.hidden else one.sheet,
                    numbers=numbers(who),
                )
                for who, one in enumerate(encounter_state.opening.fighters)
                if one.side == side
            ],
        )
        for side, name in enumerate(voice.sides)
    ]


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _open_to(encounter_state: EncounterState, option: Option) -> Option:
    """`who` picks the fighter who is to act."""
    if encounter_state.referee:
        return option
    if option.name == "who":
        return option._replace(choices=[choice for choice in option.choices if choice[0] in encounter_state.own])
    return option._replace(choices=option.choices[:1]) if option.referee_only else option


def _choices(
    encounter_state: EncounterState, engine: AnyEngine, query: Mapping[str, Any]
) -> tuple[list[EncounterOption], list[EncounterOffer]]:
    if not encounter_state.open or encounter_state.declared or not (encounter_state.referee or encounter_state.own):
        return [], []
    voice, options = (
        encounter_state.voice,
        [own for option in engine.options() if (own := _open_to(encounter_state, option)).choices],
    )
    # On another's turn the options are his. They would give his sheet away, even in an error.
    to_act = (
        encounter_state.referee or any(o.name == "who" for o in options) or engine.headline().who in encounter_state.own
    )
    query = query if to_act else {}
    chosen, shown = {}, []
    for option in options:
        values = {_as_text(value): value for value, _label in option.choices}
        if (text := query.get(option.name, next(iter(values)))) not in values:
            raise Unreadable(unknown(option.name, text, values))
        chosen[option.name] = values[text]
        labels = [voice.text(label) if isinstance(label, Line) else str(label) for _value, label in option.choices]
        choices = [
            OptionChoice(value=v, label=label, chosen=v == text) for v, label in zip(values, labels, strict=True)
        ]
        title = voice.text(line(option.name, side=option.side))
        shown.append(EncounterOption(name=option.name, label=title, choices=choices))
    offers = [
        EncounterOffer(
            action=offer.action.model_dump(mode="json", exclude_defaults=True),
            label=voice.text(offer.label),
            chance=offer.chance,
            rare=offer.rare,
        )
        for offer in engine.offers(chosen)
        if encounter_state.referee or engine.actor(offer.action) in encounter_state.own
    ]
    return shown if to_act and (offers or not engine.ending()) else [], offers


def _steps(encounter_state: EncounterState) -> list[EncounterStep]:
    secret = bool(encounter_state.hidden_armies)
    return [
        EncounterStep.model_validate(
            {
                "number": step.number,
                "kind": step.kind,
                "undone": step.undone,
                "table_dice": step.typed > 0,
                "choices": None if secret else step.choices,
                "dice": None if secret else step.dice,
                "lines": [encounter_state.voice.line(said) for said in LINES.validate_json(step.lines)],
            }
        )
        for step in encounter_state.encounter.steps.defer("state").order_by("number")
    ]


def _ending(encounter_state: EncounterState, ending: Ending) -> EncounterEnding:
    battle_state = encounter_state.battle_state if encounter_state.referee and not encounter_state.void else None
    proposed = proposal(encounter_state, battle_state, ending) if battle_state else None
    return EncounterEnding(winner=ending.winner, dead=ending.dead, percent_lost=ending.percent_lost, proposal=proposed)


def serialize_encounter(encounter_state: EncounterState, query: Mapping[str, Any]) -> EncounterShape:
    engine = encounter_state.standing
    ending, (options, offers) = encounter_state.ending(engine), _choices(encounter_state, engine, query)
    if ending:
        headline = line("ended_draw" if ending.winner is None else "ended_winner", side=ending.winner)
    else:
        headline = engine.headline()
    untended = encounter_state.open and engine.ending() and engine.unfinished()
    return EncounterShape(
        **dict(summary_of(encounter_state)),
        version=encounter_state.encounter.version,
        referee=encounter_state.referee,
        open=encounter_state.open,
        headline=encounter_state.voice.text(headline),
        warning=encounter_state.voice.text(engine.headline()) if untended else "",
        sides=_sides(encounter_state, engine),
        options=options,
        offers=offers,
        can_run=encounter_state.referee
        and encounter_state.open
        and not encounter_state.declared
        and engine.unfinished(),
        can_overrule=encounter_state.referee
        and encounter_state.open
        and bool(encounter_state.last and encounter_state.last.test),
        ending=_ending(encounter_state, ending) if ending else None,
        steps=_steps(encounter_state),
        conditions=None if encounter_state.hidden_armies else encounter_state.opening.conditions,
        tables=encounter_state.opening.tables,
    )
