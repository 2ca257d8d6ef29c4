"""Pairing a round, changing its pairings, and publishing it."""

from uuid import UUID

from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.views.forms import ButtonForm
from armybuilder.views.pages import ButtonView, FormPageView

from .. import rounds
from ..board import as_organiser, round_name
from ..forms import rounds as forms
from ..war import claims, orders
from ..war.advice import orders_given, without_orders
from .organising import CampaignFormView


class NewRoundView(CampaignFormView):
    form_class = forms.NewRoundForm
    title = _("New round")
    button = _("Propose the round")
    intro = _("You can change the pairings before the players see them.")

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        self.form_kwargs = {"board": self.board}
        if orders.are_open(self.board):
            message = orders_given(self.board)
            self.warnings = [message] if message and without_orders(self.board) else []
            if claims.an_organiser_plays(self.board.circle):
                text = _("An organiser also plays, so proposing closes the orders for round {number} for good.")
                self.warnings.append(text.format(number=self.board.next_round_number))
                if self.board.war.unfinished:
                    self.confirm = " ".join(
                        [gettext("An earlier round is still being played."), str(self.warnings[-1])]
                    )

    def form_valid(self, form: forms.NewRoundForm) -> HttpResponse:
        round_ = rounds.propose(self.user, self.board.id, form.data_for(rounds.NewRound))
        return redirect("round", round_.pk)


class RoundFormView(FormPageView):
    """For the campaign's organisers."""

    def load(self, round_id: UUID) -> None:
        board, self.round = rounds.find_round(self.user, round_id)
        self.board = as_organiser(self.user, board.id, lock=False)
        self.back_label = f"{board.circle.name} · {round_name(self.round)}"
        self.back_url = reverse("round", args=[round_id])


class RoundDetailsView(RoundFormView):
    form_class = forms.RoundWithClubNightForm
    title = _("Name and dates")
    button = _("Save")

    def load(self, round_id: UUID) -> None:
        super().load(round_id)
        self.guarded_by = [self.board.circle]
        self.initial = model_to_dict(self.round, rounds.RoundDetails.model_fields)
        self.form_kwargs = {"board": self.board}
        if self.board.circle.scenarios:
            self.title = _("Name, dates and scenario")

    def form_valid(self, form: forms.RoundWithClubNightForm) -> HttpResponse:
        rounds.describe(self.user, self.round.pk, form.changes_for(rounds.RoundDetails))
        return super().form_valid(form)


class PairAgainView(RoundFormView):
    form_class = forms.PairingForm
    title = _("Pair again")
    button = _("Propose the round")
    intro = _("New pairings replace this round’s battles and byes. Its name and dates stay.")

    def load(self, round_id: UUID) -> None:
        super().load(round_id)
        self.form_kwargs = {"board": self.board}

    def form_valid(self, form: forms.PairingForm) -> HttpResponse:
        rounds.pair_again(self.user, self.round.pk, form.data_for(rounds.NewPairing))
        return super().form_valid(form)


class NewBattleView(RoundFormView):
    form_class = forms.NewBattleForm
    title = _("Add a battle")
    button = _("Add")
    intro = _("Tick more than one army for a side of allies.")

    def load(self, round_id: UUID) -> None:
        super().load(round_id)
        unpaired = self.board.unpaired_in(self.round)
        placed = [army_state for army_state in self.board.active if army_state not in unpaired]
        self.form_kwargs = {"unpaired": unpaired, "placed": placed}

    def form_valid(self, form: forms.NewBattleForm) -> HttpResponse:
        sides = [form.cleaned_data["one"], form.cleaned_data["other"]]
        rounds.plan(self.user, self.board.id, form.data_for(rounds.NewBattle, sides=sides, round=self.round.number))
        return super().form_valid(form)


class SwapView(RoundFormView):
    form_class = forms.SwapForm
    title = _("Swap two armies")
    button = _("Swap")
    intro = _(
        "They trade places in this round: a battle, or the bye. An army whose battle has started stays where it is."
    )

    def load(self, round_id: UUID) -> None:
        super().load(round_id)
        self.form_kwargs = {"armies": self.board.armies.values()}

    def form_valid(self, form: forms.SwapForm) -> HttpResponse:
        rounds.swap(self.user, self.round.pk, form.data_for(rounds.Swap))
        return super().form_valid(form)


class ByeView(ButtonView):
    form_class = forms.ByeForm

    def form_valid(self, form: forms.ByeForm) -> HttpResponse:
        rounds.set_bye(self.user, self.kwargs["round_id"], form.data_for(rounds.ByeWish))
        return super().form_valid(form)


class SuitScenariosView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        rounds.suit_scenarios(self.user, self.kwargs["round_id"])
        return super().form_valid(form)


class PublishView(ButtonView):
    success_message = _("The round is published.")

    def form_valid(self, form: ButtonForm) -> HttpResponse:
        rounds.publish(self.user, self.kwargs["round_id"])
        return super().form_valid(form)


class TakeBackView(ButtonView):
    success_message = _("The round is taken back.")

    def form_valid(self, form: ButtonForm) -> HttpResponse:
        rounds.take_back(self.user, self.kwargs["round_id"])
        return super().form_valid(form)


class DiscardView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        campaign_id = rounds.discard(self.user, self.kwargs["round_id"])
        return redirect("campaign", campaign_id)
