from django.urls import include, path

from .views import actions, house_values, play, setting_up, sheets, tools

encounter_patterns = [
    path("", play.encounter, name="encounter"),
    path("move/", actions.MoveView.as_view(), name="move"),
    path("forecast/", play.forecast, name="forecast"),
    path("fighters/<int:who>/sheet/", setting_up.StartingSheetView.as_view(), name="starting_sheet"),
    path("fighters/<int:who>/numbers/", actions.FighterNumbersView.as_view(), name="set_numbers"),
    path("run/", actions.RunView.as_view(), name="run_encounter"),
    path("back/", actions.StepBackView.as_view(), name="step_back"),
    path("overrule/", actions.OverruleView.as_view(), name="overrule"),
    path("declare/", actions.DeclareView.as_view(), name="declare"),
    path("accept/", actions.AcceptOutcomeView.as_view(), name="accept_outcome"),
    path("discard/", setting_up.DiscardView.as_view(), name="discard_encounter"),
]
campaign_patterns = [
    path("", house_values.campaigns_table, name="house"),
    path("system/", house_values.PickSystemView.as_view(), name="pick_system"),
    path("tables/", house_values.ResetTableView.as_view(), name="reset_table"),
    path("days/", sheets.PassDaysView.as_view(), name="pass_days"),
    path("<slug:system>/<slug:table>/", house_values.HouseTableView.as_view(), name="house_table"),
]
sheet_patterns = [
    path("", sheets.army_sheets, name="sheets"),
    path("edit/", sheets.EditSheetView.as_view(), name="edit_sheet"),
    path("<slug:upkeep>/", sheets.UpkeepView.as_view(), name="upkeep"),
]

urlpatterns = [
    path("referee/", tools.front, name="referee"),
    path("referee/odds/", tools.odds, name="odds"),
    path("referee/<slug:system>/", setting_up.FromScratchView.as_view(), name="new_encounter"),
    path("referee/<slug:system>/<slug:calculator>/", tools.CalculatorView.as_view(), name="calculator"),
    path(
        "battles/<uuid:battle_id>/referee/<slug:system>/", setting_up.FromBattleView.as_view(), name="battle_encounter"
    ),
    path("encounters/<uuid:encounter_id>/", include(encounter_patterns)),
    path("campaigns/<uuid:campaign_id>/referee/", include(campaign_patterns)),
    path("armies/<uuid:army_id>/sheets/<slug:system>/", include(sheet_patterns)),
]
