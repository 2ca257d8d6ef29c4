from decimal import Decimal
from random import Random

import pytest

from armybuilder.rules.draft import draft_of, new_army
from armybuilder.rules.edits import read_edit
from armybuilder.rules.edits.base import Player
from armybuilder.rules.fixes import fix_for
from armybuilder.rules.reading import Unreadable
from armybuilder.rules.references import read_army
from armybuilder.rules.refusals import Refused
from armybuilder.rules.review import review

from ..armies import army_file, character, played, rolled, unit, worked_cases


class Builder:
    """Applies edits to a draft, naming units by their number."""

    def __init__(self, file, language="en"):
        self.player = Player(Random(7), language)
        self.draft = draft_of(read_army(file), self.player.chance)

    def __call__(self, op, number=None, **fields):
        if number:
            fields["unit"] = self.unit(number).key
        self.draft = read_edit({"op": op, **fields}).apply(self.draft, self.player)
        return self.draft

    def unit(self, number):
        return next(unit for unit in self.draft.units if unit.number == number)

    def staff(self):
        return {c.id: (c.office, c.leads) for c in self.draft.characters}

    def refusal(self, *arguments, **fields):
        with pytest.raises(Refused) as error:
            self(*arguments, **fields)
        return error.value.code


@pytest.mark.parametrize(("language", "first"), [("en", "Yari"), ("ru", "Яри")])
def test_a_new_army_is_legal_and_named(language, first):
    draft = new_army("uchida", "", language, Random(0))
    assert review(draft).problems == []
    assert [(unit.number, unit.figures) for unit in draft.units] == [(1, 20), (2, 20), (3, 20), (4, 20)]
    assert draft.units[0].name == first


@pytest.mark.parametrize("language", ["en", "ru", "fr"])
def test_suggested_names_always_fit_and_never_repeat(language):
    build = Builder(army_file(), language)
    for troop in build.draft.rules.troop:
        for _ in range(14):
            build("add_unit", part="core", troop=troop)
    for _ in range(30):
        build("hire", part="core")
    assert not [p for p in review(build.draft).problems if p.code.startswith(("unit_name", "unit_number"))]
    assert len({character.name for character in build.draft.characters}) == 30


def test_a_new_unit_starts_within_its_cap():
    build = Builder(army_file(unit(5, "heavy_cavalry", 3)))
    assert build("add_unit", part="reinforcement", troop="heavy_cavalry").units[-1].figures == 7


def test_splitting_keeps_figures_and_upgrades():
    build = Builder(army_file(unit(5, figures=15, upgrades=["morale"]), unit(6)))
    halves = build("split_unit", 5).units[4:6]
    assert [(u.number, u.figures, u.upgrades) for u in halves] == [(5, 8, ("morale",)), (7, 7, ("morale",))]
    assert build.refusal("split_unit", 5, figures=8) == "cannot_split"


def test_a_copy_costs_the_same_and_shares_nothing():
    build = Builder(army_file(unit(5, upgrades=["morale"])))
    assert [cost.cost for cost in review(build("duplicate_unit", 5)).units[4:]] == [35, 35]
    build("upgrade_unit", 6, upgrade="morale", on=False)
    assert (build.unit(5).upgrades, build.unit(6).upgrades) == (("morale",), ())


def test_reordering_stays_within_the_part():
    build = Builder(army_file(unit(5), unit(6, part="reinforcement"), unit(7)))
    assert [u.number for u in build("reorder_unit", 7, by=-1).units] == [1, 2, 3, 4, 7, 6, 5]
    assert [u.number for u in build("reorder_unit", 7, by=-1).units] == [1, 2, 3, 4, 7, 6, 5]


def test_counts_stop_at_their_ends():
    build = Builder(army_file(unit(5, figures=1)))
    assert build("resize_unit", 5, by=-5).units[-1].figures == 0
    build("add_works", part="core", work="saku", by=999)
    assert build("add_works", part="core", work="saku", by=1).works.core == {"saku": 999}


def test_a_full_roster_refuses_more():
    build = Builder(army_file(*[unit(5)] * 196, characters=[character(str(n)) for n in range(100)]))
    assert build.refusal("duplicate_unit", 1) == "too_many_units"
    assert build.refusal("hire", part="core") == "too_many_characters"


@pytest.mark.parametrize(
    ("typed", "value"), [("0,5", "0.5"), (" 0.5 ", "0.5"), ("−2,25", "-2.25"), ("", "0"), (",5", "0.5")]
)
def test_typed_points(typed, value):
    assert Builder(army_file())("adjust_limits", set={"core": typed}).adjustments.core == Decimal(value)


@pytest.mark.parametrize("typed", ["abc", "7,5", "-1", "1000", "1e3", "٣", None, [], True])
def test_typed_figures_that_are_no_count(typed):
    with pytest.raises(Unreadable):
        Builder(army_file())("change_unit", 1, set={"figures": typed})


def test_a_typed_value_does_not_overwrite_one_it_has_not_seen():
    build = Builder(army_file(unit(5, notes="a\r\nb"), works={"core": {"saku": 2}}))
    assert build.refusal("change_unit", 5, set={"figures": "12"}, was={"figures": "9"}) == "changed_elsewhere"
    assert build.refusal("change_works", part="core", work="saku", set={"pieces": 5}, was={"pieces": 0})
    build("change_unit", 5, set={"figures": "12", "notes": "c"}, was={"figures": "10", "notes": "a\nb"})
    assert (build.unit(5).figures, build.unit(5).notes) == (12, "c")


