"""Submitting an army's roster, and the organiser's tools for it."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armybuilder.rules.edits.characters import find_character
from armybuilder.rules.report import Report
from armybuilder.views.forms import ButtonForm, PageForm
from armybuilder.views.pages import ButtonView, FormPageView
from armybuilder.web.errors import not_found
from armybuilder.wording.problems import worded
from armybuilder.wording.submitting import before_submitting
from armybuilder.wording.terms import signed

from .. import access, forms
from ..in_campaign import corrections, rolls, seals, submissions
from ..storage import ArmyState


class ArmyFormView(FormPageView):
    def set_army(self, army_state: ArmyState) -> None:
        self.army_state = army_state
        self.back_label = army_state.name
        self.back_url = reverse("army_history", args=[army_state.id])


class SubmitView(ArmyFormView):
    template_name = "armies/submit.html"
    title = _("Submit the roster")
    button = _("Submit")
    success_message = _("The roster is submitted. Changing it before the battle withdraws it.")
    # None for an organiser who may not see the roster.
    report: Report | None = None

    def load(self, army_id: UUID) -> None:
        army_state, viewer = access.as_owner_or_organiser(self.user, army_id, lock=False)
        self.set_army(army_state)
        if viewer.owns(army_state):
            self.back_url = reverse("army", args=[army_id])
        if viewer.sees_draft(army_state):
            number = army_state.draft.battle
            roster = seals.roster_numbered(army_state, number, number)
            self.warnings = before_submitting(army_state.draft, army_state.report)
            self.report = roster.report
            self.changes = seals.changes_to(army_state, roster.army, number - 1) if number > 1 else None

    def form_valid(self, form: PageForm) -> HttpResponse:
        # The builder's button submits at once, unless there is something to read first.
        if "unseen" in form.data and (self.warnings or not self.report or self.report.problems):
            return redirect("submit", self.army_state.id)
        submissions.submit(self.user, self.army_state.id)
        return super().form_valid(form)

    def get_success_url(self) -> str:
        return reverse("campaign", args=[self.army_state.army.circle_id])


class WithdrawView(ButtonView):
    success_message = _("The roster is withdrawn.")

    def form_valid(self, form: ButtonForm) -> HttpResponse:
        submissions.withdraw(self.user, self.kwargs["army_id"])
        return super().form_valid(form)


class ReturnView(ArmyFormView):
    form_class = forms.ReturnForm
    title = _("Return the roster")
    button = _("Return it to the player")

    def load(self, army_id: UUID) -> None:
        army_state, _viewer = access.as_organiser(self.user, army_id, lock=False)
        self.set_army(army_state)

    def form_valid(self, form: forms.ReturnForm) -> HttpResponse:
        submissions.send_back(self.user, self.army_state.id, form.data_for(submissions.Return))
        return super().form_valid(form)


class WaiveView(ArmyFormView):
    form_class = forms.WaiverForm
    title = _("Waive a problem")
    button = _("Waive")
    intro = _("The waiver shows on the roster, and stands until you revoke it. It does not cover a problem that grows.")

    def load(self, army_id: UUID) -> None:
        army_state, _viewer = access.as_organiser(self.user, army_id, lock=False, sight=True)
        self.set_army(army_state)
        self.form_kwargs = {"errors": worded(army_state.report, army_state.draft.rules).errors}

    def form_valid(self, form: forms.WaiverForm) -> HttpResponse:
        code, _space, subject = form.cleaned_data["problem"].partition(" ")
        waiver = form.data_for(submissions.NewWaiver, code=code, subject=subject)
        submissions.waive(self.user, self.army_state.id, waiver)
        return super().form_valid(form)


class RevokeWaiverView(ButtonView):
    form_class = forms.RevokeWaiverForm

    def form_valid(self, form: forms.RevokeWaiverForm) -> HttpResponse:
        submissions.revoke_waiver(self.user, self.kwargs["army_id"], form.data_for(submissions.WhichProblem))
        return super().form_valid(form)


class OpenRosterView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        submissions.open_roster(self.user, self.kwargs["army_id"])
        return super().form_valid(form)


class RollView(ButtonView):
    form_class = forms.RollForm
    success_message = _("The character is rolled.")

    def form_valid(self, form: forms.RollForm) -> HttpResponse:
        rolls.roll_as_organiser(self.user, self.kwargs["army_id"], form.data_for(rolls.OrganisersRoll))
        return super().form_valid(form)


class TableDiceView(ArmyFormView):
    """For `?request=`, a player's request for a roll, or `?character=`, a placeholder."""

    title = _("Enter table dice")
    button = _("Save the roll; it is final")

    def load(self, army_id: UUID) -> None:
        request_id = self.request.GET.get("request")
        army_state, viewer = access.as_organiser(self.user, army_id, lock=False, sight=not request_id)
        self.set_army(army_state)
        self.form_kwargs = {"army": army_state.draft}
        self.form_class = forms.CharacterDiceForm
        if request_id:
            asked = rolls.find_request(army_state, request_id)
            character_id = asked.character
            self.subject: dict[str, Any] = {"request": request_id}
            self.back_url = reverse("campaign", args=[army_state.army.circle_id])
            if asked.characteristic:
                self.form_class = forms.RerollDieForm
        elif character_id := self.request.GET.get("character", ""):
            self.subject = {"character": character_id}
        else:
            raise not_found()
        character = find_character(army_state.draft, character_id)
        if viewer.sees_draft(army_state):
            self.back_label += f" · {character.tag}"
        if self.form_class is forms.CharacterDiceForm:
            modifiers = ", ".join(map(signed, army_state.draft.rules.characters.modifiers))
            self.intro = _("Each of these modifiers goes to one characteristic: {modifiers}.").format(
                modifiers=modifiers
            )

    def form_valid(self, form: PageForm) -> HttpResponse:
        thrown = {"rolled": form.rolled()} if isinstance(form, forms.CharacterDiceForm) else {}
        roll = form.data_for(rolls.OrganisersRoll, **self.subject, **thrown)
        rolls.roll_as_organiser(self.user, self.army_state.id, roll)
        return super().form_valid(form)


class WorkingCopyView(ButtonView):
    form_class = forms.WorkingCopyForm

    def form_valid(self, form: forms.WorkingCopyForm) -> HttpResponse:
        copy = corrections.working_copy(self.user, self.kwargs["army_id"], form.data_for(corrections.WorkingCopy))
        return redirect("army", copy.id)
