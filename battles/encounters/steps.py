"""Everything that moves an encounter on appends a step, or marks the last one as taken back."""

from random import SystemRandom
from typing import Annotated, Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.rules import limits
from armybuilder.rules.reading import Unreadable, read, unknown
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Flag, Key, Value
from armybuilder.web.errors import forbidden

from ..models import Step
from ..referee.engine import Place, Side
from ..referee.system import AnyEngine
from ..referee.umpire import Barred, Term, Umpire
from .dice import Throw
from .encounter_states import LINES, EncounterState, as_referee, find_encounter, states_of

MOST_MODIFIER = 100


class Versioned(Value):
    version: Annotated[int, Field(strict=True)] | None = Field(
        None,
        description="The version that you saw. If the encounter has moved on since, nothing is done, "
        "unless this is an action or a number that those moves have no bearing on.",
    )


def _append(encounter_state: EncounterState, engine: AnyEngine, kind: str, typed: int = 0, **choices: Any) -> None:
    encounter, umpire = encounter_state.encounter, engine.umpire
    if (count := encounter.steps.count()) >= limits.STEPS:
        raise Refused("too_many_steps", limit=limits.STEPS)
    Step.objects.create(
        encounter=encounter,
        number=count + 1,
        kind=kind,
        choices=choices,
        dice=umpire.faces,
        typed=typed,
        test=umpire.first_test if "action" in choices else None,
        lines=LINES.dump_json(umpire.lines, exclude_defaults=True).decode(),
        state=states_of(encounter.system).dump_json(engine.state).decode(),
    )
    encounter.move_on()


def _require_going_on(encounter_state: EncounterState, engine: AnyEngine) -> None:
    if not encounter_state.goes_on(engine):
        raise Barred("over")


def _unseen_moves(encounter_state: EncounterState, version: int | None) -> tuple[list[Any], set[int]]:
    """The actions since that version, and the fighters whose numbers were set. Anything else bears on every move."""
    steps = [] if version is None else encounter_state.steps_since(version)
    if steps is None:
        raise Refused("encounter_moved_on")
    actions, adjusted = [], set()
    for step in steps:
        if step.kind == "action":
            actions.append(encounter_state.system.engine.kinds.action.model_validate(step.choices["action"]))
        elif step.kind == "adjust":
            adjusted.add(step.choices["who"])
        else:
            raise Refused("encounter_moved_on")
    return actions, adjusted


def _bears_on(concerned: set[int] | None, fighters: set[int]) -> bool:
    return bool(fighters if concerned is None else concerned & fighters)


class NewStep(Throw, Versioned):
    action: dict[str, Any] = Field(description="One of the encounter's offers, or anything else that is legal.")
    modifier: Annotated[int, Field(strict=True, ge=-MOST_MODIFIER, le=MOST_MODIFIER)] = Field(
        0, description="The referee's, on the step's main roll."
    )


@transaction.atomic
def take(user: User, encounter_id: UUID, data: NewStep) -> None:
    encounter_state = find_encounter(user, encounter_id, lock=True)
    if data.dice is not None or data.modifier or not encounter_state.own:
        encounter_state.require_referee()
    engine = encounter_state.engine(data.umpire(data.modifier))
    action = read(engine.kinds.action, data.action)
    if not encounter_state.may_move(engine.actor(action)):
        raise forbidden(_("Each player chooses only for their own characters."))
    encounter_state.require_open(None)
    unseen, adjusted = _unseen_moves(encounter_state, data.version)
    stands = all(engine.stands_after(action, earlier, bool(data.dice)) for earlier in unseen)
    if not stands or _bears_on(engine.concerns(action), adjusted):
        raise Refused("encounter_moved_on")
    # Whoever chose from an older page needs to look again, more than to learn the rule.
    if (unseen or adjusted) and engine.objection(action):
        raise Refused("encounter_moved_on")
    with encounter_state.voice.explaining():
        _require_going_on(encounter_state, engine)
        engine.take(action)
        engine.umpire.require_all_used()
    chosen = action.model_dump(mode="json", exclude_defaults=True)
    _append(encounter_state, engine, "action", len(data.dice or ()), action=chosen, modifier=data.modifier)


