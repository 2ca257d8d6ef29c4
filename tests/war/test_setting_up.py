"""W4 to W6: switching the map on, changing it, and a map of one's own."""

import json

import pytest

from armybuilder.pictures.models import Picture

from ..clients import error, fields_of, ok, text_of
from ..factories import PASSWORD
from ..pictures import jpeg, upload
from .scenes import THEATRE, message

STALE = "Nothing is saved yet"


def test_a_campaign_without_it_shows_none_of_it(club):
    one, _two = club.join(), club.join()
    assert error(club.get("map")) == (404, "not_found")
    assert error(club.post("rounds", {"pairing": "map"})) == (409, "no_map")
    assert error(one.act("orders", {"provinces": []})) == (409, "no_map")
    [battle] = ok(club.post("rounds", {"pairing": "swiss"}))["battles"]
    assert (battle["claims"], battle["attacker"], battle["name"]) == ([None, None], None, "")
    for path in ("", "standings/"):
        assert not {"Map", "koku", "Teams"} & set(one.pages.text(f"/campaigns/{club.id}/{path}").split())


def test_the_site_proposes_four_provinces_an_army_with_a_home_and_a_neighbour(club):
    players = [club.join() for _ in range(3)]
    preview = ok(club.post("map", {"centre": "kai", "preview": True}))
    assert ok(club.get(""))["map"] is False
    provinces = ok(club.post("map", {"centre": "kai"}))["provinces"]
    assert (provinces, len(provinces)) == (preview["provinces"], 12)
    for player in players:
        home, land = sorted((one for one in provinces if one["holder"] == player.id), key=lambda one: not one["home"])
        assert (home["home"], land["home"], land["key"] in home["neighbours"]) == (True, False, True)


def test_the_page_accepts_what_it_showed(club):
    club.join(), club.join()
    path = f"/campaigns/{club.id}/map/set-up/?centre=kai&seed=3"
    assert club.organiser.pages.fill(path).status_code == 302
    assert ok(club.get("map")) == ok(club.post("map", {"centre": "kai", "seed": 3, "preview": True}))


def test_the_page_asks_again_if_an_army_joined_meanwhile(club):
    club.join(), club.join()
    pages, path = club.organiser.pages, f"/campaigns/{club.id}/map/set-up/"
    old = fields_of(pages.get(path))
    late = club.join()
    again = pages.post(path, old)
    assert STALE in text_of(again)
    assert pages.post(path, fields_of(again)).status_code == 302
    assert late.id in {one["holder"] for one in ok(club.get("map"))["provinces"] if one["home"]}


def test_the_page_previews_and_saves_a_changed_home(war):
    pages, path = war.organiser.pages, f"/campaigns/{war.club.id}/map/set-up/"
    change = {f"home-{war.a.id}": "shima"}
    assert "Shima, Mino" in text_of(pages.fill(path, **change, preview=""))
    assert "shima" not in war.holders()
    pages.fill(path, **change)
    assert war.holders() == {"shima": "A", "mino": "A", "echizen": "B", "omi": "B"}


def test_a_fault_is_named(club):
    one, two = club.join(), club.join()
    assert "Satsuma" in message(club.post("map", {"provinces": [*THEATRE, "satsuma"]}))
    assert "Ōmi cannot be the home of two" in message(club.post("map", {"homes": {one.id: "omi", two.id: "omi"}}))
    assert "atlantis" in message(club.post("map", {"provinces": ["atlantis"]}))
    assert ok(club.get(""))["map"] is False


def test_given_homes_nothing_else_is_dealt(club):
    one, _two = club.join(), club.join()
    provinces = ok(club.post("map", {"provinces": THEATRE, "homes": {one.id: "iga"}}))["provinces"]
    assert [one["key"] for one in provinces if one["holder"]] == ["iga"]


def test_in_a_running_campaign_only_battles_that_have_not_started_get_claims(club):
    one, two, three, four = (club.join() for _ in range(4))
    club.fight(one, two)
    started, planned = club.start(one, two), club.plan(three, four)
    assert ok(club.post("map"))["fixed"] is False
    assert ok(club.organiser.get(f"battles/{started}/"))["claims"] == [None, None]
    assert all(ok(club.organiser.get(f"battles/{planned}/"))["claims"])
    ok(club.correct("cancel", battle=started))
    assert all(ok(club.organiser.get(f"battles/{started}/"))["claims"])


def test_a_result_fixes_the_deal_but_the_theatre_can_grow(war):
    dealt = war.holders()
    ok(war.club.post("map", {"provinces": [*THEATRE, "shima"]}))
    assert war.holders() == dealt
    war.win(war.club.plan(war.a, war.b, claims=["ise", "iga"]), war.a)
    assert error(war.club.post("map", {"homes": {war.a.id: "iga"}})) == (409, "deal_fixed")
    assert error(war.organiser.delete(f"campaigns/{war.club.id}/map/")) == (409, "map_in_use")
    assert "stays in the theatre: Iga" in message(war.club.post("map", {"provinces": THEATRE[:4] + THEATRE[5:]}))
    war.organiser.pages.fill(f"/campaigns/{war.club.id}/map/set-up/", provinces=[*THEATRE, "hida"])
    assert {one["key"] for one in ok(war.club.get("map"))["provinces"]} == {*THEATRE, "hida"}
    assert war.holders() == dealt | {"ise": "A"}


