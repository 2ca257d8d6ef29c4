"""Orders, and a battle's claims."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described
from battles import battle_states
from battles.api import show_battle
from battles.schemas import BattleShape

from ...board import as_organiser
from .. import battle_details, orders, schemas
from ..schemas import OrdersOverview, OrdersShape


class ArmyOrders(Endpoint):
    @described("read_orders", "An army's orders for the next round", gives={200: OrdersShape}, errors=[404, 409])
    def get(self, request: Request, army_id: UUID) -> HttpResponse:
        return answer(schemas.serialize_orders(*orders.as_reader(self.user, army_id)))

    @described("give_orders", "Give them", body=orders.NewOrders, gives={200: OrdersShape}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        orders.as_owner(self.user, army_id)
        orders.give(self.user, army_id, read(orders.NewOrders, body_of(request)))
        return answer(schemas.serialize_orders(*orders.as_reader(self.user, army_id)))


class CampaignOrders(Endpoint):
    @described("list_orders", "Who has given orders", gives={200: OrdersOverview}, errors=[404, 409])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_organiser(self.user, campaign_id, lock=False, ended_too=True)
        board.war.require_map()
        return answer(schemas.serialize_overview(board))


class DeadlineForOrders(Endpoint):
    @described(
        "set_orders_deadline",
        "Say by when the next round's orders are due",
        body=orders.OrdersDeadline,
        gives={200: OrdersOverview},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        orders.set_deadline(self.user, campaign_id, read(orders.OrdersDeadline, body_of(request)))
        return answer(schemas.serialize_overview(as_organiser(self.user, campaign_id, lock=False, ended_too=True)))


class Details(Endpoint):
    @described(
        "describe_battle",
        "Set the name, place, date, time, table, report, scenario, attacker or claims",
        body=battle_details.BattleDetails,
        gives={200: BattleShape},
        errors=[404, 409],
    )
    def post(self, request: Request, battle_id: UUID) -> HttpResponse:
        battle_states.find_battle(self.user, battle_id)
        battle_details.describe(self.user, battle_id, read(battle_details.BattleDetails, body_of(request)))
        return answer(show_battle(self.user, battle_id))
