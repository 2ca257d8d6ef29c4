"""Joining a campaign by an invitation, leaving it, and coming back."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from armybuilder.accounts.forms import SignUpForm
from armybuilder.accounts.models import User
from armybuilder.armies import access, storage
from armybuilder.armies.models import Shelf
from armybuilder.armies.services import Switch
from armybuilder.armies.views.my_armies import clan_cards
from armybuilder.rules.prices import character_lines, total
from armybuilder.rules.veterans import survivors
from armybuilder.views.forms import ButtonForm, SwitchForm
from armybuilder.views.pages import ButtonView, FormPageView
from armybuilder.wording.rulings import departures
from armybuilder.wording.terms import office_label

from .. import entries
from ..board import read_board
from ..forms.campaign import JoinForm
from ..seasons import veterans


@method_decorator(login_not_required, name="dispatch")
class JoinView(FormPageView):
    """The page behind an invitation. Opening it changes nothing."""

    form_class = JoinForm
    template_name = "campaigns/join.html"
    # Someone whose sign-in has ended gets the page again, which asks them to sign in.
    correctable_statuses = (400, 401, 409)

    def load(self, token: str) -> None:
        campaign_id, self.kept_id = entries.invited_to(token)
        user = self.request.user
        self.player = user if isinstance(user, User) and not user.is_guest else None
        self.board = read_board(campaign_id, self.player)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        page = super().get(request, *args, **kwargs)
        own = self.board.viewer.own
        if own and not own.army.dropped_out and not self.kept_id:
            return redirect("campaign", self.board.id)
        return page

    def _veterans(self) -> dict[str, Any]:
        old = veterans.last_seasons_army(self.board, self.player) if self.player else None
        if not old:
            return {}
        rows = []
        for character in survivors(old.draft):
            cost = total(character_lines(old.draft, character))
            rows.append((character, office_label(old.draft.rules, character.office), cost))
        return {"last_army": old, "veterans": rows}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        board = self.board
        practice = []
        if self.player:
            practice = storage.load(access.my_armies(self.player, Shelf.ACTIVE, "").filter(circle=None, corrects=None))
        return super().get_context_data(
            circle=board.circle,
            player=self.player,
            sign_up_form=SignUpForm(),
            organisers=[member.user.username for member in board.members if member.organiser],
            departures=departures(board.rules),
            own=board.viewer.own,
            kept=board.armies[self.kept_id] if self.kept_id else None,
            clans=clan_cards(board.rules.rules),
            armies=practice,
            public_story=board.campaign.public_story,
            **self._veterans(),
            **kwargs,
        )

    def form_valid(self, form: JoinForm) -> HttpResponse:
        entry = form.data_for(entries.NewEntry).but(invite=self.kwargs["token"])
        army_state = entries.join(self.user, self.board.id, entry)
        message = _("You are in “{name}”. Build your roster, and submit it.").format(name=self.board.circle.name)
        messages.success(self.request, message)
        return redirect("army", army_state.id)


class HandOverLinkView(ButtonView):
    form_class = SwitchForm

    def form_valid(self, form: SwitchForm) -> HttpResponse:
        entries.switch_hand_over(self.user, self.kwargs["army_id"], form.data_for(Switch))
        return super().form_valid(form)


class LeaveView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        board, army_state = entries.leave(self.user, self.kwargs["army_id"])
        if army_state.army.dropped_out:
            messages.success(self.request, _("{name} has dropped out of the campaign.").format(name=army_state.name))
            return redirect("campaign", board.circle.pk)
        messages.success(self.request, _("{army} leaves the campaign.").format(army=army_state.name))
        if board.viewer.organiser:
            return redirect("campaign", board.circle.pk)
        # The player is no longer a member.
        return redirect("campaigns")


class ResumeView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        entries.resume(self.user, self.kwargs["army_id"])
        return super().form_valid(form)
