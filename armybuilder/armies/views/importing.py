"""Importing a list. Its preview is an editor, and nothing is saved until the player accepts what it shows."""

from collections import defaultdict
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from armybuilder.accounts import throttling
from armybuilder.accounts.digests import digest
from armybuilder.accounts.services import user_or_new_guest
from armybuilder.formats.importing import Preview, preview_new_army
from armybuilder.formats.lists.choices import Choices, LineChoice, line_of
from armybuilder.formats.lists.overview import ListLine
from armybuilder.formats.lists.questions import Doubt
from armybuilder.rules.changes import Change
from armybuilder.rules.ruleset import RuleSet, standard
from armybuilder.views.idempotency import submit_once
from armybuilder.views.pages import ServiceFormView
from armybuilder.wording.changes import worded_changes
from armybuilder.wording.faults import fault_message, fault_reason
from armybuilder.wording.problems import report_on
from armybuilder.wording.sheet import sheet_of

from .. import access, imports, services
from ..storage import ArmyState
from .import_forms import LineForm, ListForm

# Each is a field of the form, and Django takes a thousand. Later questions are shown as the first are settled.
_MOST_QUESTIONS = 300
_MOST_COLUMNS = 300


class ShownLine(NamedTuple):
    line: ListLine
    doubt: Doubt | None
    reason: str
    notes: list[Change]
    is_chosen: bool


class ImportView(ServiceFormView):
    http_method_names = ["get", "head", "post"]
    template_name = "armies/import.html"
    form_class = ListForm
    acts_once = False

    army_state: ArmyState | None = None
    text = ""
    choices = Choices()
    preview: Preview | None = None
    changes: list[Change] | None = None
    # Stands for the preview, once it can be saved.
    shown = ""
    # The line whose form is open. That form is bound only while it has errors.
    editing = ""
    line_form: LineForm | None = None

    @property
    def rules(self) -> RuleSet:
        return self.army_state.draft.rules if self.army_state else standard()

    def read(self, form: ListForm) -> Preview:
        raise NotImplementedError

    def check(self, preview: Preview) -> str:
        """Refuses a settled list that cannot be saved. Returns what else a save depends on."""
        return ""

    def save(self, preview: Preview) -> HttpResponse:
        raise NotImplementedError

    def form_valid(self, form: ListForm) -> HttpResponse:
        self.text, self.choices = form.cleaned_data["text"] or "", form.cleaned_data["choices"]
        self.text, self.choices = form.list_text(), form.all_choices()
        self._take_line(form)
        self.preview = preview = self.read(form)
        if not preview.faults:
            self.shown = digest(preview.army.model_dump_json(), self.check(preview))
        accepted = form.cleaned_data["apply"]
        # Only what was shown is saved: a list or an army that has changed since gets another preview.
        if accepted and accepted == self.shown and not self.line_form:
            return self.save(preview)
        if accepted:
            form.add_error(None, _("Nothing is saved yet: the list or the army has changed. Look it over again."))
        return self.render_to_response(self.get_context_data(form=form))

    def form_invalid(self, form: ListForm) -> HttpResponse:
        self.text = self.text or form.data.get("text", "")
        return super().form_invalid(form)

    def _take_line(self, form: ListForm) -> None:
        """A line's form is also taken when the player goes straight on to something else."""
        line_id, action = form.cleaned_data["editing"], form.cleaned_data["line_action"]
        self.editing = form.cleaned_data["edit"]
        line_form = LineForm(self.rules, form.data)
        if action == "reset":
            self.choices = self.choices.without_line(line_id)
        elif line_id and action != "cancel" and (action == "save" or line_form.has_changed()):
            if line_form.is_valid():
                choice = line_form.choice(self.choices.lines.get(line_id, LineChoice()))
                self.choices = self.choices.with_line(line_id, choice)
            else:
                self.editing, self.line_form = line_id, line_form

    def saved(self, army_state: ArmyState) -> HttpResponse:
        messages.success(self.request, _("The list is imported."))
        return redirect("army", army_state.id)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        context["text"] = self.text.replace("\0", "").encode(errors="replace").decode()
        context["choices"] = self.choices.model_dump_json(exclude_defaults=True)
        if self.preview:
            context |= self._preview_context(self.preview)
        return context

    def _preview_context(self, preview: Preview) -> dict[str, Any]:
        army, overview = preview.army, preview.overview()
        notes = defaultdict(list)
        for note in worded_changes(preview.notes, army.rules):
            notes[note.values.get("line_id", "")].append(note)
        doubts = [fault for fault in preview.faults if isinstance(fault, Doubt)]
        faults = [fault for fault in preview.faults if not isinstance(fault, Doubt)]
        asked = {doubt.line_id: doubt for doubt in doubts[:_MOST_QUESTIONS]}
        chosen = {*self.choices.lines, *map(line_of, self.choices.answers)}
        lines, line_form = [], self.line_form
        for line in overview.lines:
            doubt = asked.get(line.id)
            reason = fault_reason(doubt.but(choices=())) if doubt else ""
            lines.append(ShownLine(line, doubt, reason, notes.get(line.id, []), line.id in chosen))
            if line.id == self.editing and not line_form:
                line_form = LineForm.of(line, self.rules)
        codes = {fault.code for fault in faults}
        return {
            "overview": overview,
            "columns": overview.columns[:_MOST_COLUMNS],
            "columns_need_a_look": "missing_columns" in codes or any("column" in note.code for note in notes[""]),
            "lines": lines,
            "line_form": line_form,
            "open_questions": len(preview.faults),
            "faults": [fault_message(fault) for fault in faults],
            "asks_clan": "no_clan" in codes,
            "notes": notes[""],
            "noted_lines": [one for one in lines if one.notes],
            "sheet": None if codes else sheet_of(army, report_on(army)),
            "changes": None if self.changes is None or preview.faults else worded_changes(self.changes, army.rules),
        }


@method_decorator(login_not_required, name="dispatch")
class NewArmyView(ImportView):
    def load(self) -> None:
        if self.request.method == "POST" and not self.request.user.is_authenticated:
            throttling.spend(self.request, throttling.ANONYMOUS)

    def read(self, form: ListForm) -> Preview:
        return preview_new_army(self.text, form.cleaned_data["clan"] or None, self.choices)

    def save(self, preview: Preview) -> HttpResponse:
        user = user_or_new_guest(self.request)
        return submit_once(self.request, lambda: self.saved(services.create(user, preview.army)))


class IntoArmyView(ImportView):
    army_state: ArmyState
    update: imports.Update

    def load(self, army_id: UUID) -> None:
        self.army_state, _viewer = access.as_owner(self.user, army_id, lock=False)

    def read(self, form: ListForm) -> Preview:
        self.update = imports.read_update(self.army_state, self.text, self.choices)
        self.changes = self.update.changes
        return self.update.preview

    def check(self, preview: Preview) -> str:
        imports.check_update(self.update)
        return services.etag(self.army_state)

    def save(self, preview: Preview) -> HttpResponse:
        return submit_once(self.request, lambda: self.saved(imports.save_update(self.user, self.update)))
