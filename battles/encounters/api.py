from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import OpenApiParameter
from pydantic import Field
from rest_framework.request import Request

from armybuilder.accounts import throttling
from armybuilder.accounts.endpoint import Endpoint, Resource
from armybuilder.accounts.models import User
from armybuilder.armies.access import Viewer
from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.web.api import PAGE, answer, body_of, described, paged

from .. import bouts
from ..referee.forecast import Forecast
from ..referee.system import Calculator
from ..referee.systems import SYSTEMS
from . import calculators, house, outcomes, sheets, starting, steps
from .odds import Odds, odds_for
from .shapes import EncounterPage, EncounterShape, encounter_shape, summaries
from .sittings import find_sitting
from .wording import Voice

_READ = ("GET", "HEAD")
_SYSTEM = OpenApiParameter("system", str, "path", enum=list(SYSTEMS))


class ExactOdds(Endpoint):
    public = _READ

    @described(
        "odds",
        "The exact chance of reaching a target",
        gives={200: Odds},
        public=True,
        parameters=[
            OpenApiParameter("roll", str, required=True, description="6k3, 3d6 or 1d10, each with +N or -N."),
            OpenApiParameter("target", int, required=True),
            OpenApiParameter("explodes", bool, description="False for an unskilled roll-and-keep roll."),
        ],
    )
    def get(self, request: Request) -> HttpResponse:
        return answer(odds_for(request.query_params))


class CalculatorShape(Value):
    title: str
    question: dict[str, Any]
    answer: dict[str, Any] | None = Field(description="Null where the answer is the changed sheet.")


class SystemShape(Value):
    key: str
    title: str
    about: str
    schemas: dict[str, dict[str, Any]] = Field(description="JSON Schemas of its sheet, tables, conditions and action.")
    calculators: dict[str, CalculatorShape]
    upkeep: dict[str, CalculatorShape] = Field(description="The calculators that change a character's sheet.")


class OneSystem(Endpoint):
    public = _READ

    @described(
        "read_system", "What a system takes", gives={200: SystemShape}, errors=[404], public=True, parameters=[_SYSTEM]
    )
    def get(self, request: Request, system: str) -> HttpResponse:
        found = house.find_system(system)
        word, kinds = Voice(found).word, found.engine.kinds._asdict()

        def listed(among: dict[str, Calculator]) -> dict[str, CalculatorShape]:
            return {
                key: CalculatorShape(
                    title=word(key),
                    question=one.Question.model_json_schema(),
                    answer=None if "sheet" in one.supplied else one.Answer.model_json_schema(),
                )
                for key, one in among.items()
            }

        return answer(
            SystemShape(
                key=system,
                title=word("title"),
                about=word("about"),
                schemas={name: kind.model_json_schema() for name, kind in kinds.items() if name != "state"},
                calculators=listed(found.calculators),
                upkeep=listed(found.upkeep),
            )
        )


class Calculate(Endpoint):
    public = ("POST",)

    @described(
        "calculate",
        "Use one of a system's calculators",
        body=calculators.Calculation,
        gives={200: calculators.Calculated},
        errors=[404, 409],
        public=True,
        parameters=[_SYSTEM],
    )
    def post(self, request: Request, system: str, calculator: str) -> HttpResponse:
        user, wish = (
            self.user if request.user.is_authenticated else None,
            read(calculators.Calculation, body_of(request)),
        )
        result, lines = calculators.calculate(user, house.find_system(system), calculator, wish)
        return answer(calculators.Calculated(answer=result.model_dump(mode="json"), lines=lines))


def show_encounter(user: User, encounter_id: UUID) -> EncounterShape:
    return encounter_shape(find_sitting(user, encounter_id), {})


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
        bout, viewer = bouts.find_battle(self.user, battle_id)
        return paged(request, starting.encounters_of(bout), EncounterPage, lambda rows: summaries(rows, viewer, bout))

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
        return answer(encounter_shape(find_sitting(self.user, encounter_id), request.query_params))

    @described("discard_encounter", "Delete an encounter", gives={204: None}, errors=[404, 409])
    def delete(self, request: Request, encounter_id: UUID) -> HttpResponse:
        starting.discard(self.user, encounter_id)
        return HttpResponse(status=204)


class EncounterForecast(Endpoint):
    @described("forecast", "Simulate it from where it stands", gives={200: Forecast}, errors=[404])
    def get(self, request: Request, encounter_id: UUID) -> HttpResponse:
        throttling.spend(request, throttling.FORECASTS)
        return answer(outcomes.foresee(find_sitting(self.user, encounter_id)))


