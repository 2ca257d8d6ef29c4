"""What is done on an encounter's page: a fighter's action, and the referee's buttons."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.views.pages import ButtonView, FormPageView
from armybuilder.web.errors import Failure, not_found

from .. import outcomes, steps
from ..encounter_states import as_referee, find_encounter
from ..forms.steps import AcceptForm, DeclareForm, FighterNumbersForm, MoveForm, RunForm, VersionForm
from ..wording import ReportLine


def _next_throw(faces: list[int], needed: dict[str, Any]) -> dict[str, str]:
    """What is left over from the earlier throws begins this one."""
    used, begun = faces[: needed["used"]], faces[needed["used"] :]
    return {
        "thrown": " ".join(map(str, used)),
        "dice": "".join(f"{face} " for face in begun),
        "missing": str(needed["count"] - len(begun)) if begun else "",
        "throw": f"{needed['count']}d{needed['sides']} · {needed['what']}",
    }


class MoveView(ButtonView):
    """With dice from the table it asks for one throw after another, and saves when it has them all."""

    form_class = MoveForm

    def load(self, encounter_id: UUID) -> None:
        self.encounter_state = find_encounter(self.user, encounter_id)

    def get_success_url(self) -> str:
        url = reverse("encounter", args=[self.kwargs["encounter_id"]])
        return f"{url}?table" if self.request.POST.get("table") else url

    def form_valid(self, form: MoveForm) -> HttpResponse:
        if not form.cleaned_data["action"]:
            return self._show_the_chances(form)
        if not form.is_as_offered:
            messages.error(self.request, _("Nothing was done: that button was for your earlier choices. Tap it again."))
            return self._show_the_chances(form)
        steps.take(self.user, self.kwargs["encounter_id"], form.step())
        return super().form_valid(form)

    def form_refused(self, form: MoveForm, failure: Failure) -> HttpResponse:
        if failure.code == "dice_needed":
            return self._ask_for_dice(self._current_version() | _next_throw(form.faces, failure.body.error.details[0]))
        if failure.code == "encounter_moved_on" and form.faces:
            return self._keep_the_dice(form, failure.message)
        if failure.code == "encounter_moved_on":
            return self._go_back(failure.message)
        return super().form_refused(form, failure)

    def form_invalid(self, form: MoveForm) -> HttpResponse:
        error = " ".join(" ".join(map(str, errors)) for errors in form.errors.values())
        if "throw" in form.data:
            return self._ask_for_dice({}, error)
        return self._go_back(error)

    def _show_the_chances(self, form: MoveForm) -> HttpResponse:
        kept = {name: form.data[name] for name in ("table", "modifier") if form.data.get(name)}
        return redirect(f"{reverse('encounter', args=[self.kwargs['encounter_id']])}?{urlencode(form.choices | kept)}")

    def _current_version(self) -> dict[str, str]:
        return {"version": str(self.encounter_state.encounter.version)}

    def _keep_the_dice(self, form: MoveForm, error: str) -> HttpResponse:
        """Shows what has happened meanwhile, so that the referee can say whether the faces still hold."""
        missed = []
        for step in self.encounter_state.steps_since(form.cleaned_data["version"]) or ():
            missed += self.encounter_state.lines_of(step)
        throw = {
            "thrown": "",
            "dice": " ".join(map(str, form.faces)),
            "throw": gettext("Your faces so far. Go on if they still hold, or change them."),
        }
        return self._ask_for_dice(self._current_version() | throw, error, missed)

    def _go_back(self, error: str) -> HttpResponse:
        messages.error(self.request, error)
        return redirect(self.get_success_url())

    def _ask_for_dice(self, throw: dict[str, str], error: str = "", missed: Sequence[ReportLine] = ()) -> HttpResponse:
        context = {
            "sent": self.request.POST.dict() | throw,
            "back": self.get_success_url(),
            "title": self.encounter_state.title,
            "error": error,
            "missed": missed,
        }
        return render(self.request, "referee/dice.html", context)


class RunView(ButtonView):
    form_class = RunForm

    def form_valid(self, form: RunForm) -> HttpResponse:
        steps.run(self.user, self.kwargs["encounter_id"], form.data_for(steps.AutomaticPlay))
        return super().form_valid(form)


class StepBackView(ButtonView):
    form_class = VersionForm

    def form_valid(self, form: VersionForm) -> HttpResponse:
        steps.back(self.user, self.kwargs["encounter_id"], form.data_for(steps.Versioned))
        return super().form_valid(form)


class OverruleView(ButtonView):
    form_class = VersionForm

    def form_valid(self, form: VersionForm) -> HttpResponse:
        steps.overrule(self.user, self.kwargs["encounter_id"], form.data_for(steps.Versioned))
        return super().form_valid(form)


class DeclareView(ButtonView):
    form_class = DeclareForm

    def form_valid(self, form: DeclareForm) -> HttpResponse:
        steps.declare(self.user, self.kwargs["encounter_id"], form.data_for(steps.Declaration))
        return super().form_valid(form)


class AcceptOutcomeView(ButtonView):
    form_class = AcceptForm

    def form_valid(self, form: AcceptForm) -> HttpResponse:
        outcomes.accept(self.user, self.kwargs["encounter_id"], form.data_for(outcomes.OutcomeAcceptance))
        return super().form_valid(form)


class FighterFormView(FormPageView):
    """For the referee."""

    def load(self, encounter_id: UUID, who: int) -> None:
        self.encounter_state = as_referee(self.user, encounter_id, lock=False)
        if who >= len(self.encounter_state.opening.fighters):
            raise not_found()
        self.title = self.encounter_state.voice.fighters[who]
        battle = self.encounter_state.encounter.battle
        self.guarded_by = [battle.circle, battle] if battle else [self.encounter_state.encounter]
        self.back_label = self.encounter_state.title
        self.back_url = reverse("encounter", args=[encounter_id])


class FighterNumbersView(FighterFormView):
    form_class = FighterNumbersForm
    button = _("Set it")
    intro = _("The report will say that the referee set it.")

    def load(self, encounter_id: UUID, who: int) -> None:
        super().load(encounter_id, who)
        self.form_kwargs = {"encounter_state": self.encounter_state, "who": who}

    def form_valid(self, form: FighterNumbersForm) -> HttpResponse:
        version = form.cleaned_data["version"]
        for name, value in form.changed_numbers().items():
            number = steps.NewNumber(who=self.kwargs["who"], name=name, value=value, version=version)
            steps.adjust(self.user, self.kwargs["encounter_id"], number)
            # The encounter is locked from the first of them on.
            version = None
        return super().form_valid(form)
