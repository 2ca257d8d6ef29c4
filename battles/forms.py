"""The forms about one battle."""

import json
from collections.abc import Container, Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from armybuilder.armies import access
from armybuilder.armies.access import Viewer
from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.views.forms import ButtonForm, PageForm, date_field, moment_field, name_field, notes_field, story_field

from . import results, table
from .battle_states import BattleState, names
from .models import Result
from .results import Casualties
from .scenarios import objectives
from .sight import visible_roster

_DRAW = "draw"
_OBJECTIVES = ("objectives-0", "objectives-1")


def counted_casualties(battle_state: BattleState, viewer: Viewer, army_state: ArmyState) -> Casualties:
    """What the table view's counters say."""
    roster = visible_roster(viewer, battle_state, army_state)
    return table.casualties_on_the_table(battle_state, army_state, roster.army if roster else army_state.draft)


class StartForm(ButtonForm):
    as_player = forms.BooleanField(required=False)


class ObjectivesWidget(forms.CheckboxSelectMultiple):
    class Media:
        js = [forms.Script("objectives.js", defer=True)]


class ResultForm(PageForm):
    """Who won, with which objectives, and, for each of `armies`, its dead and its losses."""

    winner = forms.ChoiceField(label=_("Who won"), widget=forms.RadioSelect)
    decisions: Container[str] = ("winner", *_OBJECTIVES)

    def __init__(
        self,
        battle_state: BattleState,
        viewer: Viewer,
        armies: Sequence[ArmyState] = (),
        entered: Result | None = None,
        may_be_drawn: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.battle_state = battle_state
        self.viewer = viewer
        self.armies = armies
        self.winners = [(str(number), _side_name(side, viewer)) for number, side in enumerate(battle_state.sides)]
        if may_be_drawn:
            self.winners.append((_DRAW, gettext("A draw")))
        self.set_choices("winner", self.winners)
        if entered:
            self.initial["winner"] = _DRAW if entered.winner is None else str(entered.winner)
        self.objectives_entered = entered.objectives if entered else None
        self._add_objectives()
        for army_state in armies:
            self._add_casualties(army_state)

    def _add_objectives(self) -> None:
        battle = self.battle_state.battle
        points = [objective.points for objective in battle.scenario.scenario.objectives] if battle.scenario else []
        for side, name in enumerate(_OBJECTIVES):
            if choices := objectives.open_to(battle, side):
                for_script = {"data-side": side, "data-points": json.dumps(points), "data-total": _("Victory points")}
                self.fields[name] = forms.TypedMultipleChoiceField(
                    label=gettext("Objectives achieved: {name}").format(name=names(self.battle_state.sides[side])),
                    choices=choices,
                    coerce=int,
                    initial=self.objectives_entered[side] if self.objectives_entered else (),
                    required=False,
                    widget=ObjectivesWidget(for_script),
                )
        self.order_fields(["date", *_OBJECTIVES])

    def _entered_casualties(self, army_state: ArmyState) -> Casualties:
        entered = self.battle_state.battle.result or self.battle_state.claims.get(army_state.id)
        if entered and not self.battle_state.awaits_casualties(army_state):
            return results.casualties_in(entered, army_state.id)
        return counted_casualties(self.battle_state, self.viewer, army_state)

    def _add_casualties(self, army_state: ArmyState) -> None:
        roster = results.roster_on_the_field(self.battle_state, army_state)
        entered = self._entered_casualties(army_state)
        fallen = forms.MultipleChoiceField(
            label=_("Characters who fell"),
            choices=[(character.id, character.tag) for character in roster.characters if character.fielded],
            initial=entered.fallen,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        general = forms.BooleanField(label=_("The general fell"), required=False, initial=entered.general_fell)
        self.add_group(army_state.name, {f"fallen-{army_state.id}": fallen, f"general-{army_state.id}": general})
        losses: dict[str, forms.Field] = {}
        for unit in roster.units:
            losses[f"lost-{army_state.id}-{unit.number}"] = forms.IntegerField(
                label=f"{unit.tag} ({unit.figures})",
                min_value=0,
                max_value=unit.figures,
                required=False,
                initial=entered.losses.get(str(unit.number)),
            )
        self.add_group(_("Figures lost (optional)"), losses, folded=not entered.losses)

    def clean_winner(self) -> int | None:
        winner = self.cleaned_data["winner"]
        return None if winner == _DRAW else int(winner)

    def _losses(self, army_id: UUID) -> dict[str, int]:
        prefix = f"lost-{army_id}-"
        losses = {}
        for name, lost in self.cleaned_data.items():
            if name.startswith(prefix) and lost:
                losses[name.removeprefix(prefix)] = lost
        return losses

    def _achieved(self) -> list[list[int]] | None:
        """A form that was left blank says nothing of them, and so disputes nobody who names some later."""
        achieved = [self.cleaned_data.get(name, []) for name in _OBJECTIVES]
        return achieved if any(achieved) or self.objectives_entered else None

    def outcome(self) -> dict[str, Any]:
        """The objectives and the casualties, as the fields of an `Outcome`."""
        ids = [army_state.id for army_state in self.armies]
        return {
            "objectives": self._achieved(),
            "fallen": {army_id: self.cleaned_data[f"fallen-{army_id}"] for army_id in ids},
            "general_fell": {army_id: self.cleaned_data[f"general-{army_id}"] for army_id in ids},
            "losses": {army_id: self._losses(army_id) for army_id in ids},
        }


def _side_name(side: list[ArmyState], viewer: Viewer) -> str:
    marked = []
    for army_state in side:
        if access.plays(viewer.user, army_state):
            marked.append(gettext("{name} (you)").format(name=army_state.name))
        else:
            marked.append(army_state.name)
    return " + ".join(marked)


class ConfirmResultForm(ResultForm):
    """For a player who answers another's result, or comes back to their own answer."""

    def __init__(self, own_claim: Result | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if own_claim:
            self.initial.update(dispute=own_claim.disputes, comment=own_claim.comment)
        dispute = forms.BooleanField(label=_("I dispute it for another reason"), required=False)
        comment = notes_field(_("What happened, in your view"), required=False)
        disagreed = own_claim and (own_claim.disputes or own_claim.comment)
        self.add_group(_("If you disagree"), {"dispute": dispute, "comment": comment}, folded=not disagreed)


class LateCasualtiesForm(ResultForm):
    """The winner is final, and the player's dead are still to be entered."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for name in self.fields.keys() & {"winner", *_OBJECTIVES}:
            self.fields[name].disabled = True
        self.set_choices("winner", [choice for choice in self.winners if choice[0] == self.initial["winner"]])


class PlayedBattleForm(ResultForm):
    date = date_field(_("Played on"), initial=timezone.localdate)


class BattleDetailsForm(PageForm):
    name = name_field(_("Name of the battle"), required=False)
    place = name_field(_("Place"), required=False)
    date = date_field(_("Date"), required=False)
    starts = moment_field(_("Its own time"))
    table = forms.IntegerField(
        label=pgettext_lazy("where a battle is played", "Table"), min_value=1, max_value=limits.COUNT, required=False
    )
    report = story_field(_("Summary"), help_text=_("Markdown works. Everyone who sees the battle can read it."))

    def __init__(self, sets_the_time: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if not sets_the_time:
            del self.fields["starts"], self.fields["table"]


class ProposeTimesForm(PageForm):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for number in range(limits.PROPOSED_TIMES):
            label = _("Another (optional)") if number else _("A time that suits you")
            self.fields[f"time-{number}"] = moment_field(label)


class AcceptTimeForm(ButtonForm):
    starts = forms.DateTimeField()


class AcceptChallengeForm(PageForm):
    army = forms.ChoiceField(label=_("Your army"))

    def __init__(self, armies: list[ArmyState], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_choices("army", [(army_state.id, army_state.name) for army_state in armies])
