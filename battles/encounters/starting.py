"""Setting an encounter up, from scratch or from a campaign's battle (C19)."""

from collections.abc import Sequence
from typing import Annotated, Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.armies.access import Viewer
from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.rules.reading import read
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Key, Name, Title, Value

from .. import battle_states, results, sight, table
from ..battle_states import BattleState
from ..models import Encounter, State
from ..plans.rules import checks
from ..referee.engine import MOST_FIGHTERS, Place, Side
from ..referee.system import CHARACTERISTICS, System
from ..referee.systems import SYSTEMS
from ..referee.umpire import Umpire
from . import house, sheets
from .encounter_states import Entrant, Opening, as_referee, find_encounter
from .house import MASS_BATTLE, SystemKey
from .sheets import Person
from .wording import Voice

MOST_RATING = 6
HOSTS = ("first", "second")


def _checked(system: System, opening: Opening) -> str:
    with Voice(system, [one.name for one in opening.fighters], opening.side_names()).explaining():
        opening.engine(system, Umpire(None))
    return opening.model_dump_json()


def _create(system: System, opening: Opening, **place: Any) -> Encounter:
    if Encounter.objects.filter(**place).count() >= limits.ENCOUNTERS:
        raise Refused("too_many_encounters", limit=limits.ENCOUNTERS)
    return Encounter.objects.create(system=system.key, opening=_checked(system, opening), **place)


class NewFighter(Value):
    name: Title
    side: Side
    rating: Annotated[int, Field(strict=True, ge=0, le=MOST_RATING)] = Field(
        2, description="His sheet starts as that of a character with this in all six characteristics."
    )
    sheet: dict[str, Any] = Field({}, description="What is to differ from that.")


class NewEncounter(Value):
    system: SystemKey
    sides: Annotated[tuple[Name, ...], Field(min_length=2, max_length=2, fail_fast=True)] = ("", "")
    fighters: Annotated[tuple[NewFighter, ...], Field(min_length=2, max_length=MOST_FIGHTERS, fail_fast=True)] = Field(
        description="In a mass battle, the first of each side commands."
    )
    conditions: dict[str, Any] = {}
    tables: dict[str, Any] = Field({}, description="What is to differ from our values.")


@transaction.atomic
def from_scratch(user: User, data: NewEncounter) -> Encounter:
    system = SYSTEMS[data.system]
    kinds = system.engine.kinds

    def sheet_of(one: NewFighter) -> Any:
        rated = system.engine.sheet_from(dict.fromkeys(CHARACTERISTICS, one.rating))
        return house.overlaid(rated, one.sheet).model_dump(mode="json")

    opening = Opening(
        sides=(data.sides[0].strip(), data.sides[1].strip()),
        fighters=tuple(Entrant(name=one.name, side=one.side, sheet=sheet_of(one)) for one in data.fighters),
        tables=house.overlaid(kinds.tables(), data.tables).model_dump(mode="json"),
        conditions=read(kinds.conditions, data.conditions).model_dump(mode="json"),
    )
    return _create(system, opening, owner=user)


def as_battles_referee(user: User, battle_id: UUID, lock: bool = True) -> tuple[BattleState, Viewer]:
    battle_state, viewer = battle_states.as_organiser(user, battle_id, lock)
    for army_state in battle_state.armies:
        if seal := battle_state.seal_of(army_state):
            access.require_sight(viewer, army_state, seal.number)
        sight.require_sight_of_plan(viewer, battle_state, army_state)
    return battle_state, viewer


def _not_fallen(battle_state: BattleState, side: int) -> list[Person]:
    """Those whom a plan puts in command first, then generals. Whoever is in camp or marked as fallen is left out."""
    if battle_state.battle.state != State.STARTED:
        return []
    commanders, generals, characters = [], [], []
    for army_state in battle_state.sides[side]:
        gone = table.casualties_on_the_table(battle_state, army_state, army_state.draft)
        if not gone.general_fell:
            generals.append(Person(army_state, None))
        plan = battle_state.deployed_plan(army_state)
        for character in results.roster_on_the_field(battle_state, army_state).characters:
            if not character.fielded or character.id in gone.fallen:
                continue
            person = Person(army_state, character)
            if plan and plan.commander == character.id and command_penalty(person) is not None:
                commanders.append(person)
            else:
                characters.append(person)
    return commanders + generals + characters


def fit_and_unfit(battle_state: BattleState, side: int) -> tuple[list[Person], list[Person]]:
    """By their sheets in the campaign's system. The dead are in neither list."""
    people = _not_fallen(battle_state, side)
    system = house.picked(battle_state.battle.circle)
    tables = house.tables_of(battle_state.battle.circle_id, system)
    fit, unfit = [], []
    for person, sheet in zip(people, sheets.sheets_of(people, system), strict=True):
        if system.engine.is_fit(sheet, tables):
            fit.append(person)
        elif not system.engine.is_dead(sheet, tables):
            unfit.append(person)
    return fit, unfit


def on_the_field(battle_state: BattleState, side: int) -> list[Person]:
    fit, _unfit = fit_and_unfit(battle_state, side)
    return fit


def command_penalty(person: Person) -> int | None:
    """None if he may not command."""
    if not person.character:
        return 0
    return checks.command_penalty(person.army_state.draft, person.character)


def full_strength(battle_state: BattleState, army_state: ArmyState) -> dict[str, int]:
    return {str(unit.number): unit.figures for unit in results.roster_on_the_field(battle_state, army_state).units}


