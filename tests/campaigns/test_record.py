"""C15 to C17: the record tells everything, in the words of its day."""

import pytest

from armybuilder.armies import storage
from armybuilder.armies.models import RuleVersion
from armybuilder.rules.ruleset import RuleSet

from ..armies import army_file, character
from ..clients import count_queries, error, ok, text_of


def changes(player, query=""):
    return [change["message"] for change in ok(player.get(f"armies/{player.id}/changes/{query}"))["changes"]]


def test_the_changes_tell_all_about_a_new_hire_and_a_new_general_or_name(club):
    one, two = club.join("Maple"), club.join()
    club.fight(one, two)
    ren = one.hire("reinforcement", "Ren", "samurai_daisho")
    ok(one.do("buy", character=ren, kind="skill", key="archery"))
    ok(one.do("raise", character=ren, characteristic="valour"))
    ok(one.do("change_character", character=ren, set={"leads": 3}))
    ok(one.do("change_army", set={"name": "Oak", "general": "Nobu"}))
    told = changes(one)
    assert told[:2] == ["Maple is now called Oak", "The general is now Nobu"]
    assert told[3:] == ["Ren now leads #3 U3", "Ren: Valour +1", "Ren gains the skill “Archery”"]
    club.fight(one, two)
    ok(one.do("change_army", set={"general": ""}))
    assert (changes(one, "?from=1&to=2"), changes(one)) == (told, ["The general is no longer named"])


def test_one_who_comes_back_is_compared_with_what_he_was(club):
    ren = character("ren", part="reinforcement", skills=["archery"])
    one, two = club.join(file=army_file(characters=[ren])), club.join()
    club.fight(one, two)
    ok(club.correct("draft", army=one.id, file={**one.read()["army"], "characters": []}))
    club.fight(one, two)
    ok(one.do("recall", character="ren"))
    ok(one.do("raise", character="ren", characteristic="valour"))
    assert changes(one)[1:] == ["Ren: Valour +1"]


def test_renaming_a_characteristic_leaves_old_rolls_as_they_were(club):
    one = club.join()
    for name in ("Courage", "Nerve", None):
        one.hire()
        if name:
            rules = club.rules()
            rules["characteristics"][3]["label"]["en"] = name
            ok(club.post("rules", {"ruleset": rules}))
    rolls = [event["details"][0]["message"] for event in club.chronicle() if event["code"] == "rolled"]
    assert [[name for name in ("Valour", "Courage", "Nerve") if name in roll] for roll in rolls] == [
        ["Nerve"],
        ["Courage"],
        ["Valour"],
    ]
    club.start(one, club.join())
    for name in ("Pluck", "Grit"):
        rules["characteristics"][3]["label"]["en"] = name
        ok(club.post("rules", {"ruleset": rules}))
    pages = club.organiser.pages
    assert count_queries(lambda: pages.get(f"/campaigns/{club.id}/")) <= 15


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"new.label": " cavalry"}, "There is an entry called “Cavalry” already."),
        ({"0.label": "Cavalry"}, "There is an entry called “Cavalry” already."),
        ({"new.price": "7"}, "Give the new entry a name."),
        ({"new.price": "7", "0.price": "2"}, "Give the new entry a name."),
    ],
)
def test_the_rule_editor_wants_a_name_of_its_own_for_each_entry(club, typed, said):
    answer = club.organiser.pages.fill(f"/campaigns/{club.id}/rules/troops/", **typed)
    assert (said in text_of(answer), 'id="preview"' in answer.text) == (True, False)


@pytest.mark.parametrize("section", ["troops", "traits", "skills"])
def test_a_new_entry_that_is_left_alone_asks_for_no_name(club, section):
    assert "is now called" in club.organiser.pages.correct(f"/campaigns/{club.id}/rules/{section}/", **{"0.label": "X"})


def test_twin_entries_are_refused_in_any_language_unless_they_were_stored_so(club):
    rules = club.rules()
    rules["skills"][1]["label"]["ru"] = rules["skills"][0]["label"]["ru"]
    assert error(club.post("rules", {"ruleset": rules})) == (409, "entry_name_taken")
    RuleVersion.objects.update(ruleset=storage.ruleset_row(RuleSet.model_validate(rules)))
    rules["budgets"]["core"] = 210
    ok(club.post("rules", {"ruleset": rules}))
