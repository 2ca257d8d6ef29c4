"""Proposing times for a battle, and accepting one."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armybuilder.views.pages import ButtonView

from .. import forms, times
from ..schemas import BattleShape
from .actions import BattleFormView


def proposals(battle: BattleShape) -> list[dict[str, Any]]:
    """For the battle's page."""
    rows = []
    for side, other_side in zip(battle.sides, reversed(battle.sides), strict=True):
        may_accept = any(fighter.yours for fighter in other_side)
        for fighter in side:
            if fighter.proposed_times:
                rows.append({"name": fighter.name, "times": fighter.proposed_times, "may_accept": may_accept})
    return rows


class ProposeTimesView(BattleFormView):
    form_class = forms.ProposeTimesForm
    title = _("Propose a time")
    button = _("Propose")

    def load(self, battle_id: UUID) -> None:
        self.set_battle(*times.as_player(self.user, battle_id, lock=False))
        proposed = times.proposed_by(self.battle_state, self.battle_state.armies_of(self.viewer)[0])
        self.initial = {f"time-{number}": time for number, time in enumerate(proposed)}
        text = _("Your opponent accepts one of them. Times are in your zone, {zone}. Clear them all to take them back.")
        self.intro = text.format(zone=timezone.get_current_timezone_name())

    def form_valid(self, form: forms.ProposeTimesForm) -> HttpResponse:
        chosen = [time for time in form.cleaned_data.values() if time]
        times.propose(self.user, self.battle_state.id, form.data_for(times.ProposedTimes, times=chosen))
        return super().form_valid(form)


class AcceptTimeView(ButtonView):
    form_class = forms.AcceptTimeForm
    success_message = _("The time is agreed.")

    def form_valid(self, form: forms.AcceptTimeForm) -> HttpResponse:
        times.accept(self.user, self.kwargs["battle_id"], form.data_for(times.AcceptedTime))
        return super().form_valid(form)
