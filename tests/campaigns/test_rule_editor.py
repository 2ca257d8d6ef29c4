import re

from ..armies import army_file, unit
from ..clients import Api, fields_of, ok, text_of
from ..factories import UserFactory
from ..pages.test_effects import CALM, without_effects
from ..pages.test_looks import crests_on


def editor(club, section):
    return f"/campaigns/{club.id}/rules/{section}/"


def test_prices_stand_in_a_grid_with_a_row_for_each_troop(club):
    page = club.organiser.pages.get(editor(club, "troops")).text
    grid = page[page.index("<table") : page.index("</table>")]
    prices = re.findall(r'name="\d\.price" value="([\d.]+)"', grid)
    assert list(map(float, prices)) == [troop["price"] for troop in club.rules()["troops"]]
    assert page.count('name="0.price"') == 1


def test_a_bad_number_in_the_grid_is_named_beside_its_troop(club):
    answer = club.organiser.pages.fill(editor(club, "troops"), **{"5.price": "cheap"})
    assert "Sohei Price: Enter a number." in text_of(answer)
    assert fields_of(answer)["5.price"] == ["cheap"]


def test_a_new_clan_can_be_joined_with_and_has_its_look_and_bonus(club):
    typed = {"label": "Takeda", "effect": "Swift as the wind.", "colour": "black", "crest": "diamonds"}
    typed |= {"free_characters": 1}
    club.organiser.pages.correct(editor(club, "clans"), **{f"new.{name}": value for name, value in typed.items()})
    player = Api(UserFactory())
    ok(club.post("entries", {"invite": club.invite, "clan": "takeda"}, player))
    [army] = ok(player.get("armies/"))["results"]
    assert player.post(f"armies/{army['id']}/characters/", {"part": "clan"}).status_code == 201
    assert crests_on(club.organiser.pages.get(f"/campaigns/{club.id}/")) == [("black", "diamonds")]
    assert "Takeda. Swift as the wind." in club.organiser.pages.text(f"/campaigns/{club.id}/rules/")


def test_only_a_clubs_own_clan_can_be_retired(club):
    club.organiser.pages.correct(editor(club, "clans"), **{"new.label": "Takeda"})
    page = club.organiser.pages.get(editor(club, "clans")).text
    assert re.findall(r'name="(\w+)\.retired"', page) == ["4"]


def test_a_clans_look_is_stored_only_when_it_is_changed(club):
    club.organiser.pages.correct(editor(club, "clans"), **{"1.crest": "fan"})
    looks = [(clan.get("colour"), clan.get("crest")) for clan in club.rules()["clans"]]
    assert looks == [(None, None), (None, "fan"), (None, None), (None, None)]


def test_a_troop_gets_a_special_rule(club):
    player = club.join(file=army_file(unit(5, "sohei")))
    club.organiser.pages.correct(editor(club, "troops"), **{"5.effect": "Never flees."})
    assert "Never flees." in player.pages.text(f"/armies/{player.id}/print/")


def test_rules_without_effects_show_the_standard_ones_and_keep_none(club):
    ok(club.post("rules", {"ruleset": without_effects()}))
    assert CALM in fields_of(club.organiser.pages.get(editor(club, "traits")))["2.effect"][0]
    club.organiser.pages.correct(editor(club, "traits"), **{"0.effect": "Runs."})
    assert [trait["effect"]["en"] for trait in club.rules()["traits"][:3]] == ["Runs.", "", ""]


def test_half_a_bonus_is_refused(club):
    typed = {"new.label": "Takeda", "new.ammunition_troops": "ashigaru_arquebus", "new.steadfast_units": 2}
    text = text_of(club.organiser.pages.fill(editor(club, "clans"), **typed))
    assert "Give a number, or untick the troops." in text
    assert "Tick the troops that this is for." in text
