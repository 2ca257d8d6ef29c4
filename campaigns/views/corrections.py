"""The organiser's corrections. Each form shows what it would change before it can be applied."""

from uuid import UUID

from django.contrib import messages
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
from armybuilder.armies.views.forms import ArmyForm, dice_fields, rolled_from
from armybuilder.rules.history import past_of
from armybuilder.rules.values import BUDGETS
from armybuilder.views.pages import ActionForm, PointsField, notes_field
from armybuilder.web.errors import not_found
from armybuilder.wording.terms import PARTS
from battles import battle_states
from battles.results import CancelBattle, CorrectResult
from battles.views.forms import BattleForm

from ..corrections import Consequences, correct


class PreviewForm(ActionForm):
    template = "campaigns/correction.html"
    button = _("Show what it would change")
    consequences: Consequences | None = None
    previewed = ""

    def run(self, preview: bool) -> Consequences:
        raise NotImplementedError

    def submit(self) -> HttpResponse | None:
        # Only what was shown is applied: a field changed after the preview gets a preview of its own.
        shown = digest(sorted(self.cleaned_data.items()))
        if self.request.POST.get("apply") == shown:
            return super().submit()
        self.consequences, self.previewed = self.run(preview=True), shown
        return None

    def act(self) -> str | None:
        self.run(preview=False)
        messages.success(self.request, gettext("The change is made, and is in the chronicle."))
        return None


class CorrectionForm(PreviewForm):
    reason = notes_field(_("Reason"))

    def correction(self) -> tuple[UUID | None, Correction]:
        """The campaign, and what to correct in it."""
        raise NotImplementedError

    def run(self, preview: bool) -> Consequences:
        campaign_id, data = self.correction()
        assert campaign_id, "only a campaign has organisers"
        return correct(self.user, campaign_id, data.but(preview=preview))


class Result(CorrectionForm, BattleForm):
    title = _("Correct the result")

    def prepare(self, battle_id: UUID) -> None:
        battle_state, viewer = battle_states.as_organiser(self.user, battle_id, lock=False)
        self.about_battle(battle_state)
        self.ask_winner(battle_state.battle.result, draw=not battle_state.battle.forfeit)
        fought = [] if battle_state.battle.forfeit else battle_state.armies
        self.ask_casualties(
            fought, [army_state for army_state in fought if battle_states.sees_roster(viewer, battle_state, army_state)]
        )

    def correction(self) -> tuple[UUID | None, Correction]:
        return self.battle_state.battle.circle_id, self.wish(CorrectResult, battle=self.battle_id, **self.outcome())


class Cancel(CorrectionForm, BattleForm):
    title = _("Cancel the battle")
    intro = _("It goes back to being planned. The rosters reopen and must be submitted again; every roll stays.")

    def prepare(self, battle_id: UUID) -> None:
        self.about_battle(battle_states.as_organiser(self.user, battle_id, lock=False)[0])

    def correction(self) -> tuple[UUID | None, Correction]:
        return self.battle_state.battle.circle_id, self.wish(CancelBattle, battle=self.battle_id)


class Limits(CorrectionForm, ArmyForm):
    title = _("Adjust the limits")
    intro = _("Points to add to a budget, or with a minus to take away.")

    def prepare(self, army_id: UUID) -> None:
        self.about_army(access.as_organiser(self.user, army_id, lock=False, sight=True)[0])
        for budget in BUDGETS:
            self.fields[budget] = PointsField(
                label=PARTS[budget], initial=getattr(self.army_state.draft.adjustments, budget)
            )

    def correction(self) -> tuple[UUID | None, Correction]:
        adjustments = {budget: self.cleaned_data[budget] for budget in BUDGETS}
        return self.army_state.army.circle_id, self.wish(CorrectLimits, army=self.army_id, adjustments=adjustments)


class Reopen(CorrectionForm, ArmyForm):
    title = _("Reopen the lock")
    intro = _(
        "The player can rebuild the Base and Core for the next battle, whose roster becomes the new lock. "
        "Rolls, credits for the fallen and hiring bans stay."
    )

    def prepare(self, army_id: UUID) -> None:
        self.about_army(access.as_organiser(self.user, army_id, lock=False)[0])

    def correction(self) -> tuple[UUID | None, Correction]:
        return self.army_state.army.circle_id, self.wish(ReopenLock, army=self.army_id)


class Roll(CorrectionForm, ArmyForm):
    title = _("Correct a roll")
    intro = _("It counts from the next roster on. Sealed rosters keep the roll that was played.")

    def prepare(self, army_id: UUID) -> None:
        self.about_army(access.as_organiser(self.user, army_id, lock=False, sight=True)[0])
        past, self.character = past_of(self.army_state.draft), self.request.GET.get("character")
        if not (character := next((c for c in (*past.living, *past.absent) if c.id == self.character), None)):
            raise not_found()
        self.about += f" · {character.tag}"
        self.add_group(_("The dice"), dice_fields(self.army_state.draft, character.rolled))

    def correction(self) -> tuple[UUID | None, Correction]:
        data = self.wish(
            CorrectRoll, army=self.army_id, character=self.character, rolled=rolled_from(self.cleaned_data)
        )
        return self.army_state.army.circle_id, data


class ApplyCopy(CorrectionForm, ArmyForm):
    title = _("Apply the correction")

    def prepare(self, copy_id: UUID) -> None:
        self.copy = access.as_owner(self.user, copy_id, lock=False)[0]
        if not (source := self.copy.army.corrects):
            raise not_found()
        self.about_army(access.as_organiser(self.user, source.army_id, lock=False)[0])
        self.back = reverse("army", args=[copy_id])

    def correction(self) -> tuple[UUID | None, Correction]:
        return self.army_state.army.circle_id, correction_from(self.copy, self.army_state, self.cleaned_data["reason"])

    def act(self) -> str:
        super().act()
        services.shelve(self.user, self.copy.army.pk, Shelf.DELETED)
        return reverse("army_history", args=[self.army_id])
