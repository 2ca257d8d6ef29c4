"""Switching the map on, with a proposed theatre and homes, and off."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext

from armybuilder.accounts.digests import digest
from armybuilder.rules import limits
from armybuilder.rules.reading import read
from armybuilder.rules.refusals import Refused
from armybuilder.views.forms import ButtonForm
from armybuilder.views.idempotency import submit_once
from armybuilder.views.pages import ButtonView
from armybuilder.wording.refusals import refusal_message

from ...views.organising import CampaignFormView
from .. import dealing, forms
from ..dealing import Proposal, Setup
from ..drawing import draw
from ..provinces import name_of
from ..rules.holdings import Holdings
from ..rules.maps import whole
from .pages import province_link


class SetUpView(CampaignFormView):
    """It shows the proposal for `?centre=` and `?seed=`, or else the map as it stands."""

    template_name = "war/set_up.html"
    form_class = forms.SetUpForm
    # A preview stores nothing.
    acts_once = False

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        war = self.board.war
        keys = [province.key for province in war.map.provinces]
        seed = self.request.GET.get("seed", "")
        self.centre = self.request.GET.get("centre") if self.request.GET.get("centre") in keys else None
        self.seed = int(seed) if seed.isdecimal() and len(seed) < 4 else None
        self.proposal = self._propose()
        if war.cessions and not war.deal_is_fixed:
            self.warnings = [
                *self.warnings,
                gettext("Changing a home deals anew, which undoes the land that was ceded."),
            ]
        self.guarded_by = [self.board.circle]
        self.title = gettext("Change the map") if self.board.on_the_map else gettext("Switch the map on")
        self.button = gettext("Save") if war.deal_is_fixed else gettext("Accept")
        if self.board.on_the_map:
            self.back_url = reverse("map", args=[campaign_id])
        self.initial = {"version": digest(war.deal, war.cessions, war.deal_is_fixed, self.proposal.deal)}
        self.form_kwargs = {"board": self.board, "proposal": self.proposal}

    def _propose(self) -> Proposal:
        war = self.board.war
        if war.deal_is_fixed or (war.holdings.holders and not self.centre and self.seed is None):
            return Proposal(war.theatre, war.deal)
        try:
            return dealing.propose(self.board, Setup(centre=self.centre, seed=self.seed))
        except Refused as refused:
            self.warnings = [refusal_message(refused)]
            return Proposal(war.theatre if self.board.on_the_map else whole(war.map), Holdings({}, {}))

    def _homes(self) -> list[dict[str, Any]]:
        theatre, deal = self.proposal.theatre, dealing.previewed(self.board, self.proposal).holdings
        koku, rows = deal.koku(theatre), []
        for army_state in self.board.active:
            land = [key for key, holder in deal.holders.items() if holder == army_state.id]
            land.sort(key=lambda key: not deal.is_home(key))
            names = [name_of(theatre.provinces[key]) for key in land]
            rows.append({"army": army_state, "names": names, "koku": koku[army_state.id]})
        return rows

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        war, theatre = self.board.war, self.proposal.theatre
        context = {"war": war, "fixed": war.deal_is_fixed, "count": len(theatre.provinces)}
        if theatre.provinces:
            link = province_link(self.board) if war.deal_is_fixed else "?centre={key}"
            shown = dealing.previewed(self.board, self.proposal)
            context["drawing"] = draw(shown, self.board.armies, link=link, links_all=not war.deal_is_fixed)
        if not war.deal_is_fixed:
            context["homes"] = self._homes()
            context["all_are_homes"] = theatre.provinces and all(map(self.proposal.deal.is_home, theatre.provinces))
            context["centres"] = forms.province_choices(war.map.provinces)
            context["next_seed"] = ((self.seed or 0) + 1) % limits.COUNT
        return super().get_context_data(**kwargs) | context

    def form_valid(self, form: forms.SetUpForm) -> HttpResponse:
        deal = form.deal()
        dealt_anew = self.proposal.deal is not self.board.war.deal or set(form.changed_data) - {"provinces", "version"}
        data = read(Setup, deal if dealt_anew else {"provinces": deal["provinces"]})
        if "preview" in self.request.POST:
            self.proposal = dealing.propose(self.board, data)
            return self.render_to_response(self.get_context_data(form=form))

        def respond() -> HttpResponse:
            dealing.set_up(self.user, self.board.id, data)
            return redirect("map", self.board.id)

        return submit_once(self.request, respond)


class SwitchOffView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        dealing.switch_off(self.user, self.kwargs["campaign_id"])
        return redirect("manage_campaign", self.kwargs["campaign_id"])
