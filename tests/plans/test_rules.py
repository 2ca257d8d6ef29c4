"""B3, B4 and B6 as pure functions."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.rules.references import read_army
from armybuilder.rules.ruleset import standard
from armybuilder.rules.scenarios import Terms
from battles.plans.rules.checks import check_plan
from battles.plans.rules.field_value import field_value, unit_value
from battles.plans.rules.plan import Plan
from battles.plans.rules.proposal import propose
from battles.plans.rules.scouting import ScoutingValues, needed

from ..armies import army_file, character, red_maple, unit
from .scenes import CAMP, FIRST, STAFFED

RED_MAPLE = read_army(red_maple()).before_battle(1)
ARMY = read_army(STAFFED)


def test_the_red_maple_hosts_first_roster_is_worth_341():
    assert field_value(RED_MAPLE, Plan()) == 341


@pytest.mark.parametrize(
    ("plan", "value"),
    [
        ({}, 148),
        ({"units": {"3": CAMP}}, 108),
        # Aki leads it, and goes to headquarters.
        ({"units": {"5": CAMP}}, 118),
        ({"camp_characters": ["aki", "cho"]}, 136),
    ],
)
def test_what_stays_in_camp_does_not_count(plan, value):
    assert field_value(ARMY, Plan(**plan)) == value


def test_upgrades_and_works_count_and_the_reserve_office_does_not():
    file = army_file(unit(5, upgrades=["morale"]), characters=[character("a", "reserve")], works={"core": {"saku": 8}})
    assert field_value(read_army(file), Plan(camp_works={"saku": 2})) == Decimal("135.5")


@pytest.mark.parametrize(
    ("plan", "terms", "codes"),
    [
        ({}, {"field_limit": 148}, []),
        ({}, {"field_limit": 147.5}, ["over_field_limit"]),
        ({"units": {}}, {}, ["no_first_line"]),
        ({}, {"barred": ["cavalry"]}, ["may_not_march"]),
        ({"units": {"1": FIRST, "5": CAMP}}, {"barred": ["cavalry"]}, []),
        ({"units": {"1": FIRST, "5": CAMP}, "general_leads": 5}, {}, ["general_in_camp"]),
        ({"commander": "aki", "advisers": ["ben"]}, {}, []),
        ({"commander": "cho"}, {}, ["commander_barred"]),
        ({"advisers": ["cho"]}, {}, ["adviser_barred"]),
        ({"commander": "aki", "camp_characters": ["aki"]}, {}, ["officer_not_on_field"]),
    ],
)
def test_checks(plan, terms, codes):
    problems = check_plan(ARMY, Plan(**{"units": {"1": FIRST}} | plan), Terms(**terms))
    assert [problem.code for problem in problems] == codes


@pytest.mark.parametrize(
    ("staff", "camp", "least"),
    [
        ([], [], 5),
        ([character("a", "monomi_banto")], [], 3),
        ([character("a", "monomi_banto", skills=["scouting"])], [], 2),
        ([character("a", "monomi_banto", skills=["scouting"])], ["a"], 5),
        ([character("a", "monomi_banto"), character("b", "karo", skills=["scouting"])], [], 3),
    ],
)
def test_what_the_scouts_need(staff, camp, least):
    assert needed(read_army(army_file(characters=staff)), Plan(camp_characters=camp), ScoutingValues()) == least


def test_the_proposal_for_a_raid_is_a_mixed_force_near_the_limit():
    plan = propose(RED_MAPLE, Terms(field_limit=175))
    assert 170 <= field_value(RED_MAPLE, plan) <= 175
    assert all(plan.units_in(RED_MAPLE, "first", wing) for wing in ("left", "centre"))
    assert "cavalry" in plan.units_in(RED_MAPLE, "second", "right")[0].troop
    assert "daisuke" not in plan.camp_characters


@given(st.none() | st.integers(0, 400), st.sets(st.sampled_from(list(standard().troop))), st.booleans())
def test_the_proposal_can_be_deployed_whenever_any_plan_can(limit, barred, camp_only):
    terms = Terms(field_limit=limit, barred=sorted(barred))
    values = [unit_value(RED_MAPLE, one) for one in RED_MAPLE.units if one.troop not in barred]
    possible = bool(values) and (limit is None or min(values) <= limit)
    problems = check_plan(RED_MAPLE, propose(RED_MAPLE, terms, camp_only), terms, camp_only)
    assert (problems == []) == possible