def test_a_leader_follows_his_unit_and_does_not_outlive_it():
    build = Builder(army_file(unit(5, "ashigaru_bow"), characters=[character("a", "ashigaru_daisho", leads=5)]))
    assert build("change_unit", 5, set={"number": 9}).characters[0].leads == 9
    assert build("change_unit", 9, set={"troop": "cavalry"}).characters[0].leads is None
    build("change_character", character="a", set={"leads": "1"})
    assert build("remove_unit", 1).characters[0].leads is None


def test_taking_an_office_swaps_in_one_step():
    build = Builder(army_file(characters=[character("a", "karo", leads=3), character("b", "tachimochi")]))
    build("change_character", character="b", set={"office": "karo"})
    assert build.staff() == {"a": ("tachimochi", None), "b": ("karo", None)}


def test_a_daisho_office_is_shared_and_a_unit_is_not():
    build = Builder(army_file(characters=[character("a", leads=3), character("b", "karo")]))
    build("change_character", character="b", set={"office": "samurai_daisho", "leads": 3})
    assert build.staff() == {"a": ("samurai_daisho", None), "b": ("samurai_daisho", 3)}
    build("change_character", character="b", set={"office": "reserve"})
    assert build.staff()["b"] == ("reserve", None)


def test_buying_twice_buys_once():
    build = Builder(army_file(characters=[character("a")]))
    for _ in range(2):
        build("buy", character="a", kind="skill", key="archery")
        build("upgrade_unit", 1, upgrade="morale")
    assert review(build.draft).core.spent == 5 + 6 + 4


def test_the_free_character():
    assert Builder(army_file()).refusal("hire", part="clan") == "no_free_character"
    build = Builder(army_file(clan="maruyama"))
    assert review(build("hire", part="clan")).reinforcement.spent == 0
    assert build.refusal("hire", part="clan") == "free_character_taken"


def test_the_favour_is_used_once_and_goes_with_the_clan():
    staff = [character("a", rolled=rolled(traits=["calm", "proud"])), character("b")]
    build = Builder(army_file(clan="maruyama", characters=staff))
    with pytest.raises(Unreadable):
        build("favour_trait", character="a", trait="calm", chosen="humble")
    swapped = build("favour_trait", character="a", trait="calm", chosen="hot_tempered")
    assert swapped.characters[0].rolled.traits == ("hot_tempered", "proud")
    assert build.refusal("favour_reroll", character="b", characteristic="valour") == "favour_used"
    assert build("change_army", set={"clan": "uchida"}).characters[0].rolled.traits == ("calm", "proud")
    assert build.refusal("favour_reroll", character="b", characteristic="valour") == "no_favour"


def test_the_favour_is_not_for_veterans():
    build = Builder(played(army_file(clan="maruyama", characters=[character("a")])))
    assert build.refusal("favour_reroll", character="a", characteristic="valour") == "favour_too_late"


def test_a_steadfast_mark_does_not_outlive_its_troop_or_clan():
    marked = [unit(n, "samurai_bow", steadfast=True) for n in (5, 6)]
    build = Builder(army_file(*marked, clan="kawaguchi"))
    assert [u.steadfast for u in build("change_unit", 5, set={"troop": "sohei"}).units[4:]] == [False, True]
    assert not build("change_army", set={"clan": "hayashi"}).units[5].steadfast


NO_OBVIOUS_FIX = {"core_overspent", "reinforcement_overspent", "unit_small"}
FIRST_BATTLES = [case for case in worked_cases() if "expect" in case and not case["army"].get("battles")]


@pytest.mark.parametrize("case", [c for c in FIRST_BATTLES if c["expect"]["problems"]], ids=lambda case: case["about"])
def test_following_the_fixes_clears_a_worked_army(case):
    build = Builder(case["army"])
    for _ in range(6):
        if problems := [p for p in review(build.draft).problems if p.code not in NO_OBVIOUS_FIX]:
            build.draft = fix_for(build.draft, problems[0], "en").edit.apply(build.draft, build.player)
    assert {problem.code for problem in review(build.draft).problems} <= NO_OBVIOUS_FIX


@pytest.mark.parametrize(("office", "gets"), [("samurai_daisho", ("samurai_daisho", 1)), ("karo", ("reserve", None))])
def test_a_veteran_comes_back_to_his_office_unless_its_one_place_is_taken(office, gets):
    staff = [character("old", office, "reinforcement", leads=1), character("other", "gunshi")]
    build = Builder(played(army_file(characters=staff)))
    build("remove_character", character="old")
    build("change_character", character="other", set={"office": office})
    build("recall", character="old")
    assert build.staff()["old"] == gets


def test_hiring_with_an_appointment_costs_no_more_and_keeps_the_army_legal():
    plain, appointed = Builder(army_file()), Builder(army_file())
    assert [problem.code for problem in review(plain("hire", part="core")).errors] == ["office_missing"]
    report = review(appointed("hire", part="core", appoint=True))
    assert (report.legal, report.core.spent, appointed.draft.characters[0].office) == (True, 4, "ashigaru_daisho")


@pytest.mark.parametrize(
    ("file", "figures"),
    [
        (army_file(unit(5, part="reinforcement", figures=17)), 16),
        (army_file(unit(5, part="reinforcement", figures=16, upgrades=["morale"])), 14),
        (army_file(unit(5, part="reinforcement", figures=14), unit(6, part="reinforcement")), None),
        (army_file(unit(5), adjustments={"core": -170}), 9),
        (played(army_file(unit(5), adjustments={"core": -170})), None),
    ],
)
def test_overspending_is_fixed_by_trimming_the_last_unit_if_that_is_enough(file, figures):
    draft = Builder(file).draft
    [problem] = review(draft).problems
    fix = fix_for(draft, problem, "en")
    assert (fix and fix.values["count"]) == figures
