"""Characters' sheets, which last between encounters."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described

from .. import calculators, house, sheets
from .tools import SYSTEM


class ArmySheets(Endpoint):
    @described(
        "read_sheets",
        "An army's character sheets",
        gives={200: sheets.CharacterSheets},
        errors=[404],
        parameters=[SYSTEM],
    )
    def get(self, request: Request, army_id: UUID, system: str) -> HttpResponse:
        return answer(sheets.show_sheets(self.user, army_id, house.find_system(system)))

    @described(
        "change_sheet",
        "Change a character's sheet",
        body=sheets.SheetChanges,
        gives={200: sheets.CharacterSheets},
        errors=[404, 409],
        parameters=[SYSTEM],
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
        parameters=[SYSTEM],
    )
    def post(self, request: Request, army_id: UUID, system: str, upkeep: str) -> HttpResponse:
        data = read(sheets.Upkeep, body_of(request))
        return answer(sheets.keep_up(self.user, army_id, house.find_system(system), upkeep, data))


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
