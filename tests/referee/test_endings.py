"""Ending an encounter, and what of it reaches the campaign."""

import json

import pytest

from battles.models import Step

from ..clients import error, ok
from .encounters import STRIKE, Field, fighters, set_up, wounds

pytestmark = pytest.mark.slow

DYING = {"fuzion": ("hits", -1), "percentile": ("crosses", 6)}


@pytest.mark.parametrize(("character", "recorded"), [("taro", "fallen"), (None, "general_fell")])
def test_a_death_that_the_final_result_lacks_cannot_be_accepted(db, character, recorded):
    field = Field()
    duel = field.set_up(character, "ken")
    ok(duel.post("adjust", who=0, name="wounds", value=999))
    ok(field.referee.post(f"battles/{field.battle}/result/", {"winner": 0}))
    assert duel.read()["ending"]["missing_from_result"]
    assert error(duel.post("accept", as_result=False)) == (409, "outcome_not_in_result")
    page = field.referee.pages.get(f"/encounters/{duel.id}/").text
    assert (f"/battles/{field.battle}/correct/" in page, "/accept/" in page) == (True, False)
    dead = {recorded: duel.read()["ending"]["proposal"][recorded]}
    ok(field.club.correct("result", battle=field.battle, winner=0, **dead))
    assert ok(duel.post("accept", as_result=False))["accepted"]


def test_losses_that_the_final_result_lacks_cannot_be_accepted(db):
    field = Field()
    battle = field.set_up(system="mass_battle")
    ok(battle.step({"do": "contest"}))
    ok(battle.post("declare", winner=0))
    ok(field.referee.post(f"battles/{field.battle}/result/", {"winner": 0}))
    assert error(battle.post("accept", as_result=False)) == (409, "outcome_not_in_result")


def test_a_second_mass_battle_begins_with_the_survivors_and_adds_its_losses(db):
    field = Field()
    men, lost = [], []
    for as_result in (False, True):
        battle = field.set_up(system="mass_battle")
        men.append(battle.read()["conditions"]["first"]["men"])
        ok(battle.step({"do": "contest"}, dice=[1] * 7 + [9] * 7))
        proposal = ok(battle.post("declare", winner=1))["ending"]["proposal"]
        lost.append(sum(proposal["losses"][field.red.id].values()))
        assert ok(battle.post("accept", as_result=as_result))["ending"]["proposal"] == proposal
    assert lost == [men[0] // 10, men[1] // 10]
    assert men[1] == men[0] - lost[0] < men[0]
    assert sum(field.now()["sides"][0][0]["casualties"]["losses"].values()) == sum(lost)


@pytest.mark.parametrize("system", DYING)
@pytest.mark.parametrize("stored_by_the_first_release", [False, True])
def test_the_dying_are_tended_after_the_referee_ends_it(owner, system, stored_by_the_first_release):
    table = set_up(owner, system)
    name, value = DYING[system]
    assert not ok(table.post("adjust", who=0, name=name, value=value))["ending"]
    ok(table.post("declare", winner=0))
    if stored_by_the_first_release:
        state = json.loads(Step.objects.get(number=1).state)
        del state["stopped"]
        Step.objects.filter(number=2).update(state=json.dumps(state))
    ended = table.read()
    assert (bool(ended["warning"]), ended["can_run"], ended["awaited"]) == (True, True, [])
    assert error(table.step({"do": "give_up", "who": 1})) == (409, "over")
    ok(table.step(ended["offers"][0]["action"]))
    table.post("run")
    tended = table.read()
    assert (tended["warning"], tended["can_run"], tended["ending"]["winner"]) == ("", False, 0)
    while table.read()["ending"]:
        ok(table.post("back"))
    assert [step["kind"] for step in table.read()["steps"] if not step["undone"]] == ["adjust"]


def test_ending_it_spends_the_void_that_saves_a_life(duel):
    ok(duel.post("adjust", who=1, name="wounds", value=59))
    assert ok(duel.step(STRIKE, dice=[9] * 11))["awaited"] == [1]
    ended = ok(duel.post("declare", winner=0))
    assert (wounds(ended), ended["ending"]["dead"]) == ([0, 67], [])


def test_ending_a_mass_battle_does_so_too(owner):
    battle = set_up(owner, "mass_battle")
    ok(battle.step({"do": "take_position", "who": 0, "position": "front_line"}))
    ok(battle.post("adjust", who=0, name="wounds", value=59))
    ok(battle.step({"do": "contest"}, dice=[1] * 6 + [9] * 6))
    assert wounds(ok(battle.step({"do": "fate", "who": 0}, dice=[1] * 7 + [6] * 3)))[0] == 77
    ended = ok(battle.post("declare", winner=1))
    assert (wounds(ended)[0], ended["ending"]["dead"]) == (67, [])


@pytest.mark.parametrize(
    ("system", "helpless"),
    [("fuzion", {"stun_lost": 99}), ("fuzion", {"sleep_minutes": 30}), ("percentile", {"strokes": 7})],
)
def test_whoever_is_senseless_is_not_offered_for_a_fight(db, system, helpless):
    field = Field(system)
    ok(field.write("taro", helpless, system))
    page = field.referee.pages.get(f"/battles/{field.battle}/").text
    assert (f"{field.red.id}:taro" in page, "In no state to fight: Taro" in page) == (False, True)
    assert error(field.ask("taro", "ken")) == (409, "not_a_fighter")
    assert "Taro" not in [one["name"] for one in fighters(field.set_up(system="mass_battle").read())]
