"""B3 and B7: what a deployed plan means for the result, the table view and a mass battle."""

import re

from ..clients import error, fields_of, ok
from .scenes import CAMP, FIRST, LEFT, planners

IN_CAMP = {"units": {"1": FIRST, "2": LEFT, "5": CAMP}, "camp_characters": ["ben"]}


def result(person, plan, **body):
    return person.post(f"battles/{plan.battle}/result/", {"winner": 0, **body})


def test_the_camp_takes_no_losses_and_is_no_dismissal(club):
    plan, _other = planners(club)
    plan.deploy(**IN_CAMP)
    army = plan.player.id
    for person in (plan.player, club.organiser):
        assert error(result(person, plan, fallen={army: ["ben"]})) == (409, "in_camp")
        assert error(result(person, plan, losses={army: {"5": 1}})) == (409, "in_camp")
    form = plan.player.pages.get(f"/battles/{plan.battle}/result/")
    assert (f"lost-{army}-1" in fields_of(form), f"lost-{army}-5" in fields_of(form)) == (True, False)
    ok(result(club.organiser, plan, fallen={army: ["aki"]}, losses={army: {"1": 3, "5": 0}}))
    assert error(club.correct("result", battle=plan.battle, winner=0, fallen={army: ["ben"]})) == (409, "in_camp")
    assert [one["id"] for one in plan.player.read()["army"]["characters"]] == ["ben", "cho"]
    assert error(plan.do("edits", orders="Late")) == (409, "plan_too_late")


def test_the_camp_wins_no_honour(club):
    plan, _other = planners(club)
    plan.deploy(**IN_CAMP)
    ok(result(club.organiser, plan))
    path = f"battles/{plan.battle}/reports/{plan.player.id}/"
    offered = re.findall(r'<option value="(\w+:\w+)"', plan.player.pages.get(f"/{path}").text)
    assert {"unit:1", "unit:5", "character:aki", "character:ben"}.intersection(offered) == {"unit:1", "character:aki"}
    for subject in ("unit:5", "character:ben"):
        assert error(plan.player.put(path, {"text": "", "honour": subject})) == (409, "not_in_that_roster")
    ok(plan.player.put(path, {"text": "", "honour": "character:aki"}))


def test_what_was_claimed_before_deploying_never_blocks_the_result(club):
    plan, other = planners(club)
    army = plan.player.id
    ok(result(plan.player, plan, fallen={army: ["aki", "ben"]}, losses={army: {"1": 2, "5": 4}}))
    plan.deploy(**IN_CAMP)
    finished = ok(result(other.player, plan))
    casualties = ok(club.organiser.get(f"battles/{plan.battle}/"))["sides"][0][0]["casualties"]
    assert (finished["state"], casualties["fallen"], casualties["losses"]) == ("finished", ["aki"], {"1": 2})


def test_the_table_view_groups_by_the_plan_and_leaves_the_camp_out(club):
    plan, _other = planners(club)
    path = f"battles/{plan.battle}/table/{plan.player.id}/"
    ok(plan.player.post(path, {"counters": {"figures:5": {"value": 1}}}))
    plan.deploy(**IN_CAMP)
    page = plan.player.pages.text(f"/{path}")
    assert re.findall(r"First line · \w+|Reserve", page) == ["First line · Left", "First line · Centre", "Reserve"]
    assert ("Shadow" in page.partition("Staff Aki")[0], "Ben" in page) == (False, False)
    assert {"figures:5", "fell:ben"} & ok(plan.player.get(path))["counters"].keys() == set()


def test_a_mass_battle_takes_its_commander_and_numbers_from_the_plan(club):
    ok(club.post("referee/system", {"system": "percentile"}))
    plan, _other = planners(club)
    plan.deploy(units={"1": FIRST, "5": CAMP}, commander="ben", camp_characters=["cho"])
    encounter = ok(club.organiser.post(f"battles/{plan.battle}/encounters/", {"system": "mass_battle"}))
    host = encounter["conditions"]["first"]
    assert (host["men"], host["command_penalty"]) == (80, -2)
    assert [one["name"] for one in encounter["sides"][0]["fighters"]] == ["Ben", "General (One)", "Aki"]


def test_a_mass_battle_from_before_the_deployment_can_still_be_accepted(club):
    ok(club.post("referee/system", {"system": "percentile"}))
    plan, _other = planners(club)
    path = (
        f"encounters/{ok(club.organiser.post(f'battles/{plan.battle}/encounters/', {'system': 'mass_battle'}))['id']}/"
    )
    ok(club.organiser.post(f"{path}run/"))
    plan.deploy(units={"1": FIRST, "3": CAMP, "4": CAMP}, camp_characters=["aki", "ben", "cho"])
    ok(club.organiser.post(f"{path}accept/"))
    casualties = ok(club.organiser.get(f"battles/{plan.battle}/"))["sides"][0][0]["casualties"]
    assert (casualties["fallen"], casualties["losses"].keys() & {"3", "4"}) == ([], set())
