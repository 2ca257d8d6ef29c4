from decimal import Decimal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.rules.draft import draft_of
from armybuilder.rules.edits import read_edit
from armybuilder.rules.edits.base import Player
from armybuilder.rules.filling import proposals_for
from armybuilder.rules.muster import Collection, muster_of
from armybuilder.rules.references import read_army
from armybuilder.rules.refusals import Refused
from armybuilder.rules.review import review

from ..armies import army_file, character, played, standard_rules, unit
from .strategies import RULES, army_files, keys


def draft_from(file):
    return draft_of(read_army(file), Random(1))


def with_left(left, *units, **more):
    draft = draft_from(army_file(*units, **more))
    return draft.but(adjustments=draft.adjustments.but(core=Decimal(left) - review(draft).core.left))


def taken(draft, proposal, seed=2):
    """By way of JSON, as a page or a program takes it."""
    return read_edit(proposal.edit.model_dump(mode="json")).apply(draft, Player(Random(seed), "en"))


def errors_of(draft):
    return {(error.code, error.subject): error.size for error in review(draft).errors}


@pytest.mark.parametrize("clan", RULES.clan)
@pytest.mark.parametrize("budget", ["core", "reinforcement"])
def test_an_empty_budget_gets_three_different_ways_to_spend_it_all(clan, budget):
    draft = draft_from(army_file(clan=clan))
    filled = [taken(draft, proposal) for proposal in proposals_for(draft, budget)]
    assert len({tuple((one.troop, one.figures) for one in army.units) for army in filled}) == 3
    for army in filled:
        assert (review(army).total(budget).left, review(army).legal) == (0, True)
        assert min(one.figures for one in army.units) >= 10
        assert not army.works.of(budget)


def test_every_half_point_of_a_remainder_is_spent():
    for halves in range(1, 80):
        draft = with_left(halves / 2, unit(5, figures=12))
        proposals = proposals_for(draft, "core")
        assert {review(taken(draft, proposal)).core.left for proposal in proposals} == {0}, halves


@pytest.mark.parametrize(("clan", "troop"), [("uchida", "cavalry"), ("hayashi", "samurai_bow")])
def test_the_first_proposal_plays_to_the_clans_bonus(clan, troop):
    draft = draft_from(army_file(clan=clan))
    army = taken(draft, proposals_for(draft, "core")[0])
    assert [one.troop for one in army.units[4:]].count(troop) == 2


def test_what_a_cap_leaves_unspent_is_not_put_into_field_works():
    draft = draft_from(army_file())
    [proposal] = proposals_for(draft, "core", ["heavy_cavalry"])
    army = taken(draft, proposal)
    assert (proposal.spent, army.units[4].figures, army.works.core) == (57, 10, {})


def test_owned_miniatures_that_the_roster_uses_are_not_counted_twice():
    draft = draft_from(army_file(unit(5, figures=20)))
    owned = Collection(troops={"cavalry": 36, "samurai_bow": 20})
    for proposal in (proposals := proposals_for(draft, "reinforcement", owned=owned)):
        assert {one.troop for one in taken(draft, proposal).units[5:]} == {"cavalry"}
    assert proposals


def test_after_a_battle_only_the_reinforcement_is_filled():
    fought = played(army_file(unit(5), characters=[character("aki", "karo")]), fallen=["aki"])
    draft = draft_from({**fought, "characters": []})
    assert proposals_for(draft, "core") == []
    army = taken(draft, proposals_for(draft, "reinforcement")[0])
    assert (army.units[:5], review(army).reinforcement.spent, review(army).legal) == (draft.units, 58, True)


def test_a_clubs_prices_and_retired_entries_are_obeyed():
    rules = standard_rules()
    for troop in rules["troops"]:
        troop.update(price=troop["price"] + 0.333333, retired=troop["key"] == "cavalry")
    rules["upgrades"][0]["retired"] = True
    draft = draft_from(army_file(ruleset=rules))
    for proposal in (proposals := proposals_for(draft, "core")):
        army = taken(draft, proposal)
        assert 0 <= review(army).core.left < Decimal("0.5")
        assert all(one.troop != "cavalry" and "mastery" not in one.upgrades for one in army.units)
    assert len(proposals) == 3


@pytest.mark.parametrize("meanwhile", [unit(5), unit(5, "ashigaru_arquebus", 20, "reinforcement")])
def test_a_proposal_is_refused_once_its_points_or_its_cap_are_used(meanwhile):
    [proposal, *_others] = proposals_for(draft_from(army_file()), "core", ["ashigaru_arquebus"])
    with pytest.raises(Refused, match="proposal_stale"):
        taken(draft_from(army_file(meanwhile)), proposal)


collections = st.builds(Collection, troops=st.dictionaries(keys(RULES.troops), st.integers(0, 90)))


@given(
    army_files(),
    st.sampled_from(["core", "reinforcement"]),
    st.integers(1, 500),
    st.none() | st.sets(keys(RULES.troops), min_size=1),
    st.none() | collections,
)
def test_a_proposal_adds_no_error_rolls_no_dice_and_keeps_to_what_it_was_given(file, budget, quarters, troops, owned):
    draft = draft_from(file)
    adjustment = getattr(draft.adjustments, budget) - review(draft).total(budget).left + Decimal(quarters) / 4
    draft = draft.but(adjustments=draft.adjustments.but(**{budget: adjustment}))
    before, errors = review(draft), errors_of(draft)
    proposals = proposals_for(draft, budget, troops, owned)
    assert len(proposals) <= 3
    if not (troops or owned or (budget == "core" and draft.lock)):
        assert proposals[0].spent == before.total(budget).left
    for proposal in proposals:
        army = taken(draft, proposal)
        assert army.as_file().model_dump() == taken(draft, proposal, seed=3).as_file().model_dump()
        assert army.characters == draft.characters
        assert all(size <= errors[key] for key, size in errors_of(army).items())
        assert review(army).total(budget).spent - before.total(budget).spent == proposal.spent
        assert review(army).total(budget).left >= 0
        changed = [one for one in army.units if one not in draft.units]
        assert all(one.budget == budget and (not troops or one.troop in troops) for one in changed)
        assert all(5 < one.figures <= 20 for one in army.units[len(draft.units) :])
        assert not (draft.lock and any(one.standing for one in changed))
        if owned:
            had = {line.troop: line.figures for line in muster_of(draft).troops}
            for line in muster_of(army).troops:
                assert line.figures <= max(owned.troops.get(line.troop, 0), had.get(line.troop, 0))
            assert army.works == draft.works
