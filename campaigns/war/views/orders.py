"""Giving orders, setting their deadline, and changing a battle's claims."""

from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules.refusals import Refused
from armybuilder.views.pages import FormPageView
from battles import battle_states
from battles.views.actions import BattleFormView

from ...board import as_member
from ...views.organising import CampaignFormView
from .. import battle_details, claims, forms, orders, schemas
from ..drawing import draw
from .pages import province_link


class OrdersView(FormPageView):
    template_name = "war/orders.html"
    form_class = forms.OrdersForm
    button = _("Save the orders")
    success_message = _("Your orders are saved.")

    def load(self, army_id: UUID) -> None:
        find = orders.as_owner if self.request.method == "POST" else orders.as_reader
        board, army_state = find(self.user, army_id)
        # The map shows every army, and a player's own board has only a few.
        self.board = as_member(self.user, board.id)
        self.orders = schemas.serialize_orders(self.board, army_state)
        self.guarded_by = [board.circle]
        self.title = gettext("Orders for round {number}").format(number=self.orders.round)
        self.back_label = board.circle.name
        self.back_url = reverse("map", args=[board.id])
        self.form_kwargs = {"board": self.board, "orders": self.orders}
        self.extra_context = {"army": army_state, "editable": self.orders.open and board.viewer.owns(army_state)}

    def drawing(self) -> str:
        return draw(self.board.war, self.board.armies, link=province_link(self.board))

    def form_valid(self, form: forms.OrdersForm) -> HttpResponse:
        orders.give(self.user, self.kwargs["army_id"], form.data_for(orders.NewOrders, provinces=form.provinces()))
        return super().form_valid(form)


class DeadlineView(CampaignFormView):
    form_class = forms.OrdersDeadlineForm
    button = _("Save")
    success_message = _("The deadline is saved.")
    intro = _("The players are told, and the late are reminded a day before. Nothing closes by itself.")

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        self.board.war.require_map()
        number = orders.round_to_order_for(self.board, None)
        # Merging with the next round's deadline would only mislead.
        if self.request.POST.get("round", str(number)) != str(number):
            raise Refused("orders_for_another_round", number=number)
        self.title = gettext("Orders for round {number}").format(number=number)
        self.guarded_by = [self.board.circle]
        self.initial = {"round": number, "deadline": orders.deadline_of(self.board)}
        self.back_url = reverse("map", args=[campaign_id], fragment="orders-given")

    def form_valid(self, form: forms.OrdersDeadlineForm) -> HttpResponse:
        if "deadline" not in form.left_alone:
            orders.set_deadline(self.user, self.board.id, form.data_for(orders.OrdersDeadline))
        if not form.cleaned_data["deadline"]:
            self.success_message = _("The orders have no deadline.")
        return super().form_valid(form)


class ClaimsView(BattleFormView):
    form_class = forms.ClaimsForm
    title = _("Change the claims")
    button = _("Save")
    intro = _("A side takes its claim by winning. It is neutral or the other side’s, and claimed in no other battle.")

    def load(self, battle_id: UUID) -> None:
        self.set_battle(*battle_states.as_organiser(self.user, battle_id, lock=False))
        battle = self.battle_state.battle
        assert battle.circle_id, "only a campaign has organisers"
        self.form_kwargs = {
            "board": as_member(self.user, battle.circle_id),
            "battle_state": self.battle_state,
            "situation": claims.situation_for(battle),
        }

    def form_valid(self, form: forms.ClaimsForm) -> HttpResponse:
        battle_details.describe(
            self.user, self.battle_state.id, form.data_for(battle_details.BattleDetails, claims=form.claims())
        )
        return super().form_valid(form)
