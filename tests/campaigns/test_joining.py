"""C1 to C3."""

import pytest

from armybuilder.rules import limits

from ..armies import army_file, character, red_maple
from ..clients import error, ok
from ..club import Club, Player
from ..factories import UserFactory, store


def test_a_practice_army_joins_in_place_without_its_rolls_or_history(db):
    club, player = Club({"upgrade_price": "example"}), Player(UserFactory())
    player.id = str(store(player.user, {**red_maple(), "adjustments": {"core": 9}, "rulings": {"free_office": False}}))
    assert ok(club.post("entries", {"invite": club.invite, "army": player.id}, player))["army"] == player.id
    army = player.read()["army"]
    assert (army["battles"], army["rulings"], player.limits) == ([], {"upgrade_price": "example"}, (200, 50))
    assert [one["rolled"] for one in army["characters"]] == [None] * 3
    assert error(player.act("undo")) == (409, "nothing_to_undo")


def test_a_revoked_invitation_leads_nowhere(club, api):
    ok(club.post("invite", {"on": False}))
    assert ok(club.post("invite"))["invite"] != club.invite
    assert error(club.post("entries", {"invite": club.invite, "clan": "uchida"}, api)) == (404, "not_found")
    assert error(club.post("entries", {"clan": "uchida"}, api)) == (404, "not_found")


def test_one_army_for_a_player_and_one_campaign_for_an_army(club, monkeypatch):
    player, other = club.join(), Club()
    assert error(club.post("entries", {"army": str(store(player.user))}, player)) == (409, "already_playing")
    assert error(other.post("entries", {"invite": other.invite, "army": player.id}, player)) == (
        409,
        "army_in_campaign",
    )
    assert error(player.delete(f"armies/{player.id}/")) == (409, "army_stays")
    assert ok(player.act("duplicate"))["campaign"] is None
    monkeypatch.setattr(limits, "ARMIES_PER_CAMPAIGN", 1)
    assert error(club.post("kept", {"player": "Jun", "clan": "uchida"})) == (409, "campaign_full")


@pytest.mark.parametrize(
    ("by_organiser", "has_rolled", "lands_on", "message"),
    [
        (False, False, "/campaigns/", "Reeds leaves the campaign."),
        (False, True, "/campaigns/{id}/", "Reeds has dropped out of the campaign."),
        (True, False, "/campaigns/{id}/", "Reeds leaves the campaign."),
        (True, True, "/campaigns/{id}/", "Reeds has dropped out of the campaign."),
    ],
)
def test_the_leave_button_says_what_it_did(club, by_organiser, has_rolled, lands_on, message):
    player = club.join("Reeds")
    if has_rolled:
        player.hire()
    pages = club.organiser.pages if by_organiser else player.pages
    response = pages.post(f"/armies/{player.id}/leave/", follow=True)
    assert (response.status_code, response.request["PATH_INFO"]) == (200, lands_on.format(id=club.id))
    assert [str(shown) for shown in response.context["messages"]] == [message]


def test_leaving_is_free_until_the_first_roll(club):
    player = club.join()
    assert player.act("leave").status_code == 204
    assert (player.read()["campaign"], club.get("", player).status_code) == (None, 404)


def test_after_a_roll_leaving_and_joining_resumes_the_same_army(club):
    player = club.join()
    player.hire()
    before = player.read()["army"]
    player.act("leave")
    assert (player.status, error(player.do("hire", part="core"))) == ("dropped_out", (409, "army_dropped_out"))
    assert ok(club.post("entries", {"invite": club.invite, "clan": "hayashi"}, player))["army"] == player.id
    assert (player.status, player.read()["army"]) == ("draft", before)


def test_a_kept_army_is_handed_over_once(club, api, stranger):
    kept = ok(club.post("kept", {"player": "Jun", "clan": "hayashi"}))
    ok(club.organiser.post(f"armies/{kept['army']}/characters/", {"part": "core"}))
    assert ok(club.post("entries", {"invite": kept["claim"]}, api))["player"] == "kenji"
    assert api.army(kept["army"])["army"]["characters"][0]["rolled"]
    assert error(club.post("entries", {"invite": kept["claim"]}, Player(stranger))) == (404, "not_found")


def test_an_adopted_army_keeps_its_rolls_and_battles(club):
    adopted = ok(club.post("kept", {"player": "Jun", "file": red_maple()}))
    assert club.organiser.army(adopted["army"])["report"] == ok(club.organiser.post("validate/", red_maple()))
    assert (adopted["battles"], club.chronicle()[0]["code"]) == (2, "adopted")


def test_handing_over_passes_the_kept_armies_on(club, owner, api):
    kept = ok(club.post("kept", {"player": "Jun", "clan": "hayashi"}))["army"]
    assert (
        error(club.post("organisers", {"username": club.organiser.user.username, "on": False}))[1] == "last_organiser"
    )
    assert club.post("organisers", {"username": "KENJI", "hand_over": True}).status_code == 204
    assert ok(club.get("", api))["organisers"] == ["kenji"]
    assert ok(api.edit(kept, "change_army", set={"name": "Jun’s"}))
    assert club.get("").status_code == club.organiser.get(f"armies/{kept}/").status_code == 404


def test_the_log_marks_what_an_organiser_did_to_their_own_army(club):
    club.join(file=army_file(characters=[character("a")]), player=club.organiser)
    assert [(event["code"], event["own_army"]) for event in club.chronicle()] == [
        ("table_dice", True),
        ("joined", True),
        ("founded", False),
    ]


def test_an_army_that_joins_under_a_taken_name_gets_a_number(club, api):
    ok(club.post("kept", {"player": "Jun", "clan": "uchida"}))
    assert ok(club.post("entries", {"invite": club.invite, "clan": "uchida"}, api))["name"] == "Uchida army 2"
