"""Awarding a forfeit."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from armybuilder.views.forms import PageForm

from .. import battle_states, forfeits
from ..battle_states import BattleState, marked_names
from .actions import BattleFormView

_NEITHER = "neither"


class ForfeitForm(PageForm):
    winner = forms.ChoiceField(label=_("Who won"), widget=forms.RadioSelect)

    def __init__(self, battle_state: BattleState, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        sides = [(str(number), marked_names(side)) for number, side in enumerate(battle_state.sides)]
        self.set_choices("winner", [*sides, (_NEITHER, _("Neither side turned up: both lose"))])


class ForfeitView(BattleFormView):
    form_class = ForfeitForm
    title = _("Award a forfeit")
    button = _("Save the result")
    intro = _("A forfeit scores like a battle, but seals no roster and gives no new rolls.")

    def load(self, battle_id: UUID) -> None:
        self.set_battle(*battle_states.as_organiser(self.user, battle_id, lock=False))
        self.form_kwargs = {"battle_state": self.battle_state}

    def form_valid(self, form: ForfeitForm) -> HttpResponse:
        winner = form.cleaned_data["winner"]
        if winner == _NEITHER:
            forfeits.double_forfeit(self.user, self.battle_state.id)
        else:
            forfeits.forfeit(self.user, self.battle_state.id, forfeits.Forfeit(winner=int(winner)))
        return super().form_valid(form)
