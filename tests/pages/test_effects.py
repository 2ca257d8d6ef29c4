"""What traits, skills and a troop's special rule do is said wherever they are shown."""

import pytest

from armybuilder.rules.profiles import tireless_below
from armybuilder.rules.references import read_army
from armybuilder.rules.ruleset import standard

from ..armies import army_file, character, rolled, standard_rules, unit
from ..clients import ok, readable
from ..factories import store

CALM = "may re-roll one failed morale test"
MEDICINE = "out of melee sheds 2 fatigue"


def without_effects():
    """As 0.1.0 wrote it."""
    rules = standard_rules()
    for entry in (*rules["traits"], *rules["skills"]):
        entry["effect"] = {"en": "", "ru": "", "fr": ""}
    return rules


def healer(**more):
    return army_file(characters=[character("aki", rolled=rolled(traits=["calm"]), skills=["medicine"])], **more)


def cards(pages, army):
    return " ".join(readable(pages.get(f"/armies/{army}/export.pdf?sheets=cards")).split())


@pytest.mark.parametrize("language", ["en", "ru", "fr"])
def test_every_trait_and_skill_has_an_effect_of_its_own(language):
    effects = {getattr(entry.effect, language) for entry in (*standard().traits, *standard().skills)}
    assert len(effects - {""}) == 24


@pytest.mark.parametrize("rules", [None, without_effects()], ids=["standard", "of 0.1.0"])
def test_the_rules_and_the_cards_give_the_effects(pages, owner, rules):
    army = store(owner, healer(ruleset=rules))
    for text in (pages.text(f"/armies/{army}/rules/"), cards(pages, army)):
        assert CALM in text
        assert MEDICINE in text


def test_a_rule_set_without_effects_is_given_back_as_it_came(api):
    assert ok(api.post("armies/", healer(ruleset=without_effects())))["army"]["ruleset"] == without_effects()


def test_a_clubs_own_effect_replaces_the_standard_one(pages, owner):
    rules = standard_rules()
    rules["traits"][2]["effect"] = {"ru": "Never flinches."}
    text = cards(pages, store(owner, healer(ruleset=rules)))
    assert "Never flinches." in text
    assert CALM not in text


def test_a_troops_special_rule_goes_with_its_units_and_earns_no_clan_bonus(pages, owner):
    rules = standard_rules()
    rules["troops"][5]["effect"] = {"en": "Never flees."}
    file = army_file(unit(5, "sohei"), ruleset=rules)
    army = store(owner, file)
    for path in ("", "print/", "rules/"):
        assert "Never flees." in pages.text(f"/armies/{army}/{path}")
    assert cards(pages, army).count("Never flees.") == 1
    assert tireless_below(read_army(file), read_army(file).units[4]) == 0
