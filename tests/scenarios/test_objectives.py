"""B8: objectives and victory points."""

import pytest

from ..clients import error, fields_of, ok, text_of

# In a raid: one storehouse burnt, and two saved by a defender who also routed more.
BURNT_ONE = [[0], [2, 3, 4]]


@pytest.fixture
def raid(club):
    one, two = club.join("One"), club.join("Two")
    return one, two, f"battles/{club.start(one, two, scenario='raid')}/"


def test_players_who_agree_make_them_final(club, raid):
    one, two, path = raid
    claim = ok(one.post(f"{path}result/", {"winner": 1, "objectives": BURNT_ONE}))["sides"][0][0]["claim"]
    assert claim["victory_points"] == [2, 6]
    battle = ok(two.post(f"{path}result/", {"winner": 1}))
    assert (battle["state"], battle["objectives"], battle["victory_points"]) == ("finished", BURNT_ONE, [2, 6])
    assert club.chronicle(one)[0]["details"][0]["message"] == "Victory points: One 2, Two 6"
    assert "Victory points 6 : 2" in ok(club.get("posts"))["rounds"][0]["results"]["text"]
    assert error(one.post(f"{path}result/", {"winner": 1, "objectives": [[0, 1], []]})) == (409, "battle_finished")


def test_other_objectives_dispute_the_result(raid):
    one, two, path = raid
    ok(one.post(f"{path}result/", {"winner": 1, "objectives": BURNT_ONE}))
    assert ok(two.post(f"{path}result/", {"winner": 1, "objectives": [[], [2, 3, 4]]}))["disputed"]


@pytest.mark.parametrize(("named", "code"), [([[5], []], "no_such_objective"), ([[2], []], "objective_of_other_side")])
def test_an_objective_must_be_the_sides_own(raid, named, code):
    one, _two, path = raid
    assert error(one.post(f"{path}result/", {"winner": 0, "objectives": named})) == (409, code)


def test_a_form_never_confirms_objectives_that_it_did_not_show(raid):
    one, two, path = raid
    one.pages.fill(f"/{path}result/", winner="1", **{"objectives-1": ["2"]})
    opened = fields_of(two.pages.get(f"/{path}result/"))
    one.pages.fill(f"/{path}result/", **{"objectives-0": ["0"]})
    assert "meanwhile to “Burn at least one storehouse (+2)”" in text_of(two.pages.post(f"/{path}result/", opened))
    assert ok(one.get(path))["state"] == "started"


def test_their_difference_breaks_a_tie_and_a_correction_moves_it(club, raid):
    _one, _two, path = raid
    battle = ok(club.organiser.post(f"{path}result/", {"winner": None, "objectives": BURNT_ONE}))["id"]
    assert club.table() == [("Two", 1, 1), ("One", 2, 1)]
    assert error(club.correct("result", battle=battle, winner=None, objectives=BURNT_ONE)) == (409, "nothing_changes")
    preview = club.organiser.pages.correct(f"/{path}correct/", reason="A slip", **{"objectives-1": []})
    assert "Victory points: One 2, Two 0" in preview
    assert (club.table()[0], club.chronicle()[0]["code"]) == (("One", 1, 1), "corrected_objectives")
    ok(club.correct("result", battle=battle, winner=0))
    assert ok(club.organiser.get(path))["victory_points"] == [2, 0]


@pytest.mark.parametrize(
    ("corrected", "warned"),
    [
        ({"winner": 0}, True),
        ({"winner": None}, True),
        ({"winner": 1, "objectives": [[0], []]}, True),
        ({"winner": 0, "objectives": [[0], []]}, False),
        ({"winner": 0, "objectives": [[], []]}, False),
    ],
)
def test_a_correction_warns_when_the_winner_and_the_points_part(club, raid, corrected, warned):
    battle = ok(club.organiser.post(f"{raid[2]}result/", {"winner": 1, "objectives": BURNT_ONE}))["id"]
    changes = ok(club.correct("result", battle=battle, preview=True, **corrected))["changes"]
    assert ("against_the_points" in [change["code"] for change in changes]) == warned
