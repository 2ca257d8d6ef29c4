"""The characters' sheets, and what happens to them between encounters."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.armies import access
from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.views.pages import FormPageView

from .. import calculators, house, sheets
from ..forms.fields import facts
from ..forms.values import CalculatorForm, DaysForm, SheetForm
from ..wording import Voice
from .tools import CalculatorFormView, lead_back_to_campaign, titled


def _is_something(value: Any) -> bool:
    return any(_is_something(part) for _name, part in value) if isinstance(value, Value) else bool(value)


@require_safe
def army_sheets(request: HttpRequest, army_id: UUID, system: str) -> HttpResponse:
    army_state, viewer = access.as_reader(user_of(request), army_id)
    voice, people, circle = Voice(house.find_system(system).home), sheets.people_of(army_state), army_state.army.circle
    tables = house.tables_of(army_state.army.circle_id, voice.system)

    def shown(person: sheets.Person, sheet: Value) -> dict[str, Any]:
        # Wounds, poisons and the like are shown only where there are any.
        usual = type(sheet)()
        filled = [name for name, value in sheet if value != getattr(usual, name) or _is_something(value)]
        brief = [voice.text(line) for line in voice.system.engine.in_brief(sheet, tables)]
        return {"id": person.id, "name": person.shown_name, "brief": brief, "facts": facts(voice, sheet, only=filled)}

    context = {
        "army": army_state,
        "campaign": circle if circle and circle.system else None,
        "system": voice.system.key,
        "systems": [(one.key, Voice(one).word("title")) for one in house.COMBAT_SYSTEMS],
        "writes": sheets.may_write(army_state, viewer) and not (circle and circle.ended),
        "upkeep": titled(voice, voice.system.upkeep),
        "people": list(map(shown, people, sheets.sheets_of(people, voice.system))),
    }
    return render(request, "referee/sheets.html", context)


class SheetFormView(FormPageView):
    """For `?character=`, or without it for the general."""

    def set_person(self, army_id: UUID, system: str) -> None:
        character = self.request.GET.get("character") or None
        self.person, _viewer = sheets.as_writer(self.user, army_id, character, lock=False)
        self.system = house.find_system(system)
        self.back_label = self.person.army_state.name
        self.back_url = reverse("sheets", args=[army_id, system])


class EditSheetView(SheetFormView):
    form_class = SheetForm
    button = _("Save")
    intro = _("A sheet never changes the army’s points. What you leave alone goes on following his characteristics.")

    def load(self, army_id: UUID, system: str) -> None:
        self.set_person(army_id, system)
        self.title = self.person.shown_name
        self.guarded_by = [self.person.army_state.army]
        [sheet] = sheets.sheets_of([self.person], self.system)
        self.form_kwargs = {"voice": Voice(self.system), "value": sheet}

    def form_valid(self, form: SheetForm) -> HttpResponse:
        values = None if form.cleaned_data["afresh"] else form.questions.answers()
        changes = sheets.SheetChanges(character=self.person.id, set=values)
        sheets.change(self.user, self.person.army_state.id, self.system, changes)
        return super().form_valid(form)


class UpkeepView(SheetFormView, CalculatorFormView):
    button = _("Apply it to the sheet")

    def load(self, army_id: UUID, system: str, upkeep: str) -> None:
        self.set_person(army_id, system)
        self.set_calculator(self.system, calculators.find_calculator(self.system.upkeep, upkeep))
        self.title = f"{self.person.shown_name} · {self.title}"

    def form_valid(self, form: CalculatorForm) -> HttpResponse:
        upkeep = read(sheets.Upkeep, {**form.question(), "character": self.person.id})
        done = sheets.keep_up(self.user, self.person.army_state.id, self.system, self.key, upkeep)
        # Rendered now, so that a reload repeats the answer and not the act.
        context = self.get_context_data(form=form, answered=True, lines=done.lines)
        return render(self.request, self.template_name, context)


class PassDaysView(FormPageView):
    form_class = DaysForm
    template_name = "referee/days.html"
    title = button = _("Let days pass")
    intro = _(
        "Wounds heal and poisons run their course, on every sheet of the campaign. "
        "Treat the dying first: untended, they may die."
    )

    def load(self, campaign_id: UUID) -> None:
        circle, _viewer = access.as_circle_organiser(self.user, campaign_id, lock=False)
        lead_back_to_campaign(self, circle)

    def form_valid(self, form: DaysForm) -> HttpResponse:
        recoveries = sheets.pass_days(self.user, self.kwargs["campaign_id"], form.data_for(sheets.Days))
        # Rendered now, so that a reload repeats the answer and not the act.
        return render(self.request, self.template_name, self.get_context_data(form=form, recoveries=recoveries))
