"""B5: saving a plan, which follows the roster."""

from ..clients import error, ok
from .scenes import CAMP, FIRST, LEFT, SECOND, Planner, planners


def test_a_plan_reads_back_as_it_was_sent_and_can_be_sent_back_as_it_was_read(club):
    plan, _other = planners(club, start=False)
    assert (plan.read()["units"], plan.read()["saved"], plan.read()["scouting"]) == ({}, False, None)
    sent = {"units": {"1": LEFT, "3": CAMP}, "commander": "aki", "advisers": ["ben"], "orders": " Wait\n"}
    saved = ok(plan.put(**sent))
    assert ({key: saved[key] for key in sent}, saved["field_value"]) == (sent, 108)
    assert ok(plan.put(**saved)) == saved


def test_a_plan_that_breaks_a_rule_is_saved_and_its_deploying_refused_with_the_cause(club):
    raid = ok(club.post("scenarios", {"name": "Small", "attacker": {"field_limit": 100}}))["id"]
    plan, _other = planners(club, scenario=raid)
    ok(plan.put(units={"1": FIRST}, commander="cho"))
    refusal = plan.do("deploy")
    assert error(refusal) == (409, "plan_not_legal")
    assert "148, which is 48 over the limit of 100" in refusal.json()["error"]["message"]
    assert [one["code"] for one in refusal.json()["error"]["details"]] == ["over_field_limit", "commander_barred"]
    assert (plan.read()["commander"], plan.read()["status"]) == ("cho", "draft")


def test_bad_input_is_named(club):
    plan, _other = planners(club, start=False)
    assert error(plan.put(units={"1": {"place": "front"}})) == (400, "unreadable")
    assert error(plan.put(orders="x" * 4001)) == (400, "unreadable")
    for slip in ({"units": {"77": FIRST}}, {"commander": "nobody"}, {"camp_works": {"moat": 1}}):
        assert error(plan.put(**slip)) == (409, "not_in_the_roster")
    assert not plan.read()["saved"]


def test_it_follows_a_renumbered_unit_and_not_a_new_one_with_an_old_number(club):
    plan, _other = planners(club, start=False)
    ok(plan.put(units={"1": FIRST, "5": SECOND}, unit_orders={"5": "Charge"}, general_leads=5))
    ok(plan.player.do("change_unit", unit=5, set={"number": 9}))
    ok(plan.player.do("add_unit", part="core", troop="sohei"))
    now = plan.read()
    assert (now["units"], now["unit_orders"], now["general_leads"]) == ({"1": FIRST, "9": SECOND}, {"9": "Charge"}, 9)
    ok(plan.player.do("remove_unit", unit=9))
    assert (plan.read()["units"], plan.read()["general_leads"]) == ({"1": FIRST}, None)


def test_the_first_edit_changes_the_proposal_and_edits_from_two_devices_both_stand(club):
    plan, _other = planners(club, start=False)
    proposal = plan.read()["proposal"]
    ok(plan.do("edits", units={"1": CAMP}))
    now = ok(plan.do("edits", camp_characters={"ben": True}))
    assert now["units"] == proposal["units"] | {"1": CAMP}
    assert (proposal["advisers"], now["advisers"]) == (["aki", "ben"], ["aki"])


def test_orders_typed_over_another_devices_are_refused_but_a_repeat_is_not(club):
    plan, _other = planners(club, start=False)
    for _attempt in range(2):
        ok(plan.do("edits", orders="Hold", was={"orders": ""}))
    assert error(plan.do("edits", orders="Charge", was={"orders": ""})) == (409, "changed_elsewhere")
    ok(plan.do("edits", unit_orders={"5": "Wait"}))
    assert error(plan.do("edits", unit_orders={"5": "Go"}, was={"unit_orders": {"5": ""}}))[0] == 409
    assert (plan.read()["orders"], plan.read()["unit_orders"]) == ("Hold", {"5": "Wait"})


def test_it_can_start_from_the_last_plan_without_its_orders(club):
    plan, other = planners(club)
    assert error(plan.do("start-from", source="last")) == (409, "no_last_plan")
    plan.deploy(units={"2": LEFT}, commander="aki", orders="Old")
    ok(club.organiser.post(f"battles/{plan.battle}/result/", {"winner": 0, "fallen": {plan.player.id: ["aki"]}}))
    coming = Planner(club.plan(plan.player, other.player), plan.player)
    now = ok(coming.do("start-from", source="last"))
    assert (now["units"], now["commander"], now["orders"]) == ({"2": LEFT}, None, "")


def test_a_swap_takes_the_draft_along(club):
    plan, other = planners(club, start=False)
    third, fourth = club.join(), club.join()
    elsewhere = club.plan(third, fourth)
    ok(plan.put(orders="Mine"))
    round_id = ok(club.get("rounds"))["results"][0]["id"]
    ok(club.organiser.post(f"rounds/{round_id}/swap/", {"one": plan.player.id, "other": third.id}))
    assert Planner(elsewhere, plan.player).read()["orders"] == "Mine"
    assert (plan.get().status_code, Planner(other.battle, third).read()["orders"]) == (404, "")
