"""W7 to W9."""

import re

import pytest

from ..clients import error, fields_of, ok, text_of
from ..permissions import MATRIX
from ..world import World
from .scenes import message, order, orders_of

STALE = "Nothing is saved yet"


@pytest.mark.parametrize(
    ("provinces", "said"),
    [
        (["echizen"], "Echizen is a home"),
        (["mino"], "Mino is held by you"),
        (["omi", "iga"], "Iga does not border"),
        (["omi", "omi"], "Ōmi twice"),
        (["kai"], "no province “kai”"),
    ],
)
def test_a_barred_order_is_named(war, provinces, said):
    assert said in message(order(war.a, *provinces))
    assert ok(orders_of(war.a))["given"] is False


def test_orders_are_the_next_step_until_given_and_the_organiser_sees_who_has(war):
    assert war.step(war.a)["code"] == "orders"
    ok(order(war.a))
    assert (war.step(war.a)["code"], war.step(war.b)["code"]) == ("build", "orders")
    assert "1 of 2. None yet from B" in war.needs()["orders"]
    war.publish()
    assert (war.step(war.b)["code"], "orders" in war.needs()) == ("build", False)


def test_orders_that_have_all_become_invalid_are_asked_for_again(war):
    ok(order(war.a, "ise"))
    ok(war.cede(war.a, "ise"))
    assert war.step(war.a)["code"] == "orders"
    assert "held by you" in ok(orders_of(war.a))["orders"][0]["passed_over"]


def test_a_proposals_claims_follow_the_orders_until_it_is_published(war):
    round_ = war.propose()
    battle = round_["battles"][0]["id"]
    ok(order(war.a, "ise"))
    assert war.claims(battle)["A"] == "ise"
    war.round(round_, "publish")
    assert error(order(war.a, "omi", round=1)) == (409, "orders_for_another_round")
    assert ok(order(war.a, "omi"))["round"] == 2
    assert war.claims(battle)["A"] == "ise"
    assert [(met["claim"], met["wish"]) for met in ok(orders_of(war.a))["met"]] == [("ise", 1)]


def test_orders_come_back_with_their_round_and_later_ones_wait(war):
    ok(order(war.a, "ise"))
    round_ = war.publish()
    ok(order(war.a, "omi"))
    war.round(round_, "take-back")
    assert ok(orders_of(war.a))["provinces"] == ["ise"]
    assert war.organiser.delete(f"rounds/{round_['id']}/").status_code == 204
    assert war.claims(war.publish()["battles"][0]["id"])["A"] == "ise"
    assert ok(orders_of(war.a))["provinces"] == ["omi"]


def test_an_organiser_who_plays_closes_orders_by_proposing_and_never_sees_them(war):
    war.club.post("organisers", {"username": war.b.user.username})
    ok(order(war.a, "ise"))
    round_ = ok(war.club.post("rounds", {"pairing": "map"}, war.b))
    assert war.b.delete(f"rounds/{round_['id']}/").status_code == 204
    assert error(order(war.b, "iga")) == (409, "orders_closed")
    ok(war.b.post(f"armies/{war.a.id}/open/"))
    assert error(orders_of(war.a, war.b)) == (404, "not_found")
    overview = ok(war.club.get("orders", war.b))["armies"]
    assert [(row["given"], row["provinces"]) for row in overview] == [(True, None), (False, [])]
    war.publish()
    ok(order(war.b, "iga"))


@pytest.mark.thorough
def test_no_surface_differs_with_the_orders(owner, stranger, settings):
    settings.THROTTLE = False
    world = World(owner, stranger, started=False)
    of_the_war = re.compile("map$|orders|province|campaign|round$|battle$|history|status|chronicle$|teams|home")
    routes = [name for name, method in MATRIX if method == "GET" and of_the_war.search(name)]

    def seen_after(*provinces):
        ok(order(world.people["owner"], *provinces))
        seen = {}
        for who in ("ally", "rival", "playing organiser"):
            for name in routes:
                response = world.visit(world.people[who], name, "GET")()
                if response["Content-Type"].startswith("text/html"):
                    seen[who, name] = text_of(response)
                else:
                    seen[who, name] = response.content
        return seen

    first, second = ok(orders_of(world.people["owner"]))["may_order"][:2]
    before, after = seen_after(first), seen_after(second)
    assert [route for route in before if before[route] != after[route]] == []
    assert len(before) > 90


def test_the_form_asks_again_if_the_round_was_published_meanwhile(war):
    pages, path = war.a.pages, f"/armies/{war.a.id}/orders/"
    old = fields_of(pages.get(path)) | {"first": "ise"}
    war.publish()
    again = pages.post(path, old)
    assert (STALE in text_of(again), "Orders for round 2" in text_of(again)) == (True, True)
    assert ok(orders_of(war.a))["given"] is False
    assert pages.post(path, fields_of(again)).status_code == 302
    assert ok(orders_of(war.a))["provinces"] == ["ise"]


