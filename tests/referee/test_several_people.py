"""Several people at one encounter: moves made from pages of the same moment."""

import json

import pytest

from ..clients import Pages, at_once, error, fields_of, ok, text_of
from .encounters import STRIKE, Field, fighters, set_up

pytestmark = pytest.mark.slow

MOVED_ON = (409, "encounter_moved_on")
THREE = [{"name": "Aka", "side": 0}, {"name": "Shiro", "side": 1}, {"name": "Kuro", "side": 1}]


@pytest.fixture
def field(db):
    return Field()


@pytest.fixture
def battle(field):
    """Red has the fighters 0 to 2, and White 3 and 4."""
    return field.set_up(system="mass_battle")


def move(who, position="engaged"):
    return {"do": "take_position", "who": who, "position": position}


def roll_a_quiet_fate(battle, who):
    """With ones alone he fails, has no opportunity, and is hardly hurt."""
    dice = []
    while (answer := battle.step({"do": "fate", "who": who}, dice=dice)).status_code != 200:
        dice += [1] * answer.json()["error"]["details"][0]["count"]


@pytest.mark.django_db(transaction=True)
def test_two_players_who_move_at_once_both_stand(field, battle):
    answers = at_once(
        lambda: battle.step(move(1), field.red, version=0), lambda: battle.step(move(4), field.white, version=0)
    )
    assert [answer.status_code for answer in answers] == [200, 200]
    assert [one["status"][0] == "Engaged" for one in fighters(battle.read())] == [False, True, False, False, True]


def test_the_contest_stands_after_a_move_but_no_move_after_the_contest(field, battle):
    ok(battle.step(move(1), field.red, version=0))
    assert error(battle.step(move(1, "support"), field.red, version=0)) == MOVED_ON
    ok(battle.step({"do": "contest"}, version=0, dice=[5], roll_rest=True))
    assert error(battle.step(move(4), field.white, version=1)) == MOVED_ON
    ok(battle.step({"do": "fate", "who": 0}, field.red, version=2))
    ok(battle.step({"do": "fate", "who": 3}, field.white, version=2))
    assert error(battle.step({"do": "fate", "who": 3}, field.white, version=2)) == MOVED_ON
    assert error(battle.step({"do": "all_fates"}, version=2, dice=[5], roll_rest=True)) == MOVED_ON
    ok(battle.step({"do": "all_fates"}, version=2))


@pytest.mark.parametrize(
    ("route", "body"),
    [("back", {}), ("adjust", {"who": 4, "name": "wounds", "value": 1}), ("run", {"to_the_end": False})],
)
def test_a_move_is_refused_after_a_ruling_that_bears_on_it(field, battle, route, body):
    ok(battle.step(move(1), field.red))
    ok(battle.post(route, **body))
    assert error(battle.step(move(4), field.white, version=1)) == MOVED_ON


def test_a_changed_sheet_or_a_version_from_the_future_is_no_independent_move(field, battle):
    ok(battle.post("sheet", who=4, set={"earth": 1}))
    ok(battle.step(move(1), field.red))
    for version in (0, -1, 3, -(10**30)):
        assert error(battle.step(move(4), field.white, version=version)) == MOVED_ON


def test_the_referee_sets_numbers_while_others_move(field, battle):
    ok(battle.step(move(2), field.red))
    pages, path = field.referee.pages, f"/encounters/{battle.id}/fighters/4/numbers/"
    form = fields_of(pages.get(path))
    ok(battle.step(move(1), field.red))
    assert pages.post(path, {**form, "q-wounds": 3, "q-glory": 2}).status_code == 302
    numbers = fighters(battle.read())[4]["numbers"]
    assert (numbers["wounds"], numbers["glory"]) == (3, 2)
    assert error(battle.post("adjust", who=1, name="glory", value=1, version=1)) == MOVED_ON
    assert error(battle.post("adjust", who=4, name="glory", value=1, version=2)) == MOVED_ON


@pytest.mark.parametrize(
    ("system", "action"),
    [
        ("roll_and_keep", {"do": "prepare_defence"}),
        ("fuzion", {"do": "dodge"}),
        ("percentile", {"do": "set_situation", "situation": "prone"}),
    ],
)
def test_in_a_fight_too_what_each_does_by_himself_stands(owner, system, action):
    table = set_up(owner, system, fighters=THREE)
    if system == "fuzion":
        ok(table.step({"do": "next_phase"}))
    seen = table.read()["version"]
    for who in (0, 1):
        ok(table.step({**action, "who": who}, version=seen))
    assert error(table.step({**action, "who": 1}, version=seen)) == MOVED_ON


def test_an_attack_is_refused_once_its_target_has_done_something(duel):
    ok(duel.step({"do": "void_armour", "who": 1}))
    assert error(duel.step(STRIKE, version=1)) == MOVED_ON


