"""C18 and C19."""

import pytest

from armybuilder.armies import access
from armybuilder.armies.models import Member

from ..armies import army_file, character
from ..clients import error, ok
from ..club import Club
from ..factories import store
from .encounters import Field

pytestmark = pytest.mark.slow


@pytest.fixture
def field(db):
    return Field()


def test_nothing_shows_until_a_system_is_picked(db):
    field = Field(system=None)
    paths = [f"/campaigns/{field.club.id}/", f"/battles/{field.battle}/"]

    def mentions():
        return ["/referee/" in field.referee.pages.get(path).text.partition("<main")[2] for path in paths]

    assert mentions() == [False, False]
    assert field.red.pages.get(f"/campaigns/{field.club.id}/referee/").status_code == 404
    assert error(field.ask(system="mass_battle")) == (409, "no_system")
    ok(field.club.post("referee/system", {"system": "percentile"}))
    assert mentions() == [True, True]
    assert "referee" not in field.red.pages.get(f"/armies/{field.red.id}/").text.partition("<main")[2]


def test_a_sheet_is_filled_in_from_the_characteristics(field):
    rolled = field.red.read()["army"]["characters"][0]["rolled"]["characteristics"]
    sheet, sword = field.sheet(field.red, "taro"), rolled["swordsmanship"] + 2
    assert (sheet["weapon_skill"], sheet["agility"]) == (1 + sword, 2 + sword // 2)
    assert (field.sheet(field.red, None)["battle"], field.sheet(field.red, None)["earth"]) == (4, 3)
    assert error(field.write("taro", {"earth": 9}, who=field.red)) == (403, "forbidden")
    assert error(field.write("nobody", {})) == (409, "character_gone")
    points = field.red.read()["report"]["core"]
    ok(field.write("taro", {"earth": 9}))
    assert field.set_up("taro", "ken").read()["sides"][0]["fighters"][0]["sheet"] == {**sheet, "earth": 9}
    assert field.red.read()["report"]["core"] == points
    ok(field.write("taro", None))
    assert field.sheet(field.red, "taro") == sheet


def test_a_later_raise_shows_through_and_a_practice_sheet_stays_outside(field):
    player = field.red
    army = store(player.user, army_file(characters=[character("a")]))
    path = f"armies/{army}/sheets/roll_and_keep/"
    before = ok(player.post(path, {"character": "a", "set": {"earth": 10}}))["results"][1]["sheet"]
    raised = army_file(characters=[character("a", raises={"command": 1})])
    ok(player.put(f"armies/{army}/", raised, If_Match="*"))
    after = ok(player.get(path))["results"][1]["sheet"]
    assert (after["earth"], after["battle"]) == (10, before["battle"] + 1)
    club = Club()
    ok(club.post("entries", {"invite": club.invite, "army": str(army)}, player))
    assert ok(player.get(path))["results"][1]["sheet"]["earth"] < 10


def test_a_mass_battle_is_filled_in_and_proposes_the_result(field):
    table = field.set_up(system="mass_battle")
    start = table.read()
    assert [[one["name"] for one in side["fighters"]] for side in start["sides"]] == [
        ["Lord Red", "Taro", "Jiro"],
        ["General (White)", "Kenshin"],
    ]
    figures = [sum(unit["figures"] for unit in player.read()["army"]["units"]) for player in (field.red, field.white)]
    assert [start["conditions"][host]["men"] for host in ("first", "second")] == figures
    assert error(table.post("accept")) == (409, "encounter_not_over")
    ok(table.post("adjust", who=2, name="wounds", value=999))
    ending = ok(table.post("run"))["ending"]
    proposal = ending["proposal"]
    assert "jiro" in proposal["fallen"][field.red.id]
    assert sum(proposal["losses"][field.red.id].values()) == figures[0] * ending["percent_lost"][0] // 100 > 0
    assert (field.now()["state"], field.now()["sides"][0][0]["fallen_count"]) == ("started", 0)
    assert ok(table.post("accept"))["accepted"]
    battle = field.now()
    assert (battle["state"], battle["winner"]) == ("finished", ending["winner"])
    assert battle["sides"][0][0]["casualties"]["losses"] == proposal["losses"][field.red.id]
    assert "jiro" not in [one["id"] for one in field.red.read()["army"]["characters"]]
    assert error(table.post("back")) == error(table.post("accept")) == (409, "encounter_closed")


def test_an_officer_commands_with_his_offices_penalty(field):
    table = field.set_up("taro", "ken", system="mass_battle")
    rolls = [line["roll"] for line in ok(table.step({"do": "contest"}))["steps"][0]["lines"] if line["roll"]]
    assert [-1 in [term["value"] for term in roll["terms"]] for roll in rolls] == [True, False]
    assert error(field.ask("jiro", "ken", system="mass_battle")) == (409, "may_not_command")
    assert error(field.ask("idle", "ken")) == (409, "not_a_fighter")
    assert error(field.ask("taro")) == (409, "needs_two_sides")


def test_a_duels_dead_are_kept_for_the_result(field):
    duel = field.set_up("jiro", "ken")
    ok(duel.post("adjust", who=0, name="wounds", value=999))
    ok(duel.post("accept", as_result=False))
    assert field.now()["state"] == "started"
    assert error(field.ask("jiro", "ken")) == (409, "not_a_fighter")
    second = field.set_up("taro", "ken")
    ok(second.post("declare", winner=0))
    ok(second.post("accept"))
    assert (field.now()["winner"], field.now()["sides"][0][0]["fallen_names"]) == (0, ["Jiro"])


def test_players_choose_for_their_own_and_see_no_hidden_roster(field):
    duel = field.set_up("taro", "ken")
    assert error(duel.step({"do": "initiative"}, field.red)) == (403, "forbidden")
    sheets = [side["fighters"][0]["sheet"] for side in duel.read()["sides"]]
    ok(duel.step({"do": "initiative"}, dice=[9] * (1 + sheets[0]["reflexes"]) + [1] * (1 + sheets[1]["reflexes"])))
    strike = {"do": "strike", "who": 0, "target": 1}
    for refused in (
        duel.step(strike, field.white),
        duel.step(strike, field.red, dice=[9] * 9, roll_rest=True),
        duel.step(strike, field.red, modifier=9),
        duel.post("back", field.red),
    ):
        assert error(refused) == (403, "forbidden")
    assert duel.read(who=field.white)["options"] == []
    assert duel.read("?void_spent=x", field.white) == duel.read(who=field.white)
    assert {offer["action"]["who"] for offer in duel.read(who=field.red)["offers"]} == {0}
    ok(duel.step(strike, field.red))
    seen = duel.read(who=field.white)
    assert "Taro" not in str(seen)
    assert (seen["sides"][0]["fighters"][0]["sheet"], seen["steps"][-1]["dice"]) == (None, None)
    assert seen["steps"][-1]["lines"][0]["text"].endswith("(raises: ?)")
    blow = seen["steps"][-1]["lines"][0]
    assert (blow["roll"], blow["success"] is None, "Fighter 1 (Red)" in blow["text"]) == (None, False, True)


def test_a_hidden_armys_numbers_stay_hidden(field):
    table = field.set_up(system="mass_battle", conditions={"first": {"men": 77777}})
    assert "77777" in str(table.read())
    ok(table.step({"do": "take_position", "who": 4, "position": "front_line"}, field.white))
    assert [choice["value"] for choice in table.read(who=field.white)["options"][0]["choices"]] == ["3", "4"]
    ok(table.post("run"))
    seen = table.read(who=field.white)
    assert "77777" not in str({**seen, "id": "", "battle": "", "updated": ""})
    lost = [line["text"] for line in seen["steps"][-1]["lines"] if line["code"] == "army_loses"]
    assert [text.endswith("Men lost: ?.") for text in lost] == [True, False]


def test_revealed_rosters_hide_nothing(db):
    field = Field(reveal="start")
    assert field.set_up("taro", "ken").read(who=field.white)["sides"][0]["fighters"][0]["name"] == "Taro"


def test_an_encounter_keeps_the_tables_it_began_with(field):
    def change(**body):
        return field.club.post("referee/tables", {"system": "roll_and_keep", **body})

    old = field.set_up("taro", "ken")
    tables = ok(change(set={"targets": {"base": 9}}))["tables"]
    assert (
        tables["mass_battle"]["targets"]
        == tables["roll_and_keep"]["targets"]
        == {**old.read()["tables"]["targets"], "base": 9}
    )
    assert [table.read()["tables"]["targets"]["base"] for table in (old, field.set_up("taro", "ken"))] == [5, 9]
    assert error(change(set={"targets": {"base": -1}})) == error(change(reset=["luck"])) == (400, "unreadable")
    assert ok(change(reset=["targets"]))["tables"]["roll_and_keep"] == old.read()["tables"]


def test_cancelling_the_battle_closes_its_encounters(field):
    duel = field.set_up("taro", "ken")
    ok(duel.post("run"))
    assert error(field.referee.delete(f"encounters/{duel.id}/")) == (409, "encounter_on_record")
    ok(field.club.correct("cancel", battle=field.battle))
    assert error(duel.post("accept")) == (409, "encounter_closed")
    assert error(field.ask("taro", "ken")) == (409, "battle_not_started")
    for player in (field.red, field.white):
        ok(player.act("submit"))
    ok(field.referee.post(f"battles/{field.battle}/start/"))
    assert error(duel.post("accept")) == (409, "encounter_closed")
    assert "Taro" not in str(duel.read(who=field.white))


def test_wounds_last_on_the_sheet_and_heal_as_days_pass(db):
    field = Field("fuzion")
    duel = field.set_up("taro", "ken")
    hits = duel.read()["sides"][0]["fighters"][0]["numbers"]["hits"]
    ok(duel.post("adjust", who=0, name="hits", value=hits - 4))
    ok(duel.post("declare", winner=1))
    ok(field.write("taro", {"experience": 3}, "fuzion"))
    assert field.sheet(field.red, "taro", "fuzion")["hits_lost"] == 0
    ok(duel.post("accept"))
    sheet = field.sheet(field.red, "taro", "fuzion")
    assert (sheet["hits_lost"], sheet["experience"]) == (4, 3)
    assert f"Hits {hits - 4}/{hits}" in field.red.pages.text(f"/armies/{field.red.id}/sheets/fuzion/")
    assert [one["name"] for one in ok(field.club.post("referee/days", {"days": 60}))["results"]] == ["Taro"]
    assert field.sheet(field.red, "taro", "fuzion")["hits_lost"] == 0
    ok(field.club.post("referee/system", {"system": "roll_and_keep"}))
    assert error(field.club.post("referee/days", {"days": 1})) == (409, "nothing_lasts")


def test_days_heal_hidden_rosters_without_showing_them(db):
    field = Field("fuzion")
    ok(field.write("taro", {"hits_lost": 1}, "fuzion"))
    field.club.post("organisers", {"username": field.white.user.username})
    assert ok(field.club.post("referee/days", {"days": 60}, field.white))["results"] == []
    assert field.sheet(field.red, "taro", "fuzion")["hits_lost"] == 0


def test_a_players_own_dead_stand_when_an_outcome_is_accepted(field):
    ok(field.red.post(f"battles/{field.battle}/result/", {"winner": 0, "fallen": {field.red.id: ["jiro"]}}))
    duel = field.set_up("taro", "ken")
    ok(duel.post("declare", winner=0))
    ok(duel.post("accept"))
    assert field.now()["sides"][0][0]["fallen_names"] == ["Jiro"]


def test_an_ended_campaigns_sheets_are_closed(field):
    ok(field.referee.post(f"battles/{field.battle}/result/", {"winner": 0}))
    ok(field.club.post("end"))
    assert error(field.write("taro", {"earth": 9})) == (409, "campaign_ended")


def test_wounds_from_two_encounters_add_up(db):
    field = Field("fuzion")
    for duel, lost in [(field.set_up("taro", "ken"), 5), (field.set_up("taro", "ken"), 3)]:
        hits = duel.read()["sides"][0]["fighters"][0]["numbers"]["hits"]
        ok(duel.post("adjust", who=0, name="hits", value=hits - lost))
        ok(duel.post("declare", winner=1))
        ok(duel.post("accept", as_result=False))
    assert field.sheet(field.red, "taro", "fuzion")["hits_lost"] == 8


def test_the_dying_are_pointed_out_and_tended_before_it_is_over(db):
    field = Field("fuzion")
    duel = field.set_up("taro", "ken")
    ok(duel.post("adjust", who=0, name="stun", value=0))
    assert "can still be saved" in ok(duel.post("adjust", who=0, name="hits", value=-1))["warning"]
    end = ok(duel.post("run"))
    assert (end["warning"], end["can_run"], end["ending"]["winner"]) == ("", False, 1)
    ok(field.write("taro", {"dead": True}, "fuzion"))
    assert error(field.ask("taro", "ken")) == (409, "not_a_fighter")


def test_a_sheet_never_grows_past_what_can_be_read(db):
    field = Field("fuzion")
    ok(field.write("taro", {"tied_experience": [{}] * 13}, "fuzion"))
    asked = {"character": "taro", "question": {"skill": "evade"}}
    assert error(field.referee.post(f"armies/{field.red.id}/sheets/fuzion/dramatic_use/", asked)) == (400, "unreadable")
    assert len(field.sheet(field.red, "taro", "fuzion")["tied_experience"]) == 13


def test_an_organiser_who_loses_the_role_while_waiting_for_the_lock_changes_nothing(club, monkeypatch):
    lock_circle = access.lock_circle

    def lock_after_a_demotion(circle_id):
        Member.objects.filter(user=club.organiser.user).update(organiser=False)
        return lock_circle(circle_id)

    monkeypatch.setattr(access, "lock_circle", lock_after_a_demotion)
    assert club.post("referee/system", {"system": "fuzion"}).status_code == 403
