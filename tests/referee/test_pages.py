"""The forms that are made from the systems' types, and dice typed in one throw at a time."""

import json
import re

import pytest

from armybuilder.accounts.passwords import reset_path
from battles.models import HouseTables, Sheet
from battles.referee.systems import SYSTEMS

from ..clients import Pages, fields_of, ok, text_of
from ..factories import PASSWORD
from .encounters import STRIKE, Field, set_up, wounds

pytestmark = pytest.mark.slow

COMBAT = [key for key, system in SYSTEMS.items() if not system.built_on]
# What cannot be done to a new, unhurt character.
REFUSALS = {
    "stabilise": "The character is not bleeding to death.",
    "improve": "It costs 7 experience, with only 1 to spend.",
    "learn_manoeuvre": "It is known already, or the character’s martial art does not teach it.",
    "give_first_aid": "There are no wounds to heal.",
    "give_medicine": "There are no wounds to heal.",
}


def alerts_of(response):
    return [" ".join(text.split()) for text in re.findall(r'role="alert"[^>]*>([^<]*)', response.text) if text.strip()]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_visitor_sets_one_up_and_keeps_it_on_signing_in(owner, system):
    pages = Pages()
    path = pages.fill(f"/referee/{system}/", fighters0="<b>Aka\n\nKuro")["Location"]
    before = pages.get(f"/api/v1{path}").json()
    assert pages.fill(f"{path}fighters/0/sheet/").status_code == 302
    assert pages.get(f"/api/v1{path}").json()["sides"] == before["sides"]
    pages.post(f"{path}run/")
    assert "<b>Aka" not in pages.get(path).text
    pages.post("/sign-in/", {"username": owner.username, "password": PASSWORD})
    assert "Kuro" in Pages(owner).text(path)


@pytest.mark.parametrize("system", COMBAT)
def test_every_calculators_form_answers_as_it_stands(db, system):
    for key in SYSTEMS[system].calculators:
        answered = Pages().fill(f"/referee/{system}/{key}/")
        assert 'class="facts"' in answered.text, text_of(answered)


def test_rows_can_be_added_to_a_list(db):
    third = {"q-members2": "on", "q-members2-skill": 5, "q-members2-trait": 5}
    assert "6k3" in text_of(Pages().fill("/referee/roll_and_keep/group_roll/", **third))
    short = Pages().fill("/referee/roll_and_keep/group_roll/", dice="1, 2")
    assert "Next throw 4d10" in text_of(short)
    assert fields_of(short)["dice"] == ["1, 2"]


@pytest.mark.parametrize("system", COMBAT)
@pytest.mark.thorough
def test_saving_a_sheet_or_table_as_it_stands_changes_nothing(db, system):
    field = Field(system)
    pages, home = field.referee.pages, f"/campaigns/{field.club.id}/referee/"
    links = [link.partition('"')[0] for link in pages.get(home).text.split(f'href="{home}')[1:]]
    tables = [link for link in links if link.count("/") == 2]
    assert len(tables) > 10
    for link in tables:
        assert pages.fill(home + link).status_code == 302, link
    assert pages.fill(f"/armies/{field.red.id}/sheets/{system}/edit/?character=taro").status_code == 302
    assert not any(row.changes for model in (HouseTables, Sheet) for row in model.objects.all())
    assert "Taro" in pages.text(f"/armies/{field.red.id}/sheets/{system}/")
    for key in SYSTEMS[system].upkeep:
        applied = pages.fill(f"/armies/{field.red.id}/sheets/{system}/{key}/?character=taro")
        refusal = REFUSALS.get(key)
        assert ("The sheet is saved." in text_of(applied)) == (refusal is None), key
        assert alerts_of(applied) == ([refusal] if refusal else []), key


def test_a_changed_table_is_labelled_and_used(db):
    field = Field()
    pages, home = field.referee.pages, f"/campaigns/{field.club.id}/referee/"
    roll = f"/referee/roll_and_keep/trait_roll/?campaign={field.club.id}"
    pages.fill(f"{home}roll_and_keep/pools/", **{"q-pools-most_dice": 1})
    assert all(word in field.red.pages.text(home) for word in ("house values", "changed"))
    assert "1k1" in text_of(field.red.pages.fill(roll))
    assert Pages().get(roll).status_code == 401


def test_table_dice_are_asked_for_one_throw_at_a_time(duel):
    pages, path = Pages(duel.api.user), f"/encounters/{duel.id}/move/"
    asked = pages.post(path, {"action": json.dumps(STRIKE), "table": "on", "version": 1})
    for throw, faces in [
        ("6d10 · Aka: attack", "10 9,9;1.1 1"),
        ("1d10", "x"),
        ("1d10", "11"),
        ("1d10", "2"),
        ("5d10", "4 4"),
    ]:
        assert throw in text_of(asked)
        asked = pages.post(path, {**fields_of(asked), "dice": faces})
    assert (fields_of(asked)["dice"], len(duel.read()["steps"])) == (["4 4 "], 1)
    assert "Faces still missing: 3" in text_of(asked)
    assert pages.post(path, {**fields_of(asked), "dice": "4 4 1 1 1"})["Location"].endswith("?table")
    assert wounds(duel.read()) == [0, 8]