def test_typed_dice_survive_other_peoples_moves(field, battle):
    pages, path = field.referee.pages, f"/encounters/{battle.id}/move/"
    asked = pages.post(path, {"action": json.dumps({"do": "contest"}), "table": "on", "version": 0})
    ok(battle.step(move(1), field.red))
    asked = pages.post(path, {**fields_of(asked), "dice": "9 8 7 6 5 4 3"})
    assert fields_of(asked)["thrown"] == ["9 8 7 6 5 4 3"]

    ok(battle.step({"do": "void_command", "who": 3}, field.white))
    asked = pages.post(path, {**fields_of(asked), "dice": "1 1 1 1 1 1 1"})
    assert "General (White) spends Void" in text_of(asked)
    assert fields_of(asked)["dice"] == ["9 8 7 6 5 4 3 1 1 1 1 1 1 1"]
    asked = pages.post(path, fields_of(asked))
    assert "Faces still missing: 1" in text_of(asked)
    assert pages.post(path, {**fields_of(asked), "dice": "1 1 1 1 1 1 1 2"}).status_code == 302
    assert battle.read()["steps"][-1]["dice"] == [9, 8, 7, 6, 5, 4, 3, 1, 1, 1, 1, 1, 1, 1, 2]


def test_each_own_character_has_every_position_with_its_risk(field, battle):
    seen = fighters(battle.read(who=field.white))
    assert [len(one["positions"]) for one in seen] == [0, 0, 0, 4, 4]
    support, _disengaged, _engaged, front = seen[3]["positions"]
    assert (support["action"], support["current"]) == ({"do": "stay", "who": 3}, True)
    assert front["wounds"] > support["wounds"]
    ok(battle.step({"do": "contest"}))
    for who in range(5):
        roll_a_quiet_fate(battle, who)
    ok(battle.step({"do": "reckon"}))
    front = fighters(battle.read(who=field.white))[3]["positions"][3]
    assert (front["action"], front["objection"]) == (None, "too far for one turn")


def test_the_referee_sees_who_is_ready_until_the_next_turn(field, battle):
    def ready():
        return [one["ready"] for one in fighters(battle.read())]

    page = f"/encounters/{battle.id}/"
    assert error(battle.step({"do": "done", "who": 0}, field.white)) == (403, "forbidden")
    ok(battle.step(move(1), field.red))
    ok(battle.step({"do": "stay", "who": 3}, field.white))
    assert (ready(), battle.read()["awaited"]) == ([False, True, False, True, False], [0, 2, 4])
    assert "Your move: Lord Red, Jiro" in field.red.pages.text(page)
    ok(battle.step({"do": "done", "who": 0}, field.red, version=0))
    assert ready() == [True, True, True, True, False]
    assert "Waiting for Fighter 5 (White)." in field.red.pages.text(page)
    ok(battle.step({"do": "done", "who": 4}, field.white))
    assert "Everyone is ready." in field.referee.pages.text(page)
    assert "Waiting for the referee." in field.red.pages.text(page)
    ok(battle.step({"do": "contest"}))
    for who in range(5):
        roll_a_quiet_fate(battle, who)
    ok(battle.step({"do": "reckon"}))
    assert ready() == [False] * 5


def test_a_player_is_not_told_to_wait_while_another_of_his_must_roll(field, battle):
    ok(battle.step({"do": "contest"}))
    roll_a_quiet_fate(battle, 0)
    ok(battle.post("adjust", who=2, name="void", value=0))
    query = "?who=0&void_spent=void_dice"
    offers = [offer["action"] for offer in battle.read(query, field.red)["offers"] if not offer["rare"]]
    assert offers == [{"do": "fate", "who": 1, "void_spent": "void_dice"}, {"do": "fate", "who": 2}]
    page = field.red.pages.text(f"/encounters/{battle.id}/{query}")
    assert ("Your move: Taro, Jiro" in page, "Waiting" in page) == (True, False)


def test_a_player_is_offered_his_rolls_however_many_others_wait(field, battle):
    ok(battle.step({"do": "contest"}))
    offers = [offer["action"] for offer in battle.read(who=field.white)["offers"]]
    assert offers == [{"do": "fate", "who": 3}, {"do": "fate", "who": 4}]


def test_a_players_own_roll_stays_in_sight_while_the_others_make_theirs(field, battle):
    def latest():
        return field.red.pages.get(f"/encounters/{battle.id}/").text.partition(" latest")[2].partition("</ul>")[0]

    ok(battle.step({"do": "contest"}))
    for who in (1, 3, 4):
        roll_a_quiet_fate(battle, who)
    assert [name in latest() for name in ("Taro", "Fighter 4", "Fighter 5")] == [True, False, True]


def test_an_action_for_an_earlier_choice_is_not_taken(owner):
    table = set_up(owner, fighters=THREE)
    ok(table.step({"do": "initiative"}, dice=[9, 9, 9, 9, 2, 2, 2, 2, 1, 1, 1, 1]))
    pages, path = Pages(owner), f"/encounters/{table.id}/"
    sent = {"action": json.dumps(STRIKE), "version": 1, "offered_for": "target=1&raises=0", "raises": 0}
    assert pages.post(f"{path}move/", {**sent, "target": 2})["Location"] == f"{path}?target=2&raises=0"
    assert "Nothing was done" in pages.text(path)
    assert len(table.read()["steps"]) == 1
    pages.post(f"{path}move/", {**sent, "target": 1})
    assert len(table.read()["steps"]) == 2
