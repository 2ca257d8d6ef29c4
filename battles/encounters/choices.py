"""What one viewer may choose now: the options, the actions that they make legal, and a mass battle's positions."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from armybuilder.rules.reading import Unreadable, unknown
from armybuilder.rules.values import Value
from armybuilder.wording.terms import points

from ..referee.engine import Option
from ..referee.mass_battle.battle import Battle
from ..referee.mass_battle.conditions import POSITIONS
from ..referee.mass_battle.risks import risk
from ..referee.mass_battle.state import Action
from ..referee.system import AnyEngine
from ..referee.umpire import Line, line
from .encounter_states import EncounterState
from .wording import percent

_TERM = "Its entry in the system's `glossary`."


class OptionChoice(Value):
    value: str
    label: str
    chosen: bool


class EncounterOption(Value):
    name: str = Field(description="Give it in the query, with a choice's value, to get the offers for that choice.")
    label: str
    choices: list[OptionChoice]
    term: str | None = Field(description=_TERM)


class EncounterOffer(Value):
    action: dict[str, Any]
    label: str
    chance: float | None
    rare: bool
    term: str | None = Field(description=_TERM)
    confirm: str = Field(description="Not empty if it gives up: what to tell the player first.")

    def action_json(self) -> str:
        return json.dumps(self.action)

    def shown_chance(self) -> str:
        return "" if self.chance is None else percent(self.chance)


class PositionOffer(Value):
    """The risk is for one turn with the armies Even, before any Void is spent."""

    position: str
    label: str
    current: bool
    action: dict[str, Any] | None = Field(description="Null if he cannot go there, or has chosen it already.")
    objection: str = Field(description="Why he cannot go there.")
    wounds: float = Field(description="How many he takes, on average.")
    falls: float = Field(description="The chance of ending Out or Dead.")
    opportunity: float = Field(description="The chance of a heroic opportunity.")

    def action_json(self) -> str:
        return json.dumps(self.action)

    def shown_risk(self) -> dict[str, str]:
        wounds = points(round(self.wounds, 1))
        return {"wounds": wounds, "falls": percent(self.falls), "opportunity": percent(self.opportunity)}


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _may_choose(encounter_state: EncounterState) -> bool:
    if not encounter_state.open or not encounter_state.goes_on(encounter_state.standing):
        return False
    return encounter_state.referee or bool(encounter_state.own)


def _own_options(encounter_state: EncounterState) -> list[Option]:
    """`who` picks the fighter who is to act."""
    options = []
    for option in encounter_state.standing.options():
        choices = option.choices
        if option.name == "who":
            choices = [choice for choice in choices if encounter_state.may_move(choice[0])]
        elif option.referee_only and not encounter_state.referee:
            choices = choices[:1]
        if choices:
            options.append(option._replace(choices=choices))
    return options


def _read_query(options: list[Option], query: Mapping[str, Any]) -> dict[str, Any]:
    chosen = {}
    for option in options:
        values = {_as_text(value): value for value, _label in option.choices}
        text = query.get(option.name, next(iter(values)))
        if text not in values:
            raise Unreadable(unknown(option.name, text, values))
        chosen[option.name] = values[text]
    return chosen


def _allowed(engine: AnyEngine, option: Option, chosen: Mapping[str, Any]) -> Option:
    choices = [choice for choice in option.choices if engine.allows(option.name, {**chosen, option.name: choice[0]})]
    return option._replace(choices=choices or option.choices[:1])


def _nearest(option: Option, wanted: Any) -> Any:
    """Too large a number becomes the largest that is allowed, and anything else the default."""
    values = [value for value, _label in option.choices]
    if wanted in values:
        return wanted
    return values[-1] if isinstance(wanted, int) else values[0]


def _shown_option(encounter_state: EncounterState, option: Option, chosen: Any) -> EncounterOption:
    voice, choices = encounter_state.voice, []
    for value, label in option.choices:
        text = voice.text(label) if isinstance(label, Line) else str(label)
        choices.append(OptionChoice(value=_as_text(value), label=text, chosen=value == chosen))
    title = voice.text(line(option.name, side=option.side))
    return EncounterOption(name=option.name, label=title, choices=choices, term=voice.term(option.name))


def _offers(encounter_state: EncounterState, chosen: Mapping[str, Any]) -> list[EncounterOffer]:
    engine, voice, offers = encounter_state.standing, encounter_state.voice, []
    for offer in engine.offers(chosen):
        if encounter_state.may_move(engine.actor(offer.action)):
            shown = EncounterOffer(
                action=offer.action.model_dump(mode="json", exclude_defaults=True),
                label=voice.text(offer.label),
                chance=offer.chance,
                rare=offer.rare,
                term=voice.term(offer.label.code),
                confirm=voice.question(offer.label.code),
            )
            offers.append(shown)
    return offers


def options_and_offers(
    encounter_state: EncounterState, query: Mapping[str, Any]
) -> tuple[list[EncounterOption], list[EncounterOffer]]:
    if not _may_choose(encounter_state):
        return [], []
    engine, options = encounter_state.standing, _own_options(encounter_state)
    picks_who = any(option.name == "who" for option in options)
    if not (picks_who or encounter_state.may_move(engine.headline().who)):
        # On another's turn the options are his. They would give his sheet away, even in an error.
        return [], _offers(encounter_state, _read_query(options, {}))

    chosen = _read_query(options, query)
    # From the last, since how many raises are allowed depends on the choices that follow them.
    for place, option in reversed(list(enumerate(options))):
        options[place] = _allowed(engine, option, chosen)
        chosen[option.name] = _nearest(options[place], chosen[option.name])
    offers = _offers(encounter_state, chosen)
    if picks_who and not encounter_state.referee:
        # A player has few characters, so he need not pick one to see what it can do.
        for who in sorted(encounter_state.own):
            offers += [offer for offer in _offers(encounter_state, {**chosen, "who": who}) if offer not in offers]
    if engine.ending() and not offers:
        return [], []
    return [_shown_option(encounter_state, option, chosen[option.name]) for option in options], offers


def _choosing_positions(encounter_state: EncounterState, who: int) -> Battle | None:
    """The mass battle, if it is between turns and he is on his feet."""
    battle = encounter_state.standing
    if not isinstance(battle, Battle) or not encounter_state.open or encounter_state.declared:
        return None
    return battle if battle.state.phase == "positions" and battle.field.able(who) else None


def is_ready(encounter_state: EncounterState, who: int) -> bool | None:
    battle = _choosing_positions(encounter_state, who)
    if not battle:
        return None
    leader = battle.field.leader(who)
    return battle.state.fighters[who if leader is None else leader].ready


def positions_of(encounter_state: EncounterState, who: int) -> list[PositionOffer]:
    battle = _choosing_positions(encounter_state, who)
    if not battle or not encounter_state.may_move(who):
        return []
    voice, offers = encounter_state.voice, []
    for position in POSITIONS:
        current = position == battle.state.fighters[who].position
        action = Action(do="stay", who=who) if current else Action(do="take_position", who=who, position=position)
        objection = battle.objection(action)
        if objection and objection.code == "one_step_only":
            objection = line("too_far")
        elif not objection and not encounter_state.may_move(battle.actor(action)):
            objection = line("goes_with", who, battle.field.leader(who))
        shown = PositionOffer(
            position=position,
            label=voice.word(position),
            current=current,
            action=None if objection else action.model_dump(mode="json", exclude_defaults=True),
            objection=voice.text(objection) if objection and not current else "",
            **risk(battle.field, who, position)._asdict(),
        )
        offers.append(shown)
    return offers
