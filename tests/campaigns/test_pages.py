"""The campaign's forms, sent as a browser sends them."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.armies.models import Member
from armybuilder.wording.amendments import SECTIONS

from ..armies import STATS, army_file, character, red_maple, unit
from ..clients import Pages, ok, text_of

DICE = {f"die-{key}": f"2 {modifier}" for key, modifier in zip(STATS, (1, 1, 0, 0, -1, -1), strict=True)}


@pytest.fixture
def one(club):
    return club.join("One", army_file(unit(5), characters=[character("aki", "karo")]))


@pytest.fixture
def two(club):
    return club.join("Two")


@pytest.fixture
def master(club):
    return club.organiser.pages


def test_opening_an_invitation_changes_nothing(club, pages, army):
    assert "must be rolled again" in pages.text(f"/join/{club.invite}/")
    assert "Create the account" in Pages().text(f"/join/{club.invite}/")
    assert Member.objects.count() == 1
    assert pages.fill(f"/join/{club.invite}/").url == f"/armies/{army}/"


def test_the_home_page_says_what_to_do_next_against_whom_and_when(club, one, two, master):
    url = master.fill(f"/campaigns/{club.id}/rounds/new/", date="2999-03-02", deadline="2999-02-28T18:00").url
    master.post(f"{url}publish/")
    said = "battle 1, and submit it. against Two · Saturday, 2 March · rosters by 28 February 2999, 18:00"
    assert said in one.pages.text("/")


def test_table_dice_are_checked_and_what_was_typed_stays(club, two, master):
    ok(two.replace(characters=[{"id": "a&b", "part": "core"}]))
    path = f"/armies/{two.id}/table-dice/?character=a%26b"
    refused = master.fill(path, **{**DICE, "die-vigour": "3 1"})
    assert ("The dice cannot give these characteristics" in refused.text, 'value="3 1" selected' in refused.text) == (
        True,
        True,
    )
    assert master.fill(path, **DICE).status_code == 302
    assert list(two.read()["army"]["characters"][0]["rolled"]["characteristics"].values()) == [3, 3, 2, 2, 1, 1]


def test_a_paper_army_is_adopted_from_its_file(club, master):
    file = SimpleUploadedFile("army.json", json.dumps(red_maple()).encode())
    assert "Akira" in master.text(master.fill(f"/campaigns/{club.id}/adopt/", player="Jun", file=file).url)


@pytest.mark.slow
def test_each_correction_is_previewed_and_then_made(club, one, two, master):
    battle = club.fight(one, two)
    assert "Core 200 → 192" in master.correct(f"/battles/{battle}/correct/", reason="x", **{f"fallen-{one.id}": "aki"})
    master.correct(f"/battles/{battle}/correct/", reason="x", **{f"fallen-{one.id}": []})
    master.correct(f"/armies/{one.id}/limits/", reason="x", core="0,5")
    master.correct(f"/armies/{one.id}/correct-roll/?character=aki", reason="x", **DICE)
    master.correct(f"/armies/{one.id}/reopen/", reason="x")
    master.correct(f"/battles/{club.start(one, two)}/cancel/", reason="x")
    army = one.read()["army"]
    assert (one.limits, army["corrections"]["lock"], one.status) == ((200.5, 50), 2, "draft")
    assert army["characters"][0]["rolled"]["characteristics"]["command"] == 3


def test_a_working_copy_is_applied_unless_the_player_has_moved_on(club, one, master):
    def copy():
        url = master.post(f"/armies/{one.id}/working-copy/").url
        master.edit(url.split("/")[2], {"op": "add_works", "part": "core", "work": "saku", "by": 4})
        return f"{url}apply/"

    first, second = copy(), copy()
    assert "Saku fences (Core): from 0 to 4" in master.correct(first, reason="x")
    assert "has changed since" in text_of(master.fill(second, reason="x"))
    assert one.read()["army"]["works"]["core"] == {"saku": 4}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.slow
def test_a_rule_form_sent_as_it_came_changes_nothing(club, language):
    master = Pages(club.organiser.user, headers={"Accept-Language": language})
    said = {"en": "That would change nothing.", "ru": "ничего не изменит"}[language]
    assert [s for s in SECTIONS if said not in master.fill(f"/campaigns/{club.id}/rules/{s}/").text] == []


def test_a_clubs_own_troop_can_be_added_and_bought(club, one, master):
    preview = master.correct(f"/campaigns/{club.id}/rules/troops/", **{"new.label": "Ниндзя", "new.price": "1,5"})
    assert "Troops: Ниндзя is added" in preview
    added = ok(one.do("add_unit", part="core", troop=club.rules()["troops"][-1]["key"], figures=10))
    assert (added["report"]["units"][-1]["cost"], added["army"]["units"][-1]["name"]) == (16, "Ниндзя")


def test_between_battles_the_builder_says_what_is_locked_and_why(club, two):
    file = army_file(unit(5), characters=[character("aki", "karo"), character("ren", part="reinforcement")])
    player = club.join(file=file)
    club.fight(player, two, fallen=["aki"])
    page = player.pages.get(f"/armies/{player.id}/")
    assert 'id="add-core"' not in page.text
    for words in ("units stay for the whole campaign", "Nobody joins the Core", "Aki fell"):
        assert words in text_of(page)


def test_users_text_stays_text(club, master):
    markup = "<x-x a='\">{name}%s"
    one = club.join(markup, army_file(unit(5, name=markup[:8]), characters=[character("a", name=markup)]))
    battle = club.fight(one, club.join(), fallen=["a"])
    details = {"name": markup, "place": markup, "report": f"{markup} **won** [x](javascript:1)"}
    ok(one.post(f"battles/{battle}/details/", details))
    ok(club.post("settings", {"name": markup}))
    ok(club.post("awards", {"army": one.id, "points": 1, "reason": markup}))
    paths = [f"/campaigns/{club.id}/{page}" for page in ("", "chronicle/", "posts/", "manage/", "rules/", "award/")]
    paths += [f"/battles/{battle}/", f"/battles/{battle}/correct/", f"/armies/{one.id}/history/", "/campaigns/"]
    for response in map(master.get, [*paths, f"/public/{ok(club.post('public'))['public']}/"]):
        assert ("<x-x" in response.text, 'href="javascript' in response.text) == (False, False)
        assert markup in text_of(response)
    assert "<strong>won</strong>" in master.get(f"/battles/{battle}/").text


def test_the_builder_submits_at_once_only_when_there_is_nothing_to_read(club, one, two):
    def tap():
        return one.pages.post(f"/armies/{one.id}/submit/", {"unseen": 1}).url, one.status

    asked = (f"/armies/{one.id}/submit/", "draft")
    assert tap() == asked
    club.fight(one, two)
    ok(one.do("add_unit", part="reinforcement", troop="cavalry", figures=3))
    assert tap() == asked
    ok(one.do("resize_unit", unit=6, by=3))
    assert tap() == (f"/campaigns/{club.id}/", "submitted")


def test_a_battles_page_follows_the_others(club, one, two):
    battle = club.plan(one, two)
    path = f"/battles/{battle}/"
    seen = re.search(r'name="seen"\s+value="(\w+)"', one.pages.get(path).text)[1]
    assert "HX-Redirect" not in one.pages.get(f"{path}?seen={seen}")
    ok(two.act("submit"))
    assert one.pages.get(f"{path}?seen={seen}")["HX-Redirect"] == f"{path}?"
    ok(club.organiser.post(f"battles/{battle}/forfeit/", {"winner": 0}))
    assert 'name="seen"' not in one.pages.get(path).text


def test_an_empty_round_is_published_only_after_a_warning_and_then_asks_for_battles(club, one, two, master):
    round_id = ok(club.post("rounds"))["id"]
    assert "This round has no battles yet" in master.get(f"/rounds/{round_id}/").text
    ok(club.organiser.post(f"rounds/{round_id}/publish/"))
    assert [need["code"] for need in ok(club.get(""))["needs"]] == ["plan"]
    assert f"/rounds/{round_id}/battles/new/" in master.get(f"/campaigns/{club.id}/").text
    club.plan(one, two)
    assert ok(club.get(""))["needs"] == []


def test_a_player_who_waits_is_led_to_the_battle(club, one, two):
    board = f"/campaigns/{club.id}/"
    assert 'name="seen"' not in one.pages.get(board).text
    ok(one.act("submit"))
    waiting = one.pages.get(board).text
    assert f"/armies/{one.id}/print/" in waiting
    asking = board + "?seen=" + re.search(r'name="seen"\s+value="(\w+)"', waiting)[1]
    assert "HX-Redirect" not in one.pages.get(asking)
    battle = club.plan(one, two)
    assert "HX-Redirect" in one.pages.get(asking)
    paired = one.pages.get(board).text
    assert (f'name="next" value="/battles/{battle}/"' in paired, 'name="seen"' in paired) == (True, True)


def test_the_chronicle_says_what_the_favour_did(club):
    player = club.join(file=army_file(clan="maruyama", characters=[character("aki")]))
    ok(player.do("favour_reroll", character="aki", characteristic="valour"))
    assert "Valour re-rolled: it was 1" in club.chronicle(player)[0]["details"][0]["message"]


@pytest.mark.parametrize(("upgrades", "advice"), [(1, "whole pool, which is 4"), (2, "take one off a unit first")])
def test_an_upgrade_beyond_the_pool_says_what_would_help(club, two, upgrades, advice):
    player = club.join(file=army_file(unit(5, upgrades=["morale", "mastery"][:upgrades])))
    club.fight(player, two)
    assert advice in text_of(player.pages.opened(player.id, "u" + player.read()["unit_keys"][3]))


def test_the_board_lists_the_armies_by_their_places_once_a_battle_is_fought(club, one, two):
    board = f"/campaigns/{club.id}/"
    assert "Armies One" in one.pages.text(board)
    club.fight(one, two, winner=1)
    assert "Standings 3 1. Two" in one.pages.text(board)
