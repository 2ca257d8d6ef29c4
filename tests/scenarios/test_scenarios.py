"""B1 and B2: writing scenarios, and giving them to battles and rounds."""

import pytest

from armybuilder.rules import limits
from battles.models import ScenarioVersion

from ..clients import Api, error, fields_of, ok, readable, text_of

AMBUSH = {"name": "Dawn", "briefing": "# Fog\n<b>Wait</b>", "objectives": [{"text": "Live", "points": 2}]}


def scenario_of(club, battle):
    return ok(club.organiser.get(f"battles/{battle}/scenario/"))


def test_six_ship_with_their_terms_in_three_languages(db):
    english, russian, french = (
        ok(Api().get("scenarios/", Accept_Language=code))["results"] for code in ("en", "ru", "fr")
    )
    terms = {
        one["id"]: (one["attacker"]["field_limit"], one["defender"]["field_limit"], one["defender"]["reinforcement"])
        for one in english
    }
    assert terms == {
        "field_battle": (None, None, 0),
        "river_crossing": (None, None, 0),
        "forest_ambush": (None, None, 0),
        "raid": (175, 175, 0),
        "holding_a_pass": (None, 225, 0),
        "storming_a_camp": (None, None, 15),
    }
    assert len({one["briefing"] for one in english + russian + french}) == 18


def test_both_sides_of_a_house_scenario_can_score_alike(db):
    for scenario in ok(Api().get("scenarios/"))["results"]:
        points = {"attacker": 0, "defender": 0, "either": 0}
        for objective in scenario["objectives"]:
            points[objective["side"]] += objective["points"]
        assert points["attacker"] == points["defender"], scenario["id"]


def test_a_campaign_without_them_shows_nothing_of_them(club):
    one = club.join()
    battle = club.plan(one, club.join())
    for path in (f"/campaigns/{club.id}/", f"/battles/{battle}/", f"/campaigns/{club.id}/rounds/new/"):
        text = club.organiser.pages.text(path).lower()
        assert ("scenario" in text, "plans" in text) == (False, False)


def test_only_an_organiser_sets_it_and_only_before_the_start(club):
    one, two = club.join("One"), club.join("Two")
    path = f"battles/{club.plan(one, two)}/"
    assert error(one.post(f"{path}details/", {"scenario": "raid", "name": "x"})) == (403, "forbidden")
    assert error(club.organiser.post(f"{path}details/", {"scenario": "nothing"})) == (400, "unreadable")
    battle = ok(club.organiser.post(f"{path}details/", {"scenario": "raid", "attacker": 1}))
    assert (battle["scenario"], battle["attacker"], battle["name"]) == ("raid", 1, "")
    assert club.chronicle(one)[0]["message"] == "Two attacks One, in the scenario “Raid”."
    assert "Набег" in club.organiser.get(f"campaigns/{club.id}/chronicle/", Accept_Language="ru").text
    assert error(club.post("settings", {"scenarios": False})) == (409, "scenarios_in_use")
    for player in (one, two):
        ok(player.act("submit"))
    ok(club.organiser.post(f"{path}start/"))
    assert error(club.organiser.post(f"{path}details/", {"attacker": 0})) == (409, "scenario_too_late")


def test_a_started_battle_keeps_its_copy_and_a_cancelled_one_follows_again(club):
    key = ok(club.post("scenarios", AMBUSH))["id"]
    path = f"campaigns/{club.id}/scenarios/{key}/"
    started, planned = (
        club.start(club.join(), club.join(), scenario=key),
        club.plan(club.join(), club.join(), scenario=key),
    )
    for name in ("Noon", "Dusk"):
        ok(club.organiser.put(path, ok(club.organiser.get(path)) | {"name": name}))
    assert [scenario_of(club, battle)["name"] for battle in (started, planned)] == ["Dawn", "Dusk"]
    assert (ScenarioVersion.objects.count(), club.chronicle()[0]["code"]) == (2, "scenario_edited")
    assert error(club.organiser.delete(path)) == (409, "scenario_in_use")
    ok(club.correct("cancel", battle=started))
    assert scenario_of(club, started)["name"] == "Dusk"


