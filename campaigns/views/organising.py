"""Founding and running a campaign as a whole."""

from uuid import UUID

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armybuilder.armies import access, storage
from armybuilder.armies.models import Shelf
from armybuilder.armies.services import Switch
from armybuilder.formats.importing import new_army_from, text_of
from armybuilder.rules import limits
from armybuilder.rules.changes import Change
from armybuilder.views.forms import SwitchForm
from armybuilder.views.pages import ButtonView, FormPageView
from armybuilder.wording.changes import worded_changes
from battles.plans.rules.scouting import ScoutingValues

from .. import entries, services
from ..board import as_organiser
from ..forms import campaign as forms


class NewCampaignView(FormPageView):
    form_class = forms.NewCampaignForm
    title = _("Found a campaign")
    button = _("Found it")
    intro = _(
        "The two rulings below are best settled before any roll. So are the house lists of characteristics, "
        "traits and skills: look through them under Rules once the campaign is founded."
    )

    def load(self) -> None:
        services.require_account(self.user)
        self.back_url = reverse("campaigns")

    def form_valid(self, form: forms.NewCampaignForm) -> HttpResponse:
        campaign_id = services.found(self.user, form.data_for(services.NewCampaign, rulings=form.rulings()))
        return redirect("campaign", campaign_id)


class CampaignFormView(FormPageView):
    """For the campaign's organisers."""

    ended_too = False

    def load(self, campaign_id: UUID) -> None:
        self.board = as_organiser(self.user, campaign_id, lock=False, ended_too=self.ended_too)
        self.back_label = self.board.circle.name
        self.back_url = reverse("campaign", args=[campaign_id])


class SettingsView(CampaignFormView):
    form_class = forms.SettingsForm
    title = _("Settings")
    button = _("Save")

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        self.guarded_by = [self.board.circle]
        self.initial = model_to_dict(self.board.circle, self.form_class.base_fields) | dict(self.board.scoring)
        self.initial |= dict(ScoutingValues.model_validate(self.board.circle.scouting))

    def form_valid(self, form: forms.SettingsForm) -> HttpResponse:
        settings = form.data_for(services.Settings, scoring=form.scoring(), scouting=form.scouting())
        services.change_settings(self.user, self.board.id, settings)
        return super().form_valid(form)


class InviteView(ButtonView):
    form_class = SwitchForm

    def form_valid(self, form: SwitchForm) -> HttpResponse:
        services.invite(self.user, self.kwargs["campaign_id"], form.data_for(Switch))
        return super().form_valid(form)


class PublicPageView(ButtonView):
    form_class = SwitchForm

    def form_valid(self, form: SwitchForm) -> HttpResponse:
        services.publish_page(self.user, self.kwargs["campaign_id"], form.data_for(Switch))
        return super().form_valid(form)


class AddOrganiserView(CampaignFormView):
    form_class = forms.AddOrganiserForm
    title = _("Add an organiser")
    button = _("Add")
    intro = _("An organiser who does not play sees every roster.")
    ended_too = True

    def form_valid(self, form: forms.AddOrganiserForm) -> HttpResponse:
        organiser = form.data_for(services.Organiser)
        services.set_organiser(self.user, self.board.id, organiser)
        if organiser.hand_over:
            return redirect("campaigns")
        return redirect("manage_campaign", self.board.id)


class OrganiserRoleView(ButtonView):
    form_class = forms.OrganiserRoleForm

    def form_valid(self, form: forms.OrganiserRoleForm) -> HttpResponse:
        services.set_organiser(self.user, self.kwargs["campaign_id"], form.data_for(services.Organiser))
        return super().form_valid(form)


class KeepArmyView(CampaignFormView):
    form_class = forms.KeepArmyForm
    title = _("Keep an army for a player")
    button = _("Start the army")
    intro = _("For someone without an account. You build and submit it for them, and can hand it over later by a link.")

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        self.form_kwargs = {"rules": self.board.rules.rules}

    def form_valid(self, form: forms.KeepArmyForm) -> HttpResponse:
        army_state = entries.keep(self.user, self.board.id, form.data_for(entries.KeptArmy))
        return redirect("army", army_state.id)


class AdoptArmyView(CampaignFormView):
    form_class = forms.AdoptArmyForm
    title = _("Adopt an army")
    button = _("Adopt it")
    intro = _(
        "To move a paper campaign in. The army comes as it is, rolls and earlier battles included, "
        "and the chronicle says so."
    )

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        practice = access.my_armies(self.user, Shelf.ACTIVE, "").filter(circle=None)
        self.form_kwargs = {"practice": storage.load(practice)}

    def form_valid(self, form: forms.AdoptArmyForm) -> HttpResponse:
        file = None
        notes: list[Change] = []
        if upload := form.cleaned_data["file"]:
            text, _notes = text_of(upload.read(limits.FILE_BYTES + 1))
            file, notes = new_army_from(text, under=self.board.rules)
            notes = worded_changes(notes, file.rules)
        army_state = entries.keep(self.user, self.board.id, form.data_for(entries.KeptArmy, file=file))
        for note in notes:
            messages.warning(self.request, note.message)
        return redirect("army_history", army_state.id)


class AwardView(CampaignFormView):
    form_class = forms.AwardForm
    title = _("Give an award")
    button = _("Award it")

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        self.form_kwargs = {"armies": self.board.armies.values()}

    def form_valid(self, form: forms.AwardForm) -> HttpResponse:
        services.award(self.user, self.board.id, form.data_for(services.NewAward))
        return super().form_valid(form)


class EndView(ButtonView):
    form_class = SwitchForm

    def form_valid(self, form: SwitchForm) -> HttpResponse:
        services.end(self.user, self.kwargs["campaign_id"], form.data_for(Switch))
        return super().form_valid(form)

    def get_success_url(self) -> str:
        return reverse("campaign", args=[self.kwargs["campaign_id"]])
