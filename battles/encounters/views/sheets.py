"""What lasts between encounters: a campaign's system and house values, and the characters' sheets."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.armies import access, storage
from armybuilder.armies.models import Army
from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.views.idempotency import form_once
from armybuilder.views.pages import ActionForm
from armybuilder.web.errors import not_found

from ...referee.system import System
from ...referee.systems import SYSTEMS
from .. import calculators, house, sheets
from ..house import MASS_BATTLE
from ..wording import Voice
from .fields import Questions, facts, sections
from .tools import Calculating, titled, under_the_house

_OPTIONS = "options"
_COMBAT = [system for system in SYSTEMS.values() if not system.built_on]


def _sections(system: System) -> dict[str, tuple[str, list[str]]]:
    """Each has a form of its own: its title, and its fields."""
    plain, tables = sections(system.engine.kinds.tables, system.own_tables)
    options = {_OPTIONS: (gettext("Options"), plain)} if plain else {}
    return options | {name: (Voice(system).word(name), [name]) for name in tables}


def _house_values(campaign_id: UUID, system: System) -> dict[str, Any]:
    voice, tables = Voice(system), house.tables_of(campaign_id, system)
    changed = house.departures(tables, type(tables)())
    parts = [
        {
            "key": key,
            "title": title,
            "names": names,
            "changed": changed.keys() & names,
            "facts": facts(voice, tables, only=names),
        }
        for key, (title, names) in _sections(system).items()
    ]
    return {"key": system.key, "title": voice.word("title"), "parts": parts}


@require_safe
def campaigns_table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    circle, viewer = house.as_member(user_of(request), campaign_id)
    context: dict[str, Any] = {
        "campaign": circle,
        "organiser": viewer.organiser and not circle.ended,
        "systems": [(system.key, Voice(system).word("title"), Voice(system).word("about")) for system in _COMBAT],
    }
    if circle.system:
        system, mass = SYSTEMS[circle.system], SYSTEMS[MASS_BATTLE]
        armies = storage.load(Army.objects.filter(circle=circle).order_by("joined"))
        context |= {
            "armies": [army_state for army_state in armies if viewer.sees_draft(army_state)],
            "tools": titled(Voice(system), system.calculators),
            "days_pass": "pass_days" in system.upkeep,
            "houses": [
                _house_values(campaign_id, SYSTEMS[key]) for key in dict.fromkeys((system.key, mass.key, mass.home.key))
            ],
        }
    elif not viewer.organiser:
        raise not_found()
    return render(request, "referee/campaign.html", context)


class HouseTable(ActionForm):
    button = _("Save")
    intro = _("These are house values. An encounter that has begun keeps the values it began with.")

    def prepare(self, campaign_id: UUID, system: str, section: str) -> None:
        circle, _viewer = house.as_organiser(self.user, campaign_id, lock=False)
        found, self.campaign_id, self.system = house.find_system(system), campaign_id, system
        if section not in (known := _sections(found)):
            raise not_found()
        (self.title, names), tables = known[section], house.tables_of(campaign_id, found)
        under_the_house(self, circle)
        self.back += f"#{system}"
        self.questions = Questions(self, Voice(found), type(tables), tables, only=names)

    def act(self) -> None:
        data = read(house.TableChanges, {"system": self.system, "set": self.questions.answers()})
        house.change_tables(self.user, self.campaign_id, data)


class ShowsItsAnswer(ActionForm):
    def submit(self) -> HttpResponse:
        """A reload repeats the answer, and not the act."""

        def act() -> HttpResponse:
            self.act()
            return render(self.request, self.template, {"form": self})

        return form_once(self.request, act)


class PassDays(ShowsItsAnswer):
    template = "referee/days.html"
    title = button = _("Let days pass")
    intro = _(
        "Wounds heal and poisons run their course, on every sheet of the campaign. "
        "Treat the dying first: untended, they may die."
    )
    days = forms.IntegerField(label=_("Days"), min_value=1, max_value=sheets.MOST_DAYS, initial=7)
    recoveries = None

    def prepare(self, campaign_id: UUID) -> None:
        self.campaign_id = campaign_id
        under_the_house(self, house.as_organiser(self.user, campaign_id, lock=False)[0])

    def act(self) -> None:
        self.recoveries = sheets.pass_days(self.user, self.campaign_id, self.wish(sheets.Days))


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
        "systems": [(one.key, Voice(one).word("title")) for one in _COMBAT],
        "writes": sheets.may_write(army_state, viewer) and not (circle and circle.ended),
        "upkeep": titled(voice, voice.system.upkeep),
        "people": list(map(shown, people, sheets.sheets_of(people, voice.system))),
    }
    return render(request, "referee/sheets.html", context)


def _about_sheet(form: ActionForm, army_id: UUID, system: str) -> tuple[sheets.Person, System]:
    person, _viewer = sheets.as_writer(form.user, army_id, form.request.GET.get("character") or None, lock=False)
    form.about, form.back = person.army_state.name, reverse("sheets", args=[army_id, system])
    return person, house.find_system(system)


class EditSheet(ActionForm):
    button = _("Save")
    intro = _("A sheet never changes the army’s points. What you leave alone goes on following his characteristics.")
    afresh = forms.BooleanField(label=_("Fill it in afresh from his characteristics"), required=False)

    def prepare(self, army_id: UUID, system: str) -> None:
        self.person, self.system = _about_sheet(self, army_id, system)
        [sheet], self.title = sheets.sheets_of([self.person], self.system), self.person.shown_name
        self.questions = Questions(self, Voice(self.system), type(sheet), sheet)

    def act(self) -> None:
        data = sheets.SheetChanges(
            character=self.person.id, set=None if self.cleaned_data["afresh"] else self.questions.answers()
        )
        sheets.change(self.user, self.person.army_state.id, self.system, data)


class KeepUp(ShowsItsAnswer, Calculating):
    button = _("Apply it to the sheet")

    def prepare(self, army_id: UUID, system: str, key: str) -> None:
        self.person, found = _about_sheet(self, army_id, system)
        self.ask_for(Voice(found), calculators.find_calculator(found.upkeep, key))
        self.title = f"{self.person.shown_name} · {self.title}"

    def act(self) -> None:
        data = read(sheets.Upkeep, {**self.asking(), "character": self.person.id})
        self.lines = sheets.keep_up(self.user, self.person.army_state.id, self.voice.system, self.key, data).lines
