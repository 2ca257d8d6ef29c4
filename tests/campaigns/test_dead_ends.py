"""C6, C14 and C15: no change of the organiser's leaves an army stuck without saying so."""

import re

import pytest

from ..armies import army_file, character, rolled, unit
from ..clients import fields_of, ok

pytestmark = pytest.mark.slow

FULL = army_file(unit(5, figures=20), unit(6, figures=20), unit(7, figures=20), unit(8, figures=4))


def changed_rules(club, section, key, **fields):
    rules = club.rules()
    entry = next(one for one in rules[section] if one["key"] == key) if key else rules[section]
    entry.update(fields)
    return rules


def stuck(club):
    return {need["army"]: need["message"] for need in ok(club.get(""))["needs"] if need["code"] == "dead_end"}


def finish(club, battle):
    ok(club.organiser.post(f"battles/{battle}/result/", {"winner": 0}))


@pytest.fixture
def full(club):
    player = club.join("Full", FULL)
    assert 190 < player.read()["report"]["core"]["spent"] <= 200
    return player


def test_a_core_in_its_first_battle_is_offered_a_higher_limit(club, full):
    battle = club.start(full, club.join())
    shown = club.organiser.pages.fill(f"/campaigns/{club.id}/rules/troops/", **{f"{_cavalry(club)}.price": "3.5"})
    assert "Raise the limits that this leaves too low" in shown.text
    dearer = changed_rules(club, "troops", "cavalry", price=3.5)
    [effect] = ok(club.post("rules", {"ruleset": dearer, "preview": True}))["armies"]
    assert (effect["locked_core_overspent"], effect["limit_too_low"], effect["dead_end"]) == (True, True, True)
    ok(club.post("rules", {"ruleset": dearer, "adjust_limits": True}))
    finish(club, battle)
    report = full.read()["report"]
    assert (report["legal"], report["core"]["spent"], stuck(club)) == (True, report["core"]["limit"], {})


def _cavalry(club):
    return [troop["key"] for troop in club.rules()["troops"]].index("cavalry")


def test_needs_you_names_a_stuck_army_during_its_battle_and_after_it(club, full):
    battle = club.start(full, club.join())
    ok(club.post("rules", {"ruleset": changed_rules(club, "troops", "cavalry", price=3.5)}))
    assert "over its limit of 200" in stuck(club)[full.id]
    finish(club, battle)
    assert "Full cannot be made legal by its player." in club.organiser.pages.text(f"/campaigns/{club.id}/")
    assert "cannot be made legal" in ok(club.get("", full))["next_steps"][0]["message"]
    ok(club.correct("reopen", army=full.id))
    assert (full.read()["report"]["legal"], stuck(club)) == (False, {})


def test_an_organiser_who_plays_is_not_told_why_a_rival_is_stuck(club, full):
    club.fight(full, club.join())
    club.join("Own", player=club.organiser)
    ok(club.post("rules", {"ruleset": changed_rules(club, "troops", "cavalry", price=3.5)}))
    assert stuck(club) == {full.id: "Full cannot be made legal by its player."}


@pytest.mark.parametrize(
    ("section", "key", "fields", "is_stuck"),
    [
        ("troops", "cavalry", {"cap": 30}, True),
        ("units", None, {"most_figures": 19}, True),
        ("units", None, {"name_length": 1}, False),
    ],
)
def test_only_what_the_player_cannot_mend_is_a_dead_end(club, full, section, key, fields, is_stuck):
    club.fight(full, club.join())
    ok(club.post("rules", {"ruleset": changed_rules(club, section, key, **fields)}))
    assert (full.read()["report"]["legal"], full.id in stuck(club)) == (False, is_stuck)


def test_rolled_characters_who_become_too_dear_are_offered_a_higher_limit(club):
    one = club.join(file=army_file(characters=[character("ren", "reserve", "reinforcement")]))
    ok(club.post("rules", {"ruleset": changed_rules(club, "characters", None, hire_price=60), "adjust_limits": True}))
    assert (one.limits, one.read()["report"]["legal"]) == ((200, 60), True)


@pytest.mark.parametrize("accepted", [True, False])
def test_a_revived_character_takes_back_points_that_were_spent_on_rolls(club, accepted):
    one = club.join("One", army_file(characters=[character("aki", "karo", skills=["archery"])]))
    battle = club.fight(one, club.join(), fallen=["aki"])
    while (hired := one.act("characters", {"part": "reinforcement"})).status_code == 201:
        ok(one.do("change_character", character=hired.json()["character"]["id"], set={"office": "reserve"}))
    box = {"adjust_limits": "on"} if accepted else {}
    path = f"/battles/{battle}/correct/"
    preview = club.organiser.pages.fill(path, reason="A slip", **{f"fallen-{one.id}": []})
    assert "its player could not make it legal" in preview.text
    fields = {name: value for name, value in fields_of(preview).items() if name != "adjust_limits"}
    key = re.search(r'name="apply"\s+value="(\w+)"', preview.text)[1]
    assert club.organiser.pages.post(path, {**fields, **box, "apply": key}).status_code == 302
    assert (one.read()["report"]["legal"], one.id in stuck(club)) == (accepted, not accepted)


def test_one_who_is_revived_during_a_later_battle_can_be_called_back(club):
    one, two = club.join("One", army_file(characters=[character("aki", "karo")])), club.join()
    first = club.fight(one, two, fallen=["aki"])
    second = club.start(one, two)
    ok(club.correct("result", battle=first, winner=0, fallen={one.id: []}))
    finish(club, second)
    assert stuck(club) == {}
    assert ok(one.do("recall", character="aki"))["report"]["legal"]


@pytest.mark.parametrize("kind", ["result", "roll", "reopen"])
def test_a_correction_that_withdraws_a_roster_says_so_to_everyone(club, kind):
    one = club.join("One", army_file(characters=[character("aki", "karo")]))
    battle = club.fight(one, club.join())
    ok(one.act("submit"))
    fields = {
        "result": {"battle": battle, "winner": 0, "fallen": {one.id: ["aki"]}},
        "roll": {"army": one.id, "character": "aki", "rolled": rolled(traits=["calm"])},
        "reopen": {"army": one.id},
    }[kind]
    assert ok(club.correct(kind, preview=True, **fields))["armies"][0]["withdrawn"]
    assert one.status == "submitted"
    ok(club.correct(kind, **fields))
    assert (one.status, club.chronicle(one)[1]["code"]) == ("draft", "withdrawn")
    assert ok(club.get("", one))["next_steps"][0]["message"] == "The organiser returned your roster: A slip"
