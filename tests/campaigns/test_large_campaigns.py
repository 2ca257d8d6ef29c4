"""What keeps a campaign of 256 armies quick: pages, what is remembered, and work that takes no lock."""

import base64

import pytest

from armybuilder.accounts import throttling
from armybuilder.armies.models import Circle
from armybuilder.formats import pdf
from armybuilder.rules.refusals import Refused
from campaigns import round_papers
from campaigns.views import pages as campaign_pages

from ..armies import army_file, unit
from ..clients import Api, Pages, error, ok, pdf_pages, progress_lines, text_of

pytestmark = pytest.mark.slow

NAMES = ("Akai", "Shiroi", "Aoi", "Midori")


@pytest.fixture
def players(club):
    return [club.join(name, army_file(unit(5, "cavalry", 10))) for name in NAMES]


@pytest.fixture
def round_id(club, players):
    round_id = ok(club.post("rounds", {"pairing": "swiss"}))["id"]
    ok(club.organiser.post(f"rounds/{round_id}/publish/"))
    return round_id


def errors_by_name(club):
    return {entry["name"]: entry["errors"] for entry in ok(club.get("entries"))["results"]}


def test_remembered_legality_follows_an_edit_an_undo_and_the_rules(club, players):
    assert errors_by_name(club) == dict.fromkeys(NAMES, 0)
    ok(players[0].do("add_unit", part="reinforcement", troop="sohei", figures=30))
    assert errors_by_name(club)["Akai"] > 0
    ok(players[0].act("undo"))
    assert errors_by_name(club)["Akai"] == 0
    ruleset = club.rules()
    next(troop for troop in ruleset["troops"] if troop["key"] == "cavalry")["price"] = 50
    ok(club.post("rules", {"ruleset": ruleset, "reason": "Dear horses"}))
    assert 0 not in errors_by_name(club).values()


def test_remembered_standings_follow_results_corrections_awards_and_newcomers(club, players):
    def points():
        return {name: points for name, _rank, points in club.table() if points}

    assert points() == {}
    battle = club.fight(*players[:2])
    assert points() == {"Akai": 3}
    ok(club.correct("result", battle=battle, winner=1, preview=True))
    assert points() == {"Akai": 3}
    ok(club.correct("result", battle=battle, winner=1))
    assert points() == {"Shiroi": 3}
    ok(club.post("awards", {"army": players[2].id, "points": 2, "reason": "Painted"}))
    assert points() == {"Shiroi": 3, "Aoi": 2}
    club.join("Kuroi")
    assert len(club.table()) == 5


def test_a_rule_preview_takes_no_lock_and_foretells_the_change(club, players):
    ruleset = club.rules()
    next(troop for troop in ruleset["troops"] if troop["key"] == "cavalry")["price"] = 50
    change = {"ruleset": ruleset, "reason": "Dear horses", "adjust_limits": True}
    stamp = Circle.objects.get(pk=club.id).stamp
    preview = ok(club.post("rules", {**change, "preview": True}))
    assert Circle.objects.get(pk=club.id).stamp == stamp
    assert len(preview["armies"]) == len(NAMES)
    assert ok(club.post("rules", change)) == {**preview, "applied": True}
    assert Circle.objects.get(pk=club.id).stamp != stamp


@pytest.mark.parametrize(("path", "parameter"), [("", "armies"), ("standings/", "standings")])
def test_a_long_list_of_armies_comes_in_pages(club, players, monkeypatch, path, parameter):
    monkeypatch.setattr(campaign_pages, "ARMIES_PER_PAGE", 3)
    first = club.organiser.pages.get(f"/campaigns/{club.id}/{path}")
    assert f"{parameter}=2" in first.text
    second = club.organiser.pages.text(f"/campaigns/{club.id}/{path}?{parameter}=2")
    assert [name in text_of(first) for name in NAMES] == [True, True, True, False]
    assert [name in second for name in NAMES] == [False, False, False, True]


def test_a_players_own_battle_is_on_the_board_however_many_there_are(club, players, monkeypatch):
    monkeypatch.setattr(campaign_pages, "BATTLES_PER_PAGE", 1)
    others, own = club.plan(*players[:2]), club.plan(*players[2:])
    board = players[3].pages.get(f"/campaigns/{club.id}/")
    assert (own in board.text, others in board.text) == (True, False)
    assert "1 more battle" in text_of(board)


def test_the_public_answer_follows_results_and_is_throttled(club, players, monkeypatch):
    token = ok(club.post("public"))["public"]
    monkeypatch.setattr(throttling, "PUBLIC_CAMPAIGNS", throttling.PUBLIC_CAMPAIGNS._replace(most=2))
    assert ok(Api().get(f"public/{token}/"))["standings"][0]["points"] == 0
    club.fight(*players[:2])
    assert ok(Api().get(f"public/{token}/"))["standings"][0]["points"] == 3
    assert error(Api().get(f"public/{token}/"))[0] == 429
    assert Pages().get(f"/public/{token}/").status_code == 429


def test_a_long_pdf_reports_each_part_and_ends_with_the_whole_file(club, round_id, monkeypatch):
    monkeypatch.setattr(round_papers, "_SHEETS_IN_A_PART", 2)
    pages = club.organiser.pages
    *steps, last = progress_lines(pages.get(f"/rounds/{round_id}/papers/"))
    assert steps == [{"done": 0, "of": 2}, {"done": 1, "of": 2}]
    assert last["name"] == "Kiso Round 1.pdf"
    assert pdf_pages(base64.b64decode(last["file"])) == pdf_pages(pages.get(f"/rounds/{round_id}/papers.pdf").content)


def test_a_long_pdf_that_fails_says_why_in_the_readers_language(club, round_id, monkeypatch):
    def too_large(*arguments, **content):
        raise Refused("pdf_too_large")

    monkeypatch.setattr(pdf, "typeset", too_large)
    russian = {"Accept-Language": "ru"}
    last = progress_lines(club.organiser.pages.get(f"/rounds/{round_id}/papers/", headers=russian))[-1]
    refusal = club.organiser.get(f"rounds/{round_id}/papers.pdf", **russian).json()["error"]["message"]
    assert last == {"error": refusal}
