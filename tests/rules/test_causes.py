"""A problem and its fix are about the unit that the player touched."""

import pytest

from armybuilder.rules.causes import blamed_on_touched
from armybuilder.rules.fixes import fix_for
from armybuilder.rules.review import review

from ..armies import army_file, character, unit
from .test_edits import Builder

MARKED = [unit(number, "samurai_bow", steadfast=number > 5) for number in (5, 6, 7, 8)]
ONE_MORE = {"op": "resize_unit", "by": 1}
# The Reinforcement is full with these two.
FULL = [unit(5, part="reinforcement"), unit(6, "ashigaru_arquebus", 18, "reinforcement")]


@pytest.mark.parametrize(
    ("file", "number", "edit"),
    [
        (army_file(unit(5, "sohei", 15), unit(6, "sohei", 15, "reinforcement")), 5, ONE_MORE),
        (army_file(), 1, ONE_MORE),
        (army_file(), 4, ONE_MORE),
        (army_file(), 1, {"op": "resize_unit", "by": -1}),
        (army_file(unit(5, "ashigaru_arquebus", 20)), 5, ONE_MORE),
        (army_file(*FULL), 5, ONE_MORE),
        (army_file(*FULL), 5, {"op": "upgrade_unit", "upgrade": "morale"}),
        (army_file(unit(5), adjustments={"core": -167}), 3, {"op": "upgrade_unit", "upgrade": "morale"}),
        (army_file(*MARKED, clan="kawaguchi"), 5, {"op": "change_unit", "set": {"steadfast": True}}),
        (army_file(unit(5), unit(6)), 5, {"op": "change_unit", "set": {"number": 6}}),
    ],
)
def test_each_fix_takes_back_the_tap_that_broke_a_legal_army(file, number, edit):
    build = Builder(file)
    legal, place = build.draft, build.draft.units.index(build.unit(number))
    assert review(legal).legal
    draft = build(number=number, **edit)
    errors = [blamed_on_touched(draft, error, [draft.units[place]]) for error in review(draft).errors]
    assert {error.cause for error in errors} == {draft.units[place]}
    for error in errors:
        assert fix_for(draft, error, "en").edit.apply(draft, build.player) == legal


def test_a_unit_with_no_part_in_a_problem_is_passed_over():
    draft = Builder(army_file(unit(5, "sohei", 16), unit(6), unit(7, "sohei", 15))).draft
    [problem] = review(draft).errors
    assert blamed_on_touched(draft, problem, [draft.units[5]]).cause.number == 7
    assert blamed_on_touched(draft, problem, [draft.units[5], draft.units[4]]).cause.number == 5


def test_a_base_unit_that_has_taken_its_neighbours_figures_is_still_split():
    build = Builder(army_file())
    build("resize_unit", 1, by=5)
    draft = build("resize_unit", 2, by=-5)
    [problem] = review(draft).errors
    assert fix_for(draft, problem, "en").values == {"kept": 13, "count": 12}


@pytest.mark.parametrize(
    ("name", "becomes"),
    [("Yari", "Teppo"), ("Камыш", "Тэппо"), ("Yari 2", "Teppo"), ("Mine", "Mine"), ("Mine 2", "Mine 2")],
)
def test_only_a_made_up_name_follows_the_troop(name, becomes):
    build = Builder(army_file(unit(5, "ashigaru_spear", name=name)))
    assert build("change_unit", 5, set={"troop": "ashigaru_arquebus"}).units[4].name == becomes
    assert build("change_unit", 5, set={"troop": "sohei", "name": "Teppo"}).units[4].name == "Teppo"


@pytest.mark.parametrize(
    "edit",
    [
        {"op": "add_works", "part": "core", "work": "saku", "by": 1},
        {"op": "raise", "character": "aki", "characteristic": "valour"},
        {"op": "buy", "character": "aki", "kind": "trait", "key": "calm"},
        {"op": "buy", "character": "aki", "kind": "skill", "key": "medicine"},
    ],
)
def test_what_overspends_a_full_budget_is_what_its_fix_gives_back(edit):
    staff = [character("aki", skills=["archery"])]
    build = Builder(army_file(unit(5), characters=staff, works={"core": {"saku": 4}}, adjustments={"core": -157}))
    full = build.draft
    assert review(full).core.left == 0
    draft = build(**edit)
    [error] = review(draft).errors
    error = blamed_on_touched(draft, error, draft.characters if "character" in edit else [])
    assert fix_for(draft, error, "en").edit.apply(draft, build.player) == full
