"""C4 to C6: a roll is final by every route."""

import pytest

from ..armies import army_file, character, rolled, standard_rules, unit
from ..clients import error, ok
from ..club import Club


@pytest.fixture
def player(club):
    return club.join(file=army_file(clan="maruyama"))


def test_no_edit_takes_a_roll_back(player):
    hired = ok(player.act("characters", {"part": "core"}))["character"]
    assert error(player.act("undo")) == (409, "nothing_to_undo")
    for op, fields, code in [
        ("roll", {}, "roll_final"),
        ("remove_character", {}, "must_be_paid"),
        ("change_character", {"set": {"part": "reinforcement"}}, "part_fixed"),
    ]:
        assert error(player.do(op, character=hired["id"], **fields)) == (409, code)
    assert error(player.do("change_army", set={"clan": "uchida"})) == (409, "clan_fixed")
    assert player.read()["army"]["characters"] == [hired]


def test_no_put_changes_what_the_player_does_not_own(player):
    hired = ok(player.act("characters", {"part": "core"}))["character"]
    before = player.read()
    for change, code in [
        ({"characters": []}, "must_be_paid"),
        ({"characters": [{**hired, "rolled": None}]}, "roll_final"),
        ({"characters": [hired, character("own")]}, "roll_not_yours"),
        ({"battles": [{}]}, "organisers_only"),
        ({"rulings": {"free_office": False}}, "organisers_only"),
        ({"adjustments": {"core": 1}}, "organisers_only"),
        ({"ruleset": standard_rules()}, "organisers_only"),
        ({"corrections": {"lock": 2}}, "organisers_only"),
    ]:
        assert error(player.replace(**change)) == (409, code)
    assert ok(player.replace()) == before


def test_the_favour_is_final(player):
    hired = player.hire("clan")
    ok(player.do("favour_reroll", character=hired, characteristic="valour"))
    assert error(player.act("undo")) == (409, "nothing_to_undo")
    assert error(player.do("favour_reroll", character=player.hire(), characteristic="valour")) == (409, "favour_used")
    assert error(player.do("replace_free", character=hired)) == (409, "must_be_paid")


def test_a_cancelled_battle_gives_no_new_roll(club, player):
    hired = player.hire("clan")
    ok(club.correct("cancel", battle=club.start(player, club.join())))
    assert error(player.do("replace_free", character=hired)) == (409, "must_be_paid")


def test_the_free_character_is_replaced_once_for_each_battle(club, player):
    first = player.hire("clan", office="tachimochi")
    club.fight(player, club.join())
    [second] = ok(player.do("replace_free", character=first))["army"]["characters"]
    assert (second["id"] != first, second["office"]) == (True, "tachimochi")
    assert error(player.do("replace_free", character=second["id"])) == (409, "must_be_paid")


def test_nobody_is_rolled_who_could_not_be_paid_for(player):
    ok(player.do("add_unit", part="reinforcement", troop="cavalry", figures=20))
    for _ in range(12):
        player.hire("reinforcement")
    assert error(player.do("hire", part="reinforcement")) == (409, "cannot_afford")


def test_after_the_lock_the_core_is_closed_and_a_hire_and_a_dismissal_exclude_each_other(club):
    player = club.join(file=army_file(unit(5), characters=[character("old", part="reinforcement")]))
    club.fight(player, club.join())
    assert error(player.do("hire", part="core")) == (409, "core_closed")
    ok(player.do("remove_character", character="old"))
    assert error(player.do("hire", part="reinforcement")) == (409, "hiring_banned")
    ok(player.do("recall", character="old"))
    player.hire("reinforcement")
    assert error(player.do("remove_character", character="old")) == (409, "dismissal_after_hire")


def test_only_organisers_roll_on_request(db):
    club = Club(organisers_roll=True)
    player = club.join(file=army_file(clan="maruyama"))
    asked = player.act("characters", {"part": "clan"})
    assert (asked.status_code, asked.json()["character"]["rolled"]) == (202, None)
    [need] = [need for need in ok(club.get(""))["needs"] if need["code"] == "roll"]
    impossible = {"request": need["request"], "rolled": rolled((4, 4, 4, 4, 4, 4))}
    assert error(club.tool(player, "roll", impossible)) == (409, "impossible_values")
    ok(club.tool(player, "roll", {"request": need["request"], "rolled": rolled()}))
    assert error(club.tool(player, "roll", {"request": need["request"]})) == (409, "no_such_request")
    assert club.chronicle(player)[0]["code"] == "table_dice"

    ok(player.do("favour_reroll", character=asked.json()["character"]["id"], characteristic="cunning"))
    ok(player.do("change_character", character=asked.json()["character"]["id"], set={"office": "reserve"}))
    assert error(player.act("submit")) == (409, "dice_awaited")
    [request] = ok(player.get(f"armies/{player.id}/status/"))["requests"]
    assert error(club.tool(player, "roll", {"request": request["id"], "die": 4})) == (400, "unreadable")
    ok(club.tool(player, "roll", {"request": request["id"], "die": 3}))
    assert player.read()["army"]["characters"][0]["rolled"]["characteristics"]["cunning"] == 2
