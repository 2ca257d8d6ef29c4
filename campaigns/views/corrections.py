"""The organiser's corrections and rule changes. Each shows what it would change before it can be applied."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.accounts.digests import digest
from armybuilder.armies import access, services
from armybuilder.armies.in_campaign.corrections import (
    Correction,
    CorrectLimits,
    CorrectRoll,
    ReopenLock,
    correction_from,
)
from armybuilder.armies.models import Shelf
from armybuilder.armies.views.in_campaign import ArmyFormView
from armybuilder.rules.history import past_of
from armybuilder.rules.ruleset import LISTS
from armybuilder.rules.values import BUDGETS
from armybuilder.views.forms import PageForm
from armybuilder.views.idempotency import submit_once
from armybuilder.views.pages import FormPageView
from armybuilder.web.errors import not_found
from armybuilder.wording.amendments import SECTIONS
from battles import battle_states, sight
from battles.corrections import CancelBattle, CorrectResult
from battles.views.actions import BattleFormView
from battles.views.results import ResultFormView

from ..board import as_organiser
from ..consequences import Consequences
from ..corrections import RuleChange, change_rules, correct
from ..forms import corrections as forms
from ..forms.rule_editor import RuleSetForm, RulesForm, RulingsForm


class PreviewView(FormPageView):
    template_name = "campaigns/correction.html"
    button = _("Show what it would change")
    success_message = _("The change is made, and is in the chronicle.")
    # Previewing again must show the present consequences.
    acts_once = False
    offers_higher_limits = True

    def adjusts_limits(self, preview: bool) -> bool:
        """The box stands in the preview, which shows what happens without it."""
        return "adjust_limits" in self.request.POST and not preview

    def run(self, form: Any, preview: bool) -> Consequences:
        raise NotImplementedError

    def form_valid(self, form: PageForm) -> HttpResponse:
        # Only what was shown is applied: a field changed after the preview gets a preview of its own.
        previewed = digest(sorted(form.cleaned_data.items()))
        if self.request.POST.get("apply") == previewed:
            return submit_once(self.request, lambda: self.apply(form))
        consequences = self.run(form, preview=True)
        self.button_style = ""
        return self.render_to_response(self.get_context_data(form=form, preview=consequences, previewed=previewed))

    def apply(self, form: PageForm) -> HttpResponse:
        self.run(form, preview=False)
        return super().form_valid(form)


class CorrectionView(PreviewView):
    form_class: type[PageForm] = forms.ReasonForm
    campaign_id: UUID | None

    def correction(self, form: Any) -> Correction:
        raise NotImplementedError

    def run(self, form: PageForm, preview: bool) -> Consequences:
        assert self.campaign_id, "only a campaign has organisers"
        correction = self.correction(form).but(preview=preview, adjust_limits=self.adjusts_limits(preview))
        return correct(self.user, self.campaign_id, correction)


class BattleCorrectionView(CorrectionView, BattleFormView):
    def load(self, battle_id: UUID) -> None:
        self.set_battle(*battle_states.as_organiser(self.user, battle_id, lock=False))
        self.campaign_id = self.battle_state.battle.circle_id


class CorrectResultView(BattleCorrectionView, ResultFormView):
    form_class = forms.CorrectResultForm
    title = _("Correct the result")

    def load(self, battle_id: UUID) -> None:
        super().load(battle_id)
        battle = self.battle_state.battle
        self.form_kwargs.update(entered=battle.result, may_be_drawn=not battle.forfeit)
        if not battle.forfeit:
            self.ask_about(sight.visible_armies(self.viewer, self.battle_state))

    def correction(self, form: forms.CorrectResultForm) -> Correction:
        return form.data_for(CorrectResult, battle=self.battle_state.id, **form.outcome())


class CancelBattleView(BattleCorrectionView):
    title = _("Cancel the battle")
    intro = _("It goes back to being planned. The rosters reopen and must be submitted again; every roll stays.")

    def load(self, battle_id: UUID) -> None:
        super().load(battle_id)
        if any(row.deployed for row in self.battle_state.battle.ordered_sides):
            self.warnings = [_("The plans open again. Each army keeps its scouting die.")]

    def correction(self, form: forms.ReasonForm) -> Correction:
        return form.data_for(CancelBattle, battle=self.battle_state.id)


class ArmyCorrectionView(CorrectionView, ArmyFormView):
    shows_the_roster = False

    def load(self, army_id: UUID) -> None:
        army_state, _viewer = access.as_organiser(self.user, army_id, lock=False, sight=self.shows_the_roster)
        self.set_army(army_state)
        self.campaign_id = army_state.army.circle_id
        self.guarded_by = [army_state.army.circle]


class LimitsView(ArmyCorrectionView):
    form_class = forms.LimitsForm
    title = _("Adjust the limits")
    intro = _("Points to add to a budget, or with a minus to take away.")
    offers_higher_limits = False
    shows_the_roster = True

    def get_initial(self) -> dict[str, Any]:
        return dict(self.army_state.draft.adjustments)

    def correction(self, form: forms.LimitsForm) -> Correction:
        adjustments = {budget: form.cleaned_data[budget] for budget in BUDGETS}
        return form.data_for(CorrectLimits, army=self.army_state.id, adjustments=adjustments)


class ReopenLockView(ArmyCorrectionView):
    title = _("Reopen the lock")
    intro = _(
        "The player can rebuild the Base and Core for the next battle, whose roster becomes the new lock. "
        "Rolls, credits for the fallen and hiring bans stay."
    )

    def correction(self, form: forms.ReasonForm) -> Correction:
        return form.data_for(ReopenLock, army=self.army_state.id)


class CorrectRollView(ArmyCorrectionView):
    form_class = forms.CorrectRollForm
    title = _("Correct a roll")
    intro = _("It counts from the next roster on. Sealed rosters keep the roll that was played.")
    shows_the_roster = True

    def load(self, army_id: UUID) -> None:
        super().load(army_id)
        past = past_of(self.army_state.draft)
        characters = {character.id: character for character in (*past.absent, *past.living)}
        character = characters.get(self.request.GET.get("character", ""))
        if not character:
            raise not_found()
        self.character_id = character.id
        self.back_label += f" · {character.tag}"
        self.form_kwargs = {"army": self.army_state.draft, "rolled": character.rolled}

    def correction(self, form: forms.CorrectRollForm) -> Correction:
        return form.data_for(CorrectRoll, army=self.army_state.id, character=self.character_id, rolled=form.rolled())


class ApplyWorkingCopyView(ArmyCorrectionView):
    title = _("Apply the correction")

    def load(self, army_id: UUID) -> None:
        """The address names the working copy, and the copy names the army that it corrects."""
        self.copy, _viewer = access.as_owner(self.user, army_id, lock=False)
        if not self.copy.army.corrects:
            raise not_found()
        super().load(self.copy.army.corrects.army_id)
        self.back_url = reverse("army", args=[self.copy.id])

    def correction(self, form: forms.ReasonForm) -> Correction:
        return correction_from(self.copy, self.army_state, form.cleaned_data["reason"])

    def apply(self, form: PageForm) -> HttpResponse:
        response = super().apply(form)
        services.shelve(self.user, self.copy.id, Shelf.DELETED)
        return response

    def get_success_url(self) -> str:
        return reverse("army_history", args=[self.army_state.id])


class RuleEditorView(PreviewView):
    """C15: one section of the rule set a page."""

    template_name = "campaigns/rule_editor.html"

    def load(self, campaign_id: UUID, section: str) -> None:
        self.board = as_organiser(self.user, campaign_id, lock=False)
        if section not in SECTIONS:
            raise not_found()
        assert self.board.circle.rules
        self.title = SECTIONS[section]
        self.back_label = gettext("Rules")
        self.back_url = reverse("campaign_rules", args=[campaign_id])
        if "apply" in self.request.POST:
            # A preview stores nothing, and takes too long for everyone else to wait.
            self.guarded_by = [self.board.circle]
        self.initial = {"version": self.board.circle.rules.number}
        if section == "rulings":
            self.form_class = RulingsForm
            self.form_kwargs = {"army": self.board.rules}
        else:
            self.form_class = RuleSetForm
            self.form_kwargs = {"rules": self.board.rules.rules, "section": section}
        if section in LISTS:
            self.intro = _("Names and texts change in the language that you read in. The other languages keep theirs.")

    def run(self, form: RulesForm, preview: bool) -> Consequences:
        change = form.data_for(RuleChange, **form.edited(), adjust_limits=self.adjusts_limits(preview), preview=preview)
        return change_rules(self.user, self.board.id, change)
