"""B5 and B6: deploying, scouting and sealing."""

import pytest

from battles.models import ScoutingDie

from ..clients import at_once, error, ok
from ..club import Club
from .scenes import CAMP, FIRST, LEFT, SECOND, Planner, planners, throw


def step_of(club, plan):
    return ok(club.get("", plan.player))["next_steps"][0]["code"]


def test_the_steps_come_in_order(club):
    plan, other = planners(club, start=False)
    ok(plan.put(units={"1": FIRST}))
    assert error(plan.do("deploy")) == (409, "deploy_after_start")
    for player in (plan.player, other.player):
        ok(player.act("submit"))
    ok(club.organiser.post(f"battles/{plan.battle}/start/"))
    assert (error(plan.do("seal")), step_of(club, plan)) == ((409, "deploy_first"), "deploy")
    ok(plan.do("deploy"))
    assert (error(plan.do("seal")), step_of(club, plan)) == ((409, "others_not_deployed"), "scouting")
    assert (plan.read()["scouting"], ok(club.get(""))["needs"][0]["code"]) == (None, "plans")
    other.deploy()
    assert (plan.read()["scouting"]["needed"], step_of(club, plan)) == (3, "seal")
    assert [side[0]["plan"] for side in ok(plan.do("seal"))["sides"]] == ["sealed", "deployed"]
    assert step_of(club, plan) == "result"
    assert [event["code"] for event in club.chronicle()[:4]] == ["plan_sealed", "scouted", "deployed", "deployed"]


@pytest.mark.parametrize(
    "change",
    [
        {"units": {"1": LEFT, "2": CAMP}},
        {"units": {"1": FIRST, "2": CAMP, "3": FIRST}},
        {"units": {"1": FIRST}},
        {"units": {"1": FIRST, "2": CAMP, "3": CAMP}},
        {"camp_characters": ["ben"]},
    ],
)
def test_deploying_fixes_the_first_line_and_the_camp(club, change):
    plan, _other = planners(club)
    plan.deploy(units={"1": FIRST, "2": CAMP})
    assert error(plan.put(**plan.read() | change)) == (409, "plan_deployed")


def test_the_rest_changes_until_it_is_sealed(club):
    plan, other = planners(club)
    plan.deploy()
    other.deploy()
    ok(plan.put(units={"1": FIRST, "2": SECOND}, commander="cho", orders="Go"))
    assert error(plan.do("seal")) == (409, "plan_not_legal")
    seen = ok(plan.do("edits", commander="aki"))["version"]
    ok(plan.do("edits", orders="Stay"))
    assert error(plan.do("seal", version=seen)) == (409, "plan_moved_on")
    ok(plan.do("seal"))
    assert error(plan.do("edits", orders="Run")) == (409, "plan_sealed")
    assert ok(plan.do("edits", show_orders=True))["orders"] == "Stay"


@pytest.mark.parametrize(("die", "sees"), [(4, False), (5, True)])
def test_scouts_see_wing_troop_and_figures_of_the_first_line_alone(club, die, sees):
    plan, other = planners(club)
    throw(club, other, die)
    assert other.read()["scouting"] is None
    plan.deploy(units={"5": LEFT, "1": FIRST, "3": SECOND})
    other.deploy()
    line = [
        {"wing": "left", "troop": "cavalry", "figures": 10},
        {"wing": "centre", "troop": "ashigaru_spear", "figures": 20},
    ]
    assert other.read()["scouting"] == {"die": die, "needed": 5, "seen": line if sees else None}


def test_an_allys_scouts_serve_the_side(club):
    one, ally, rival = club.join(), club.join(), club.join()
    battle = club.start([one, ally], rival)
    plans = [Planner(battle, player) for player in (one, ally, rival)]
    for plan, die in zip(plans, (1, 6, 1), strict=True):
        throw(club, plan, die)
        plan.deploy()
    assert [len(plan.read()["scouting"]["seen"] or ()) for plan in plans] == [1, 1, 0]


def test_the_organiser_edits_the_scouts_numbers(club):
    assert ok(club.post("settings", {"scouting": {"chief": 4}}))["scouting"] == {"needed": 5, "chief": 4, "skill": 1}
    assert club.organiser.pages.fill(f"/campaigns/{club.id}/settings/", needed="6").status_code == 302
    assert [plan.read()["scouts_need"] for plan in planners(club, start=False)] == [2, 6]


def test_the_die_outlasts_a_cancelled_and_a_called_off_battle_but_not_a_finished_one(club):
    plan, other = planners(club)
    throw(club, plan, 6)
    assert error(plan.seen_by(club.organiser).do("die", die=1)) == (409, "scouting_die_final")
    plan.deploy()
    throw(club, other, 1)
    other.deploy()
    preview = ok(club.correct("cancel", battle=plan.battle, preview=True))
    assert [change["code"] for change in preview["changes"]] == ["cancelled", "scouts_saw"]
    ok(club.correct("cancel", battle=plan.battle))
    assert ok(plan.put(units={"2": LEFT}))["scouting"] is None
    assert club.organiser.delete(f"battles/{plan.battle}/").status_code == 204

    battle = club.start(plan.player, other.player)
    again = [Planner(battle, one.player) for one in (plan, other)]
    for one in again:
        one.deploy()
    assert [one.read()["scouting"]["die"] for one in again] == [6, 1]
    ok(club.organiser.post(f"battles/{battle}/result/", {"winner": 0}))
    throw(club, Planner(club.start(plan.player, other.player), plan.player), 2)


