"""Setting encounters up, and reading them."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.accounts import throttling
from armybuilder.accounts.models import User
from armybuilder.armies.access import Viewer
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import PAGE, answer, body_of, described, paged

from ... import battle_states
from ...referee.forecast import Forecast
from .. import outcomes, starting
from ..encounter_states import find_encounter
from ..schemas import EncounterPage, EncounterShape, serialize_encounter, summaries


def show_encounter(user: User, encounter_id: UUID) -> EncounterShape:
    return serialize_encounter(find_encounter(user, encounter_id), {})


class Encounters(Endpoint):
    @described(
        "list_encounters",
        "Your encounters outside campaigns",
        gives={200: EncounterPage},
        errors=[404],
        parameters=[PAGE],
    )
    def get(self, request: Request) -> HttpResponse:
        own = starting.own_encounters(self.user)
        return paged(request, own, EncounterPage, lambda rows: summaries(rows, Viewer(self.user)))

    @described(
        "start_encounter", "Set up from scratch", body=starting.NewEncounter, gives={201: EncounterShape}, errors=[409]
    )
    def post(self, request: Request) -> HttpResponse:
        encounter = starting.from_scratch(self.user, read(starting.NewEncounter, body_of(request)))
        return answer(show_encounter(self.user, encounter.pk), 201)


class BattlesEncounters(Endpoint):
    @described(
        "list_battle_encounters", "A battle's encounters", gives={200: EncounterPage}, errors=[404], parameters=[PAGE]
    )
    def get(self, request: Request, battle_id: UUID) -> HttpResponse:
        battle_state, viewer = battle_states.find_battle(self.user, battle_id)
        return paged(
            request,
            starting.encounters_of(battle_state),
            EncounterPage,
            lambda rows: summaries(rows, viewer, battle_state),
        )

    @described(
        "start_battle_encounter",
        "Set up a duel or a mass battle from a started battle",
        body=starting.BattleEncounter,
        gives={201: EncounterShape},
        errors=[404, 409],
    )
    def post(self, request: Request, battle_id: UUID) -> HttpResponse:
        encounter = starting.from_battle(self.user, battle_id, read(starting.BattleEncounter, body_of(request)))
        return answer(show_encounter(self.user, encounter.pk), 201)


class OneEncounter(Endpoint):
    @described("read_encounter", "Where it stands, and its report", gives={200: EncounterShape}, errors=[404])
    def get(self, request: Request, encounter_id: UUID) -> HttpResponse:
        return answer(serialize_encounter(find_encounter(self.user, encounter_id), request.query_params))

    @described("discard_encounter", "Delete an encounter", gives={204: None}, errors=[404, 409])
    def delete(self, request: Request, encounter_id: UUID) -> HttpResponse:
        starting.discard(self.user, encounter_id)
        return HttpResponse(status=204)


class EncounterForecast(Endpoint):
    @described("forecast", "Simulate it from where it stands", gives={200: Forecast}, errors=[404])
    def get(self, request: Request, encounter_id: UUID) -> HttpResponse:
        throttling.spend(request, throttling.FORECASTS)
        return answer(outcomes.foresee(find_encounter(self.user, encounter_id)))
