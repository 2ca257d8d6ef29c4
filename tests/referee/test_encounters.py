"""The encounter model, through the API, outside any campaign."""

import pytest

from armybuilder.rules import limits
from battles.referee import forecast
from battles.referee.systems import SYSTEMS

from ..clients import Api, at_once, error, ok
from .encounters import FIGHTERS, STRIKE, set_up, wounds


def test_a_blow_with_table_dice_shows_every_die_and_modifier(duel):
    now = ok(duel.step(STRIKE, dice=[10, 2, 3, 4, 1, 1, 2, 6, 5, 1, 1, 1], modifier=2))
    attack, damage = [line["roll"] for line in now["steps"][-1]["lines"] if line["roll"]]
    assert (attack["pool"], attack["kept"], attack["extra"]) == ("6k3", [10, 4, 3], [2])
    assert (attack["terms"], attack["total"]) == ([{"code": "referee", "label": "Referee", "value": 2}], 21)
    assert (attack["target"], attack["success"], damage["total"], wounds(now)) == (20, True, 11, [0, 11])
    assert now["steps"][-1]["table_dice"]
    assert duel.read() == now


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"dice": [11, 1, 1, 1, 1, 1]}, 409, "impossible_die"),
        ({"dice": [0, 1, 1, 1, 1, 1]}, 409, "impossible_die"),
        ({"dice": [1] * 7}, 409, "dice_left_over"),
        ({"dice": [9] * 6}, 409, "dice_needed"),
        ({"action": {"do": "strike", "who": 1, "target": 0}}, 409, "out_of_turn"),
        ({"action": {"do": "strike", "who": 7, "target": 0}}, 409, "no_such_fighter"),
        ({"action": {"do": "run", "who": 0}, "modifier": 1}, 409, "nothing_to_modify"),
        ({"action": {"do": "fly"}}, 400, "unreadable"),
        ({"version": 0}, 409, "encounter_moved_on"),
    ],
)
def test_what_is_refused_changes_nothing(duel, body, status, code):
    before = duel.read()
    assert error(duel.post("steps", **{"action": STRIKE, **body})) == (status, code)
    assert duel.read() == before


def test_it_says_what_to_throw_next_or_rolls_the_rest(duel):
    [needed] = duel.step(STRIKE, dice=[9] * 6).json()["error"]["details"]
    assert needed == {"what": "Aka: damage", "count": 5, "sides": 10, "used": 6}
    assert wounds(ok(duel.step(STRIKE, dice=[9] * 6, roll_rest=True)))[1] >= 2


def test_stepping_back_keeps_the_step_on_record(duel):
    before = duel.read()
    ok(duel.step(STRIKE, dice=[9] * 11))
    now = ok(duel.post("back"))
    assert (now["sides"], now["offers"]) == (before["sides"], before["offers"])
    assert [step["undone"] for step in now["steps"]] == [False, True]
    assert ok(duel.post("back"))["headline"] == "Before initiative"
    assert error(duel.post("back")) == (409, "nothing_to_undo")


def test_overruling_keeps_the_dice_and_says_so(duel):
    assert wounds(ok(duel.step(STRIKE, dice=[1] * 6, modifier=-1))) == [0, 0]
    now = ok(duel.post("overrule"))
    roll = now["steps"][-1]["lines"][0]["roll"]
    assert (roll["faces"], roll["total"], roll["success"], roll["overruled"]) == ([1] * 6, 2, True, True)
    assert wounds(now)[1] > 0
    assert wounds(ok(duel.post("overrule"))) == [0, 0]
    ok(duel.step({"do": "run", "who": 1}))
    assert error(duel.post("overrule")) == (409, "nothing_to_overrule")


def test_offers_follow_the_options(duel):
    def chance(query):
        return next(offer["chance"] for offer in duel.read(query)["offers"] if offer["action"]["do"] == "strike")

    assert chance("?raises=1") == pytest.approx(0.5157, abs=1e-4)
    assert chance("") > chance("?raises=1")
    assert error(duel.api.get(f"encounters/{duel.id}/?raises=99")) == (400, "unreadable")


def test_the_referee_sets_a_number_and_ends_it(duel):
    assert error(duel.post("adjust", who=1, name="wounds", value=1000)) == (409, "out_of_range")
    assert error(duel.post("adjust", who=1, name="luck", value=1)) == (400, "unreadable")
    now = ok(duel.post("adjust", who=1, name="wounds", value=999))
    assert (now["ending"]["winner"], now["ending"]["dead"], now["offers"]) == (0, [1], [])
    assert now["steps"][-1]["lines"][0]["text"] == "The referee sets Wounds of Shiro to 999."
    now = ok(duel.post("declare", winner=None))
    assert (now["ending"]["winner"], now["ending"]["dead"], now["headline"]) == (None, [1], "A draw.")
    assert error(duel.post("run")) == error(duel.step(STRIKE)) == (409, "over")
    assert error(duel.post("accept")) == (409, "encounter_has_no_battle")


