"""A campaign's system and house values."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.armies import access
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described

from .. import house


class House(Endpoint):
    @described("read_house", "A campaign's system and house values", gives={200: house.HouseShape}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(house.show_house(self.user, campaign_id))


class PickSystem(Endpoint):
    @described("pick_system", "Pick a system", body=house.Refereeing, gives={200: house.HouseShape}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        access.as_circle_member(self.user, campaign_id)
        house.pick(self.user, campaign_id, read(house.Refereeing, body_of(request)))
        return answer(house.show_house(self.user, campaign_id))


class HouseTables(Endpoint):
    @described(
        "change_tables",
        "Change house values",
        body=house.TableChanges,
        gives={200: house.HouseShape},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        access.as_circle_member(self.user, campaign_id)
        house.change_tables(self.user, campaign_id, read(house.TableChanges, body_of(request)))
        return answer(house.show_house(self.user, campaign_id))
