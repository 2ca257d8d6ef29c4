from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from battles.referee.roll_and_keep import SYSTEM, pools, single_rolls
from battles.referee.roll_and_keep.pools import Pool
from battles.referee.roll_and_keep.sheets import Sheet, rated, sheet_from
from battles.referee.roll_and_keep.single_rolls import Member
from battles.referee.roll_and_keep.tables import Pools, Tables
from battles.referee.umpire import Barred, Umpire

from .playing import assert_worded, assert_words_are_whole, engine_of, play_at_random, play_out, rolls, step

THREES = rated(3)
HIGH, LOW = (9, 9, 9, 9, 9, 9), (1, 1, 1, 1, 1, 1)


def fight(*sheets):
    """With initiative rolled, in the order given."""
    engine = engine_of(SYSTEM, *(sheets or (THREES, THREES)))
    dice = [9 - n for n, one in enumerate(engine.fighters) for _ in range(one.sheet.reflexes + one.sheet.rank)]
    step(engine, "initiative", *dice)
    return engine


def calculate(name, *faces, tables=None, **question):
    umpire, calculator = Umpire(None, faces), SYSTEM.calculators[name]
    answer = calculator(calculator.Question(**question), umpire=umpire, tables=tables or Tables())
    umpire.require_all_used()
    for line in umpire.lines:
        assert_worded(SYSTEM, line)
    return answer, rolls(umpire.lines)[-1]


@pytest.mark.parametrize(
    ("pool", "faces", "total"),
    [
        pytest.param(Pool(5, 3), (10, 7, 7, 3, 1, 10, 4), 38, id="case 1"),
        pytest.param(Pool(3, 2), (10, 10, 10, 2, 5), 27, id="case 2"),
        pytest.param(Pool(12, 4), (9, 8, 7, 6, 5, 4, 3, 2, 1, 1), 34, id="case 5"),
        pytest.param(Pool(12, 13), (1,) * 10, 18, id="K7 on both"),
    ],
)
def test_pools(pool, faces, total):
    umpire = Umpire(None, faces)
    assert (pools.roll(umpire, Pools(), pool, "x").total, umpire.faces) == (total, list(faces))


def test_case_3_an_unskilled_ten_does_not_explode():
    answer, roll = calculate("skill_roll", 10, 3, 1, skill=0, trait=3)
    assert (roll.total, answer.success) == (14, False)
    with pytest.raises(Barred):
        calculate("skill_roll", skill=0, free_raises=1)


def test_case_4_raises():
    answer, roll = calculate("skill_roll", 9, 8, 7, 4, 2, 1, skill=3, trait=3, raises=2)
    assert (roll.total, roll.target, answer.success) == (24, 25, False)


def test_case_6_surprise():
    engine = engine_of(SYSTEM, THREES, THREES.but(rank=2))
    step(engine, "ambush", *HIGH, *LOW, who=0)
    assert rolls(step(engine, "initiative", *LOW, 8, 6, 5, 2, 1))[1].total == -1


def test_case_7_full_attack_with_both_raises_on_damage():
    engine = fight()
    faces = (8, 7, 5, 3, 2, 1, 10, 9, 6, 4, 2, 1, 5)
    lines = step(engine, "strike", *faces, who=0, target=1, stance="full_attack", raises=2)
    assert [(roll.pool, roll.total, roll.target) for roll in rolls(lines)] == [("6k3", 20, 20), ("6k3", 30, None)]
    assert lines[-1].terms["band"] == "hurt"
    assert rolls(step(engine, "strike", *LOW, who=1, target=0))[0].terms == [("hurt", -5), ("free_raises", 15)]


def test_case_8_both_attacks_land_or_neither():
    engine = fight(THREES.but(weapon_skill=4), THREES)
    lines = step(engine, "extra_attack", 10, 10, 9, 3, 2, 1, 1, 6, 5, 7, 6, 6, 3, 2, 1, 1, who=0, target=1)
    assert [(roll.total, roll.target) for roll in rolls(lines)] == [(40, 40), (19, 20)]
    assert engine.state.fighters[1].wounds == 0


def test_case_9_void_on_a_blow():
    engine = fight()
    engine.adjust(1, "wounds", 50)
    step(engine, "strike", *HIGH, 9, 8, 4, 2, 1, who=0, target=1)
    assert (engine.ending(), [offer.action.do for offer in engine.offers({})]) == (None, ["absorb", "bear"])
    assert step(engine, "absorb", who=1)[0].terms["band"] == "maimed"
    assert (engine.state.fighters[1].wounds, engine.state.fighters[1].void, engine.state.waiting) == (57, 2, [1])


def test_a_fight_won_by_the_last_to_act_has_a_headline():
    engine = fight()
    step(engine, "run", who=0)
    step(engine, "give_up", who=1)
    assert engine.headline().code == "over"


