import pytest

from campaigns.war.rules.claims import Claim, check_claims, choose_claims
from campaigns.war.rules.holdings import Holdings

from .wars import DEAL, EAST, A, B, C, D, kiso, refusal


def stakes(orders, ranked=(A, B), sides=([A], [B]), situation=None):
    return choose_claims(situation or kiso(), [sides], orders, ranked)[0]


def test_without_orders_a_side_claims_the_richest_on_its_border():
    assert stakes({}).claims == (Claim("omi"), Claim("mino"))


def test_an_order_held_by_a_third_army_gives_way_to_the_next():
    assert stakes({A: ["omi", "ise"]}, [A, C], ([A], [C])).claims[0] == Claim("ise", 2)


def test_with_nothing_on_its_border_a_side_claims_the_richest_anywhere_and_then_nothing():
    assert stakes({}, situation=kiso(claimed=["omi", "ise"])).provinces == ("iga", "mino")
    nothing = stakes({}, [B, A], situation=kiso(claimed=["omi", "ise", "iga"]))
    assert (nothing.provinces, nothing.attacker) == ((None, "mino"), 0)


def test_equal_koku_go_by_key():
    assert stakes({}, situation=kiso(Holdings({}, {}))).provinces == ("echizen", "echizen")


def test_the_foot_of_the_standings_chooses_first_and_only_its_opponent_may_choose_the_same():
    orders = {army: ["ise", "iga"] for army in (A, B, C, D)}
    battles = [([A], [C]), ([B], [D])]
    first, second = choose_claims(kiso(), battles, orders, [B, D, A, C])
    assert (first.provinces, second.provinces) == (("ise", "ise"), ("iga", "iga"))
    first, second = choose_claims(kiso(), battles, orders, [A, C, B, D])
    assert (first.provinces, second.provinces) == (("iga", "iga"), ("ise", "ise"))


def test_a_changed_battle_leaves_the_claims_of_the_others_alone():
    assert stakes({B: ["ise", "iga"]}, situation=kiso(claimed=["ise"])).claims[1] == Claim("iga", 2)


def test_with_allies_the_first_army_claims_from_any_opponent_and_never_from_an_ally():
    orders = {C: ["mino", "omi"], A: ["ise"]}
    assert stakes(orders, [A, B, C, D], ([C, A], [D, B])).claims[0] == Claim("omi", 2)


def test_team_mates_who_meet_claim_neutral_land_before_each_others():
    assert stakes({}, situation=kiso(team_of={A: EAST, B: EAST})).provinces == ("ise", "ise")


@pytest.mark.parametrize(
    ("orders", "ranked", "attacker"),
    [
        ({A: ["ise"], B: ["owari", "iga"]}, [A, B], 0),
        ({B: ["owari", "echizen", "iga"]}, [B, A], 1),
        ({A: ["ise"], B: ["iga"]}, [A, B], 1),
        ({}, [B, A], 0),
    ],
)
def test_the_better_placed_order_attacks_and_then_the_lower_side(orders, ranked, attacker):
    chosen = stakes(orders, ranked)
    assert chosen.attacker == attacker


@pytest.mark.parametrize(
    ("claim", "code"),
    [("echizen", "claim_is_home"), ("mino", "claim_not_the_enemys"), ("ise", "claim_in_another_battle")],
)
def test_the_organiser_may_choose_only_a_claim_that_fits(claim, code):
    situation = kiso(DEAL, claimed=["ise"])
    check_claims(situation, ([A], [B]), ["iga", None])
    assert refusal(check_claims, situation, ([A], [B]), [claim, None]) == (code, {"province": claim.title()})
