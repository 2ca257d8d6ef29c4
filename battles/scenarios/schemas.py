from pydantic import Field

from armybuilder.pictures.services import url_of
from armybuilder.web.api import Page

from ..models import ScenarioVersion
from .house import HOUSE
from .services import WrittenScenario


class ScenarioShape(WrittenScenario):
    """It can be sent back as it was read: `id`, `house` and `picture` are ignored."""

    id: str
    house: bool = Field(description="It ships with the site, in the reader's language. Copy it to change it.")
    picture: str | None = Field(description="A path on this site. It takes a token too.")


class ScenarioPage(Page[ScenarioShape]):
    pass


def serialize_scenario(version: ScenarioVersion) -> ScenarioShape:
    return ScenarioShape(
        **dict(version.scenario),
        briefing=version.briefing,
        id=version.key,
        house=version.key in HOUSE,
        picture=url_of(version.picture_id) if version.picture_id else None,
    )
