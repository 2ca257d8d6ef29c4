"""Starting an encounter, and deleting one."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.accounts.services import user_or_new_guest
from armybuilder.views.forms import ButtonForm
from armybuilder.views.idempotency import submit_once
from armybuilder.views.pages import ButtonView, FormPageView

from ...battle_states import title_of
from .. import house, starting
from ..forms.setting_up import FromBattleForm, FromScratchForm
from ..forms.values import ValueForm
from ..wording import Voice
from .actions import FighterFormView


@method_decorator(login_not_required, name="dispatch")
class FromScratchView(FormPageView):
    form_class = FromScratchForm
    button = _("Set it up")
    intro = _("You can change every figure on a fighter’s sheet on the next page, before the first step.")
    # A visitor must become a guest before the key is stored under their name.
    acts_once = False

    def load(self, system: str) -> None:
        found = house.find_system(system)
        self.title = Voice(found).word("title")
        self.back_label = gettext("Referee’s table")
        self.back_url = reverse("referee")
        self.form_kwargs = {"system": found}

    def form_valid(self, form: FromScratchForm) -> HttpResponse:
        encounter = form.encounter()
        user = user_or_new_guest(self.request)
        return submit_once(self.request, lambda: redirect("encounter", starting.from_scratch(user, encounter).pk))


class FromBattleView(FormPageView):
    form_class = FromBattleForm
    button = _("Set it up")

    def load(self, battle_id: UUID, system: str) -> None:
        found = house.find_system(system)
        battle_state, _viewer = starting.as_battles_referee(self.user, battle_id, lock=False)
        self.title = Voice(found).word("title")
        self.back_label = title_of(battle_state)
        self.back_url = reverse("battle", args=[battle_id])
        self.form_kwargs = {"system": found, "battle_state": battle_state}

    def form_valid(self, form: FromBattleForm) -> HttpResponse:
        encounter = starting.from_battle(self.user, self.kwargs["battle_id"], form.encounter())
        return redirect("encounter", encounter.pk)


class StartingSheetView(FighterFormView):
    form_class = ValueForm
    button = _("Save")
    intro = _("This changes the sheet for this encounter only.")

    def load(self, encounter_id: UUID, who: int) -> None:
        super().load(encounter_id, who)
        sheet = self.encounter_state.engine().fighters[who].sheet
        self.form_kwargs = {"voice": self.encounter_state.voice, "value": sheet}

    def form_valid(self, form: ValueForm) -> HttpResponse:
        sheet = starting.StartingSheet(who=self.kwargs["who"], set=form.questions.answers())
        starting.change_sheet(self.user, self.kwargs["encounter_id"], sheet)
        return super().form_valid(form)


class DiscardView(ButtonView):
    success_message = _("The encounter is deleted.")

    def form_valid(self, form: ButtonForm) -> HttpResponse:
        self.encounter = starting.discard(self.user, self.kwargs["encounter_id"])
        return super().form_valid(form)

    def get_success_url(self) -> str:
        if self.encounter.battle_id:
            return reverse("battle", args=[self.encounter.battle_id])
        return reverse("referee")
