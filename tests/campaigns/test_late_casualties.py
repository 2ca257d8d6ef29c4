"""An organiser who also plays decides a result without seeing a roster, and its player enters the dead afterwards."""

import pytest

from ..armies import army_file, character
from ..clients import error, ok

pytestmark = pytest.mark.slow


@pytest.fixture
def sides(club):
    rivals = club.join("One", army_file(characters=[character("aki")])), club.join("Two")
    club.join("Own", player=club.organiser)
    return rivals


def recorded(club, one, two):
    battle = club.plan(one, two)
    page = club.organiser.pages
    assert "its player will be asked" in page.text(f"/battles/{battle}/record/")
    assert page.fill(f"/battles/{battle}/record/", winner="1").status_code == 302
    return battle


def decided(club, one, two):
    battle = club.start(one, two)
    ok(club.organiser.post(f"battles/{battle}/result/", {"winner": 1}))
    return battle


def step_of(club, player):
    return ok(club.get("", player))["next_steps"][0]["code"]


def characters_of(player):
    return [one["id"] for one in player.read()["army"]["characters"]]


@pytest.mark.parametrize("finish", [recorded, decided])
def test_the_player_is_asked_and_enters_them_once(club, sides, finish):
    one, two = sides
    battle = finish(club, one, two)
    assert step_of(club, one) == "casualties"
    assert club.table()[0] == ("Two", 1, 3)
    assert one.pages.fill(f"/battles/{battle}/result/", **{f"fallen-{one.id}": "aki"}).status_code == 302
    assert (characters_of(one), step_of(club, one), step_of(club, two)) == ([], "build", "casualties")
    revive = {"winner": 1, "fallen": {one.id: []}}
    assert error(one.post(f"battles/{battle}/result/", revive)) == (409, "battle_finished")


def test_the_winner_is_not_theirs_to_change(club, sides):
    one, two = sides
    battle = recorded(club, one, two)
    said = {"winner": 0, "fallen": {one.id: ["aki"]}}
    assert error(one.post(f"battles/{battle}/result/", said)) == (409, "battle_finished")
    assert characters_of(one) == ["aki"]


def test_a_corrected_winner_leaves_it_open_and_the_next_battle_closes_it(club, sides):
    one, two = sides
    battle = recorded(club, one, two)
    ok(club.correct("result", battle=battle, winner=0))
    assert step_of(club, one) == "casualties"
    club.start(one, two)
    assert not ok(one.get(f"battles/{battle}/"))["sides"][0][0]["awaits_casualties"]


def test_nobody_is_asked_who_had_spoken_or_whose_roster_the_organiser_saw(club, sides):
    one, two = sides
    battle = club.start(one, two)
    ok(one.post(f"battles/{battle}/result/", {"winner": 1}))
    ok(club.tool(two, "open"))
    ok(club.organiser.post(f"battles/{battle}/result/", {"winner": 1}))
    assert (step_of(club, one), step_of(club, two)) == ("build", "build")
