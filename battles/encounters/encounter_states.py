"""An encounter as one user finds it: where it stands, what they may see, and whom they may move."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from armybuilder.accounts.models import User
from armybuilder.armies.access import Viewer
from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Value
from armybuilder.web.errors import forbidden, not_found

from .. import battle_states, sight
from ..battle_states import BattleState
from ..models import Encounter, Step
from ..referee.engine import Ending, Fighter
from ..referee.system import AnyEngine, System
from ..referee.systems import SYSTEMS
from ..referee.umpire import Line, Umpire
from .house import MASS_BATTLE
from .sheets import general_of
from .wording import ReportLine, Voice

LINES = TypeAdapter(list[Line])


class Entrant(Value):
    name: str
    side: int
    sheet: dict[str, Any]
    army: UUID | None = None
    # Of an army, but no character: its general.
    character: str | None = None


class Opening(Value):
    """All that an encounter began with, defaults written out, so that later changes of ours leave it alone."""

    sides: tuple[str, str]
    fighters: tuple[Entrant, ...]
    tables: dict[str, Any]
    conditions: dict[str, Any]
    # In a campaign's mass battle: the figures that each army still had, by unit number.
    figures: dict[UUID, dict[str, int]] = {}

    def engine(self, system: System, umpire: Umpire, state: Any = None) -> AnyEngine:
        kinds = system.engine.kinds
        fighters = [Fighter(one.side, kinds.sheet.model_validate(one.sheet), one.army) for one in self.fighters]
        tables, conditions = kinds.tables.model_validate(self.tables), kinds.conditions.model_validate(self.conditions)
        return system.engine(fighters, tables, conditions, umpire, state)

    def side_names(self) -> list[str]:
        """A side without a name goes by its first fighter's."""
        firsts = [next((one.name for one in self.fighters if one.side == side), "") for side in (0, 1)]
        return [name or first for name, first in zip(self.sides, firsts, strict=True)]


@cache
def states_of(system_key: str) -> TypeAdapter[Any]:
    return TypeAdapter(SYSTEMS[system_key].engine.kinds.state)


def _told_apart(names: list[str], marks: Iterable[object]) -> list[str]:
    """Namesakes get their mark, if it is not the name over again."""
    return [
        f"{name} ({mark})" if names.count(name) > 1 and mark != name else name
        for name, mark in zip(names, marks, strict=True)
    ]


