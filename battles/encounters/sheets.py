"""C18: a character's sheet. Only what differs from his characteristics is stored, so later raises show through."""

from typing import Annotated, Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access, storage
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.models import Army
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.army import Character
from armybuilder.rules.reading import read
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Key, Value
from armybuilder.web.errors import forbidden

from ..models import Sheet
from ..referee.system import GENERALS_CHARACTERISTICS, System
from . import house
from .calculators import Asking, Calculated, ask, find_calculator
from .wording import ReportLine, Voice


class Person(NamedTuple):
    """A character or, without one, the army's general."""

    army_state: ArmyState
    character: Character | None

    @property
    def id(self) -> str | None:
        return self.character.id if self.character else None

    @property
    def name(self) -> str:
        return self.character.tag if self.character else self.army_state.draft.general.strip()

    @property
    def shown_name(self) -> str:
        return self.name or general_of(self.army_state.name)

    def prefilled(self, system: System) -> Any:
        if not (one := self.character):
            return system.engine.sheet_from(GENERALS_CHARACTERISTICS)
        rolled = one.rolled.characteristics if one.rolled else {}
        return system.engine.sheet_from({key: one.characteristic(key) or 0 for key in rolled})


def general_of(army_name: str) -> str:
    return _("General ({army})").format(army=army_name)


def people_of(army_state: ArmyState) -> list[Person]:
    return [Person(army_state, character) for character in (None, *army_state.draft.characters)]


def _rows(army_state: ArmyState, system: System) -> Any:
    # What its player wrote on a sheet before joining does not come into a campaign.
    return Sheet.objects.filter(army=army_state.army, circle=army_state.army.circle_id, system=system.home.key)


def sheets_of(people: list[Person], system: System) -> list[Any]:
    armies = {person.army_state.id: person.army_state for person in people}
    stored = {
        (pk, row.character): row.changes for pk, army_state in armies.items() for row in _rows(army_state, system)
    }
    kind = system.engine.kinds.sheet
    return [
        kind.model_validate(dict(person.prefilled(system)) | stored.get((person.army_state.id, person.id or ""), {}))
        for person in people
    ]


def save(person: Person, system: System, sheet: Value) -> None:
    # An engine's copies are not checked, and a sheet past its bounds could never be read again.
    sheet = read(type(sheet), sheet.model_dump(mode="json"))
    army, fresh = person.army_state.army, person.prefilled(system)
    # C12: a general's fall is for the chronicle only, so the army has another.
    if (
        army.circle_id
        and not person.character
        and system.engine.is_dead(sheet, house.tables_of(army.circle_id, system))
    ):
        sheet = fresh
    changes = house.departures(sheet, fresh)
    place: dict[str, Any] = {
        "army": army,
        "circle_id": army.circle_id,
        "system": system.home.key,
        "character": person.id or "",
    }
    Sheet.objects.update_or_create(**place, defaults={"changes": changes})


def may_write(army_state: ArmyState, viewer: Viewer) -> bool:
    return viewer.organiser or not army_state.army.circle_id


def find_person(army_state: ArmyState, character: str | None) -> Person:
    person = next((person for person in people_of(army_state) if person.id == character), None)
    if not person:
        raise Refused("character_gone")
    return person


def as_writer(user: User, army_id: UUID, character: str | None, lock: bool = True) -> tuple[Person, Viewer]:
    army_state, viewer = access.as_reader(user, army_id, lock=lock)
    if not may_write(army_state, viewer):
        raise forbidden()
    access.require_running(army_state.army.circle)
    return find_person(army_state, character), viewer


def _write(person: Person, viewer: Viewer, system: System, sheet: Value) -> None:
    save(person, system, sheet)
    if viewer.organiser:
        log(viewer, "sheet_changed", person.army_state)


class SheetChanges(Value):
    character: Key | None = Field(None, description="His id, or null for the general.")
    set: dict[str, Any] | None = Field(description="Part of the sheet, or null to fill it in afresh.")


@transaction.atomic
def change(user: User, army_id: UUID, system: System, data: SheetChanges) -> None:
    person, viewer = as_writer(user, army_id, data.character)
    [before] = sheets_of([person], system)
    after = person.prefilled(system) if data.set is None else house.overlaid(before, data.set)
    if after != before:
        _write(person, viewer, system, after)


class Upkeep(Asking):
    character: Key | None = Field(None, description="His id, or null for the general.")


@transaction.atomic
def keep_up(user: User, army_id: UUID, system: System, key: str, data: Upkeep) -> Calculated:
    person, viewer = as_writer(user, army_id, data.character)
    [before], tables = sheets_of([person], system), house.tables_of(person.army_state.army.circle_id, system)
    voice = Voice(system, [person.shown_name])
    after, lines = ask(voice, find_calculator(system.upkeep, key), data, tables=tables, sheet=before)
    _write(person, viewer, system, after)
    return Calculated(answer=after.model_dump(mode="json"), lines=lines)


MOST_DAYS = 90


class Days(Value):
    days: Annotated[int, Field(strict=True, ge=1, le=MOST_DAYS)]


class Recovery(Value):
    army: UUID
    army_name: str
    character: str | None
    name: str
    lines: list[ReportLine]


class Recoveries(Value):
    results: list[Recovery] = Field(description="The sheets that changed, of those that you may see.")


@transaction.atomic
def pass_days(user: User, campaign_id: UUID, data: Days) -> Recoveries:
    circle, viewer = access.as_circle_organiser(user, campaign_id)
    system, results = house.picked(circle), []
    if "pass_days" not in system.upkeep:
        raise Refused("nothing_lasts")
    tables, asking = house.tables_of(campaign_id, system), Asking(question={"days": data.days})
    written_on = Sheet.objects.filter(circle=campaign_id, system=system.key).values("army")
    for army_state in storage.lock(Army.objects.filter(circle=campaign_id, pk__in=written_on)):
        people = people_of(army_state)
        for person, before in zip(people, sheets_of(people, system), strict=True):
            voice = Voice(system, [person.shown_name])
            after, lines = ask(voice, system.upkeep["pass_days"], asking, tables=tables, sheet=before)
            if after != before:
                save(person, system, after)
                seen = Recovery(
                    army=army_state.id,
                    army_name=army_state.name,
                    character=person.id,
                    name=person.shown_name,
                    lines=lines,
                )
                if viewer.sees_draft(army_state):
                    results.append(seen)
    log(viewer, "days_passed", count=data.days)
    return Recoveries(results=results)


class CharacterSheet(Value):
    character: str | None = Field(description="His id, or null for the general.")
    name: str
    sheet: dict[str, Any]


class CharacterSheets(Value):
    results: list[CharacterSheet]


def show_sheets(user: User, army_id: UUID, system: System) -> CharacterSheets:
    people = people_of(access.read_army(user, army_id))
    return CharacterSheets(
        results=[
            CharacterSheet(character=person.id, name=person.shown_name, sheet=sheet.model_dump(mode="json"))
            for person, sheet in zip(people, sheets_of(people, system), strict=True)
        ]
    )
