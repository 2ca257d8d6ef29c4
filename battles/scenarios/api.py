from uuid import UUID

from django.http import HttpResponse
from django.urls import path
from rest_framework.request import Request

from armybuilder.armies import access
from armybuilder.pictures.api import UPLOAD
from armybuilder.pictures.services import read_upload
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described, sent_back
from armybuilder.web.errors import not_found

from .. import battle_states
from . import catalogue, services
from .schemas import ScenarioPage, ScenarioShape, serialize_scenario
from .services import WrittenScenario


def show_scenario(campaign_id: UUID, key: str, status: int = 200) -> HttpResponse:
    version = catalogue.find_scenario(campaign_id, key)
    if not version:
        raise not_found()
    return answer(serialize_scenario(version), status)


class HouseScenarios(Endpoint):
    public = ("GET", "HEAD")

    @described("list_house_scenarios", "The scenarios that ship", gives={200: ScenarioPage}, public=True)
    def get(self, request: Request) -> HttpResponse:
        return answer(ScenarioPage(results=list(map(serialize_scenario, catalogue.all_scenarios(None)))))


class Scenarios(Endpoint):
    @described("list_scenarios", "The campaign's own and the house's", gives={200: ScenarioPage}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        access.as_circle_member(self.user, campaign_id)
        return answer(ScenarioPage(results=list(map(serialize_scenario, catalogue.all_scenarios(campaign_id)))))

    @described("add_scenario", "Add a scenario", body=WrittenScenario, gives={201: ScenarioShape}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        access.as_circle_organiser(self.user, campaign_id, lock=False)
        version = services.create(self.user, campaign_id, sent_back(WrittenScenario, ScenarioShape, body_of(request)))
        return answer(serialize_scenario(version), 201)


class OneScenario(Endpoint):
    @described("read_scenario", "Read a scenario", gives={200: ScenarioShape}, errors=[404])
    def get(self, request: Request, campaign_id: UUID, scenario_id: str) -> HttpResponse:
        access.as_circle_member(self.user, campaign_id)
        return show_scenario(campaign_id, scenario_id)

    @described(
        "replace_scenario",
        "Change it, for the battles that have not started too",
        body=WrittenScenario,
        gives={200: ScenarioShape},
        errors=[404, 409],
    )
    def put(self, request: Request, campaign_id: UUID, scenario_id: str) -> HttpResponse:
        services.as_editor(self.user, campaign_id, scenario_id, lock=False)
        data = sent_back(WrittenScenario, ScenarioShape, body_of(request))
        services.replace(self.user, campaign_id, scenario_id, data)
        return show_scenario(campaign_id, scenario_id)

    @described("remove_scenario", "Remove it from the list", gives={204: None}, errors=[404, 409])
    def delete(self, request: Request, campaign_id: UUID, scenario_id: str) -> HttpResponse:
        services.remove(self.user, campaign_id, scenario_id)
        return HttpResponse(status=204)


class ScenarioPicture(Endpoint):
    takes_a_file = True
    handles_key = True

    @described("set_scenario_picture", "Set its picture", body=UPLOAD, gives={200: ScenarioShape}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID, scenario_id: str) -> HttpResponse:
        services.as_editor(self.user, campaign_id, scenario_id, lock=False)
        scaled = read_upload(request.FILES.get("file"))

        def respond() -> HttpResponse:
            services.set_picture(self.user, campaign_id, scenario_id, scaled)
            return show_scenario(campaign_id, scenario_id)

        return self.respond_once(respond, scaled.thumbnail)

    @described("remove_scenario_picture", "Remove its picture for good", gives={204: None}, errors=[404])
    def delete(self, request: Request, campaign_id: UUID, scenario_id: str) -> HttpResponse:
        services.remove_pictures(self.user, campaign_id, scenario_id)
        return HttpResponse(status=204)


class BattleScenario(Endpoint):
    @described("read_battle_scenario", "A battle's scenario, as it keeps it", gives={200: ScenarioShape}, errors=[404])
    def get(self, request: Request, battle_id: UUID) -> HttpResponse:
        battle_state, _viewer = battle_states.find_battle(self.user, battle_id)
        if not battle_state.battle.scenario:
            raise not_found()
        return answer(serialize_scenario(battle_state.battle.scenario))


_SCENARIO = "campaigns/<uuid:campaign_id>/scenarios/<slug:scenario_id>/"
urlpatterns = [
    path("scenarios/", HouseScenarios.as_view(), name="house_scenarios"),
    path("campaigns/<uuid:campaign_id>/scenarios/", Scenarios.as_view(), name="scenarios"),
    path(_SCENARIO, OneScenario.as_view(), name="scenario"),
    path(f"{_SCENARIO}picture/", ScenarioPicture.as_view(), name="scenario_picture"),
    path("battles/<uuid:battle_id>/scenario/", BattleScenario.as_view(), name="battle_scenario"),
]
