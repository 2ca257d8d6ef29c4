from itertools import combinations

import pytest

from campaigns.war.rules.dealing import own_deal, propose_deal, propose_late_home, propose_theatre
from campaigns.war.rules.holdings import Holdings
from campaigns.war.rules.maps import japan, theatre_of
from campaigns.war.rules.situation import Situation

from .wars import ARMIES, DEAL, EAST, KISO, WEST, A, B, C, kiso, picture, placed, refusal


def test_round_any_centre_the_theatre_is_connected_and_has_four_provinces_an_army():
    for centre in japan().provinces:
        theatre = propose_theatre(japan(), centre.key, 6)
        assert len(theatre.steps_from(centre.key)) == len(theatre.provinces) == 24


def test_the_theatre_stops_where_the_roads_do():
    map_ = picture(placed("ford", borders=("mill",)), placed("mill"), placed("isle"))
    assert list(propose_theatre(map_, "ford", 2).provinces) == ["ford", "mill"]


@pytest.mark.parametrize("centre", ["mino", "satsuma", "dewa"])
@pytest.mark.parametrize("size", [2, 5, 8])
def test_each_army_gets_a_home_apart_from_the_others_and_a_neighbour_with_even_koku(centre, size):
    theatre = propose_theatre(japan(), centre, size)
    deal = propose_deal(theatre, ARMIES[:size], {})

    assert list(deal.homes) == ARMIES[:size]
    for army, home in deal.homes.items():
        (neighbour,) = deal.koku_outside_home(theatre, army)
        assert (deal.holders[home], neighbour in theatre.neighbours[home]) == (army, True)
        assert theatre.neighbours[home].isdisjoint(deal.homes.values())
    koku = deal.koku(theatre).values()
    assert max(koku) - min(koku) <= 1


def test_team_mates_are_dealt_together():
    team_of = dict(zip(ARMIES, [EAST, WEST] * 3, strict=False))
    theatre = propose_theatre(japan(), "mino", 6)
    homes = propose_deal(theatre, ARMIES[:6], team_of).homes
    steps = {True: [], False: []}
    for one, other in combinations(homes, 2):
        steps[team_of[one] == team_of[other]].append(theatre.steps_from(homes[one])[homes[other]])
    assert max(steps[True]) < min(steps[False])


def test_another_seed_deals_again():
    theatre = propose_theatre(japan(), "mino", 4)
    first, same, other = (propose_deal(theatre, ARMIES[:4], {}, seed) for seed in (0, 0, 1))
    assert first == same != other


@pytest.mark.parametrize(("armies", "homes", "held"), [(0, 0, 0), (1, 1, 2), (3, 3, 6), (4, 4, 6), (8, 6, 6)])
def test_in_a_small_theatre_homes_come_first(armies, homes, held):
    deal = propose_deal(KISO, ARMIES[:armies], {})
    assert (list(deal.homes), len(set(deal.homes.values())), len(deal.holders)) == (ARMIES[:homes], homes, held)


def test_the_organisers_deal_need_not_repeat_the_homes():
    assert own_deal(KISO, DEAL.homes, {"mino": A, "omi": B}) == DEAL


@pytest.mark.parametrize(
    ("homes", "holders", "expected"),
    [
        ({A: "mino", B: "mino"}, {}, ("home_shared", {"province": "Mino"})),
        ({A: "mino"}, {"mino": B}, ("home_held_by_another", {"province": "Mino"})),
        ({A: "kai"}, {}, ("no_such_province", {"key": "kai"})),
        ({}, {"kai": A}, ("no_such_province", {"key": "kai"})),
    ],
)
def test_a_faulty_deal_is_refused(homes, holders, expected):
    assert refusal(own_deal, KISO, homes, holders) == expected


def test_nothing_is_dealt_in_a_theatre_that_is_not_connected():
    theatre = theatre_of(japan(), ["owari", "mino", "kai"])
    expected = ("theatre_not_connected", {"provinces": ["Kai"]})
    assert refusal(own_deal, theatre, {}, {}) == refusal(propose_deal, theatre, [A], {}) == expected


def test_a_late_joiner_gets_land_that_nobody_holds_or_claims():
    assert propose_late_home(kiso(), C) == ("iga", "ise")
    assert propose_late_home(kiso(claimed=["iga"]), C) == ("ise",)
    assert propose_late_home(kiso(claimed=["iga", "ise"]), C) == ()


def test_a_late_joiner_settles_by_a_team_mate():
    theatre = propose_theatre(japan(), "mino", 6)
    holdings = Holdings({"kai": A, "tajima": B}, {A: "kai", B: "tajima"})
    home, _neighbour = propose_late_home(Situation(theatre, holdings, {A: EAST, C: EAST}), C)
    assert home in theatre.neighbours["kai"]
