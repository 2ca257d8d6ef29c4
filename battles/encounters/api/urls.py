from django.urls import include, path

from . import actions, house_values, play, sheets, tools

encounter_patterns = [
    path("", play.OneEncounter.as_view(), name="encounter"),
    path("forecast/", play.EncounterForecast.as_view(), name="forecast"),
    path("steps/", actions.TakeStep.as_view(), name="encounter_steps"),
    path("run/", actions.Run.as_view(), name="encounter_run"),
    path("back/", actions.StepBack.as_view(), name="encounter_back"),
    path("overrule/", actions.Overrule.as_view(), name="encounter_overrule"),
    path("adjust/", actions.Adjust.as_view(), name="encounter_adjust"),
    path("declare/", actions.Declare.as_view(), name="encounter_declare"),
    path("sheet/", actions.StartingSheet.as_view(), name="encounter_sheet"),
    path("accept/", actions.Accept.as_view(), name="encounter_accept"),
]
campaign_patterns = [
    path("", house_values.House.as_view(), name="house"),
    path("system/", house_values.PickSystem.as_view(), name="pick_system"),
    path("tables/", house_values.HouseTables.as_view(), name="house_tables"),
    path("days/", sheets.PassDays.as_view(), name="pass_days"),
]

urlpatterns = [
    path("odds/", tools.ExactOdds.as_view(), name="odds"),
    path("systems/<slug:system>/", tools.OneSystem.as_view(), name="system"),
    path("systems/<slug:system>/<slug:calculator>/", tools.Calculate.as_view(), name="calculator"),
    path("encounters/", play.Encounters.as_view(), name="encounters"),
    path("encounters/<uuid:encounter_id>/", include(encounter_patterns)),
    path("battles/<uuid:battle_id>/encounters/", play.BattlesEncounters.as_view(), name="battle_encounters"),
    path("armies/<uuid:army_id>/sheets/<slug:system>/", sheets.ArmySheets.as_view(), name="sheets"),
    path("armies/<uuid:army_id>/sheets/<slug:system>/<slug:upkeep>/", sheets.SheetUpkeep.as_view(), name="upkeep"),
    path("campaigns/<uuid:campaign_id>/referee/", include(campaign_patterns)),
]
