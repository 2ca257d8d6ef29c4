"""A campaign's choice of system, and its house values."""

from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.models import Circle
from armybuilder.rules.reading import read
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Value
from armybuilder.web.errors import not_found

from ..models import HouseTables
from ..referee.system import System
from ..referee.systems import SYSTEMS

CombatKey = Literal["roll_and_keep", "fuzion", "percentile"]
SystemKey = Literal["mass_battle", CombatKey]
MASS_BATTLE = "mass_battle"
COMBAT_SYSTEMS = [system for system in SYSTEMS.values() if not system.built_on]


def find_system(key: str) -> System:
    if key not in SYSTEMS:
        raise not_found()
    return SYSTEMS[key]


def picked(circle: Circle | None) -> System:
    if not circle or not circle.system:
        raise Refused("no_system")
    return SYSTEMS[circle.system]


def overlaid(base: Value, changes: dict[str, Any]) -> Any:
    """What `changes` leaves out stays as it is in `base`, at any depth."""

    def merged(old: Any, new: Any) -> Any:
        both = isinstance(old, dict) and isinstance(new, dict)
        return old | {key: merged(old.get(key), value) for key, value in new.items()} if both else new

    return read(type(base), merged(base.model_dump(mode="json"), changes))


def departures(value: Value, base: Value) -> dict[str, Any]:
    return value.model_dump(mode="json", include={name for name, own in value if own != getattr(base, name)})


def tables_of(circle_id: UUID | None, system: System) -> Value:
    keys = [system.key, system.home.key]
    rows = HouseTables.objects.filter(circle=circle_id, system__in=keys) if circle_id else ()
    return system.engine.kinds.tables.model_validate({key: value for row in rows for key, value in row.changes.items()})


class Refereeing(Value):
    system: CombatKey | None = Field(description="For duels and sheets. With null, the campaign shows none of it.")


@transaction.atomic
def pick(user: User, campaign_id: UUID, data: Refereeing) -> None:
    circle, viewer = access.as_circle_organiser(user, campaign_id)
    if circle.system != (data.system or ""):
        Circle.objects.filter(pk=campaign_id).update(system=data.system or "")
        log(viewer, "system_picked" if data.system else "system_dropped")


class TableChanges(Value):
    system: SystemKey
    set: dict[str, Any] = Field({}, description="Part of the system's tables. What is left out stays as it is.")
    reset: tuple[str, ...] = Field((), fail_fast=True, description="The tables to put back to our values.")


@transaction.atomic
def change_tables(user: User, campaign_id: UUID, data: TableChanges) -> None:
    _circle, viewer = access.as_circle_organiser(user, campaign_id)
    system = SYSTEMS[data.system]
    usual, before = system.engine.kinds.tables(), tables_of(campaign_id, system)
    usual_values = usual.model_dump(mode="json")
    after = overlaid(before, {name: usual_values.get(name) for name in data.reset} | data.set)
    changes = departures(after, usual)
    for owner in {system.key: system, system.home.key: system.home}.values():
        own = {name: value for name, value in changes.items() if name in owner.own_tables}
        HouseTables.objects.update_or_create(circle_id=campaign_id, system=owner.key, defaults={"changes": own})
    if after != before:
        log(viewer, "tables_changed")


class HouseShape(Refereeing):
    tables: dict[str, dict[str, Any]] = Field(description="The house values of each system.")


def show_house(user: User, campaign_id: UUID) -> HouseShape:
    circle, _viewer = access.as_circle_member(user, campaign_id)
    tables = {key: tables_of(campaign_id, system).model_dump(mode="json") for key, system in SYSTEMS.items()}
    return HouseShape.model_validate({"system": circle.system or None, "tables": tables})