def _figures_left(battle_state: BattleState, army_state: ArmyState) -> dict[str, int]:
    """Less the losses in the table view, where those of an earlier mass battle are."""
    figures = full_strength(battle_state, army_state)
    lost = table.casualties_on_the_table(battle_state, army_state, army_state.draft).losses
    return {number: count - lost.get(number, 0) for number, count in figures.items()}


def figures_of(battle_state: BattleState, side: int) -> int:
    return sum(sum(_figures_left(battle_state, army_state).values()) for army_state in battle_state.sides[side])


class Pick(Value):
    army: UUID
    character: Key | None = Field(None, description="His id, or null for the general.")


class BattleEncounter(Value):
    system: SystemKey | None = Field(None, description="The campaign's, if left out.")
    fighters: Annotated[tuple[Pick, ...], Field(max_length=MOST_FIGHTERS, fail_fast=True)] = Field(
        (), description="If left out, everyone on the field. In a mass battle, the first of each side commands."
    )
    conditions: dict[str, Any] = {}


def _picked(battle_state: BattleState, picks: Sequence[Pick]) -> list[list[Person]]:
    sides = [on_the_field(battle_state, side) for side in (0, 1)]
    if picks:
        everyone = {}
        for side, people in enumerate(sides):
            for person in people:
                everyone[Pick(army=person.army_state.id, character=person.id)] = side, person
        sides = [[], []]
        for pick in dict.fromkeys(picks):
            if pick not in everyone:
                raise Refused("not_a_fighter")
            side, person = everyone[pick]
            sides[side].append(person)
    if not all(sides):
        raise Refused("needs_two_sides")
    if sum(map(len, sides)) > MOST_FIGHTERS:
        raise Refused("too_many_fighters", limit=MOST_FIGHTERS)
    return sides


def _hosts(battle_state: BattleState, sides: list[list[Person]]) -> dict[str, Any]:
    hosts = {}
    for side, (commander, *_others) in enumerate(sides):
        if (penalty := command_penalty(commander)) is None:
            raise Refused("may_not_command", name=commander.name)
        hosts[HOSTS[side]] = {"men": max(figures_of(battle_state, side), 1), "command_penalty": penalty}
    return hosts


@transaction.atomic
def from_battle(user: User, battle_id: UUID, data: BattleEncounter) -> Encounter:
    battle_state, viewer = as_battles_referee(user, battle_id)
    picked = house.picked(battle_state.battle.circle)
    system = SYSTEMS[data.system or picked.key]
    if battle_state.battle.state != State.STARTED:
        raise Refused("battle_not_started")
    sides, kind = _picked(battle_state, data.fighters), system.engine.kinds.conditions
    given, figures = kind(), {}
    if system.key == MASS_BATTLE:
        given = read(kind, _hosts(battle_state, sides))
        figures = {army_state.id: _figures_left(battle_state, army_state) for army_state in battle_state.armies}
    fighters = []
    for side, people in enumerate(sides):
        for one, sheet in zip(people, sheets.sheets_of(people, system), strict=True):
            written = sheet.model_dump(mode="json")
            fighters.append(Entrant(name=one.name, side=side, sheet=written, army=one.army_state.id, character=one.id))
    opening = Opening(
        sides=(battle_states.names(battle_state.sides[0]), battle_states.names(battle_state.sides[1])),
        fighters=tuple(fighters),
        tables=house.tables_of(battle_state.battle.circle_id, system).model_dump(mode="json"),
        conditions=house.overlaid(given, data.conditions).model_dump(mode="json"),
        figures=figures,
    )
    battle_state.log(viewer, "refereed")
    return _create(system, opening, battle=battle_state.battle)


class StartingSheet(Value):
    who: Place
    set: dict[str, Any] = Field(description="Part of the sheet. What is left out stays as it is.")


@transaction.atomic
def change_sheet(user: User, encounter_id: UUID, data: StartingSheet) -> None:
    encounter_state = as_referee(user, encounter_id)
    fighters, kind = list(encounter_state.opening.fighters), encounter_state.system.engine.kinds.sheet
    if encounter_state.last:
        raise Refused("encounter_begun")
    if data.who >= len(fighters):
        raise Refused("not_a_fighter")
    sheet = house.overlaid(kind.model_validate(fighters[data.who].sheet), data.set)
    fighters[data.who] = fighters[data.who].but(sheet=sheet.model_dump(mode="json"))
    opening = encounter_state.opening.but(fighters=tuple(fighters))
    encounter_state.encounter.opening = _checked(encounter_state.system, opening)
    encounter_state.encounter.move_on()


@transaction.atomic
def discard(user: User, encounter_id: UUID) -> Encounter:
    """What was rolled for a campaign stays on record."""
    encounter_state = find_encounter(user, encounter_id, lock=True)
    encounter_state.require_referee()
    if encounter_state.battle_state and encounter_state.encounter.steps.exists():
        raise Refused("encounter_on_record")
    Encounter.objects.filter(pk=encounter_id).delete()
    return encounter_state.encounter


def own_encounters(user: User) -> QuerySet[Encounter]:
    return Encounter.objects.filter(owner=user).order_by("-updated", "pk")


def encounters_of(battle_state: BattleState) -> QuerySet[Encounter]:
    return battle_state.battle.encounters.order_by("created")


def running_encounters(circle_id: UUID) -> dict[UUID | None, UUID]:
    """For each battle that is being fought, its latest encounter that is not accepted yet."""
    fought = Encounter.objects.filter(battle__circle=circle_id, battle__state=State.STARTED)
    running = fought.filter(accepted=False, created__gte=F("battle__started"))
    return dict(running.order_by("created").values_list("battle", "pk"))
