"""The next season, its veterans, and a player's record."""

import copy

import pytest

from armybuilder.pictures.models import Picture
from campaigns.seasons.next_season import suggested_name

from ..armies import army_file, character
from ..clients import error, fields_of, ok, text_of
from ..pictures import jpeg, upload


def next_season(club, **more):
    made = ok(club.post("next", {"name": "Ina", **more}))
    new = copy.copy(club)
    new.id, new.invite = made["id"], made["invite"]
    return new


def test_it_copies_the_rules_scenarios_teams_map_and_settings_and_invites_the_players(told):
    club = told.club
    rules = club.rules()
    rules["budgets"]["core"] = 210
    ok(club.post("rules", {"ruleset": rules, "rulings": {"base_unit_fee": True}}))
    ok(club.post("settings", {"reveal": "never", "plans": True, "scoring": {"win": 5}, "rewards": {"loss": 4}}))
    scenario = ok(club.post("scenarios", {"name": "Dawn", "briefing": "Fog"}))["id"]
    ok(upload(club.organiser, f"campaigns/{club.id}/scenarios/{scenario}/picture/", jpeg()))
    ok(club.post("teams", {"name": "East", "colour": "teal", "armies": [told.one.id]}))
    ok(club.post("map/provinces/omi", {"name": "Biwa"}))
    theatre = [one["name"] for one in ok(club.post("map"))["provinces"]]
    told.publish(public_story=True, listed=True)

    new = next_season(club)
    old_shape, shape = ok(club.get("")), ok(new.get(""))
    same = ("reveal", "plans", "scenarios", "scoring", "rewards", "rulings", "map")
    assert {key: shape[key] for key in same} == {key: old_shape[key] for key in same}
    assert (shape["public"], shape["public_story"], shape["previous"]) == (None, False, club.id)
    assert new.rules() == club.rules()
    copied = ok(new.get("scenarios"))["results"][0]
    assert (copied["briefing"], bool(copied["picture"]), Picture.objects.count()) == ("Fog", True, 2)
    assert [(one["name"], one["holder"]) for one in ok(new.get("map"))["provinces"]] == [
        (name, None) for name in theatre
    ]
    assert "deal" in [need["code"] for need in shape["needs"]]
    assert error(club.post("next", {"name": "Again"})) == (409, "next_season_exists")

    assert ok(told.one.get("accounts/me/invitations/"))["results"][0]["invite"] == new.invite
    army = ok(new.post("entries", {"invite": new.invite, "clan": "uchida"}, told.one))["army"]
    [team] = ok(new.get("teams"))["results"]
    assert (team["name"], team["colour"], team["armies"]) == ("East", "teal", [army])
    new.organiser.pages.fill(f"/campaigns/{new.id}/map/set-up/")
    assert army in {one["holder"] for one in ok(new.get("map"))["provinces"]}


def bring(club, player, *veterans):
    return club.post("entries", {"invite": club.invite, "veterans": veterans}, player)


def test_veterans_keep_their_rolls_and_careers_in_a_core_that_is_open(told):
    ok(told.write(told.one, honour="character:ben"))
    rolls = {one["id"]: one["rolled"] for one in told.one.read()["army"]["characters"]}
    new = next_season(told.club, veterans=True)
    assert error(bring(new, told.one, "ben")) == (409, "no_veterans")
    ok(told.club.post("end"))
    assert error(bring(new, told.one, "aki")) == (409, "no_such_veteran")

    assert told.one.pages.fill(f"/join/{new.invite}/", clan="", with_veterans="").status_code == 302
    told.one.id = ok(new.get("", told.one))["army"]
    army = told.one.read()["army"]
    brought = [(one["id"], one["part"], one["rolled"]) for one in army["characters"]]
    assert brought == [("ben", "core", rolls["ben"]), ("ren", "core", rolls["ren"])]
    assert (army["name"], army["battles"], new.chronicle()[0]["code"]) == ("One", [], "adopted_veterans")
    ok(told.one.do("add_unit", part="core", troop="cavalry"))
    ok(told.one.act("submit"))
    assert error(told.one.do("remove_character", character="ben")) == (409, "must_be_paid")
    [season] = ok(told.one.get(f"armies/{told.one.id}/history/"))["careers"][0]["earlier"]
    assert season == {"campaign": "Kiso", "posts": [{"battle": 1, "office": "gunshi"}], "honours": [1]}


def test_only_if_the_organiser_allows(told):
    ok(told.club.post("end"))
    assert error(bring(next_season(told.club), told.one, "ben")) == (409, "no_veterans")


def test_veterans_who_cannot_be_paid_for_are_refused_and_nothing_is_left_behind(told):
    ok(told.club.post("end"))
    new = next_season(told.club, veterans=True)
    rules = new.rules()
    rules["budgets"]["core"] = 5
    ok(new.post("rules", {"ruleset": rules}))
    path = f"/join/{new.invite}/"
    refused = told.one.pages.post(path, fields_of(told.one.pages.get(path)) | {"clan": "", "with_veterans": ""})
    assert "cannot be paid for" in text_of(refused)
    assert (len(ok(told.one.get("armies/"))["results"]), ok(new.get("entries"))["results"]) == (1, [])


def test_two_veterans_who_each_had_the_clans_favour_make_a_legal_roster(club):
    one = club.join("One", army_file(clan="maruyama", characters=[character("aki", "karo")]))
    two = club.join("Two")
    ok(one.do("favour_reroll", character="aki", characteristic="valour"))
    club.fight(one, two)
    hired = one.hire("reinforcement")
    ok(one.do("favour_reroll", character=hired, characteristic="valour"))
    values = [each["rolled"]["characteristics"] for each in one.read()["army"]["characters"]]
    ok(club.post("end"))
    one.id = ok(bring(next_season(club, veterans=True), one, "aki", hired))["army"]
    assert [each["rolled"]["characteristics"] for each in one.read()["army"]["characters"]] == values
    assert one.read()["report"]["legal"]


def test_a_players_record_spans_the_seasons(told):
    ok(told.club.post("end"))
    new = next_season(told.club)
    for player in (told.one, told.two):
        player.id = ok(new.post("entries", {"invite": new.invite, "clan": "uchida"}, player))["army"]
    new.fight(told.one, told.two, winner=1)
    seasons = ok(told.one.get("accounts/me/seasons/"))["results"]
    assert [(one["name"], one["rank"], one["champion"]) for one in seasons] == [("Ina", 2, False), ("Kiso", 1, True)]
    assert "Campaigns 2 · Wins 1 · Draws 0 · Losses 1" in told.one.pages.text("/seasons/")


@pytest.mark.parametrize(("name", "suggested"), [("Kiso", "Kiso 2"), ("Kiso 2026", "Kiso 2027"), ("1600", "1600 2")])
def test_the_next_seasons_name_is_suggested(name, suggested):
    assert suggested_name(name) == suggested