def test_what_is_barred():
    engine = fight()
    for code, do, fields in [
        ("out_of_turn", "strike", {"who": 1, "target": 0}),
        ("not_an_enemy", "strike", {"who": 0, "target": 0}),
        ("no_such_fighter", "strike", {"who": 0, "target": 7}),
        ("too_many_raises", "extra_attack", {"who": 0, "target": 1}),
        ("not_now", "initiative", {}),
    ]:
        with pytest.raises(Barred, match=code):
            step(engine, do, **fields)
    with pytest.raises(Barred, match="impossible_die"):
        step(engine, "strike", 11, 1, 1, 1, 1, 1, who=0, target=1)


def test_disarming_ignores_armour_and_a_knockdown_costs_two_raises_to_rise_from():
    engine = fight(rated(4), THREES)
    assert rolls(step(engine, "disarm", *[9] * 16, *LOW, who=0, target=1))[0].target == 17 + 15
    assert [roll.pool for roll in rolls(step(engine, "strike", *HIGH, 1, 1, 1, who=1, target=0))] == ["6k3", "3k1"]
    step(engine, "knockdown", *[9] * 16, *LOW, *LOW, who=0, target=1)
    assert engine.melee.armour_tn(1) == 15
    assert rolls(step(engine, "strike", *LOW, who=1, target=0))[0].target == 24 + 10


def test_one_who_is_held_can_only_struggle():
    engine = fight()
    step(engine, "grapple", *HIGH, *HIGH, 9, *LOW, who=0, target=1, raises=1)
    assert [offer.action.do for offer in engine.offers({}) if not offer.rare] == ["struggle"]
    step(engine, "struggle", *HIGH, *LOW, who=1)
    assert [one.held_by for one in engine.state.fighters] == [1, None]


def test_feint_aim_guard_and_defence():
    engine = fight(THREES, THREES.but(rank=1), THREES)
    step(engine, "feint", *[10] * 6, 1, 1, 1, who=0, target=1, raises=1)
    step(engine, "defend", *HIGH, who=1)
    step(engine, "aim", who=2)
    lines = step(engine, "guard", *HIGH, 1, 1, 1, 1, 1, who=0, target=1, ally=2, raises=1)
    assert (rolls(lines)[0].terms, rolls(lines)[0].target) == ([("free_raises", 5)], 27)
    assert (engine.melee.armour_tn(2, 1), engine.melee.armour_tn(1, 2)) == (30, 20)
    step(engine, "run", who=1)
    assert rolls(step(engine, "strike", *HIGH, *LOW, who=2, target=1))[1].pool == "6k2"


def test_a_guard_falls_with_its_maker():
    engine = fight(THREES, THREES, THREES)
    step(engine, "guard", *HIGH, 1, 1, 1, 1, 1, who=0, target=1, ally=2)
    assert engine.melee.armour_tn(2, 1) == 25
    engine.adjust(0, "wounds", 60)
    assert engine.melee.armour_tn(2, 1) == 20


def test_a_guard_is_renewed_by_its_maker_but_not_doubled_by_another():
    engine = fight(THREES, THREES, THREES, THREES, THREES)
    step(engine, "guard", *HIGH, 1, 1, 1, 1, 1, who=0, target=1, ally=4)
    step(engine, "run", who=1)
    with pytest.raises(Barred, match="guarded_already"):
        step(engine, "guard", who=2, target=1, ally=4)
    for who in (2, 3, 4):
        step(engine, "run", who=who)
    step(engine, "guard", *[10] * 6, 1, 1, 1, 1, 1, 1, 1, 1, who=0, target=1, ally=4, raises=1)
    assert engine.melee.armour_tn(4, 1) == 30


def test_a_holder_who_grapples_again_and_loses_holds_no_longer():
    engine = fight()
    step(engine, "grapple", *HIGH, *HIGH, *LOW, who=0, target=1)
    step(engine, "struggle", *LOW, *HIGH, who=1)
    step(engine, "grapple", *HIGH, *LOW, *HIGH, who=0, target=1)
    assert [one.held_by for one in engine.state.fighters] == [1, None]


def test_what_void_buys():
    engine = fight(rated(5), THREES, THREES)
    step(engine, "swap_initiative", who=0, target=1)
    step(engine, "void_extra_action", who=1)
    step(engine, "void_armour", who=0)
    assert (engine.state.waiting, engine.melee.armour_tn(0)) == ([1, 1, 0, 2], 38)
    engine.adjust(2, "wounds", 60)
    step(engine, "void_last_effort", who=2)
    assert rolls(step(engine, "strike", *HIGH, who=2, target=1))[0].target == 50


