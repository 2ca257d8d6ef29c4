from random import Random

import pytest

from armybuilder.rules.draft import new_army
from armybuilder.rules.edits.base import Player
from armybuilder.rules.review import review
from armybuilder.rules.ruleset import standard
from armybuilder.rules.suggestions import starters_for

from ..armies import army_file, character, standard_rules, unit
from .test_edits import Builder


@pytest.mark.parametrize("clan", standard().clan)
def test_each_clan_has_two_that_spend_both_budgets_and_use_its_bonus(clan):
    draft = new_army(clan, "", "ru", Random(2))
    offers = starters_for(draft, in_campaign=False)
    assert len(offers) == 2
    for starter, edit in offers:
        army = edit.apply(draft, Player(Random(1), "ru"))
        report = review(army)
        assert (report.core.spent, report.reinforcement.spent, report.problems) == (200, 50, [])
        assert len([one for one in army.characters if one.part == "core" and one.name and one.post]) == 3
        assert all([*dict(starter.label).values(), *dict(starter.effect).values()])
        for reminder in army.clan_rules.reminders:
            assert any(one.troop in reminder.troops for one in army.units[4:])


def test_in_a_campaign_it_rolls_nobody():
    draft = new_army("kawaguchi", "", "en", Random(2))
    army = starters_for(draft, in_campaign=True)[0][1].apply(draft, Player(Random(1), "en"))
    assert (review(army).core.left, [problem.code for problem in review(army).problems]) == (
        0,
        ["character_unrolled"] * 3,
    )


def test_the_free_character_who_is_rolled_already_stays_the_only_one():
    build = Builder(army_file(clan="maruyama", characters=[character("aki", "reserve", part="clan")]))
    army = build("use_starter", starter="war_council")
    assert [one.part for one in army.characters] == ["clan", "core", "core", "core"]


def test_it_is_only_for_an_army_with_nothing_but_its_base():
    build = Builder(army_file(unit(5)))
    assert starters_for(build.draft, in_campaign=False) == []
    assert build.refusal("use_starter", starter="whirlwind") == "starter_too_late"


def test_one_that_a_clubs_rules_forbid_is_not_offered():
    rules = standard_rules()
    rules["troops"][-1]["retired"] = True
    offers = starters_for(Builder(army_file(ruleset=rules)).draft, in_campaign=False)
    assert [starter.key for starter, _edit in offers] == ["whirlwind"]
    poor = Builder(army_file(adjustments={"core": -50}))
    assert starters_for(poor.draft, in_campaign=False) == []
    assert poor.refusal("use_starter", starter="whirlwind") == "starter_illegal"
