"""Proposing times for a battle, and accepting one."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armybuilder.armies.access import Viewer
from armybuilder.views.pages import ButtonView

from .. import forms, times
from ..battle_states import BattleState
from .actions import BattleFormView


def proposals(battle_state: BattleState, viewer: Viewer) -> list[dict[str, Any]]:
    """For the battle's page."""
    own = battle_state.armies_of(viewer)
    own_sides = {battle_state.side_of(army_state.id) for army_state in own}
    rows = []
    for army_state in battle_state.armies if own or viewer.organiser else ():
        if proposed := times.proposed_by(battle_state, army_state):
            may_accept = bool(own_sides - {battle_state.side_of(army_state.id)})
            rows.append({"name": army_state.name, "times": proposed, "may_accept": may_accept})
    return rows


class ProposeTimesView(BattleFormView):
    form_class = forms.ProposeTimesForm
    title = _("Propose a time")
    button = _("Propose")

    def load(self, battle_id: UUID) -> None:
        self.set_battle(*times.as_player(self.user, battle_id, lock=False))
        proposed = times.proposed_by(self.battle_state, self.battle_state.armies_of(self.viewer)[0])
        self.initial = dict(zip(self.form_class.base_fields, proposed, strict=False))
        text = _("Your opponent accepts one of them. Times are in your zone, {zone}. Clear them all to take them back.")
        self.intro = text.format(zone=timezone.get_current_timezone_name())

    def form_valid(self, form: forms.ProposeTimesForm) -> HttpResponse:
        chosen = [form.cleaned_data[name] for name in form.base_fields if form.cleaned_data[name]]
        times.propose(self.user, self.battle_state.id, form.data_for(times.ProposedTimes, times=chosen))
        return super().form_valid(form)


class AcceptTimeView(ButtonView):
    form_class = forms.AcceptTimeForm
    success_message = _("The time is agreed.")

    def form_valid(self, form: forms.AcceptTimeForm) -> HttpResponse:
        times.accept(self.user, self.kwargs["battle_id"], form.data_for(times.AcceptedTime))
        return super().form_valid(form)
