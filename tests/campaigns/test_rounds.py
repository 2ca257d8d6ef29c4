"""C8: swaps, drop-outs, taking a round back, and the double forfeit."""

import pytest

from armybuilder.armies.models import Army
from battles.models import Battle

from ..clients import error, ok, readable


@pytest.fixture
def players(club):
    """Swiss pairs A with B, and gives C the bye."""
    return [club.join(name) for name in "ABC"]


def act(club, round_, action, body=None):
    return club.organiser.post(f"rounds/{round_['id']}/{action}/", body)


def propose(club, pairing="swiss", **details):
    return ok(club.post("rounds", {"pairing": pairing, **details}))


def publish(club, pairing="swiss", **details):
    return ok(act(club, propose(club, pairing, **details), "publish"))


def games(round_):
    return sorted("".join(sorted(one["name"] for side in b["sides"] for one in side)) for b in round_["battles"])


def needs(club):
    return [(need["code"], need["army"]) for need in ok(club.get(""))["needs"]]


def start(club, battle, *players):
    for player in players:
        ok(player.act("submit"))
    ok(club.organiser.post(f"battles/{battle}/start/"))


@pytest.mark.parametrize("stage", ["started", "won", "forfeit"])
def test_no_swap_moves_an_army_whose_battle_has_started(club, players, stage):
    a, b, c = players
    round_ = publish(club)
    battle = round_["battles"][0]["id"]
    if stage == "forfeit":
        ok(club.organiser.post(f"battles/{battle}/forfeit/", {"winner": 0}))
    else:
        start(club, battle, a, b)
    if stage == "won":
        ok(club.organiser.post(f"battles/{battle}/result/", {"winner": 0}))
    table = club.table()
    for one, other in ((a, c), (c, a)):
        assert error(act(club, round_, "swap", {"one": one.id, "other": other.id})) == (409, "swap_after_start")
    assert club.table() == table


def test_no_swap_gives_an_army_a_second_place(club, players):
    a, b, c = players
    round_ = publish(club)
    club.plan(a, b)
    assert error(act(club, round_, "swap", {"one": a.id, "other": c.id})) == (409, "swap_of_several")


def test_the_army_with_the_bye_can_take_a_drop_outs_place(club, players):
    a, _b, c = players
    round_ = publish(club)
    a.act("leave")
    swapped = ok(act(club, round_, "swap", {"one": a.id, "other": c.id}))
    assert (games(swapped), swapped["byes"]) == (["BC"], [])
    assert error(act(club, round_, "swap", {"one": a.id, "other": c.id})) == (409, "army_dropped_out")


def test_a_battle_that_replaces_a_bye_says_so(club, players):
    publish(club)
    club.plan(players[2], club.join("D"))
    assert [event["code"] for event in club.chronicle()[:2]] == ["planned", "bye_revoked"]


@pytest.mark.parametrize("stored_earlier", [False, True])
def test_an_army_that_drops_out_before_publishing_scores_no_bye(club, players, stored_earlier):
    c = players[2]
    round_ = propose(club)
    if stored_earlier:
        Army.objects.filter(pk=c.id).update(dropped_out=True)
    else:
        c.act("leave")
    assert ok(act(club, round_, "publish"))["byes"] == []
    assert ("C", 1, 0) in club.table()


def test_a_drop_out_leaves_a_proposed_battle_and_its_opponent_is_flagged(club, players):
    a, b, c = players
    d, e = club.join("D"), club.join("E")
    round_ = propose(club, "hand")
    club.plan(a, b)
    club.plan([c, d], e)
    for player in (a, c):
        player.act("leave")
    assert games(ok(club.organiser.get(f"rounds/{round_['id']}/"))) == ["DE"]
    assert needs(club) == [("unpaired", b.id), ("publish", None)]


