"""The six scenarios that ship. Distances are parts of the table, so they suit any size of it and any scale."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from armybuilder.rules.scenarios import Objective, Scenario, Terms

from ..models import ScenarioVersion


def _field_battle() -> tuple[Scenario, str]:
    scenario = Scenario(
        name=_("Field battle"),
        terrains=("plain", "coast"),
        objectives=(
            Objective(text=_("Hold the hill at the end"), points=3),
            Objective(text=_("Rout half of the enemy’s units"), points=3),
            Objective(text=_("Reach the enemy’s headquarters with a unit"), points=2),
            Objective(text=_("Kill or capture the enemy’s commander"), points=2),
        ),
    )
    briefing = _(
        "Two hosts meet in the open, and neither means to give way.\n\n"
        "### The table\n"
        "A low hill stands in the middle. Starting with the defender, each side places two woods, paddies or hamlets, "
        "none touching the hill.\n\n"
        "### Setting up\n"
        "The defender picks a long edge and sets up first, within a quarter of the table from it. The attacker sets "
        "up opposite, and moves first. Reserves enter from their own edge from turn 3.\n\n"
        "### The end\n"
        "Play 8 turns, or until half of one side’s units have routed. A side holds a place if it alone has a unit "
        "there that is not fleeing."
    )
    return scenario, briefing


def _river_crossing() -> tuple[Scenario, str]:
    scenario = Scenario(
        name=_("River crossing"),
        terrains=("river",),
        objectives=(
            Objective(text=_("Hold the bridge at the end"), points=3),
            Objective(text=_("Hold the ford at the end"), points=2),
            Objective(text=_("End with three units on the far bank"), points=4, side="attacker"),
            Objective(text=_("End with fewer than three enemy units on your bank"), points=4, side="defender"),
        ),
    )
    briefing = _(
        "The rains are coming. The attacker must be over the river by nightfall.\n\n"
        "### The table\n"
        "A river runs down the middle, between the long edges. The defender places a bridge. The attacker then "
        "places a ford, at least a third of the table away from it.\n\n"
        "### Setting up\n"
        "The defender sets up first, anywhere on one bank. The attacker sets up within a quarter of the table from "
        "the other edge, and moves first. Reserves enter from their own edge from turn 3.\n\n"
        "### Special rules\n"
        "One unit a turn can cross the bridge, and two the ford. Wading the ford costs 1 fatigue. Cavalry alone can "
        "swim elsewhere, which takes a whole turn and costs 2 fatigue.\n\n"
        "### The end\n"
        "Play 8 turns. A side holds a crossing if it alone has a unit at it that is not fleeing."
    )
    return scenario, briefing


def _forest_ambush() -> tuple[Scenario, str]:
    scenario = Scenario(
        name=_("Forest ambush"),
        terrains=("forest",),
        objectives=(
            Objective(text=_("Rout a third of the column’s units"), points=3, side="attacker"),
            Objective(text=_("Take the baggage"), points=3, side="attacker"),
            Objective(text=_("Lead half of your units off the far edge"), points=3, side="defender"),
            Objective(text=_("Keep the baggage"), points=3, side="defender"),
            Objective(text=_("Kill or capture the enemy’s commander"), points=2),
        ),
    )
    briefing = _(
        "The defender’s column is strung out on a forest road, and the birds have gone quiet.\n\n"
        "### The table\n"
        "A road joins the short edges. The attacker places six woods, none on the road.\n\n"
        "### Setting up\n"
        "The defender sets up in column on the first half of the road: first line, headquarters with a baggage "
        "marker, second line, reserve. The attacker notes in secret which wood hides each unit of the first line, "
        "and moves first. The attacker’s other units enter from either long edge from turn 2.\n\n"
        "### Special rules\n"
        "A hidden unit is placed when it moves or shoots, or when an enemy enters its wood. A unit that it charges "
        "in that turn is ambushed, and has −1 to the combat result. The baggage moves as foot, with the last unit "
        "that touched it.\n\n"
        "### The end\n"
        "Play 8 turns, or until the column has left the table."
    )
    return scenario, briefing


def _raid() -> tuple[Scenario, str]:
    small = Terms(field_limit=Decimal(175))
    scenario = Scenario(
        name=_("Raid"),
        terrains=("plain", "coast", "forest"),
        attacker=small,
        defender=small,
        objectives=(
            Objective(text=_("Burn at least one storehouse"), points=2, side="attacker"),
            Objective(text=_("Burn all three storehouses"), points=3, side="attacker"),
            Objective(text=_("Save at least one storehouse"), points=2, side="defender"),
            Objective(text=_("Save at least two storehouses"), points=3, side="defender"),
            Objective(text=_("Rout more units than you lose"), points=1),
        ),
    )
    briefing = _(
        "The harvest is in. A flying column has come to burn it, and whoever was near has turned out to stop them. "
        "The rest of both armies stays in camp.\n\n"
        "### The table\n"
        "The defender places three storehouses along the middle, a quarter of the table apart or more. The attacker "
        "places three woods or paddies.\n\n"
        "### Setting up\n"
        "The defender’s first line and headquarters set up at the storehouses. The attacker then picks a long edge, "
        "enters from it, and moves first. The defender’s second line enters from the other edge in turn 2, and "
        "both reserves in turn 3.\n\n"
        "### Special rules\n"
        "A unit burns a storehouse by standing at it for a whole turn, without shooting or fighting.\n\n"
        "### The end\n"
        "Play 6 turns, or until all three have burnt."
    )
    return scenario, briefing


def _holding_a_pass() -> tuple[Scenario, str]:
    scenario = Scenario(
        name=_("Holding a pass"),
        terrains=("mountain",),
        defender=Terms(field_limit=Decimal(225)),
        objectives=(
            Objective(text=_("Hold the narrows at the end"), points=3),
            Objective(text=_("Lead three units off the defender’s edge"), points=4, side="attacker"),
            Objective(text=_("Let no enemy unit through before turn 7"), points=4, side="defender"),
            Objective(text=_("Kill or capture the enemy’s commander"), points=1),
        ),
    )
    briefing = _(
        "A rearguard has turned at the top of the pass, to buy its lord a day.\n\n"
        "### The table\n"
        "Play from one short edge to the other. Steep slopes line both sides, and in the middle leave a gap three "
        "units wide: the narrows. A goat path crosses the slope that the attacker picks.\n\n"
        "### Setting up\n"
        "The defender sets up first, with any field works, in the narrows or behind them. The attacker sets up "
        "within a quarter of the table from the far edge, and moves first. Reserves enter from their own edge from "
        "turn 3.\n\n"
        "### Special rules\n"
        "Only foot can climb a slope, at half speed and for 1 fatigue a turn. One unit a turn can take the goat "
        "path, at full speed.\n\n"
        "### The end\n"
        "Play 8 turns. A side holds the narrows if it alone has a unit there that is not fleeing."
    )
    return scenario, briefing


def _storming_a_camp() -> tuple[Scenario, str]:
    scenario = Scenario(
        name=_("Storming a camp"),
        terrains=("plain", "mountain"),
        defender=Terms(reinforcement=Decimal(15)),
        objectives=(
            Objective(text=_("Hold the lord’s tent at the end"), points=4),
            Objective(text=_("End with three units inside the palisade"), points=3, side="attacker"),
            Objective(text=_("Hold both gates at the end"), points=3, side="defender"),
            Objective(text=_("Kill or capture the enemy’s commander"), points=2),
        ),
    )
    briefing = _(
        "The defender has had a week to dig in and call up men. The attacker comes at dawn.\n\n"
        "### The table\n"
        "The defender lays out a palisade against one long edge, a third of the table wide and half of it deep, "
        "with two gates, and the lord’s tent inside. The attacker places three woods or hills outside it.\n\n"
        "### Setting up\n"
        "The defender sets up first, inside the palisade, with any field works anywhere in that half of the table. "
        "The attacker sets up within a quarter of the table from the far edge, and moves first. The defender’s "
        "reserve is asleep by the tent until turn 3, when the attacker’s enters from either short edge.\n\n"
        "### Special rules\n"
        "The palisade counts as saku. Foot tears a gap in it by standing at it for a whole turn without fighting.\n\n"
        "### The end\n"
        "Play 8 turns. A side holds a place if it alone has a unit there that is not fleeing."
    )
    return scenario, briefing


HOUSE: dict[str, Callable[[], tuple[Scenario, str]]] = {
    "field_battle": _field_battle,
    "river_crossing": _river_crossing,
    "forest_ambush": _forest_ambush,
    "raid": _raid,
    "holding_a_pass": _holding_a_pass,
    "storming_a_camp": _storming_a_camp,
}


@cache
def _in_every_language(key: str) -> dict[str, Any]:
    content, briefings = {}, {}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            scenario, briefing = HOUSE[key]()
        stored_as = "" if code == settings.LANGUAGE_CODE else code
        content[stored_as] = scenario.model_dump(mode="json")
        briefings[stored_as] = briefing
    return {"content": content, "briefings": briefings}


def house_version(key: str) -> ScenarioVersion:
    """It is saved only when a battle takes it."""
    return ScenarioVersion(key=key, **_in_every_language(key))
