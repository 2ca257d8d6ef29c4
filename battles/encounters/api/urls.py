from django.urls import path

from armybuilder.views.api import Resource

from .. import house, outcomes, starting, steps
from ..schemas import EncounterShape
from .play import BattlesEncounters, EncounterForecast, Encounters, OneEncounter, show_encounter
from .sheets import ArmySheets, PassDays, SheetUpkeep
from .tools import Calculate, ExactOdds, OneSystem

ENCOUNTER, HOUSE = Resource(EncounterShape, show_encounter), Resource(house.HouseShape, house.show_house)
_ACTIONS = {
    "steps": ENCOUNTER.action("take_step", "Take an action", steps.take, steps.NewStep),
    "run": ENCOUNTER.action("run_encounter", "Let it play by itself", steps.run, steps.AutomaticPlay),
    "back": ENCOUNTER.action("step_back", "Take the last step back", steps.back, steps.Versioned),
    "overrule": ENCOUNTER.action("overrule", "Reverse the last step's test", steps.overrule, steps.Versioned),
    "adjust": ENCOUNTER.action("adjust_fighter", "Set one of a fighter's numbers", steps.adjust, steps.NewNumber),
    "declare": ENCOUNTER.action("declare_winner", "End it, or overrule its ending", steps.declare, steps.Declaration),
    "sheet": ENCOUNTER.action(
        "change_starting_sheet", "Change a sheet before the first step", starting.change_sheet, starting.StartingSheet
    ),
    "accept": ENCOUNTER.action(
        "accept_outcome", "Carry its outcome into the campaign", outcomes.accept, outcomes.OutcomeAcceptance
    ),
}
_HOUSE = "campaigns/<uuid:campaign_id>/referee/"
urlpatterns = [
    path("odds/", ExactOdds.as_view(), name="odds"),
    path("systems/<slug:system>/", OneSystem.as_view(), name="system"),
    path("systems/<slug:system>/<slug:calculator>/", Calculate.as_view(), name="calculator"),
    path("encounters/", Encounters.as_view(), name="encounters"),
    path("encounters/<uuid:encounter_id>/", OneEncounter.as_view(), name="encounter"),
    path("encounters/<uuid:encounter_id>/forecast/", EncounterForecast.as_view(), name="forecast"),
    *(
        path(f"encounters/<uuid:encounter_id>/{name}/", view, name=f"encounter_{name}")
        for name, view in _ACTIONS.items()
    ),
    path("battles/<uuid:battle_id>/encounters/", BattlesEncounters.as_view(), name="battle_encounters"),
    path("armies/<uuid:army_id>/sheets/<slug:system>/", ArmySheets.as_view(), name="sheets"),
    path("armies/<uuid:army_id>/sheets/<slug:system>/<slug:upkeep>/", SheetUpkeep.as_view(), name="upkeep"),
    path(_HOUSE, HOUSE.reading("read_house", "A campaign's system and house values"), name="house"),
    path(
        f"{_HOUSE}system/",
        HOUSE.action("pick_system", "Pick a system", house.pick, house.Refereeing),
        name="pick_system",
    ),
    path(
        f"{_HOUSE}tables/",
        HOUSE.action("change_tables", "Change house values", house.change_tables, house.TableChanges),
        name="house_tables",
    ),
    path(f"{_HOUSE}days/", PassDays.as_view(), name="pass_days"),
]
