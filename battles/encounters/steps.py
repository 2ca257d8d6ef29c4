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
from .sittings import LINES, Sitting, as_referee, find_sitting, states_of

MOST_MODIFIER = 100


class Versioned(Value):
    version: Annotated[int, Field(strict=True)] | None = Field(
        None, description="The version that you saw. If the encounter has moved on since, nothing is done."
    )


def _append(sitting: Sitting, engine: AnyEngine, kind: str, typed: int = 0, **choices: Any) -> None:
    encounter, umpire = sitting.encounter, engine.umpire
    if (count := Step.objects.filter(encounter=encounter).count()) >= limits.STEPS:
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


def _require_undeclared(sitting: Sitting) -> None:
    if sitting.declared:
        raise Barred("over")


class NewStep(Throw, Versioned):
    action: dict[str, Any] = Field(description="One of the encounter's offers, or anything else that is legal.")
    modifier: Annotated[int, Field(strict=True, ge=-MOST_MODIFIER, le=MOST_MODIFIER)] = Field(
        0, description="The referee's, on the step's main roll."
    )


@transaction.atomic
def take(user: User, encounter_id: UUID, wish: NewStep) -> None:
    sitting = find_sitting(user, encounter_id, lock=True)
    if wish.dice is not None or wish.modifier or not sitting.own:
        sitting.require_referee()
    engine = sitting.engine(wish.umpire(wish.modifier))
    action = read(engine.kinds.action, wish.action)
    if not sitting.referee and engine.actor(action) not in sitting.own:
        raise forbidden(_("Each player chooses only for their own characters."))
    sitting.require_open(wish.version)
    with sitting.voice.explaining():
        _require_undeclared(sitting)
        engine.take(action)
        engine.umpire.require_all_used()
    chosen = action.model_dump(mode="json", exclude_defaults=True)
    _append(sitting, engine, "action", len(wish.dice or ()), action=chosen, modifier=wish.modifier)


class AutomaticPlay(Versioned):
    to_the_end: Flag = Field(True, description="Otherwise, one action.")


@transaction.atomic
def run(user: User, encounter_id: UUID, wish: AutomaticPlay) -> None:
    """However long, it is one step, and is taken back as one."""
    sitting = as_referee(user, encounter_id, wish.version)
    engine, actions = sitting.engine(Umpire(SystemRandom())), list[Any]()
    with sitting.voice.explaining():
        if sitting.declared or not engine.unfinished():
            raise Barred("over")
    while engine.unfinished() and (wish.to_the_end or not actions):
        engine.perform(action := engine.automatic())
        actions.append(action.model_dump(mode="json", exclude_defaults=True))
    choices: dict[str, Any] = {"actions": actions} if wish.to_the_end else {"action": actions[0], "modifier": 0}
    _append(sitting, engine, "automatic", **choices)


def _take_back(sitting: Sitting) -> Step:
    if not sitting.last:
        raise Refused("nothing_to_undo")
    Step.objects.filter(pk=sitting.last.pk).update(undone=True)
    return sitting.last


@transaction.atomic
def back(user: User, encounter_id: UUID, wish: Versioned) -> None:
    sitting = as_referee(user, encounter_id, wish.version)
    _take_back(sitting)
    sitting.encounter.move_on()


@transaction.atomic
def overrule(user: User, encounter_id: UUID, wish: Versioned) -> None:
    """The last step is played again with its test's dice and the opposite verdict. The server rolls what follows."""
    sitting = as_referee(user, encounter_id, wish.version)
    if not sitting.last or not sitting.last.test:
        raise Refused("nothing_to_overrule")
    step, before = _take_back(sitting), Sitting(sitting.encounter, sitting.viewer, sitting.bout)
    used, succeeded = sitting.last.test
    engine = before.engine(Umpire(SystemRandom(), step.dice[:used], step.choices["modifier"], not succeeded))
    engine.take(engine.kinds.action.model_validate(step.choices["action"]))
    _append(before, engine, "overrule", min(step.typed, used), **step.choices)


class NewNumber(Versioned):
    who: Place
    name: Key = Field(description="One of the fighter's `numbers`.")
    value: Annotated[int, Field(strict=True)]


@transaction.atomic
def adjust(user: User, encounter_id: UUID, wish: NewNumber) -> None:
    sitting = as_referee(user, encounter_id, wish.version)
    engine = sitting.engine(Umpire(SystemRandom()))
    if wish.name not in engine.adjustable:
        raise Unreadable(unknown("name", wish.name, engine.adjustable))
    least, most = engine.adjustable[wish.name]
    if not least <= wish.value <= most:
        raise Refused("out_of_range", least=least, limit=most)
    with sitting.voice.explaining():
        _require_undeclared(sitting)
        engine.require_fighter(wish.who)
        engine.umpire.say("adjusted", wish.who, what=Term(wish.name), value=wish.value)
        engine.adjust(wish.who, wish.name, wish.value)
    _append(sitting, engine, "adjust", **wish.model_dump(exclude={"version"}))


class Declaration(Versioned):
    winner: Side | None = Field(description="The winning side, or null for a draw.")


@transaction.atomic
def declare(user: User, encounter_id: UUID, wish: Declaration) -> None:
    """Ends it early, or overrules how it ended."""
    sitting = as_referee(user, encounter_id, wish.version)
    engine = sitting.engine()
    engine.umpire.say("declared_draw" if wish.winner is None else "declared_winner", side=wish.winner)
    _append(sitting, engine, "declare", winner=wish.winner)