def test_sheets_change_only_before_the_first_step(duel):
    assert error(duel.post("sheet", who=0, set={"earth": 5})) == (409, "encounter_begun")
    ok(duel.post("back"))
    assert error(duel.post("sheet", who=0, set={"earth": 11})) == (400, "unreadable")
    sheet = ok(duel.post("sheet", who=0, set={"earth": 5}))["sides"][0]["fighters"][0]["sheet"]
    assert (sheet["earth"], sheet["water"]) == (5, 3)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_plays_to_its_end_and_reads_in_every_language(owner, system, monkeypatch):
    monkeypatch.setattr(forecast, "MOST_RUNS", 20)
    table = set_up(owner, system)
    foreseen = table.read("forecast/")
    assert (sum(foreseen["wins"]) + foreseen["draws"], foreseen["runs"]) == (pytest.approx(1), 20)
    assert 0.1 < foreseen["margin"] < 0.21
    ok(table.step(table.read()["offers"][0]["action"]))
    assert ok(table.post("declare", winner=1))["ending"]["winner"] == 1
    ok(table.post("back"))
    ok(table.post("run", to_the_end=False))
    end = ok(table.post("run"))
    assert (end["ending"] is not None, end["can_run"], len(end["steps"])) == (True, False, 4)
    said = [table.read(Accept_Language=language)["steps"][-1]["lines"] for language in ("en", "ru", "fr")]
    assert len({str(lines) for lines in said}) == 3
    assert set(ok(Api().get(f"systems/{system}/"))["schemas"]) == {"sheet", "tables", "conditions", "action"}


def test_a_forecast_finds_the_stronger(owner, monkeypatch):
    monkeypatch.setattr(forecast, "MOST_RUNS", 50)
    table = set_up(owner, fighters=[{**FIGHTERS[0], "rating": 0}, {**FIGHTERS[1], "rating": 6}])
    foreseen = table.read("forecast/")
    assert foreseen["wins"][1] > 0.9
    assert foreseen["deaths"][0] > foreseen["deaths"][1]
    assert table.read()["steps"] == []


def test_it_is_its_owners_alone(duel, stranger):
    assert error(Api(stranger).get(f"encounters/{duel.id}/")) == (404, "not_found")
    assert error(duel.step(STRIKE, Api(stranger))) == (404, "not_found")
    assert [one["title"] for one in ok(duel.api.get("encounters/"))["results"]] == ["Aka against Shiro"]
    assert duel.api.delete(f"encounters/{duel.id}/").status_code == 204
    assert ok(duel.api.get("encounters/"))["results"] == []


def test_limits(duel, monkeypatch):
    one_sided = {"system": "roll_and_keep", "fighters": [FIGHTERS[0]] * 2}
    assert error(duel.api.post("encounters/", one_sided)) == (409, "needs_two_sides")
    monkeypatch.setattr(limits, "STEPS", 1)
    monkeypatch.setattr(limits, "ENCOUNTERS", 1)
    assert error(duel.step(STRIKE)) == (409, "too_many_steps")
    assert error(duel.api.post("encounters/", {**one_sided, "fighters": FIGHTERS})) == (409, "too_many_encounters")


@pytest.mark.django_db(transaction=True)
def test_the_same_step_from_several_devices_is_taken_once(duel):
    answers = at_once(*[lambda: duel.post("run", to_the_end=False, version=1)] * 4)
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert len(duel.read()["steps"]) == 2


def test_a_calculator_needs_no_sign_in(db):
    asked = {"question": {"skill": 1, "trait": 1, "target_number": 8}, "dice": [3, 8]}
    answer = ok(Api().post("systems/roll_and_keep/skill_roll/", asked))
    assert answer["answer"] == {"success": True, "chance": pytest.approx(0.51)}
    assert answer["lines"][0]["roll"]["kept"] == [8]
    assert error(Api().post("systems/roll_and_keep/skill_roll/", {"question": {"trait": 0}})) == (400, "unreadable")
    assert (
        error(Api().post("systems/roll_and_keep/flying/")) == error(Api().get("systems/chess/")) == (404, "not_found")
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_calculator_answers_its_own_defaults(db, system):
    for key in SYSTEMS[system].calculators:
        assert ok(Api().post(f"systems/{system}/{key}/", Accept_Language="ru"))["answer"], key