def test_the_form_names_an_order_that_was_barred_meanwhile(war):
    pages, path = war.a.pages, f"/armies/{war.a.id}/orders/"
    old = fields_of(pages.get(path)) | {"first": "ise"}
    ok(war.cede(war.b, home="ise"))
    assert "Ise is a home" in text_of(pages.post(path, old))


def pairs(round_):
    return {frozenset(side[0]["name"] for side in battle["sides"]) for battle in round_["battles"]}


def all_claims(war):
    claims = {}
    for battle in ok(war.club.get("battles"))["results"]:
        if battle["state"] != "finished":
            claims |= war.claims(battle["id"])
    return claims


def test_the_map_pairs_those_who_want_each_others_land_but_not_twice_running(four):
    ok(four.cede(four.others[0], "iga"))
    for _round in range(2):
        ok(order(four.b, "iga"))
        round_ = four.publish()
        assert (frozenset("BC") in pairs(round_)) == (round_["number"] == 1)
        for battle in round_["battles"]:
            ok(four.organiser.post(f"battles/{battle['id']}/double-forfeit/"))


def test_a_swap_chooses_again_with_the_rounds_own_orders(four):
    c = four.others[0]
    ok(order(four.a, "omi", "ise"))
    round_ = four.publish()
    assert all_claims(four)["A"] == "omi"
    ok(order(four.a))
    four.round(round_, "swap", {"one": four.b.id, "other": c.id})
    claims = all_claims(four)
    assert {claims["A"], claims["C"]}.isdisjoint({claims["B"], claims["D"]} - {None})
    assert claims["A"] != "omi"
    four.round(round_, "swap", {"one": four.b.id, "other": c.id})
    assert all_claims(four)["A"] == "omi"


def test_an_added_battle_leaves_the_others_claims_and_a_call_off_frees_its_own(four):
    first = four.club.plan(four.a, four.b, claims=["ise", "iga"])
    second = four.club.plan(*four.others)
    assert (four.battle(first)["claims"], four.battle(second)["claims"]) == (["ise", "iga"], [None, None])
    assert "Ise is claimed in another battle" in message(four.details(second, claims=["ise", None]))
    assert four.organiser.delete(f"battles/{first}/").status_code == 204
    assert ok(four.details(second, claims=["ise", "ise"]))["claims"] == ["ise", "ise"]


def test_a_cancelled_forfeit_gives_up_a_claim_that_another_battle_has_by_now(four):
    first = four.club.plan(four.a, four.b, claims=["omi", "iga"])
    ok(four.organiser.post(f"battles/{first}/forfeit/", {"winner": 0}))
    four.club.plan(*four.others, claims=["iga", None])
    ok(four.club.correct("cancel", battle=first))
    assert "iga" not in four.battle(first)["claims"]


def test_only_an_organiser_changes_claims_to_what_fits_and_before_the_start(war):
    battle = war.club.plan(war.a, war.b)
    assert error(war.a.post(f"battles/{battle}/details/", {"claims": ["iga", None]})) == (403, "forbidden")
    assert "Echizen is a home" in message(war.details(battle, claims=["echizen", None], place="Narai"))
    assert "Mino is neither" in message(war.details(battle, claims=["mino", None]))
    assert war.battle(battle)["place"] == ""
    war.win(battle, war.a)
    assert error(war.details(battle, claims=["iga", None])) == (409, "claims_too_late")


@pytest.mark.parametrize("change", [{"claims": ["iga", "ise"]}, {"attacker": 0}])
def test_what_the_organiser_chose_outlasts_publishing(war, change):
    round_ = war.propose()
    chosen = ok(war.details(round_["battles"][0]["id"], **change))
    ok(order(war.b, "iga"))
    [published] = war.round(round_, "publish")["battles"]
    assert (published["claims"], published["attacker"]) == (chosen["claims"], chosen["attacker"])


def test_the_claims_form_asks_again_after_a_swap(four):
    battle = four.club.plan(four.a, four.b)
    pages, path = four.organiser.pages, f"/battles/{battle}/claims/"
    old = fields_of(pages.get(path)) | {"claim-1": "iga"}
    four.round(ok(four.club.get("rounds"))["results"][0], "swap", {"one": four.b.id, "other": four.others[0].id})
    again = pages.post(path, old)
    assert STALE in text_of(again)
    assert pages.post(path, fields_of(again)).status_code == 302
    assert four.claims(battle)["C"] == "iga"


def test_the_terrain_suggests_a_scenario_and_dropping_it_keeps_the_attacker(war):
    ok(order(war.b, "iga"))
    round_ = war.publish()
    [battle] = war.round(round_, "suit-scenarios")["battles"]
    assert (battle["terrain"], battle["scenario"], battle["attacker"]) == ("forest", "forest_ambush", 1)
    assert ok(war.details(battle["id"], scenario=None))["attacker"] == 1


def test_with_allies_the_first_army_takes_the_land(four):
    battle = four.club.plan([four.others[0], four.a], four.b, claims=["omi", None])
    four.win(battle, four.others[0])
    assert four.holders()["omi"] == "C"
