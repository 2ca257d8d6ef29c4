from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.rules import limits
from armybuilder.views.forms import ButtonForm, PageForm, name_field
from armybuilder.views.pages import ButtonView, FormPageView

from ..board import public_board
from ..services import require_account
from ..views.organising import CampaignFormView
from . import club, joining, next_season

_SEASONS_PER_PAGE = 10


class NextSeasonForm(PageForm):
    name = name_field(_("Name of the campaign"))
    veterans = forms.BooleanField(
        label=_("Players may bring their surviving characters, once this season has ended"), required=False
    )


class NextSeasonView(CampaignFormView):
    form_class = NextSeasonForm
    title = _("The next season")
    button = _("Found it")
    intro = _(
        "A new campaign with this one’s rules, scenarios, teams, map and settings. "
        "Its players are invited, and the homes are dealt anew."
    )
    success_message = _("The next season is founded. Its players find their invitation on the front page.")
    ended_too = True

    def get_initial(self) -> dict[str, Any]:
        return {"name": next_season.suggested_name(self.board.circle.name)}

    def form_valid(self, form: NextSeasonForm) -> HttpResponse:
        new_id = next_season.begin(self.user, self.board.id, form.data_for(next_season.NextSeason))
        self.back_url = reverse("campaign", args=[new_id])
        return super().form_valid(form)


class AskForm(PageForm):
    message = forms.CharField(label=_("A word to the organiser (optional)"), max_length=limits.CAPTION, required=False)


class AskView(FormPageView):
    form_class = AskForm
    title = _("Ask to join")
    button = _("Send")
    intro = _("If the organiser agrees, your invitation appears on this site’s front page.")

    def load(self, token: str) -> None:
        require_account(self.user)
        self.board = public_board(token)
        self.back_label = self.board.circle.name
        self.back_url = reverse("public_campaign", args=[token])

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        page = super().get(request, *args, **kwargs)
        # The public page says how their request stands.
        if joining.request_state_of(self.user, self.board) or not joining.takes_requests(self.board):
            return redirect(self.back_url)
        return page

    def form_valid(self, form: AskForm) -> HttpResponse:
        joining.ask(self.user, self.kwargs["token"], form.data_for(joining.JoinWish))
        return super().form_valid(form)


class AnswerForm(ButtonForm):
    accept = forms.BooleanField(required=False)


class AnswerView(ButtonView):
    form_class = AnswerForm

    def form_valid(self, form: AnswerForm) -> HttpResponse:
        answer = joining.JoinAnswer(accept=form.cleaned_data["accept"])
        joining.answer(self.user, self.kwargs["campaign_id"], self.kwargs["applicant_id"], answer)
        return super().form_valid(form)


class TurnDownView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        joining.turn_down(self.user, self.kwargs["campaign_id"])
        return super().form_valid(form)


@require_safe
def own_record(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    page = Paginator(club.played_campaigns(user), _SEASONS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "seasons": club.seasons_of(user, page), "outcomes": club.outcomes_of(user)}
    return render(request, "seasons/record.html", context)
