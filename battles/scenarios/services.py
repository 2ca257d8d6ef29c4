"""B1: an organiser's own scenarios."""

from uuid import UUID, uuid4

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access, storage
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.models import Circle
from armybuilder.pictures import services as pictures
from armybuilder.pictures.models import Picture, Use
from armybuilder.pictures.scaling import Scaled
from armybuilder.rules import limits
from armybuilder.rules.reading import Unreadable, unknown
from armybuilder.rules.refusals import Refused
from armybuilder.rules.scenarios import ROLES, Scenario
from armybuilder.rules.values import Markdown
from armybuilder.web.errors import not_found

from ..models import Battle, ScenarioVersion, Side, State
from . import catalogue
from .choosing import NOT_STARTED


class WrittenScenario(Scenario):
    briefing: Markdown = Field("", description="In Markdown.")


def _texts(circle: Circle, data: WrittenScenario) -> dict[str, object]:
    troops = storage.ruleset_in(circle.rules).troop
    for role in ROLES:
        for place, troop in enumerate(data.terms_of(role).barred):
            if troop not in troops:
                raise Unreadable(unknown(f"{role}.barred[{place}]", troop, troops))
    return {"content": {"": data.model_dump(mode="json", exclude={"briefing"})}, "briefings": {"": data.briefing}}


def as_editor(user: User, campaign_id: UUID, key: str, lock: bool = True) -> tuple[Circle, Viewer, ScenarioVersion]:
    circle, viewer = access.as_circle_organiser(user, campaign_id, lock)
    version = catalogue.find_scenario(campaign_id, key)
    if not version:
        raise not_found()
    if not version.listed:
        raise Refused("house_scenario")
    return circle, viewer, version


@transaction.atomic
def create(user: User, campaign_id: UUID, data: WrittenScenario) -> ScenarioVersion:
    circle, _viewer = access.as_circle_organiser(user, campaign_id)
    if catalogue.own_scenarios(campaign_id).count() >= limits.SCENARIOS:
        raise Refused("too_many_scenarios", limit=limits.SCENARIOS)
    Circle.objects.filter(pk=campaign_id).update(scenarios=True)
    return ScenarioVersion.objects.create(circle=circle, key=str(uuid4()), listed=True, **_texts(circle, data))


def _supersede(old: ScenarioVersion, **changes: object) -> ScenarioVersion:
    """The battles that have not started take the new version."""
    kept = {"content": old.content, "briefings": old.briefings, "picture_id": old.picture_id}
    new = ScenarioVersion.objects.create(circle_id=old.circle_id, key=old.key, listed=True, **(kept | changes))
    ScenarioVersion.objects.filter(pk=old.pk).update(listed=False)
    Battle.objects.filter(scenario=old, state__in=NOT_STARTED).update(scenario=new)
    catalogue.drop_unused(old.circle_id)
    return new


@transaction.atomic
def replace(user: User, campaign_id: UUID, key: str, data: WrittenScenario) -> None:
    circle, viewer, old = as_editor(user, campaign_id, key)
    texts = _texts(circle, data)
    if texts == {"content": old.content, "briefings": old.briefings}:
        return
    new = _supersede(old, **texts)
    if new.battles.filter(state=State.PLANNED).exists():
        Side.objects.filter(battle__scenario=new).update(ready=None)
        log(viewer, "scenario_edited", scenario=new.names)


@transaction.atomic
def remove(user: User, campaign_id: UUID, key: str) -> None:
    """The battles that have started keep it."""
    _circle, _viewer, version = as_editor(user, campaign_id, key)
    if version.battles.filter(state__in=NOT_STARTED).exists():
        raise Refused("scenario_in_use", name=version.scenario.name)
    ScenarioVersion.objects.filter(pk=version.pk).update(listed=False)
    catalogue.drop_unused(campaign_id)


@transaction.atomic
def set_picture(user: User, campaign_id: UUID, key: str, scaled: Scaled) -> None:
    circle, _viewer, version = as_editor(user, campaign_id, key)
    _supersede(version, picture_id=pictures.store(circle.pk, user, scaled, Use.SCENARIO).pk)


@transaction.atomic
def remove_pictures(user: User, campaign_id: UUID, key: str) -> None:
    """For good: from the battles that kept an earlier version too, also after the campaign's end."""
    _circle, viewer = access.as_circle_member(user, campaign_id, lock=True)
    viewer.require_organiser()
    Picture.objects.filter(circle=campaign_id, scenarios__key=key).only("pk").delete()
