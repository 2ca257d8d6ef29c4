"""Awarding a forfeit."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from armybuilder.views.forms import PageForm

from .. import battle_states, forfeits
from ..battle_states import BattleState, names
from .actions import BattleFormView


class ForfeitForm(PageForm):
    winner = forms.TypedChoiceField(label=_("Who won"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, battle_state: BattleState, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_choices("winner", [(number, names(side)) for number, side in enumerate(battle_state.sides)])


class ForfeitView(BattleFormView):
    form_class = ForfeitForm
    title = _("Award a forfeit")
    button = _("Award the forfeit")
    intro = _("A forfeit scores like a battle, but seals no roster and gives no new rolls.")

    def load(self, battle_id: UUID) -> None:
        self.set_battle(*battle_states.as_organiser(self.user, battle_id, lock=False))
        self.form_kwargs = {"battle_state": self.battle_state}

    def form_valid(self, form: ForfeitForm) -> HttpResponse:
        forfeits.forfeit(self.user, self.battle_state.id, form.data_for(forfeits.Forfeit))
        return super().form_valid(form)
