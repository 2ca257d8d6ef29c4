"""Entering a battle's result."""

from collections.abc import Sequence
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.armies.access import Viewer
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.refusals import Refused
from armybuilder.views.forms import Text
from armybuilder.wording.refusals import refusal_message

from .. import battle_states, forms, results, sight
from ..battle_states import BattleState, names
from ..models import Result, State
from ..results import Casualties
from ..scenarios.objectives import objective_names
from .actions import BattleFormView


class ResultFormView(BattleFormView):
    form_class: type[forms.ResultForm] = forms.ResultForm

    def set_battle(self, battle_state: BattleState, viewer: Viewer) -> None:
        super().set_battle(battle_state, viewer)
        self.form_kwargs = {"battle_state": battle_state, "viewer": viewer}
        self.warnings: list[Text] = []

    def ask_about(self, visible: Sequence[ArmyState]) -> None:
        """An organiser enters the casualties of the armies that they see, and is told of the others."""
        self.form_kwargs["armies"] = visible
        battle_state = self.battle_state
        for army_state in battle_state.armies:
            if army_state in visible:
                continue
            if sight.sees_roster(self.viewer, battle_state, army_state) and battle_state.seal_of(army_state):
                hidden_plan = _("The plan of {name} is hidden from you, so its dead are left to its player.")
                self.warnings.append(hidden_plan.format(name=army_state.name))
                continue
            is_final = battle_state.battle.result and not battle_state.awaits_casualties(army_state)
            if is_final or army_state.id in battle_state.claims:
                text = _("The roster of {name} is hidden from you, so its dead stay as its player entered them.")
            else:
                text = _("The roster of {name} is hidden from you, so its player will be asked to enter its dead.")
            self.warnings.append(text.format(name=army_state.name))


class ResultView(ResultFormView):
    """A player's word or, with `?decide`, the organiser's."""

    template_name = "battles/result.html"
    title = _("Enter the result")
    button = _("Save the result")

    def load(self, battle_id: UUID) -> None:
        battle_state, viewer = battle_states.as_participant(self.user, battle_id, lock=False)
        self.set_battle(battle_state, viewer)
        own = battle_state.armies_of(viewer)
        self.decides = viewer.organiser and ("decide" in self.request.GET or not own)
        if self.decides:
            self.title = _("Decide the result")
            self.ask_about(sight.visible_armies(viewer, battle_state))
        else:
            self.form_kwargs["armies"] = own
        if battle_state.battle.state == State.FINISHED:
            self._show_final_result(own)
        elif self.decides:
            self._ask_organiser()
        else:
            self._ask_player(own)
        for army_state in self.form_kwargs["armies"]:
            self._compare_with_counters(army_state)

    def _show_final_result(self, own: list[ArmyState]) -> None:
        # What was typed before it became final is compared with it, and never replaced by it.
        self.form_kwargs.update(entered=self.battle_state.battle.result, merge=False)
        if any(map(self.battle_state.awaits_casualties, own)):
            self.title = _("Enter your dead and losses")
            self.intro = _("The organiser has decided the result without seeing your roster.")
            # A form from before the decision names a winner of its own, which must not pass unseen.
            if "winner" not in self.request.POST:
                self.form_class = forms.LateCasualtiesForm
        elif self.request.method != "POST":
            self.intro = refusal_message(Refused("battle_finished"))

    def _ask_organiser(self) -> None:
        self.intro = _("Your word as organiser is final at once.")
        if self.battle_state.disputed:
            self.warnings.insert(0, _("{battle}: the result is disputed.").format(battle=self.back_label))
            self.warnings[1:1] = map(self._word_of, self.battle_state.claims.values())
        else:
            self.form_kwargs["entered"] = next(iter(self.battle_state.claims.values()), None)

    def _ask_player(self, own: list[ArmyState]) -> None:
        own_ids = {army_state.id for army_state in own}
        claims = self.battle_state.claims
        own_claim = next((claim for army_id, claim in claims.items() if army_id in own_ids), None)
        others = [claim for army_id, claim in claims.items() if army_id not in own_ids]
        if own_claim:
            self.form_kwargs["entered"] = own_claim
        elif others and not self.battle_state.disputed:
            self.form_kwargs["entered"] = others[0]
        if others:
            self.intro = f"{self._said(others[0])} " + gettext("The same choice confirms it, and another disputes it.")
            if others[0].objectives is not None:
                self.intro += " " + gettext("That goes for the objectives too.")
        if self.battle_state.disputed:
            self.warnings += map(self._word_of, others)
        if others or (own_claim and (own_claim.disputes or own_claim.comment)):
            self.form_class = forms.ConfirmResultForm
            self.form_kwargs["own_claim"] = own_claim

    def _said(self, claim: Result) -> str:
        if claim.winner is None:
            return gettext("A draw has been entered.")
        return gettext("A victory for {name} has been entered.").format(
            name=names(self.battle_state.sides[claim.winner])
        )

    def _word_of(self, claim: Result) -> str:
        """For settling a dispute."""
        assert claim.army_id
        sentences = [f"{self.battle_state.army(claim.army_id).name} — {self._said(claim)}"]
        achieved = objective_names(self.battle_state.battle, claim) or []
        for side, texts in zip(self.battle_state.sides, achieved, strict=False):
            if texts:
                sentences.append(gettext("Objectives achieved: {name}").format(name=names(side)))
                sentences.append(f"({' · '.join(texts)}).")
        return " ".join(sentences)

    def _compare_with_counters(self, army_state: ArmyState) -> None:
        """The form starts from the army's claim, but counting may have gone on since."""
        claim = self.battle_state.claims.get(army_state.id)
        if not claim:
            return
        claimed = results.casualties_in(claim, army_state.id)
        counted = forms.counted_casualties(self.battle_state, self.viewer, army_state)
        counted = counted.but(fallen=tuple(sorted(counted.fallen)))
        if counted in (claimed, Casualties()):
            return
        roster = results.roster_of(self.battle_state, army_state)
        counts = [f"† {character.tag}" for character in roster.characters if character.id in counted.fallen]
        if counted.general_fell:
            counts.append("† " + gettext("The general fell"))
        for unit in roster.units:
            if lost := counted.losses.get(str(unit.number)):
                counts.append(f"{unit.tag}: −{lost}")
        text = _("The counters of {name} in the table view differ from what was entered here. They say: {counts}.")
        self.warnings.append(text.format(name=army_state.name, counts="; ".join(counts)))

    def form_valid(self, form: forms.ResultForm) -> HttpResponse:
        claim = form.data_for(results.Claim, **form.outcome(), as_player=not self.decides)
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
        results.record(self.user, self.battle_state.id, form.data_for(results.PlayedBattle, **form.outcome()))
        return super().form_valid(form)
