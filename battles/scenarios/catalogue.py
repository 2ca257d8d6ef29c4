"""The scenarios that a campaign can choose from."""

from uuid import UUID

from django.db.models import QuerySet

from armybuilder.pictures.models import Picture, Use
from armybuilder.rules.scenarios import Terrain

from ..models import ScenarioVersion
from .house import HOUSE, house_version


def own_scenarios(circle_id: UUID | None) -> QuerySet[ScenarioVersion]:
    return ScenarioVersion.objects.filter(circle=circle_id, listed=True)


def all_scenarios(circle_id: UUID | None) -> list[ScenarioVersion]:
    """The campaign's own by name, and then the house's. A friendly battle has only those."""
    own = sorted(own_scenarios(circle_id), key=lambda version: version.scenario.name.casefold())
    return [*own, *map(house_version, HOUSE)]


def find_scenario(circle_id: UUID | None, key: str) -> ScenarioVersion | None:
    if key in HOUSE:
        return house_version(key)
    return own_scenarios(circle_id).filter(key=key).first()


def suited_to(circle_id: UUID | None) -> dict[Terrain, ScenarioVersion]:
    """W9: for each terrain, the scenario that suits it and the fewest others. The campaign's own come first."""
    suited: dict[Terrain, ScenarioVersion] = {}
    for version in sorted(all_scenarios(circle_id), key=lambda one: (one.key in HOUSE, len(one.scenario.terrains))):
        for terrain in version.scenario.terrains:
            suited.setdefault(terrain, version)
    return suited


def scenario_choices(circle_id: UUID | None) -> list[tuple[str, str]]:
    return [(version.key, version.scenario.name) for version in all_scenarios(circle_id)]


def drop_unused(circle_id: UUID | None) -> None:
    """Versions that are neither listed nor any battle's, and the pictures that only they had."""
    ScenarioVersion.objects.filter(circle=circle_id, listed=False, battles=None).delete()
    Picture.objects.filter(circle=circle_id, use=Use.SCENARIO, scenarios=None).only("pk").delete()
