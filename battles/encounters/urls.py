from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, reverse
from django.utils.translation import gettext_lazy as _

from armybuilder.views.pages import tap

from ..models import Encounter
from . import house, outcomes, starting, steps
from .views import actions, play, setting_up, sheets, tools


def _home_of(encounter: Encounter) -> str:
    return reverse("battle", args=[encounter.battle_id]) if encounter.battle_id else reverse("referee")


_ENCOUNTER = [
    path("", play.encounter, name="encounter"),
    path("move/", actions.move, name="move"),
    path("forecast/", play.forecast, name="forecast"),
    path("fighters/<int:who>/sheet/", setting_up.StartingSheet.as_view(), name="starting_sheet"),
    path("fighters/<int:who>/numbers/", play.SetNumber.as_view(), name="set_numbers"),
    path("run/", tap(steps.run, steps.AutomaticPlay), name="run_encounter"),
    path("back/", tap(steps.back, steps.Versioned), name="step_back"),
    path("overrule/", tap(steps.overrule, steps.Versioned), name="overrule"),
    path("declare/", tap(steps.declare, steps.Declaration), name="declare"),
    path("accept/", tap(outcomes.accept, outcomes.OutcomeAcceptance), name="accept_outcome"),
    path("discard/", tap(starting.discard, done=_("The encounter is deleted."), to=_home_of), name="discard_encounter"),
]
_CAMPAIGN = [
    path("", sheets.campaigns_table, name="house"),
    path("system/", tap(house.pick, house.Refereeing), name="pick_system"),
    path("tables/", tap(house.change_tables, house.TableChanges), name="reset_table"),
    path("days/", sheets.PassDays.as_view(), name="pass_days"),
    path("<slug:system>/<slug:table>/", sheets.HouseTable.as_view(), name="house_table"),
]
_SHEETS = [
    path("", sheets.army_sheets, name="sheets"),
    path("edit/", sheets.EditSheet.as_view(), name="edit_sheet"),
    path("<slug:upkeep>/", sheets.KeepUp.as_view(), name="upkeep"),
]
urlpatterns = [
    path("referee/", tools.front, name="referee"),
    path("referee/odds/", tools.odds, name="odds"),
    path("referee/<slug:system>/", login_not_required(setting_up.FromScratch.as_view()), name="new_encounter"),
    path("referee/<slug:system>/<slug:calculator>/", login_not_required(tools.Calculate.as_view()), name="calculator"),
    path("battles/<uuid:battle_id>/referee/<slug:system>/", setting_up.FromBattle.as_view(), name="battle_encounter"),
    path("encounters/<uuid:encounter_id>/", include(_ENCOUNTER)),
    path("campaigns/<uuid:campaign_id>/referee/", include(_CAMPAIGN)),
    path("armies/<uuid:army_id>/sheets/<slug:system>/", include(_SHEETS)),
]
