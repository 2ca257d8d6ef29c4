import pytest
from pydantic import ValidationError

from campaigns.war.rules.rewards import Earned, RewardRates, earned

LAND = {"mino": 3, "ise": 2, "heath": 0}


def test_nothing_is_earned_by_default():
    assert earned(RewardRates(), "win", LAND) == []


@pytest.mark.parametrize(
    ("outcome", "lines"), [("win", [Earned("win", 2)]), ("loss", [Earned("loss", 5)]), ("draw", []), (None, [])]
)
def test_each_reward_is_a_line_with_its_cause(outcome, lines):
    for_land = [Earned("koku", 1.5, "mino"), Earned("koku", 1, "ise")]
    assert earned(RewardRates(win=2, loss=5, koku=0.5), outcome, LAND) == lines + for_land


@pytest.mark.parametrize(
    ("most", "lines"),
    [
        (10, [(5, False), (3, False), (2, False)]),
        (9, [(5, False), (3, False), (1, True)]),
        (8, [(5, False), (3, True)]),
        (0, []),
    ],
)
def test_the_cap_shortens_the_lines_and_the_last_says_so(most, lines):
    found = earned(RewardRates(loss=5, koku=1, most=most), "loss", LAND)
    assert [(line.points, line.capped) for line in found] == lines


def test_no_rate_is_negative():
    with pytest.raises(ValidationError):
        RewardRates(loss=-1)