def test_a_players_page_follows_the_others(db):
    field = Field()
    table = field.set_up("taro", "ken")

    seen = re.search(r'name="seen"\s+value="(\w+)"', field.red.pages.get(f"/encounters/{table.id}/").text)[1]

    def refreshes():
        return field.red.pages.get(f"/encounters/{table.id}/?seen={seen}&raises=2").get("HX-Redirect")

    assert not refreshes()
    ok(table.step({"do": "initiative"}))
    assert refreshes() == f"/encounters/{table.id}/?raises=2"
    assert f"/encounters/{table.id}/" in field.red.pages.get(f"/campaigns/{field.club.id}/").text


def test_a_mass_battle_is_set_up_from_its_battles_page(db):
    field = Field()
    pages = field.referee.pages
    chosen = {"commander0": f"{field.red.id}:taro", "first-fortified": "on"}
    path = pages.fill(f"/battles/{field.battle}/referee/mass_battle/", **chosen)["Location"]
    made = pages.get(f"/api/v1{path}").json()
    assert [one["name"] for one in made["sides"][0]["fighters"]] == ["Taro", "Lord Red", "Jiro"]
    assert (made["conditions"]["first"]["command_penalty"], made["conditions"]["first"]["fortified"]) == (-1, True)
    pages.post(f"{path}run/")
    assert "Figures lost:" in pages.text(path)


def test_a_new_password_by_link_brings_a_guests_encounters_along(owner):
    pages = Pages()
    path = pages.fill("/referee/fuzion/")["Location"]
    assert pages.post(reset_path(owner), {"new_password": "another samurai"}).status_code == 302
    owner.refresh_from_db()
    assert "Red samurai" in Pages(owner).text(path)


def test_an_encounter_needs_the_organiser_until_it_is_accepted(db):
    field = Field()
    table, board = field.set_up("taro", "ken"), f"/campaigns/{field.club.id}/"
    assert [(need["code"], need["encounter"]) for need in ok(field.club.get(""))["needs"]] == [("referee", table.id)]
    assert f"/encounters/{table.id}/" in field.referee.pages.get(board).text
    ok(table.post("declare", winner=0))
    ok(table.post("accept", as_result=False))
    assert ok(field.club.get(""))["needs"] == []


@pytest.mark.parametrize(("seconds", "rough"), [(0, True), (60, False)])
def test_a_forecast_of_few_runs_says_so(duel, owner, monkeypatch, seconds, rough):
    monkeypatch.setattr("battles.encounters.outcomes._FORECAST_SECONDS", seconds)
    monkeypatch.setattr("battles.referee.forecast.MOST_RUNS", 100)
    assert ("a rough guess" in Pages(owner).text(f"/encounters/{duel.id}/forecast/")) == rough


@pytest.mark.parametrize(
    ("system", "death"), [("fuzion", {"dead": True}), ("fuzion", {"hits_lost": 99}), ("percentile", {"crosses": 20})]
)
def test_whoever_is_dead_on_his_sheet_is_not_offered_for_a_fight(db, system, death):
    field = Field(system)
    ok(field.write("taro", death, system))
    page = field.referee.pages.get(f"/battles/{field.battle}/").text
    assert (f"{field.red.id}:taro" in page, f"{field.red.id}:jiro" in page) == (False, True)
    mass = field.set_up(system="mass_battle").read()
    assert [one["name"] for one in mass["sides"][0]["fighters"]] == ["Lord Red", "Jiro"]
    assert [option["label"] for option in mass["options"][1:]] == ["Plan bonus: Red", "Plan bonus: White"]


@pytest.mark.parametrize(
    ("sides", "names"),
    [
        (["Red", "White"], ["Bunzo (Red) (1)", "Bunzo (White)", "Bunzo (Red) (3)"]),
        (["", ""], ["Bunzo (1)", "Bunzo (2)", "Bunzo (3)"]),
    ],
)
def test_namesakes_are_told_apart(owner, sides, names):
    table = set_up(owner, sides=sides, fighters=[{"name": "Bunzo", "side": n % 2} for n in range(3)])
    shown = {one["place"]: one["name"] for side in table.read()["sides"] for one in side["fighters"]}
    assert [shown[place] for place in range(3)] == names


def test_a_general_who_dies_has_a_successor(db):
    field = Field("percentile")
    duel = field.set_up(None, "ken")
    assert ok(duel.post("adjust", who=0, name="crosses", value=20))["ending"]["dead"] == [0]
    ok(duel.post("accept"))
    field.battle = field.club.start(field.red, field.white)
    first = field.set_up().read()["sides"][0]["fighters"][0]
    assert (first["name"], first["sheet"]["crosses"]) == ("Lord Red", 0)


def test_sides_of_one_name_are_told_apart(owner):
    table = set_up(owner, fighters=[{"name": "Bunzo", "side": side} for side in (0, 1)])
    assert ok(table.post("declare", winner=1))["headline"] == "Victory for Bunzo (2)."
