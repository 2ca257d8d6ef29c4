import pytest

from campaigns.war.rules.holdings import Holdings
from campaigns.war.rules.orders import check_orders, may_order, review, wishes

from .wars import DEAL, EAST, A, B, C, kiso, refusal


def test_an_army_orders_along_its_friends_border():
    assert may_order(kiso(), A) == ["omi", "ise"]
    assert may_order(kiso(team_of={A: EAST, B: EAST}), A) == ["ise", "iga"]
    assert may_order(kiso(team_of={A: EAST, C: EAST}), C) == ["omi", "ise"]


def test_the_border_is_waived_for_an_army_with_no_land_or_only_homes_next_door():
    assert may_order(kiso(), C) == ["mino", "omi", "ise", "iga"]
    hemmed_in = Holdings({"owari": A, "mino": B, "ise": C}, {A: "owari", B: "mino", C: "ise"})
    assert may_order(kiso(hemmed_in), A) == ["echizen", "omi", "iga"]


@pytest.mark.parametrize(
    ("provinces", "expected"),
    [
        (["omi", "echizen"], ("order_is_home", {"province": "Echizen"})),
        (["mino"], ("order_held_by_friend", {"province": "Mino"})),
        (["iga"], ("order_not_on_border", {"province": "Iga"})),
        (["ise", "ise"], ("order_twice", {"province": "Ise"})),
        (["kai"], ("no_such_province", {"key": "kai"})),
    ],
)
def test_a_barred_order_is_named(provinces, expected):
    assert refusal(check_orders, kiso(), A, provinces) == expected


def test_a_claimed_province_may_be_ordered_but_is_passed_over_and_the_others_keep_their_places():
    situation = kiso(claimed=["omi"])
    check_orders(situation, A, ["omi", "ise"])
    assert wishes(situation, A, {A: ["omi", "ise"]}) == {"ise": 2}


def test_each_order_says_why_it_is_passed_over():
    situation = kiso(Holdings({**DEAL.holders, "omi": A}, DEAL.homes), claimed=["ise"])
    reasons = [order.passed_over for order in review(situation, A, ["omi", "ise", "kai"])]
    assert reasons == ["order_held_by_friend", "order_claimed", "no_such_province"]
