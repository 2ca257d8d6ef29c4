"""What people do to a battle: start it, describe it, call it off, or offer a friendly one."""

from uuid import UUID

from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armybuilder.armies import access, storage
from armybuilder.armies.access import Viewer
from armybuilder.armies.models import Shelf
from armybuilder.views.forms import ButtonForm
from armybuilder.views.pages import ButtonView, FormPageView

from .. import battle_states, forms, friendlies, services
from ..battle_states import BattleState, names, title_of


class BattleFormView(FormPageView):
    def set_battle(self, battle_state: BattleState, viewer: Viewer) -> None:
        self.battle_state = battle_state
        self.viewer = viewer
        self.guarded_by = [battle_state.battle.circle, battle_state.battle]
        self.back_label = title_of(battle_state)
        self.back_url = reverse("battle", args=[battle_state.id])


class StartView(ButtonView):
    form_class = forms.StartForm

    def form_valid(self, form: forms.StartForm) -> HttpResponse:
        services.start(self.user, self.kwargs["battle_id"], form.data_for(services.Start))
        return super().form_valid(form)


class DetailsView(BattleFormView):
    form_class = forms.BattleDetailsForm
    title = _("Name, place and summary")
    button = _("Save")

    def load(self, battle_id: UUID) -> None:
        self.set_battle(*battle_states.as_participant(self.user, battle_id, lock=False))
        battle = self.battle_state.battle
        self.initial = model_to_dict(battle, self.form_class.base_fields) | {"starts": battle.own_time}
        self.form_kwargs = {"sets_the_time": self.viewer.organiser or not battle.circle_id}

    def form_valid(self, form: forms.BattleDetailsForm) -> HttpResponse:
        services.describe(self.user, self.battle_state.id, form.changes_for(services.BattleDetails))
        return super().form_valid(form)


class CallOffView(ButtonView):
    success_message = _("The battle is called off.")

    def form_valid(self, form: ButtonForm) -> HttpResponse:
        self.battle = services.call_off(self.user, self.kwargs["battle_id"])
        return super().form_valid(form)

    def get_success_url(self) -> str:
        if self.battle.circle_id:
            return reverse("campaign", args=[self.battle.circle_id])
        return reverse("campaigns")


class ChallengeView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        battle = friendlies.challenge(self.user, self.kwargs["army_id"])
        return redirect("battle", battle.pk)


class AcceptChallengeView(FormPageView):
    form_class = forms.AcceptChallengeForm
    title = _("A friendly battle")
    button = _("Take it up")
    intro = _("Each of you sees the other’s roster as it stands. Nothing is sealed, and either of you can abandon it.")

    def load(self, token: str) -> None:
        battle_state = friendlies.find_challenge(token)
        self.back_label = names(battle_state.armies)
        mine = storage.load(access.my_armies(self.user, Shelf.ACTIVE, ""))
        free = [army_state for army_state in mine if battle_state.side_of(army_state.id) is None]
        self.form_kwargs = {"armies": free}
        if battle_state.armies_of(Viewer(self.user)):
            self.warnings = [_("This is your own offer. Pass the link to your opponent.")]
        elif not free:
            self.warnings = [_("Build an army first, then open this link again.")]

    def form_valid(self, form: forms.AcceptChallengeForm) -> HttpResponse:
        battle = friendlies.accept(self.user, form.data_for(friendlies.Acceptance, challenge=self.kwargs["token"]))
        return redirect("battle", battle.pk)
