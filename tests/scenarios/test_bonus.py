"""W12 and W13: a scenario's bonus."""

from armybuilder.rules.references import read_army
from armybuilder.rules.review import review

from ..armies import army_file, character, unit
from ..clients import error, ok

BONUS = [{"cause": "scenario", "points": 15}]
# 61 points of Reinforcement.
LARGE = army_file(unit(5, figures=20, part="reinforcement"))
DEFENDS = {"scenario": "storming_a_camp", "attacker": 1}


def test_it_raises_one_battles_limit_and_the_seal_and_the_file_keep_it(club):
    one, two = club.join(file=LARGE), club.join()
    assert "rewards" not in one.read()["army"]
    battle = club.start(one, two, **DEFENDS)
    assert (one.limits, two.limits) == ((200, 65), (200, 50))
    assert one.read()["report"]["receipt"]["reinforcement"]["limit"][1]["code"] == "scenario"
    ok(club.organiser.post(f"battles/{battle}/result/", {"winner": 0}))
    file = one.read()["army"]
    assert (one.limits, "rewards" in file, file["battles"][0]["rewards"]) == ((200, 50), False, BONUS)
    assert review(read_army(file).before_battle(1)).legal
    assert ok(one.get(f"battles/{battle}/rosters/{one.id}/"))["army"]["rewards"] == BONUS


def test_the_builder_shows_it_once_the_round_is_published(club):
    one, _two = club.join(), club.join()
    terms = {"reinforcement": 5, "field_limit": 99}
    key = ok(club.post("scenarios", {"name": "Fort", "attacker": terms, "defender": terms}))["id"]
    round_id = ok(club.post("rounds", {"pairing": "swiss", "scenario": key}))["id"]
    assert (one.limits, "Fort" in one.pages.text(f"/armies/{one.id}/")) == ((200, 50), False)
    ok(club.organiser.post(f"rounds/{round_id}/publish/"))
    assert "Reinforcement +5 · Field limit 99" in one.pages.text(f"/armies/{one.id}/")


def test_the_builder_takes_the_earliest_battle_and_a_start_its_own(club):
    one, two, three = club.join(file=LARGE), club.join(), club.join()
    club.plan(one, two, **DEFENDS)
    later = club.plan(one, three)
    for player in (one, three):
        ok(player.act("submit"))
    assert error(club.organiser.post(f"battles/{later}/start/")) == (409, "not_legal")
    assert error(club.organiser.post(f"battles/{later}/record/", {"winner": 0, "date": "2026-01-01"}))[1] == "not_legal"
    ok(one.do("remove_unit", unit=5))
    ok(one.act("submit"))
    ok(club.organiser.post(f"battles/{later}/start/"))
    assert one.limits == (200, 50)


def test_both_are_told_when_it_shrinks_under_a_submitted_roster(club):
    one = club.join(file=LARGE)
    battle = club.plan(one, club.join(), **DEFENDS)
    ok(one.act("submit"))
    assert ok(club.get(""))["needs"] == []
    ok(club.organiser.post(f"battles/{battle}/details/", {"attacker": 0}))
    assert [need["code"] for need in ok(club.get(""))["needs"]] == ["illegal"]
    assert "no longer legal" in ok(club.get("", one))["next_steps"][0]["message"]


def test_a_roll_is_admitted_as_if_there_were_none(club):
    one = club.join(file=army_file(characters=[character(f"c{n}", "reserve", "reinforcement") for n in range(12)]))
    club.plan(one, club.join(), **DEFENDS)
    assert error(one.act("characters", {"part": "reinforcement"})) == (409, "cannot_afford")


def test_a_campaign_ignores_rewards_that_a_player_brings(club):
    one, two = club.join(file=army_file(rewards=BONUS)), club.join()
    assert one.limits == (200, 50)
    club.fight(one, two)
    played = one.read()["army"]["battles"][0]
    ok(one.replace(rewards=BONUS, battles=[played | {"rewards": BONUS}], general="New"))
    assert "rewards" not in str(one.read()["army"])
    club.plan(one, two, **DEFENDS)
    ok(one.replace(rewards=[]))
    ok(one.act("undo"))
    assert one.limits == (200, 65)


def test_adoption_keeps_only_the_past_rosters(club):
    played = {"units": LARGE["units"], "rewards": BONUS}
    kept = ok(club.post("kept", {"player": "Ken", "file": army_file(battles=[played], rewards=BONUS)}))["army"]
    file = club.organiser.army(kept)["army"]
    assert (file["battles"][0]["rewards"], "rewards" in file) == (BONUS, False)


def test_an_exported_list_reads_back_legal(club):
    one = club.join(file=LARGE)
    club.plan(one, club.join(), **DEFENDS)
    text = one.get(f"armies/{one.id}/export.txt").text
    assert ok(one.post("armies/import/", {"text": text}))["report"]["reinforcement"] == {"spent": 61, "limit": 65}


def test_a_battle_against_a_drop_out_grants_nothing(club):
    one, two = club.join(), club.join()
    club.plan(one, two, **DEFENDS)
    two.act("leave")
    assert one.limits == (200, 50)
