"""C14 and C15."""

import pytest

from ..armies import army_file, character, rolled, unit
from ..clients import error, ok
from ..club import Club

STAFF = [character("aki", "karo"), character("ren", part="reinforcement")]


@pytest.fixture
def one(club):
    return club.join("One", army_file(*(unit(n, figures=20) for n in (5, 6, 7)), characters=STAFF))


@pytest.fixture
def two(club):
    return club.join("Two")


def history(player):
    return ok(player.get(f"armies/{player.id}/history/"))


def test_a_preview_tells_all_and_changes_nothing(club, one, two):
    battle = club.fight(one, two)
    before = one.read(), club.table(), club.chronicle()
    body = {"battle": battle, "winner": 1, "fallen": {one.id: ["aki"]}}
    preview = ok(club.correct("result", preview=True, **body))
    assert (one.read(), club.table(), club.chronicle()) == before
    assert preview["armies"][0]["limits"] == {"core": 192, "reinforcement": 58}
    assert [(row["name"], row["points"]) for row in preview["standings"]] == [("Two", 3), ("One", 0)]
    assert ok(club.correct("result", **body)) == {**preview, "applied": True}
    assert error(club.correct("result", **body)) == (409, "nothing_changes")
    assert error(club.correct("result", **body, reason=" ")) == (400, "unreadable")


def test_one_who_did_not_fall_comes_back_and_his_absence_was_no_dismissal(club, one, two):
    first = club.fight(one, two, fallen=["aki", "ren"])
    club.fight(one, two)
    played = history(one)["rosters"][1]
    assert ok(club.correct("result", battle=first, winner=0, fallen={one.id: []}))["armies"][0]["conflicts"] == [2]
    assert ([c["id"] for c in one.read()["army"]["characters"]], one.limits) == (["aki", "ren"], (200, 50))
    flagged = history(one)["rosters"][1]
    assert (flagged["report"], flagged["conflicts"][0]["code"]) == (played["report"], "locked_character")
    assert one.hire("reinforcement")


def test_a_correction_that_would_make_the_history_unreadable_is_refused(club, one, two):
    first = club.fight(one, two)
    club.fight(one, two, fallen=["aki"])
    assert error(club.correct("result", battle=first, winner=0, fallen={one.id: ["aki"]}))[1] == "history_unreadable"


def test_a_corrected_roll_counts_from_the_next_roster(club, one, two):
    club.fight(one, two)
    ok(club.correct("roll", army=one.id, character="aki", rolled=rolled(traits=["calm"])))
    assert [roster["army"]["characters"][0]["rolled"]["traits"] for roster in history(one)["rosters"]] == [[], ["calm"]]
    assert one.read()["report"]["legal"]


def test_a_corrected_roster_keeps_its_earlier_version(club, one, two):
    club.fight(one, two)
    file = history(one)["rosters"][0]["army"]
    file["units"][4]["figures"] = 19
    effect = ok(club.correct("sealed", army=one.id, battle=1, file=file))["armies"][0]
    assert (effect["was_legal"], effect["legal"]) == (True, False)
    now = history(one)
    assert [now[kind][0]["report"]["core"]["spent"] for kind in ("rosters", "superseded")] == [188, 191]
    assert ok(one.do("restore_standing"))["report"]["legal"]


def test_a_corrected_draft_is_no_dismissal(club, one, two):
    club.fight(one, two)
    ok(club.correct("draft", army=one.id, file={**one.read()["army"], "characters": STAFF[:1]}))
    assert one.hire("reinforcement")
    assert one.read()["report"]["legal"]


def test_a_reopened_lock_closes_on_the_next_roster_and_credits_stay(club, one, two):
    club.fight(one, two, fallen=["aki"])
    ok(club.correct("reopen", army=one.id))
    ok(club.correct("limits", army=one.id, adjustments={"reinforcement": -0.5}))
    assert ok(one.do("remove_unit", unit=7))["report"]["legal"]
    club.fight(one, two)
    assert (one.limits, ok(one.do("remove_unit", unit=6))["report"]["legal"]) == ((192, 57.5), False)


def dearer_cavalry(club):
    rules = club.rules()
    next(troop for troop in rules["troops"] if troop["key"] == "cavalry")["price"] = 3.5
    return rules


def test_a_rule_change_names_the_armies_it_breaks_and_leaves_sealed_rosters_alone(club, one, two):
    club.fight(one, two)
    played, tag = history(one)["rosters"][0], one.get(f"armies/{one.id}/")["ETag"]
    [broken] = ok(club.post("rules", {"ruleset": dearer_cavalry(club), "preview": True}))["armies"]
    assert (broken["name"], broken["legal"], broken["locked_core_overspent"]) == ("One", False, True)
    ok(club.post("rules", {"ruleset": dearer_cavalry(club), "adjust_limits": True, "version": 1}))
    assert (one.read()["report"]["core"], one.read()["report"]["legal"]) == ({"spent": 221, "limit": 221}, True)
    assert (history(one)["rosters"][0], one.get(f"armies/{one.id}/")["ETag"] != tag) == (played, True)
    assert ok(club.get("rules", two))["versions"][0]["changes"][0]["message"] == "Cavalry · Price: 3 → 3.5"
    assert error(club.post("rules", {"rulings": {"free_office": False}, "version": 1})) == (409, "rules_are_stale")


def test_a_removed_entry_is_retired_and_no_army_loses_it(club, one, two):
    rules = club.rules()
    rules["troops"] = [troop for troop in rules["troops"] if troop["key"] != "cavalry"]
    ok(club.post("rules", {"ruleset": rules}))
    assert ok(one.do("resize_unit", unit=5, by=-1))["report"]["legal"]
    assert error(two.do("add_unit", part="core", troop="cavalry")) == (409, "retired")


@pytest.mark.parametrize(("successor", "place"), [(False, ("karo", 1)), (True, ("reserve", None))])
def test_a_man_who_did_not_fall_has_his_place_back_if_it_is_free(db, successor, place):
    club = Club()
    player = club.join(file=army_file(characters=[character("aki", "karo", leads=1), character("ben")]))
    battle = club.fight(player, club.join(), fallen=["aki"])
    if successor:
        ok(player.do("change_character", character="ben", set={"office": "karo"}))
    ok(club.correct("result", battle=battle, winner=0, fallen={player.id: []}))
    army = player.read()
    assert [(one["office"], one["leads"]) for one in army["army"]["characters"] if one["id"] == "aki"] == [place]
    assert army["report"]["legal"]