@dataclass(frozen=True)
class EncounterState:
    encounter: Encounter
    viewer: Viewer
    battle_state: BattleState | None

    @property
    def system(self) -> System:
        return SYSTEMS[self.encounter.system]

    @cached_property
    def opening(self) -> Opening:
        return Opening.model_validate_json(self.encounter.opening)

    @cached_property
    def last(self) -> Step | None:
        return self.encounter.steps.filter(undone=False).order_by("number").last()

    @property
    def void(self) -> bool:
        """Its battle was cancelled, so its rosters are drafts again."""
        started = self.battle_state.battle.started if self.battle_state else self.encounter.created
        return not started or started > self.encounter.created

    @property
    def open(self) -> bool:
        ended = self.battle_state and self.battle_state.battle.circle and self.battle_state.battle.circle.ended
        return not (self.encounter.accepted or self.void or ended)

    def _places(self, armies: set[UUID]) -> frozenset[int]:
        return frozenset(place for place, one in enumerate(self.opening.fighters) if one.army in armies)

    @cached_property
    def hidden_armies(self) -> set[UUID]:
        if not self.battle_state:
            return set()
        hidden = {one.army for one in self.opening.fighters if one.army}
        for army_state in self.battle_state.armies:
            if self.void:
                seen = self.viewer.sees_draft(army_state)
            else:
                seen = sight.sees_field(self.viewer, self.battle_state, army_state)
            if seen:
                hidden.discard(army_state.id)
            else:
                hidden.add(army_state.id)
        return hidden

    @property
    def armies(self) -> list[ArmyState]:
        return self.battle_state.armies if self.battle_state else []

    @cached_property
    def own(self) -> frozenset[int]:
        return self._places({army_state.id for army_state in self.armies if self.viewer.owns(army_state)})

    def may_move(self, who: int | None) -> bool:
        return self.referee or who in self.own

    @property
    def referee(self) -> bool:
        return not self.battle_state or (self.viewer.organiser and not self.hidden_armies)

    @cached_property
    def voice(self) -> Voice:
        hidden, sides = self._places(self.hidden_armies), self.opening.side_names()
        armies: dict[UUID | None, str] = {army_state.id: army_state.name for army_state in self.armies}
        names = []
        for place, one in enumerate(self.opening.fighters):
            if place in hidden:
                names.append(_("Fighter {number} ({army})").format(number=place + 1, army=sides[one.side]))
            elif one.name:
                names.append(one.name)
            else:
                names.append(general_of(armies.get(one.army, "")))
        # After the masking, or a suffix would tell that a hidden fighter has the same name.
        names = _told_apart(names, [sides[one.side] for one in self.opening.fighters])
        names = _told_apart(names, range(1, len(names) + 1))
        hidden_sides = frozenset(map(self.battle_state.side_of, self.hidden_armies) if self.battle_state else ())
        return Voice(self.system, names, _told_apart(sides, (1, 2)), hidden, hidden_sides)

    @property
    def title(self) -> str:
        duel = len(self.opening.fighters) == len(self.opening.sides) and self.system.key != MASS_BATTLE
        one, other = self.voice.fighters if duel else self.voice.sides
        return _("{one} against {other}").format(one=one, other=other)

    def engine(self, umpire: Umpire | None = None) -> AnyEngine:
        """A fresh one each time, so a step that fails leaves nothing behind."""
        state = states_of(self.system.key).validate_json(self.last.state) if self.last else None
        engine = self.opening.engine(self.system, umpire or Umpire(None), state)
        # Release 0.1.0 stored a declared ending without stopping the fight.
        if self.declared and self.open:
            engine.stop()
        return engine

    @cached_property
    def standing(self) -> AnyEngine:
        """For looking only."""
        return self.engine()

    @cached_property
    def declared(self) -> Step | None:
        """The referee's last word on how it ended."""
        return self.encounter.steps.filter(undone=False, kind="declare").defer("state").order_by("number").last()

    def ending(self, engine: AnyEngine) -> Ending | None:
        if self.declared:
            return engine.toll().won_by(self.declared.choices["winner"])
        return engine.ending()

    def goes_on(self, engine: AnyEngine) -> bool:
        """Once the referee has ended it, only the care of the wounded does."""
        return not self.declared or (engine.tends_wounded and engine.aftermath())

    def lines_of(self, step: Step) -> list[ReportLine]:
        return [self.voice.line(said) for said in LINES.validate_json(step.lines)]

    def steps_since(self, version: int) -> list[Step] | None:
        """None if anything but new steps has happened since."""
        count = self.encounter.version - version
        if not 0 <= count <= limits.STEPS:
            return None
        # A step back or a changed sheet raises the version without adding a step, so the count then reaches one
        # that was taken back, or runs out of steps.
        steps = list(self.encounter.steps.defer("state").order_by("-number")[:count])
        if len(steps) < count or any(step.undone for step in steps):
            return None
        return steps[::-1]

    def require_referee(self) -> None:
        if not self.referee:
            sight = _("You also play, so open the other rosters first. The chronicle will say that you did.")
            raise forbidden(sight if self.viewer.organiser else _("Only the referee can do this."))

    def require_open(self, version: int | None) -> None:
        if not self.open:
            raise Refused("encounter_closed")
        if version not in (None, self.encounter.version):
            raise Refused("encounter_moved_on")


def find_encounter(user: User, encounter_id: UUID, lock: bool = False) -> EncounterState:
    """With `lock`, it takes its battle's locks, and then its own."""
    encounters = Encounter.objects.filter(pk=encounter_id)
    encounter = encounters.first()
    if not encounter or (not encounter.battle_id and encounter.owner_id != user.pk):
        raise not_found()
    battle_state, viewer = None, Viewer(user)
    if encounter.battle_id:
        battle_state, viewer = battle_states.find_battle(user, encounter.battle_id, lock)
    if lock and not (encounter := encounters.select_for_update(no_key=True).first()):
        raise not_found()
    return EncounterState(encounter, viewer, battle_state)


def as_referee(user: User, encounter_id: UUID, version: int | None = None, lock: bool = True) -> EncounterState:
    encounter_state = find_encounter(user, encounter_id, lock)
    encounter_state.require_referee()
    encounter_state.require_open(version)
    return encounter_state
