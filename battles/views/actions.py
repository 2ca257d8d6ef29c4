"""What people do to a battle: start it, enter its result, describe it, call it off, or offer a friendly one."""

from collections.abc import Sequence
from uuid import UUID

from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armybuilder.armies import access, storage
from armybuilder.armies.access import Viewer
from armybuilder.armies.models import Shelf
from armybuilder.armies.storage import ArmyState
from armybuilder.views.forms import ButtonForm
from armybuilder.views.pages import ButtonView, FormPageView

from .. import battle_states, forms, results, services
from ..battle_states import BattleState, names, title_of


class BattleFormView(FormPageView):
    def set_battle(self, battle_state: BattleState, viewer: Viewer) -> None:
        self.battle_state = battle_state
        self.viewer = viewer
        self.back_label = title_of(battle_state)
        self.back_url = reverse("battle", args=[battle_state.id])


class ResultFormView(BattleFormView):
    form_class: type[forms.ResultForm] = forms.ResultForm

    def set_battle(self, battle_state: BattleState, viewer: Viewer) -> None:
        super().set_battle(battle_state, viewer)
        self.form_kwargs = {"battle_state": battle_state, "viewer": viewer}

    def ask_about(self, visible: Sequence[ArmyState]) -> None:
        """An organiser enters the casualties of the armies that they see, and is told of the others."""
        self.form_kwargs["armies"] = visible
        text = _("The roster of {name} is hidden from you, so its dead stay as its player entered them.")
        self.warnings = [text.format(name=one.name) for one in self.battle_state.armies if one not in visible]


class StartView(ButtonView):
    form_class = forms.StartForm

    def form_valid(self, form: forms.StartForm) -> HttpResponse:
        services.start(self.user, self.kwargs["battle_id"], form.data_for(services.Start))
        return super().form_valid(form)


class ResultView(ResultFormView):
    """A player's word or, with `?decide`, the organiser's."""

    title = _("Enter the result")
    button = _("Save the result")

    def load(self, battle_id: UUID) -> None:
        battle_state, viewer = battle_states.as_participant(self.user, battle_id, lock=False)
        self.set_battle(battle_state, viewer)
        if not battle_state.disputed:
            self.form_kwargs["entered"] = next(iter(battle_state.claims.values()), None)
        own = battle_state.armies_of(viewer)
        self.decides = viewer.organiser and ("decide" in self.request.GET or not own)
        if self.decides:
            self.title = _("Decide the result")
            self.intro = _("Your word as organiser is final at once.")
            self.ask_about(battle_states.visible_armies(viewer, battle_state))
        else:
            self.form_kwargs["armies"] = own
            self._tell_what_others_entered(own)

    def _tell_what_others_entered(self, own: list[ArmyState]) -> None:
        own_ids = {army_state.id for army_state in own}
        others = [claim for army_id, claim in self.battle_state.claims.items() if army_id not in own_ids]
        if not others:
            return
        winner = others[0].winner
        if winner is None:
            said = str(_("A draw has been entered."))
        else:
            said = _("A victory for {name} has been entered.").format(name=names(self.battle_state.sides[winner]))
        self.intro = f"{said} " + str(_("The same choice confirms it, and another disputes it."))
        self.form_class = forms.ConfirmResultForm

    def form_valid(self, form: forms.ResultForm) -> HttpResponse:
        claim = form.data_for(results.Claim, **form.casualties(), as_player=not self.decides)
        results.report(self.user, self.battle_state.id, claim)
        return super().form_valid(form)


class RecordView(ResultFormView):
    form_class = forms.PlayedBattleForm
    title = _("Record a battle already played")
    button = _("Seal the rosters and save the result")
    intro = _("The rosters are sealed as they stand now, so they must be legal.")

    def load(self, battle_id: UUID) -> None:
        battle_state, viewer = battle_states.as_organiser(self.user, battle_id, lock=False)
        self.set_battle(battle_state, viewer)
        self.ask_about([army_state for army_state in battle_state.armies if viewer.sees_draft(army_state)])

    def form_valid(self, form: forms.PlayedBattleForm) -> HttpResponse:
        results.record(self.user, self.battle_state.id, form.data_for(results.PlayedBattle, **form.casualties()))
        return super().form_valid(form)


class DetailsView(BattleFormView):
    form_class = forms.BattleDetailsForm
    title = _("Name, place and report")
    button = _("Save")

    def load(self, battle_id: UUID) -> None:
        self.set_battle(*battle_states.as_participant(self.user, battle_id, lock=False))
        self.initial = model_to_dict(self.battle_state.battle, self.form_class.base_fields)

    def form_valid(self, form: forms.BattleDetailsForm) -> HttpResponse:
        services.describe(self.user, self.battle_state.id, form.data_for(services.BattleDetails))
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
        battle = services.challenge(self.user, self.kwargs["army_id"])
        return redirect("battle", battle.pk)


class AcceptChallengeView(FormPageView):
    form_class = forms.AcceptChallengeForm
    title = _("A friendly battle")
    button = _("Take it up")
    intro = _("Each of you sees the other’s roster as it stands. Nothing is sealed, and either of you can abandon it.")

    def load(self, token: str) -> None:
        battle_state = services.find_challenge(token)
        self.back_label = names(battle_state.armies)
        mine = storage.load(access.my_armies(self.user, Shelf.ACTIVE, ""))
        free = [army_state for army_state in mine if battle_state.side_of(army_state.id) is None]
        self.form_kwargs = {"armies": free}
        if battle_state.armies_of(Viewer(self.user)):
            self.warnings = [_("This is your own offer. Pass the link to your opponent.")]
        elif not free:
            self.warnings = [_("Build an army first, then open this link again.")]

    def form_valid(self, form: forms.AcceptChallengeForm) -> HttpResponse:
        battle = services.accept(self.user, form.data_for(services.Acceptance, challenge=self.kwargs["token"]))
        return redirect("battle", battle.pk)
