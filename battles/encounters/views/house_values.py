"""A campaign's page at the referee's table: its system and its house values."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.armies import access, storage
from armybuilder.rules.reading import read
from armybuilder.views.pages import ButtonView, FormPageView
from armybuilder.web.errors import not_found

from ...referee.system import System
from ...referee.systems import SYSTEMS
from .. import house
from ..forms.fields import facts, sections
from ..forms.values import ResetTableForm, SystemForm, ValueForm
from ..house import MASS_BATTLE
from ..wording import Voice
from .tools import lead_back_to_campaign, titled

_OPTIONS = "options"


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
    circle, viewer = access.as_circle_member(user_of(request), campaign_id)
    context: dict[str, Any] = {
        "campaign": circle,
        "organiser": viewer.organiser and not circle.ended,
        "systems": [
            (system.key, Voice(system).word("title"), Voice(system).word("about")) for system in house.COMBAT_SYSTEMS
        ],
    }
    if circle.system:
        system, mass = SYSTEMS[circle.system], SYSTEMS[MASS_BATTLE]
        armies = storage.load(circle.armies.order_by("joined"))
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


class PickSystemView(ButtonView):
    form_class = SystemForm

    def form_valid(self, form: SystemForm) -> HttpResponse:
        house.pick(self.user, self.kwargs["campaign_id"], form.data_for(house.Refereeing))
        return super().form_valid(form)


class HouseTableView(FormPageView):
    form_class = ValueForm
    button = _("Save")
    intro = _("These are house values. An encounter that has begun keeps the values it began with.")

    def load(self, campaign_id: UUID, system: str, table: str) -> None:
        circle, _viewer = access.as_circle_organiser(self.user, campaign_id, lock=False)
        found = house.find_system(system)
        known = _sections(found)
        if table not in known:
            raise not_found()
        self.title, names = known[table]
        lead_back_to_campaign(self, circle)
        self.back_url += f"#{system}"
        self.guarded_by = [circle]
        self.form_kwargs = {"voice": Voice(found), "value": house.tables_of(campaign_id, found), "only": names}

    def form_valid(self, form: ValueForm) -> HttpResponse:
        changes = read(house.TableChanges, {"system": self.kwargs["system"], "set": form.questions.answers()})
        house.change_tables(self.user, self.kwargs["campaign_id"], changes)
        return super().form_valid(form)


class ResetTableView(ButtonView):
    form_class = ResetTableForm

    def form_valid(self, form: ResetTableForm) -> HttpResponse:
        house.change_tables(self.user, self.kwargs["campaign_id"], form.data_for(house.TableChanges))
        return super().form_valid(form)