def test_a_removed_scenario_stays_with_the_battle_that_was_fought(club):
    key = ok(club.post("scenarios", AMBUSH))["id"]
    battle = club.start(club.join(), club.join(), scenario=key)
    assert club.organiser.delete(f"campaigns/{club.id}/scenarios/{key}/").status_code == 204
    assert (len(ok(club.get("scenarios"))["results"]), scenario_of(club, battle)["name"]) == (6, "Dawn")


def test_a_round_gives_its_scenario_to_every_battle_also_when_paired_again(club):
    players = [club.join() for _ in range(4)]
    round_ = ok(club.post("rounds", {"pairing": "swiss", "scenario": "raid"}))
    path = f"rounds/{round_['id']}/"
    ok(club.organiser.post(f"{path}details/", {"scenario": "river_crossing"}))
    ok(club.organiser.post(f"{path}pair/", {"pairing": "swiss"}))
    assert "scenario" not in str([event["code"] for event in club.chronicle()])
    ok(club.organiser.post(f"{path}publish/"))
    club.plan(*players[:2])
    battles = ok(club.organiser.get(path))["battles"]
    assert [(battle["scenario"], battle["attacker"]) for battle in battles] == [("river_crossing", 0)] * 3
    papers = readable(club.organiser.get(f"{path}papers.pdf"))
    assert (papers.count("The rains are coming"), papers.count("Hold the ford at the end")) == (1, 7)


@pytest.mark.parametrize(
    "slip",
    [
        {"name": " "},
        {"briefing": "x" * 20_001},
        {"attacker": {"reinforcement": -1}},
        {"defender": {"barred": ["dragons"]}},
        {"objectives": [{"text": "x", "points": 1}] * 13},
    ],
)
def test_bad_input_is_refused_with_its_place(club, slip):
    refusal = club.post("scenarios", AMBUSH | slip)
    assert error(refusal) == (400, "unreadable")
    assert refusal.json()["error"]["details"][0]["place"].startswith(next(iter(slip)))


def test_the_limit_on_scenarios(club, monkeypatch):
    monkeypatch.setattr(limits, "SCENARIOS", 1)
    ok(club.post("scenarios", AMBUSH))
    assert error(club.post("scenarios", AMBUSH)) == (409, "too_many_scenarios")


def test_the_editor_copies_a_house_scenario(club):
    pages, path = club.organiser.pages, f"/campaigns/{club.id}/scenarios/new/?copy=raid"
    changes = {"name": "<i>Big</i>", "attacker-field_limit": "200,5", "objective-0-text": "", "objective-5-text": "Win"}
    again = pages.fill(path, **changes)
    assert "Say what it is worth" in text_of(again)
    saved = pages.post(path, fields_of(again) | {"objective-5-points": "4", "defender-barred": "cavalry"}, follow=True)
    assert "&lt;i&gt;Big" in saved.text
    own = ok(club.get("scenarios"))["results"][0]
    assert (own["attacker"]["field_limit"], own["defender"]["barred"]) == (200.5, ["cavalry"])
    assert [objective["points"] for objective in own["objectives"]] == [3, 2, 3, 1, 4]


def test_the_battles_page_has_the_briefing_and_the_opponents_last_revealed_roster(club):
    one, two = club.join("One"), club.join("Two")
    club.fight(one, two)
    ok(two.do("add_unit", part="reinforcement", troop="sohei"))
    battle = club.plan(one, two, scenario=ok(club.post("scenarios", AMBUSH))["id"])
    page = one.pages.get(f"/battles/{battle}/")
    assert "<h3>Fog</h3>" in page.text
    assert "&lt;b&gt;Wait" in page.text
    assert ("What Two fielded last, in its battle 1" in text_of(page), "Sohei" in page.text) == (True, False)


def test_points_never_go_to_an_objective_that_moved_up_meanwhile(club):
    objectives = [{"text": text, "points": 2} for text in "XYZ"]
    key = ok(club.post("scenarios", {"name": "Dawn", "objectives": objectives}))["id"]
    pages, path = club.organiser.pages, f"/campaigns/{club.id}/scenarios/{key}/edit/"
    stale = fields_of(pages.get(path))
    pages.fill(path, **{"objective-0-text": ""})
    assert "Nothing is saved yet" in pages.post(path, stale | {"objective-1-points": "5"}).text
    assert [one["points"] for one in ok(club.get(f"scenarios/{key}"))["objectives"]] == [2, 2]
