"""The buttons of a plan, and the form for a scouting die."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armybuilder.views.forms import ButtonForm, PageForm
from armybuilder.views.pages import ButtonView

from ..views.actions import BattleFormView
from . import drafting, services
from .plan_states import as_player_or_organiser
from .rules.scouting import SIDES_OF_THE_DIE


class StartFromForm(ButtonForm):
    source = forms.CharField()


class StartFromView(ButtonView):
    form_class = StartFromForm

    def form_valid(self, form: StartFromForm) -> HttpResponse:
        drafting.start_from(self.user, **self.kwargs, data=form.data_for(drafting.FreshStart))
        return super().form_valid(form)


class SealForm(ButtonForm):
    version = forms.CharField(required=False, empty_value=None)


class DeployForm(SealForm):
    proposal = forms.BooleanField(required=False)


class DeployView(ButtonView):
    form_class = DeployForm

    def form_valid(self, form: DeployForm) -> HttpResponse:
        services.deploy(self.user, **self.kwargs, data=form.data_for(services.Deployment))
        return super().form_valid(form)


class SealView(ButtonView):
    form_class = SealForm

    def form_valid(self, form: SealForm) -> HttpResponse:
        services.seal(self.user, **self.kwargs, data=form.data_for(services.Sealing))
        return super().form_valid(form)


class OpenView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        services.open_plan(self.user, **self.kwargs)
        return super().form_valid(form)


class DieForm(PageForm):
    die = forms.IntegerField(label=_("What the die shows"), min_value=1, max_value=SIDES_OF_THE_DIE)


class DieView(BattleFormView):
    form_class = DieForm
    button = _("Enter the die")
    intro = _(
        "It takes the place of the server’s die, so enter it before the last army deploys. "
        "It is final, and the chronicle will say that you entered one."
    )
    success_message = _("The die is entered.")

    def load(self, battle_id: UUID, army_id: UUID) -> None:
        plan_state, viewer = as_player_or_organiser(self.user, battle_id, army_id, lock=False)
        viewer.require_organiser()
        self.set_battle(plan_state.battle_state, viewer)
        self.title = _("Scouting die of {name}").format(name=plan_state.army_state.name)
        self.back_url = reverse("plans", args=[battle_id])

    def form_valid(self, form: DieForm) -> HttpResponse:
        services.enter_die(self.user, **self.kwargs, data=form.data_for(services.TableDie))
        return super().form_valid(form)
