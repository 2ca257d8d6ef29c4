"""W12 and W13."""

from armybuilder.rules.references import read_army
from armybuilder.rules.review import review

from ..armies import army_file, unit
from ..clients import error, ok, pdf_pages
from .scenes import War, limits

# 52 points, which takes a reward.
FULL = army_file(unit(5, part="reinforcement", troop="cavalry", figures=17))["units"]


def gift(club, *players, points=4):
    body = {"armies": [player.id for player in players], "points": points, "reason": "Rice"}
    return ok(club.post("gifts", body))["results"]


def test_without_a_map_the_last_sealed_battle_counts_and_nothing_is_saved_up(club):
    one, two = club.join(), club.join()
    ok(club.post("settings", {"rewards": {"win": 2, "loss": 5}}))
    club.fight(one, two)
    assert limits(one, two) == [52, 55]
    ok(club.organiser.post(f"battles/{club.plan(one, two)}/forfeit/", {"winner": 1}))
    assert limits(one, two) == [52, 55]
    club.fight(one, two, winner=None)
    assert limits(one, two) == [50, 50]


def test_the_builder_and_the_sheet_give_each_cause(club):
    war = War(club, loss=5, koku=1, most=7)
    war.win(club.plan(war.a, war.b, claims=[None, None]), war.b)
    gift(club, war.a)
    club.plan(war.b, war.a, scenario="storming_a_camp", attacker=0)
    assert limits(war.a) == [50 + 7 + 4 + 15]
    causes = "+5 after a defeat · +2 for Mino (the cap is reached) · +4 from the organiser: Rice"
    assert causes in war.a.pages.text(f"/armies/{war.a.id}/")
    lines = war.a.read()["report"]["receipt"]["reinforcement"]["limit"]
    assert [line["code"] for line in lines] == ["budget", "loss", "koku", "gift", "scenario"]
    assert "For Mino" in pdf_pages(war.a.get(f"armies/{war.a.id}/export.pdf").content)[0]


def test_a_seal_keeps_its_rewards_and_the_file_stands_alone(club):
    war = War(club, koku=1)
    ok(war.a.replace(units=FULL))
    war.win(club.plan(war.a, war.b, claims=[None, "mino"]), war.b)
    ok(club.post("settings", {"rewards": {"koku": 0}}))
    sealed, draft = ok(war.a.get(f"armies/{war.a.id}/history/"))["rosters"]
    assert (sealed["report"]["reinforcement"], sealed["report"]["legal"]) == ({"spent": 52, "limit": 53}, True)
    assert draft["report"]["legal"] is False
    file = war.a.read()["army"]
    assert "rewards" not in file
    assert review(read_army(file).before_battle(1)).legal


def test_a_file_cannot_bring_rewards_in(club):
    war = War(club, koku=1)
    ok(war.a.replace(rewards=[{"cause": "gift", "points": 99}]))
    assert limits(war.a) == [53]


def test_a_reward_that_shrinks_under_a_submitted_roster_is_told_to_both(club):
    war = War(club, koku=1)
    ok(war.a.replace(units=FULL))
    ok(war.a.act("submit"))
    [effect] = ok(war.cede(None, "mino"))["armies"]
    assert (effect["was_legal"], effect["legal"]) == (True, False)
    assert "no longer legal" in war.step(war.a)["message"]
    assert "roster of A is no longer legal" in war.needs()["illegal"]


def test_a_gift_is_spent_by_the_next_seal_and_comes_back_if_that_is_cancelled(club):
    one, two = club.join(), club.join()
    [given] = gift(club, one)
    battle = club.start(one, two)
    assert (limits(one, two), ok(club.get("gifts"))["results"]) == ([54, 50], [])
    assert error(club.organiser.delete(f"campaigns/{club.id}/gifts/{given['id']}/")) == (409, "gift_spent")
    gift(club, one, two, points=2)
    assert limits(one, two) == [54, 50]
    ok(club.correct("cancel", battle=battle))
    assert limits(one, two) == [56, 52]
    ok(club.organiser.post(f"battles/{battle}/record/", {"winner": 0, "date": "2026-01-01"}))
    assert limits(one, two) == [50, 50]


def test_a_gift_can_be_taken_back_and_is_never_negative(club):
    one = club.join()
    [given] = gift(club, one)
    assert club.organiser.delete(f"campaigns/{club.id}/gifts/{given['id']}/").status_code == 204
    assert error(club.post("gifts", {"armies": [one.id], "points": -1, "reason": "x"})) == (400, "unreadable")
    assert error(club.post("settings", {"rewards": {"loss": -1}})) == (400, "unreadable")
    assert limits(one) == [50]


def test_the_file_of_an_army_that_holds_all_japan_still_reads(club):
    one = club.join()
    keys = [province["key"] for province in ok(club.get("map/drawing"))["provinces"]]
    provinces = ok(club.post("map", {"homes": {one.id: "omi"}, "holders": dict.fromkeys(keys, one.id)}))["provinces"]
    ok(club.post("settings", {"rewards": {"koku": 1, "most": 999}}))
    koku = sum(province["koku"] for province in provinces if not province["home"])
    assert review(read_army(one.read()["army"])).reinforcement.limit == 50 + koku


def test_an_army_holds_only_so_many_unspent_gifts(club, monkeypatch):
    monkeypatch.setattr("armybuilder.rules.limits.GIFTS", 2)
    gift = {"armies": [club.join().id], "points": 1, "reason": "Rice"}
    for _ in range(2):
        ok(club.post("gifts", gift))
    assert error(club.post("gifts", gift)) == (409, "too_many_gifts")