class ArmySheets(Endpoint):
    @described(
        "read_sheets",
        "An army's character sheets",
        gives={200: sheets.CharacterSheets},
        errors=[404],
        parameters=[_SYSTEM],
    )
    def get(self, request: Request, army_id: UUID, system: str) -> HttpResponse:
        return answer(sheets.show_sheets(self.user, army_id, house.find_system(system)))

    @described(
        "change_sheet",
        "Change a character's sheet",
        body=sheets.SheetChanges,
        gives={200: sheets.CharacterSheets},
        errors=[404, 409],
        parameters=[_SYSTEM],
    )
    def post(self, request: Request, army_id: UUID, system: str) -> HttpResponse:
        sheets.change(self.user, army_id, house.find_system(system), read(sheets.SheetChanges, body_of(request)))
        return answer(sheets.show_sheets(self.user, army_id, house.find_system(system)))


class SheetUpkeep(Endpoint):
    @described(
        "keep_up_sheet",
        "Apply one of a system's upkeep calculators to a sheet",
        body=sheets.Upkeep,
        gives={200: calculators.Calculated},
        errors=[404, 409],
        parameters=[_SYSTEM],
    )
    def post(self, request: Request, army_id: UUID, system: str, upkeep: str) -> HttpResponse:
        wish = read(sheets.Upkeep, body_of(request))
        return answer(sheets.keep_up(self.user, army_id, house.find_system(system), upkeep, wish))


class PassDays(Endpoint):
    @described(
        "pass_days",
        "Let days pass for every sheet",
        body=sheets.Days,
        gives={200: sheets.Recoveries},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(sheets.pass_days(self.user, campaign_id, read(sheets.Days, body_of(request))))


ENCOUNTER, HOUSE = Resource(EncounterShape, show_encounter), Resource(house.HouseShape, house.show_house)
_ACTIONS = {
    "steps": ENCOUNTER.action("take_step", "Take an action", steps.take, steps.NewStep),
    "run": ENCOUNTER.action("run_encounter", "Let it play by itself", steps.run, steps.AutomaticPlay),
    "back": ENCOUNTER.action("step_back", "Take the last step back", steps.back, steps.Versioned),
    "overrule": ENCOUNTER.action("overrule", "Reverse the last step's test", steps.overrule, steps.Versioned),
    "adjust": ENCOUNTER.action("adjust_fighter", "Set one of a fighter's numbers", steps.adjust, steps.NewNumber),
    "declare": ENCOUNTER.action("declare_winner", "End it, or overrule its ending", steps.declare, steps.Declaration),
    "sheet": ENCOUNTER.action(
        "change_starting_sheet", "Change a sheet before the first step", starting.change_sheet, starting.StartingSheet
    ),
    "accept": ENCOUNTER.action(
        "accept_outcome", "Carry its outcome into the campaign", outcomes.accept, outcomes.OutcomeAcceptance
    ),
}
_HOUSE = "campaigns/<uuid:campaign_id>/referee/"
urlpatterns = [
    path("odds/", ExactOdds.as_view(), name="odds"),
    path("systems/<slug:system>/", OneSystem.as_view(), name="system"),
    path("systems/<slug:system>/<slug:calculator>/", Calculate.as_view(), name="calculator"),
    path("encounters/", Encounters.as_view(), name="encounters"),
    path("encounters/<uuid:encounter_id>/", OneEncounter.as_view(), name="encounter"),
    path("encounters/<uuid:encounter_id>/forecast/", EncounterForecast.as_view(), name="forecast"),
    *(
        path(f"encounters/<uuid:encounter_id>/{name}/", view, name=f"encounter_{name}")
        for name, view in _ACTIONS.items()
    ),
    path("battles/<uuid:battle_id>/encounters/", BattlesEncounters.as_view(), name="battle_encounters"),
    path("armies/<uuid:army_id>/sheets/<slug:system>/", ArmySheets.as_view(), name="sheets"),
    path("armies/<uuid:army_id>/sheets/<slug:system>/<slug:upkeep>/", SheetUpkeep.as_view(), name="upkeep"),
    path(_HOUSE, HOUSE.reading("read_house", "A campaign's system and house values"), name="house"),
    path(
        f"{_HOUSE}system/",
        HOUSE.action("pick_system", "Pick a system", house.pick, house.Refereeing),
        name="pick_system",
    ),
    path(
        f"{_HOUSE}tables/",
        HOUSE.action("change_tables", "Change house values", house.change_tables, house.TableChanges),
        name="house_tables",
    ),
    path(f"{_HOUSE}days/", PassDays.as_view(), name="pass_days"),
]
