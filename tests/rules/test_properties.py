from collections import Counter
from decimal import Decimal
from json import loads
from random import Random

import pytest
from django.utils import translation
from hypothesis import example, given
from hypothesis import strategies as st

from armybuilder.formats.json_file import load_army
from armybuilder.rules.draft import draft_of
from armybuilder.rules.edits.base import Player
from armybuilder.rules.fixes import fix_for
from armybuilder.rules.references import read_army
from armybuilder.rules.review import review
from armybuilder.rules.suggestions import suggestions_for
from armybuilder.wording.listing import report_lines
from armybuilder.wording.offers import offer_label
from armybuilder.wording.problems import report_on

from ..armies import army_file, report_of, unit
from .strategies import army_files

pytestmark = pytest.mark.slow

BUDGETS = ("core", "reinforcement")


@given(army_files())
def test_receipt_lines_sum_to_the_totals_as_a_program_reads_them(file):
    report = loads(report_of(file).model_dump_json(), parse_float=Decimal)
    for budget in BUDGETS:
        for side in ("spent", "limit"):
            assert sum(line["points"] for line in report["receipt"][budget][side]) == report[budget][side]


@given(army_files(most_battles=0))
def test_entries_and_works_make_up_what_is_spent(file):
    report = report_of(file)
    works = sum(sum(pieces.values()) for pieces in file["works"].values()) * Decimal("0.25")
    entries = sum(entry.cost for entry in (*report.units, *report.characters))
    assert entries + works == report.core.spent + report.reinforcement.spent


@given(army_files(), st.integers())
def test_the_order_of_entries_changes_no_price_and_no_verdict(file, seed):
    before = report_of(file)
    for roster in (file, *file["battles"]):
        Random(seed).shuffle(roster["units"])
        Random(seed).shuffle(roster["characters"])
    after = report_of(file)
    assert (after.core, after.reinforcement, after.legal) == (before.core, before.reinforcement, before.legal)
    assert Counter(after.units) == Counter(before.units)
    assert Counter(after.characters) == Counter(before.characters)


@given(army_files())
def test_a_file_survives_a_round_trip(file):
    army = read_army(file)
    assert load_army(army.model_dump_json().encode()) == army
    assert load_army(draft_of(army, Random(0)).as_file().model_dump_json().encode()) == army


@given(army_files())
def test_only_the_messages_depend_on_the_language(file):
    army = read_army(file)
    reports = []
    for language in ("en", "ru", "fr"):
        with translation.override(language):
            report = report_on(army)
            assert report_lines(army, report)
        assert all(problem.message for problem in report.problems)
        reports.append(report.model_dump(exclude={"problems": {"__all__": {"message"}}}))
    assert reports[0] == reports[1] == reports[2]


@given(army_files())
def test_every_fix_applies_and_changes_its_problem(file):
    draft = draft_of(read_army(file), Random(0))
    for problem in review(draft).problems:
        if fix := fix_for(draft, problem, "ru"):
            fixed = fix.edit.apply(draft, Player(Random(0), "ru"))
            assert offer_label(fix, draft.rules)
            assert fixed != draft
            assert read_army(fixed.as_file().model_dump(mode="json"))


@given(army_files())
@example(army_file(unit(5, figures=20, upgrades=["mastery", "mastery"])))
def test_a_suggestion_costs_what_it_says_and_fits(file):
    draft = draft_of(read_army(file), Random(0))
    before = review(draft)
    for budget in BUDGETS:
        for offer in suggestions_for(draft, budget, before.total(budget).left):
            after = review(offer.edit.apply(draft, Player(Random(0), "en")))
            assert offer_label(offer, draft.rules)
            assert after.total(budget).spent - before.total(budget).spent == offer.values["price"]
            assert after.total(budget).left >= 0
            assert [c for c in after.caps if c.figures > c.cap] == [c for c in before.caps if c.figures > c.cap]
