"""What the worked armies leave out."""

from decimal import Decimal

import pytest

from armybuilder.rules.references import read_army
from armybuilder.rules.report import RULE_OF
from armybuilder.wording.problems import MESSAGES, report_on
from armybuilder.wording.rulebook import rulebook

from ..armies import army_file, character, played, problems_of, report_of, rolled, standard_rules, unit

REROLL = {"characteristic": "command", "was": 3, "rolled": 4}


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("  Хатамото ", set()),
        ("👨‍👩‍👧1234567", set()),
        ("\u3000", {"unit_name_missing"}),
        ("u1 ", {"unit_name_repeated"}),
    ],
)
def test_a3_names_are_counted_as_read(name, codes):
    assert {code for code, _ in problems_of(army_file(unit(5, name=name)))} == codes


def test_a3_a_composed_and_a_decomposed_name_are_the_same():
    file = army_file(unit(5, name="Йо"), unit(6, name="И\u0306о"))
    assert problems_of(file) == {("unit_name_repeated", "unit:6")}


def test_a7_a_repeated_upgrade_is_applied_twice():
    assert report_of(army_file(unit(5, upgrades=["morale", "morale"]))).units[-1].profile == "2-2/3-5/0"


def test_a14_a_skill_twice():
    file = army_file(characters=[character("aki", skills=["archery", "archery"])])
    assert problems_of(file) == {("trait_repeated", "character:aki")}


@pytest.mark.parametrize(("office", "leads"), [("reserve", 1), ("tachimochi", 1), ("karo", 9)])
def test_a17_barred_leaders(office, leads):
    file = army_file(characters=[character("aki", office, leads=leads)])
    assert problems_of(file) == {("leader_barred", "character:aki")}


def test_a17_two_leaders_of_a_missing_unit_are_not_repeated():
    file = army_file(characters=[character("a", leads=9), character("b", leads=9)])
    assert {code for code, _ in problems_of(file)} == {"leader_barred"}


def test_a18_a_second_free_character():
    file = army_file(clan="maruyama", characters=[character("a", part="clan"), character("b", part="clan")])
    assert problems_of(file) == {("clan_character_barred", "army")}


def test_a19_one_favour_before_each_battle():
    first, second = (
        character("a", part="clan", rolled=rolled(reroll=REROLL)),
        character("b", rolled=rolled(reroll=REROLL)),
    )
    assert problems_of(army_file(clan="maruyama", characters=[first, second])) == {("favour_barred", "army")}
    assert problems_of(army_file(characters=[second])) == {("favour_barred", "army")}
    later = played(army_file(clan="maruyama", characters=[first]))
    later["characters"].append({**second, "part": "reinforcement"})
    assert problems_of(later) == set()


def test_a20_no_warning_when_every_qualifying_unit_is_marked():
    file = army_file(clan="kawaguchi")
    for samurai in file["units"][2:]:
        samurai["steadfast"] = True
    assert problems_of(file) == set()
    assert problems_of({**file, "clan": "uchida"}) == {("steadfast_barred", "unit:3"), ("steadfast_barred", "unit:4")}


def test_a23_a_unit_moved_to_the_reinforcement_is_missed():
    file = played(army_file(unit(5)))
    file["units"][4]["part"] = "reinforcement"
    assert problems_of(file) == {("locked_unit", "unit:5"), ("locked_figures", "troop:cavalry")}


def test_a23_names_and_empty_works_are_not_locked():
    file = played(army_file(unit(5)))
    file["units"][4].update(name="New", title="Newer", notes="Newest")
    assert problems_of({**file, "works": {"core": {"saku": 0}}}) == set()


@pytest.mark.parametrize(
    "change",
    [
        {"part": "core"},
        {"rolled": rolled((2, 4, 3, 1, 0, 2))},
        {"rolled": rolled(traits=["calm"])},
        {"rolled": None},
        {"raises": {"valour": 2}},
        {"skills": []},
    ],
)
def test_a26_what_a_veteran_keeps(change):
    file = played(
        army_file(characters=[character("a", part="reinforcement", raises={"command": 1}, skills=["archery"])])
    )
    file["characters"][0].update(change)
    assert ("locked_character", "character:a") in problems_of(file)


def test_a26_nobody_joins_the_core():
    assert problems_of({**played(army_file()), "characters": [character("a")]}) == {("locked_character", "character:a")}


def test_a27_the_credit_is_the_office_he_died_in():
    file = played(army_file(characters=[character("a", "karo")]))
    file["characters"][0]["office"] = "gunshi"
    report = report_of({**played(file, ["a"]), "characters": []})
    assert (report.core.limit, report.reinforcement.limit) == (193, 57)


def test_a28_reserve_is_no_dismissal():
    file = played(army_file(characters=[character("a", part="reinforcement")]))
    file["characters"] = [character("a", "reserve", "reinforcement"), character("b", part="reinforcement")]
    assert problems_of(file) == set()


def test_a28_a_ban_of_one_battle_covers_the_dismissing_roster():
    file = played(army_file(characters=[character("a", part="reinforcement")], rulings={"hiring_ban": "one_battle"}))
    file["characters"] = [character("b", part="reinforcement")]
    assert problems_of(file) == {("hiring_banned", "character:b")}


def test_every_number_comes_from_the_rule_set():
    rules = standard_rules()
    rules["budgets"]["core"] = 60
    rules["units"].update(most_figures=25, fee=2, upgrade_step=3)
    rules["characters"]["hire_price"] = 5
    rules["troops"].append({**rules["troops"][6], "key": "ninja", "label": {"en": "Ninja"}, "price": 1.5, "cap": 20})
    file = army_file(unit(5, "ninja", 22, upgrades=["morale"]), characters=[character("a")], ruleset=rules)
    report = report_on(read_army(file))
    assert (report.core.spent, report.core.limit) == (33 + 2 + 16 + 5 + 1, 60)
    assert [problem.message for problem in report.problems] == ["Ninja: 22 in the army, which may have 20."]
    text = str(rulebook(read_army(file)))
    assert "The Core may spend 60 points" in text
    assert "Ninja" in text
    assert report_of({**file, "rulings": {"upgrade_rounding": "pro_rata"}}).units[-1].cost == Decimal("49.666667")


def test_every_problem_has_words_and_a_rule_to_link_to():
    articles = [article.number for chapter in rulebook(read_army(army_file())) for article in chapter.articles]
    assert articles == [f"A{number}" for number in range(1, 31)]
    assert {key.partition(".")[0] for key in MESSAGES} == set(RULE_OF)
    assert set(RULE_OF.values()) <= set(articles)