class AutomaticPlay(Versioned):
    to_the_end: Flag = Field(True, description="Otherwise, one action.")


@transaction.atomic
def run(user: User, encounter_id: UUID, data: AutomaticPlay) -> None:
    """However long, it is one step, and is taken back as one."""
    encounter_state = as_referee(user, encounter_id, data.version)
    engine = encounter_state.engine(Umpire(SystemRandom()))
    actions: list[Any] = []
    with encounter_state.voice.explaining():
        if not encounter_state.goes_on(engine) or not engine.unfinished():
            raise Barred("over")
    while engine.unfinished() and (data.to_the_end or not actions):
        engine.perform(action := engine.automatic())
        actions.append(action.model_dump(mode="json", exclude_defaults=True))
    choices: dict[str, Any] = {"actions": actions} if data.to_the_end else {"action": actions[0], "modifier": 0}
    _append(encounter_state, engine, "automatic", **choices)


def _take_back(encounter_state: EncounterState) -> Step:
    if not encounter_state.last:
        raise Refused("nothing_to_undo")
    Step.objects.filter(pk=encounter_state.last.pk).update(undone=True)
    return encounter_state.last


@transaction.atomic
def back(user: User, encounter_id: UUID, data: Versioned) -> None:
    encounter_state = as_referee(user, encounter_id, data.version)
    _take_back(encounter_state)
    encounter_state.encounter.move_on()


@transaction.atomic
def overrule(user: User, encounter_id: UUID, data: Versioned) -> None:
    """The last step is played again with its test's dice and the opposite verdict. The server rolls what follows."""
    encounter_state = as_referee(user, encounter_id, data.version)
    if not encounter_state.last or not encounter_state.last.test:
        raise Refused("nothing_to_overrule")
    step = _take_back(encounter_state)
    before = EncounterState(encounter_state.encounter, encounter_state.viewer, encounter_state.battle_state)
    used, succeeded = encounter_state.last.test
    engine = before.engine(Umpire(SystemRandom(), step.dice[:used], step.choices["modifier"], not succeeded))
    engine.take(engine.kinds.action.model_validate(step.choices["action"]))
    _append(before, engine, "overrule", min(step.typed, used), **step.choices)


class NewNumber(Versioned):
    who: Place
    name: Key = Field(description="One of the fighter's `numbers`.")
    value: Annotated[int, Field(strict=True)]


@transaction.atomic
def adjust(user: User, encounter_id: UUID, data: NewNumber) -> None:
    encounter_state = as_referee(user, encounter_id)
    engine = encounter_state.engine(Umpire(SystemRandom()))
    unseen, adjusted = _unseen_moves(encounter_state, data.version)
    if data.who in adjusted or any(_bears_on(engine.concerns(earlier), {data.who}) for earlier in unseen):
        raise Refused("encounter_moved_on")
    if data.name not in engine.adjustable:
        raise Unreadable(unknown("name", data.name, engine.adjustable))
    least, most = engine.adjustable[data.name]
    if not least <= data.value <= most:
        raise Refused("out_of_range", least=least, limit=most)
    with encounter_state.voice.explaining():
        _require_going_on(encounter_state, engine)
        engine.require_fighter(data.who)
        engine.umpire.say("adjusted", data.who, what=Term(data.name), value=data.value)
        engine.adjust(data.who, data.name, data.value)
    _append(encounter_state, engine, "adjust", **data.model_dump(exclude={"version"}))


class Declaration(Versioned):
    winner: Side | None = Field(description="The winning side, or null for a draw.")


@transaction.atomic
def declare(user: User, encounter_id: UUID, data: Declaration) -> None:
    """Ends it early, or overrules how it ended. The wounded can still be tended."""
    encounter_state = as_referee(user, encounter_id, data.version)
    engine = encounter_state.engine()
    engine.stop()
    engine.umpire.say("declared_draw" if data.winner is None else "declared_winner", side=data.winner)
    _append(encounter_state, engine, "declare", winner=data.winner)