@pytest.mark.parametrize(("do", "wounds"), [("void_extra_action", 0), ("void_last_effort", 60)])
def test_an_action_bought_with_void_cannot_be_swapped_away(do, wounds):
    engine = fight(THREES.but(void=5), THREES, THREES)
    engine.adjust(0, "wounds", wounds)
    step(engine, do, who=0)
    with pytest.raises(Barred, match="not_now"):
        step(engine, "swap_initiative", who=0, target=1)


def test_the_fallen_cannot_swap_initiative():
    engine = fight(THREES, THREES, THREES)
    engine.adjust(0, "wounds", 75)
    with pytest.raises(Barred, match="cannot_act"):
        step(engine, "swap_initiative", who=1, target=0)


def test_single_rolls():
    assert not calculate("opposed_roll", 5, 5, 1, 1, 4, 4, 1, 1, honour_against_fear=1)[0].success
    members = [Member(skill=3, trait=3), Member(skill=2, trait=2)]
    assert calculate("group_roll", 1, 1, 1, 1, members=members)[1].pool == "4k2"
    assert calculate("group_roll", 10, 9, 1, 1, 1, *LOW, members=members, way="cumulative")[1].total == 8
    assert [calculate("honour_roll", *[face] * 5)[0].honour_points for face in (3, 2)] == [52, 40]
    assert calculate("recover_void", 10, 9, 1, 1, 1, void_left=1)[0].void_left == 2
    assert calculate("gauge_honour", 9, 9, 9, 9)[1].target == calculate("trait_roll", 1, 1, target_number=30)[1].target
    with pytest.raises(Barred, match="substitute_disabled"):
        single_rolls.honour_roll(Umpire(None), Tables(), use="as_substitute")


def test_c18():
    sheet = sheet_from({"command": 4, "tactics": 3, "swordsmanship": 0, "valour": 1, "cunning": 9, "vigour": 2})
    assert sheet == Sheet(awareness=4, battle=5, perception=3, water=3, reflexes=5, strength=3, earth=3)


def brute_force(rolled, kept, target):
    def explosions_reach(dice, need):
        if need <= 0 or not dice:
            return Fraction(need <= 0)
        return sum(explosions_reach(dice - (face < 10), need - face) for face in range(1, 11)) / 10

    keeps = Counter(tuple(sorted(faces)[-kept:]) for faces in product(range(1, 11), repeat=rolled))
    return (
        sum(count * explosions_reach(dice.count(10), target - sum(dice)) for dice, count in keeps.items()) / 10**rolled
    )


@pytest.mark.parametrize(("rolled", "kept"), [(1, 1), (2, 1), (2, 2), (3, 2), (4, 1), (4, 2), (4, 3)])
def test_odds_agree_with_brute_force(rolled, kept):
    for target in (1, 7, 10, 11, 15, 20, 21, 33, 45):
        assert pools.chance(Pools(), Pool(rolled, kept), target) == pytest.approx(
            brute_force(rolled, kept, target), abs=1e-12
        )


def test_only_the_kept_ten_explodes():
    assert pools.chance(Pools(), Pool(10, 1), 20) == pytest.approx((1 - 0.9**10) / 10)
    assert pools.chance_to_win(Pools(), Pool(1, 1, False), Pool(1, 1, False)) == pytest.approx(0.45)


@pytest.mark.parametrize(
    ("ratings", "rounds", "wins", "fatal"), [((2, 2), 6.8, 48, 32), ((3, 3), 5.6, 51, 13), ((3, 2), 3.5, 99.8, 36)]
)
@pytest.mark.slow
def test_automatic_duels_go_as_the_rules_simulation_did(ratings, rounds, wins, fatal):
    chance, results = Random(1), []
    for _ in range(600):
        engine = engine_of(SYSTEM, *map(rated, ratings))
        engine.umpire = Umpire(chance)
        ending = play_out(engine)
        results.append((min(engine.state.round, 20), 100 * (ending.winner == 0), 100 * bool(ending.dead)))
    means = [sum(column) / len(results) for column in zip(*results, strict=True)]
    assert means == [pytest.approx(rounds, abs=0.5), pytest.approx(wins, abs=6), pytest.approx(fatal, abs=6)]


@pytest.mark.parametrize("seed", range(25))
def test_any_fight_ends_and_replays(seed):
    chance = Random(seed)
    weapons = ("sword", "bow", "unarmed", "great_weapon")
    sheets = [
        rated(chance.randint(1, 6)).but(weapon=chance.choice(weapons), weapon_skill=chance.randint(0, 5))
        for _ in range(2 + seed % 3)
    ]
    assert play_at_random(SYSTEM, engine_of(SYSTEM, *sheets), seed)


def test_its_words_are_whole():
    assert_words_are_whole(SYSTEM)