@pytest.mark.django_db(transaction=True)
def test_two_who_deploy_at_one_moment_are_scouted_once(club):
    plans = planners(club)
    for plan in plans:
        ok(plan.put(units={"1": FIRST}))
    answers = at_once(*(lambda plan=plan: plan.do("deploy") for plan in plans * 2))
    assert [answer.status_code for answer in answers] == [200] * 4
    assert (ScoutingDie.objects.count(), [event["code"] for event in club.chronicle()].count("scouted")) == (2, 1)


def test_the_organiser_deploys_and_seals_for_an_absent_player(club):
    plan, other = planners(club)
    ok(plan.put(orders="Mine"))
    absent = [one.seen_by(club.organiser) for one in (plan, other)]
    assert error(absent[0].do("deploy")) == (409, "plan_not_legal")
    ok(absent[0].do("deploy", proposal=True))
    ok(absent[1].do("deploy"))
    ok(absent[0].do("seal"))
    assert (plan.read()["status"], plan.read()["orders"], plan.read()["problems"]) == ("sealed", "Mine", [])
    assert [event["code"] for event in club.chronicle()[:3]] == ["plan_sealed_for", "scouted", "deployed_for"]


def test_without_plans_only_a_side_with_a_limit_is_asked_and_only_for_its_camp(db):
    club = Club()
    plan, other = planners(club, scenario="holding_a_pass", attacker=1)
    assert error(other.get()) == (409, "no_plan_asked")
    assert (plan.read()["asked"], step_of(club, plan), step_of(club, other)) == ("camp", "deploy", "result")
    plan.deploy(units={"5": CAMP})
    ok(club.post("settings", {"plans": True}))
    assert (plan.read()["status"], plan.read()["scouting"], step_of(club, other)) == ("sealed", None, "result")


def test_a_friendly_raid_asks_each_player_for_a_camp(club):
    one, two = club.join(), club.join()
    battle = ok(two.post("friendlies/", {"challenge": ok(one.act("challenge"))["challenge"], "army": two.id}))["id"]
    assert ok(two.post(f"battles/{battle}/details/", {"scenario": "raid"}))["scenario_name"] == "Raid"
    plan = Planner(battle, one)
    plan.deploy(units={"2": CAMP})
    assert (plan.read()["field_value"], plan.seen_by(two).get().status_code) == (90, 404)
    assert "Marches" in one.pages.text(f"/{plan.path}")
    assert error(one.post(f"battles/{battle}/details/", {"scenario": None})) == (409, "scenario_too_late")


def test_a_friendly_battles_camp_goes_by_the_unit_and_not_by_its_number(club):
    one, two = club.join(), club.join()
    battle = ok(two.post("friendlies/", {"challenge": ok(one.act("challenge"))["challenge"], "army": two.id}))["id"]
    ok(two.post(f"battles/{battle}/details/", {"scenario": "raid"}))
    Planner(battle, one).deploy(units={"2": CAMP})
    ok(one.do("change_unit", unit=2, set={"number": 9}))
    ok(one.do("change_unit", unit=1, set={"number": 2}))
    assert one.post(f"battles/{battle}/result/", {"winner": 0, "losses": {one.id: {"9": 1}}}).status_code == 409
    ok(one.post(f"battles/{battle}/result/", {"winner": 0, "losses": {one.id: {"2": 1}}}))


def test_a_player_is_told_if_the_proposal_was_deployed_in_place_of_their_plan(club):
    one, two = club.join(), club.join()
    path = f"battles/{club.start(one, two)}/plans/{one.id}/"
    version = ok(one.put(path, {"units": {"1": {"place": "first"}}}))["version"]
    ok(club.organiser.post(f"{path}deploy/", {"proposal": True}))
    assert error(one.post(f"{path}deploy/", {"version": version})) == (409, "plan_moved_on")


def test_a_plan_that_nobody_made_is_not_printed(club):
    battle = club.start(club.join(), club.join())
    assert error(club.organiser.get(f"battles/{battle}/plans.pdf")) == (409, "no_plan_to_print")


def test_a_battle_that_is_started_for_its_plans_is_dated_by_its_result(club):
    battle = f"battles/{club.start(club.join(), club.join(), starts='2020-03-01T18:00:00Z')}/"
    assert ok(club.organiser.get(battle))["date"] is None
    assert ok(club.organiser.post(f"{battle}result/", {"winner": 0}))["date"] == "2020-03-01"
