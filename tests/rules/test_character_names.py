from random import Random

import pytest

from armybuilder.rules.character_names import character_name, drawn_name, name_lists
from armybuilder.rules.references import read_army

from ..armies import army_file, character, played, standard_rules
from .test_edits import Builder


class FirstChoice(Random):
    def choice(self, choices):
        return choices[0]


def with_names(**names):
    rules = standard_rules()
    rules["characters"]["names"] = names
    return rules


def test_the_lists_have_a_hundred_of_each_and_no_spelling_twice():
    lists = name_lists()
    assert (len(lists.family), len(lists.men), len(lists.women)) == (100, 100, 100)
    assert (len(lists.family_places), len(lists.given_places)) == (200, 400)


def test_armies_get_different_names():
    army = read_army(army_file())
    assert len({character_name(army, "en", Random(seed)) for seed in range(20)}) == 20


def test_a_full_staff_shares_no_family_or_given_name():
    build = Builder(army_file())
    for _ in range(100):
        build("hire", part="core")
    assert len({word for one in build.draft.characters for word in one.name.split()}) == 200


def test_a_suggested_name_is_not_a_taken_one_in_another_spelling():
    assert character_name(read_army(army_file()), "ru", FirstChoice()) == "Абэ Акира"
    dead = played(army_file(characters=[character("a", name="Abe Akira")]), fallen=["a"]) | {"characters": []}
    assert character_name(read_army(dead), "ru", FirstChoice()) == "Адати Бундзо"


@pytest.mark.parametrize(("his", "hers"), [("Abe Akira", "Abe Aki"), ("Абэ Акира", "Абэ Аки"), ("Akira", "Akira")])
def test_a_drawn_name_follows_the_mark_of_the_onna_bugeisha(his, hers):
    build = Builder(army_file(characters=[character("a", name=his)]))
    assert build("change_character", character="a", set={"onna_bugeisha": True}).characters[0].name == hers
    assert build("change_character", character="a", set={"onna_bugeisha": False}).characters[0].name == his


def test_a_clubs_own_names_are_used_as_they_are():
    rules = with_names(en=["Ivan", "Peter"], ru=["Иван", "Пётр"])
    army = read_army(army_file(characters=[character("ivan")], ruleset=rules))
    assert character_name(army, "ru", Random(0)) == "Пётр"


def test_the_names_that_an_old_rule_set_was_shipped_with_are_not_the_clubs_own():
    army = read_army(army_file(ruleset=with_names(en=["Akira", "Bunzo"])))
    assert drawn_name(character_name(army, "en", Random(0)))
