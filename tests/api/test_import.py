"""Settling a list: through the API, and on the page without scripts."""

import re

import pytest

from armybuilder.armies.models import Army

from ..armies import army_file, unit
from ..clients import Pages, error, fields_of, ok, text_of

TEXT = "Core\n20 ashigaru\n20 ashigaru\nAmbush\n3x Cavalry (6)\n12 sohei, morale\nSaburo (karo)"
PATH = "/armies/import/"


def test_a_review_shows_each_line_and_what_is_open(api):
    review = ok(api.post("armies/import/", {"text": TEXT, "review": True}))
    kinds = ["heading", "unknown", "unknown", "unknown", "unit", "unit", "character"]
    assert [line["kind"] for line in review["lines"]] == kinds
    assert (review["lines"][5]["message"], review["lines"][5]["points"]) == ("12 × Sohei · +Morale · Core", 37)
    assert [question["place"] for question in review["questions"]] == ["2", "3", "4", "5", "clan"]
    assert (review["report"]["core"]["spent"], Army.objects.count()) == (45, 0)


def test_any_line_can_be_set(api):
    ids = [line["id"] for line in ok(api.post("armies/import/", {"text": TEXT, "review": True}))["lines"]]
    choices = [
        {"part": "base"},
        {"troop": "ashigaru_spear"},
        {"kind": "skip"},
        {"kind": "heading", "part": "reinforcement"},
        {"count": 6, "copies": 2},
        {"upgrades": ["mastery"], "part": "core"},
        {"office": "gunshi"},
    ]
    body = {"text": TEXT, "clan": "uchida", "lines": dict(zip(ids, choices, strict=True))}
    army = ok(api.post("armies/import/", body))["army"]
    assert [(one["part"], one["figures"], one["troop"], one["upgrades"]) for one in army["units"]] == [
        ("base", 20, "ashigaru_spear", []),
        ("reinforcement", 6, "cavalry", []),
        ("reinforcement", 6, "cavalry", []),
        ("core", 12, "sohei", ["mastery"]),
    ]
    assert [(one["part"], one["office"]) for one in army["characters"]] == [("reinforcement", "gunshi")]
    assert error(api.post("armies/import/", {**body, "lines": {ids[1]: {"troop": "ninja"}}})) == (400, "unreadable")


def test_a_column_is_given_its_meaning(api):
    body = {"text": "Where;What;Amt\nCore;Cavalry;10\nCore;Sohei;12", "clan": "uchida"}
    review = ok(api.post("armies/import/", {**body, "review": True}))
    assert [column["meaning"] for column in review["columns"]] == ["part", "type", "skip"]
    assert review["questions"][0]["code"] == "missing_columns"
    made = ok(api.post("armies/import/", {**body, "columns": {review["columns"][2]["id"]: "count"}}))
    assert made["report"]["core"]["spent"] == 62


def test_a_review_of_an_update_saves_nothing(club):
    player = club.join(file=army_file(unit(5)))
    before = player.read()["army"]
    review = ok(player.act("import", {"text": TEXT, "review": True}))
    assert (len(review["questions"]), player.read()["army"]) == (4, before)


def buttons(page, name):
    return re.findall(rf'name="{name}"\s+value="(\w+)"', page.text)


def test_a_line_that_was_understood_is_changed_and_changed_back(db):
    visitor = Pages()
    page = visitor.fill(PATH, text="Uchida\nCore\n10 cavalry")
    page = visitor.post(PATH, {**fields_of(page), "edit": buttons(page, "edit")[2]})
    refused = visitor.post(PATH, {**fields_of(page), "line-count": "", "line_action": "save"})
    assert "Say how many." in text_of(refused)
    page = visitor.post(
        PATH, {**fields_of(refused), "line-count": "5", "line-part": "reinforcement", "line_action": "save"}
    )
    assert "Reinforcement 16/50" in text_of(page)
    page = visitor.post(PATH, {**fields_of(page), "edit": buttons(page, "edit")[2]})
    assert "Core 31/200" in text_of(visitor.post(PATH, {**fields_of(page), "line_action": "reset"}))


def test_an_army_that_changed_since_the_preview_gets_another(api):
    army_id = ok(api.post("armies/import/", {"text": "Uchida\nCore\n5 sohei"}))["id"]
    owner, path = Pages(Army.objects.get().owner), f"/armies/{army_id}/import/"
    page = owner.fill(path, text="Core\n10 cavalry")
    ok(api.post(f"armies/{army_id}/import/", {"text": "Core\n6 sohei"}))
    page = owner.post(path, {**fields_of(page), "apply": buttons(page, "apply")[0]})
    assert ("Nothing is saved yet" in text_of(page), api.army(army_id)["army"]["units"][0]["figures"]) == (True, 6)
    owner.post(path, {**fields_of(page), "apply": buttons(page, "apply")[0]})
    assert api.army(army_id)["army"]["units"][0]["figures"] == 10


@pytest.mark.slow
def test_the_longest_list_stays_within_the_fields_that_a_form_may_have(db):
    visitor = Pages()
    page = visitor.fill(PATH, text="Uchida\n" + "1 ashigaru\n" * 200 + "Samurai-daisho\n" * 100)
    for answer in ("troop:ashigaru_bow", "part:core"):
        answers = dict(re.findall(rf'name="(answer-[\w-]+)"\s+value="({answer})"', page.text))
        page = visitor.post(PATH, {**fields_of(page), **answers})
    assert len(fields_of(page)) < 10
    visitor.post(PATH, {**fields_of(page), "apply": buttons(page, "apply")[0]})
    assert Army.objects.count() == 1