def test_a_drop_out_keeps_its_results_but_cannot_win(club, players):
    a, b, _c = players
    club.fight(a, b)
    a.act("leave")
    assert (club.table()[0], ok(club.post("end"))["winners"]) == (("A", 1, 3), [b.id])


def test_an_army_that_comes_back_unpaired_is_flagged(club, players):
    c = players[2]
    round_ = propose(club)
    c.act("leave")
    ok(act(club, round_, "publish"))
    assert needs(club) == []
    c.act("resume")
    assert needs(club) == [("unpaired", c.id)]
    ok(act(club, round_, "bye", {"army": c.id}))
    assert needs(club) == []


def test_a_drop_outs_opponent_is_told_so_and_is_not_chased(club, players):
    a, b, c = players
    battle = publish(club, deadline="2020-01-01T10:00Z")["battles"][0]["id"]
    a.act("leave")
    assert needs(club) == [("forfeit", a.id)]
    assert "B: a roster" not in club.get("posts").text
    ok(b.act("submit"))
    [step] = ok(club.get("", b))["next_steps"]
    assert (step["code"], step["message"][:18]) == ("wait", "A has dropped out.")
    assert "I am ready" not in b.pages.text(f"/battles/{battle}/")
    club.plan(b, c)
    assert ok(club.get("", b))["next_steps"][0]["against"] == "C"


def test_every_table_marks_a_drop_out_and_shows_the_opponents_points(club, players):
    a, b, c = players
    round_ = publish(club)
    ok(club.organiser.post(f"battles/{round_['battles'][0]['id']}/forfeit/", {"winner": 0}))
    for player in (b, c):
        player.act("leave")
    posts = a.pages.text(f"/campaigns/{club.id}/posts/")
    for line in (
        "A against B (dropped out)",
        "Bye: C (dropped out)",
        "B (dropped out) — 0 (0–0–1, opponents’ points: 3)",
    ):
        assert line in posts
    for path in (f"rounds/{round_['id']}/papers.pdf", f"campaigns/{club.id}/chronicle.pdf"):
        assert "C (dropped out)" in readable(club.organiser.get(path))
    rows = club.organiser.get(f"campaigns/{club.id}/standings.csv").text.splitlines()
    assert [row.endswith("yes") for row in rows[1:]] == [False, True, True]
    public = a.pages.text(f"/public/{ok(club.post('public'))['public']}/")
    for text in ("B dropped out", "Bye: C dropped out", "Points Opp.", "dropped out 0–0–1 0 0 3"):
        assert text in public


def test_a_round_robin_goes_on_after_a_drop_out(club, players):
    club.join("D")
    assert games(publish(club, "round_robin")) == ["AD", "BC"]
    players[0].act("leave")
    assert sorted(games(publish(club, "round_robin")) + games(publish(club, "round_robin"))) == ["BD", "CD"]


def test_a_published_round_is_taken_back_and_paired_again(club, players):
    a, _b, _c = players
    round_ = publish(club, name="Spring")
    battle = round_["battles"][0]["id"]
    ok(a.act("submit"))
    ok(a.post(f"battles/{battle}/start/"))
    assert error(act(club, round_, "pair", {"pairing": "swiss"})) == (409, "round_published")
    for _ in range(2):
        taken_back = ok(act(club, round_, "take-back"))
    assert [event["code"] for event in club.chronicle(a)[:2]] == ["round_taken_back", "submitted"]
    assert (taken_back["battles"][0]["sides"][0][0]["ready"], a.status) == (False, "submitted")
    assert a.get(f"rounds/{round_['id']}/").status_code == a.get(f"battles/{battle}/").status_code == 404
    assert {points for _name, _rank, points in club.table()} == {0}
    club.join("D")
    again = ok(act(club, round_, "pair", {"pairing": "round_robin"}))
    assert (again["name"], games(again), again["byes"]) == ("Spring", ["AD", "BC"], [])


