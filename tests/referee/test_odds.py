from itertools import product
from random import Random

import pytest

from battles.referee.losses import spread
from battles.referee.odds import read_dice

from ..clients import Api, Pages, error, ok


@pytest.mark.parametrize(("dice", "sides"), [(1, 2), (1, 10), (3, 6), (4, 3), (2, 100)])
def test_plain_dice_agree_with_counting(dice, sides):
    totals = [sum(faces) - 2 for faces in product(range(1, sides + 1), repeat=dice)]
    roll = read_dice(f"{dice}d{sides}-2")
    for target in range(-5, dice * sides + 3):
        assert roll.chance(target) == pytest.approx(sum(total >= target for total in totals) / len(totals))


@pytest.mark.parametrize(
    ("query", "roll", "chance"),
    [
        ("roll=6k3&target=25", "6k3", 0.5157),
        ("roll=6k3+5&target=30", "6k3+5", 0.5157),
        ("roll=6К3%2B5&target=30", "6k3+5", 0.5157),
        ("roll=6k3-5&target=20", "6k3-5", 0.5157),
        ("roll=1k1&target=11", "1k1", 0.1),
        ("roll=1k1&target=11&explodes=false", "1k1", 0),
        ("roll=3d6&target=11", "3d6", 0.5),
        ("roll=d10&target=-4", "1d10", 1),
        ("roll=50d100&target=999999", "50d100", 0),
        ("roll=12k4&target=4", "12k4", 1),
    ],
)
def test_anyone_may_ask(db, query, roll, chance):
    odds = ok(Api().get(f"odds/?{query}"))
    assert (odds["roll"], odds["chance"]) == (roll, pytest.approx(chance, abs=1e-4))
    curve = [point["chance"] for point in odds["curve"]]
    assert curve == sorted(curve, reverse=True)
    assert (round(curve[0], 2), round(curve[-1], 2)) == (1, 0)
    assert "<polyline" in Pages().get(f"/referee/odds/?{query}").text


@pytest.mark.parametrize("roll", ["", "6", "3k4", "0d6", "3d1", "51d6", "3d101", "6k0", "6k3+", "3d6*2", "٣d٦"])
def test_a_roll_that_is_none_is_refused_with_examples(db, roll):
    response = Api().get(f"odds/?target=5&roll={roll.replace('+', '%2B')}")
    assert error(response) == (400, "unreadable")
    assert "1d10+4" in response.json()["error"]["message"]


def test_the_page_names_a_bad_target(db):
    assert "The target is a whole number" in Pages().text("/referee/odds/?target=x")


def test_losses_add_up_and_are_fair():
    chance = Random(1)
    for percent in range(101):
        figures = [chance.randint(0, 20) for _ in range(chance.randint(0, 12))]
        lost = spread(percent, figures)
        assert sum(lost) == sum(figures) * percent // 100
        assert all(abs(own - size * percent / 100) < 1 for own, size in zip(lost, figures, strict=True))