def test_switching_it_off_drops_the_claims(war):
    battle = war.club.plan(war.a, war.b)
    assert war.organiser.delete(f"campaigns/{war.club.id}/map/").status_code == 204
    shown = war.battle(battle)
    assert (shown["claims"], shown["attacker"], shown["name"]) == ([None, None], None, "")


def test_a_battle_follows_its_provinces_new_name(war):
    battle = war.club.plan(war.a, war.b, claims=["omi", None], attacker=0)
    assert ok(war.a.get(f"battles/{battle}/", Accept_Language="ru"))["name"] == "Битва за провинцию Оми"
    assert error(war.club.post("map/provinces/omi", {"name": "mino"})) == (409, "province_twice")
    ok(war.club.post("map/provinces/omi", {"name": "Biwa", "terrain": "forest"}))
    assert (war.battle(battle)["name"], war.battle(battle)["terrain"]) == ("Battle for Biwa", "forest")


class TestAnOwnMap:
    @pytest.fixture(autouse=True)
    def _picture(self, club):
        self.club, self.path = club, f"campaigns/{club.id}/map/"
        self.one, self.two = club.join(), club.join()
        assert ok(upload(club.organiser, f"{self.path}picture/", jpeg((400, 200))))["view"] == [0, 0, 400, 200]

    def road(self, length):
        places = [{"key": f"p{n}", "name": f"Town {n}", "at": [50 * n, 100]} for n in range(length)]
        return [place | {"roads": [f"p{n - 1}"] if n else []} for n, place in enumerate(places)]

    def draw(self, provinces, **more):
        return self.club.organiser.put(f"{self.path}drawing/", {"provinces": provinces, **more})

    def test_it_is_fought_over_like_the_shipped_one(self):
        ok(self.draw(self.road(6)))
        assert len(ok(self.club.post("map"))["provinces"]) == 6
        [battle] = ok(self.club.post("rounds", {"pairing": "map"}))["battles"]
        assert battle["name"].startswith("Battle for Town")
        assert self.one.get(f"campaigns/{self.club.id}/map.png").content[:4] == b"\x89PNG"
        assert ok(self.club.get("map/drawing"))["picture"] in self.one.pages.get(f"/{self.path}").text

    def test_it_can_be_saved_unfinished_but_not_played_so(self):
        ok(self.draw([*self.road(3), {"key": "far", "name": "Isle", "at": [9, 9]}]))
        assert "Cut off from the rest: Isle" in message(self.club.post("map"))
        assert "Cut off from the rest: Isle" in self.club.organiser.pages.text(f"/{self.path}set-up/")

    def test_in_play_new_provinces_join_the_theatre_and_held_ones_stay(self):
        ok(self.draw(self.road(4)))
        ok(self.club.post("map"))
        ok(self.draw(self.road(5)))
        assert len(ok(self.club.get("map"))["provinces"]) == 5
        assert "Town 3" in message(self.draw(self.road(3)))

    def test_what_is_read_can_be_sent_back_once(self):
        ok(self.draw(self.road(2)))
        read = ok(self.club.get("map/drawing"))
        read["provinces"][0]["koku"] = 5
        ok(self.club.organiser.put(f"{self.path}drawing/", read))
        assert error(self.club.organiser.put(f"{self.path}drawing/", read)) == (409, "map_is_stale")

    def test_a_stale_page_keeps_its_provinces_and_asks_again(self):
        pages, path = self.club.organiser.pages, f"/{self.path}drawing/"
        old = fields_of(pages.get(path)) | {"provinces": [json.dumps(self.road(3))]}
        ok(self.draw(self.road(2)))
        again = pages.post(path, old)
        assert (STALE in text_of(again), fields_of(again)["provinces"]) == (True, old["provinces"])
        assert pages.post(path, fields_of(again)).status_code == 302
        assert len(ok(self.club.get("map/drawing"))["provinces"]) == 3

    def test_another_picture_keeps_the_places_in_proportion(self):
        ok(self.draw(self.road(2)))
        drawing = ok(upload(self.club.organiser, f"{self.path}picture/", jpeg((800, 100))))
        assert (drawing["provinces"][1]["at"], Picture.objects.count()) == ([100, 50], 1)

    def test_its_picture_outlives_a_scenario_and_goes_with_the_campaign(self):
        self.club.plan(self.one, self.two, scenario="raid")
        assert Picture.objects.count() == 1
        ok(self.draw(self.road(6)))
        ok(self.club.post("map"))
        ok(self.club.post("gifts", {"armies": [self.one.id], "points": 1, "reason": "Rice"}))
        for person in (self.one, self.two, self.club.organiser):
            assert person.post("accounts/me/delete/", {"password": PASSWORD}).status_code == 204
        assert Picture.objects.count() == 0