def test_a_round_stays_once_a_battle_has_started_and_a_report_outlives_it(club, players):
    a, b, _c = players
    round_ = publish(club)
    battle = round_["battles"][0]["id"]
    start(club, battle, a, b)
    ok(a.post(f"battles/{battle}/details/", {"report": "Rain"}))
    assert error(act(club, round_, "take-back")) == (409, "round_under_way")
    ok(club.correct("cancel", battle=battle))
    ok(act(club, round_, "take-back"))
    assert club.organiser.delete(f"rounds/{round_['id']}/").status_code == 204
    assert list(Battle.objects.values_list("state", "report")) == [("called_off", "Rain")]
    assert "Rain" in a.pages.text(f"/battles/{battle}/")


def test_awards_and_later_rounds_outlive_a_round_that_is_taken_back(club, players):
    first, second = publish(club, "hand"), publish(club, "hand")
    ok(club.post("awards", {"army": players[1].id, "points": 2, "reason": "Best painted"}))
    ok(act(club, second, "take-back"))
    assert club.table()[0] == ("B", 1, 2)
    ok(act(club, second, "publish"))
    ok(act(club, first, "take-back"))
    club.organiser.delete(f"rounds/{first['id']}/")
    assert (publish(club, "hand")["number"], club.table()[0]) == (3, ("B", 1, 2))


def test_the_pages_take_a_round_back_and_pair_it_again(club, players):
    path, pages = f"/rounds/{publish(club)['id']}/", club.organiser.pages
    assert "Take the round back" in pages.text(path)
    pages.post(f"{path}take-back/")
    assert "Pair again" in pages.text(path)
    pages.fill(f"{path}pair/", pairing="hand")
    assert "No battles yet." in pages.text(path)


def test_a_player_is_told_why_a_battle_of_a_round_taken_back_has_gone(club, players):
    round_, pages = publish(club), players[0].pages
    path = f"/battles/{round_['battles'][0]['id']}/"
    ok(act(club, round_, "take-back"))
    for response in (pages.get(path), pages.post(f"{path}start/"), pages.post(f"{path}details/", {"report": "Rain"})):
        assert response.status_code == 404
        assert "The organiser may have taken it back." in response.text


def test_a_double_forfeit_is_a_loss_for_both(club, players):
    a, b, _c = players
    ok(club.post("settings", {"scoring": {"loss": 0.5}}))
    battle = club.plan(a, b)
    assert error(club.organiser.post(f"battles/{battle}/forfeit/", {"winner": None})) == (400, "unreadable")
    shown = ok(club.organiser.post(f"battles/{battle}/double-forfeit/"))
    assert (shown["state"], shown["winner"], shown["forfeit"], shown["double_forfeit"]) == (
        "finished",
        None,
        True,
        True,
    )
    rows = ok(club.get("standings"))["results"]
    assert [(row["points"], row["draws"], row["losses"]) for row in rows[:2]] == [(0.5, 0, 1)] * 2
    line = "Neither side turned up, and both lose: A against B."
    assert (club.chronicle(a)[0]["message"], line in club.get("posts").text) == (line, True)
    assert a.read()["army"]["battles"] == []
    assert error(club.organiser.post(f"battles/{battle}/double-forfeit/")) == (409, "battle_not_planned")
    ok(club.correct("result", battle=battle, winner=1))
    assert club.table()[0] == ("B", 1, 3)


@pytest.mark.parametrize(
    ("choice", "shown"), [("neither", "both lost by forfeit"), ("1", "B {player} ★ won by forfeit")]
)
def test_the_forfeit_page_offers_either_side_or_neither(club, players, choice, shown):
    battle, pages = club.plan(*players[:2]), club.organiser.pages
    pages.fill(f"/battles/{battle}/forfeit/", winner=choice)
    assert shown.format(player=players[1].user.username) in pages.text(f"/battles/{battle}/")
    ok(club.correct("cancel", battle=battle))
    assert {points for _name, _rank, points in club.table()} == {0}
