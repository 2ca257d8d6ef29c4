"""Fights. The worked examples and the sheet's upkeep have files of their own."""

from random import Random
from typing import get_args

import pytest

from battles.referee.fuzion import SYSTEM, sheets
from battles.referee.fuzion.sheets import Sheet, sheet_from
from battles.referee.fuzion.state import Action, Footing
from battles.referee.fuzion.tables import Tables
from battles.referee.umpire import Barred, Umpire

from .playing import assert_worded, assert_words_are_whole, engine_of, play_at_random, play_until_decided, rolls, step

PLAIN = Sheet()
# Takes any blow without falling or flying.
POST = Sheet(body=20, armour=None)
HIT, MISS, TEN = (6, 6, 5), (1, 1, 2), (3, 3, 4)


def fight(*fighters, tables=None, **conditions):
    """In its first phase, with the fighters acting in the order given."""
    engine = engine_of(SYSTEM, *(fighters or (PLAIN, PLAIN)), tables=tables, **conditions)
    next_phase(engine)
    return engine


def next_phase(engine):
    engine.state.waiting, engine.umpire = [], Umpire(Random(0))
    engine.take(Action(do="next_phase"))
    engine.state.waiting.sort()


def act(engine, do, *faces, who=0, **fields):
    lines = step(engine, do, *faces, who=who, **{"target": 1 - who % 2, **fields})
    for line in lines:
        assert_worded(SYSTEM, line)
    return lines


def offered(engine, **chosen):
    return {offer.action.do: offer for offer in engine.offers(chosen)}


def refusal(engine, do, **fields):
    with pytest.raises(Barred) as barred:
        act(engine, do, **fields)
    assert_worded(SYSTEM, barred.value.line)
    return barred.value.line.code


def test_words_are_whole():
    assert_words_are_whole(SYSTEM)


def test_c18():
    sheet = sheet_from({"command": 3, "swordsmanship": 3, "valour": 2, "cunning": 9, "vigour": 1})
    assert (sheet.will, sheet.intelligence, sheet.reflexes, sheet.weapon_skill, sheet.focus_ki) == (6, 3, 5, 5, 2)
    assert (sheet.dexterity, sheet.evade, sheet.body, sheet.weapon, sheet.armour) == (
        8,
        10,
        4,
        "katana",
        "light_armour",
    )


def test_a_duel_rolls_initiative_each_phase_and_dices_ties():
    engine = engine_of(SYSTEM, PLAIN, PLAIN)
    step(engine, "next_phase", *TEN, *TEN, 3, 3, 2, 5)
    assert engine.state.waiting == [1, 0]


def test_groups_go_by_reflexes_and_dice_a_tie_once():
    engine = engine_of(SYSTEM, PLAIN, PLAIN, PLAIN.but(reflexes=5))
    for faces in ((1, 6), ()):
        engine.state.waiting = []
        step(engine, "next_phase", *faces)
        assert engine.state.waiting == [2, 1, 0]


def test_a_fast_draw_beats_one_who_must_draw():
    sheathed = Footing(sheathed=True)
    engine = engine_of(SYSTEM, PLAIN.but(iaijutsu=0), PLAIN, first_side=sheathed, second_side=sheathed)
    step(engine, "next_phase", *HIT, *MISS)
    assert engine.state.waiting == [1, 0]


def test_a_cut_wounds_stuns_and_impairs():
    engine = fight()
    assert offered(engine)["strike"].chance == pytest.approx(135 / 216)
    act(engine, "strike", *TEN, 3, 3, 3, 3, 3)
    foe = engine.state.fighters[1]
    assert (foe.hits, foe.stun, engine.scene.impairment(1), engine.state.fighters[0].endurance) == (9, 9, 7, 38)
    next_phase(engine)
    assert engine.state.waiting == [0]
    assert engine.sheet_after(1).hits_lost == 11


def test_criticals_and_the_d10():
    engine = fight(PLAIN, PLAIN.but(evade=20))
    assert offered(engine)["strike"].chance == pytest.approx(1 / 216)
    assert offered(fight(tables=Tables(one_d10=True)))["strike"].chance == pytest.approx(0.6)


def test_the_dying_bleed_until_stabilised_or_dead():
    engine = fight()
    act(engine, "strike", *HIT, 6, 6, 6, 6, 6)
    assert (engine.ending().winner, engine.ending().dead, set(offered(engine))) == (0, [], {"stabilise", "bleed"})
    act(engine, "stabilise", *MISS)
    assert engine.state.fighters[1].hits == -7
    act(engine, "stabilise", *HIT)
    assert (engine.aftermath(), engine.sheet_after(1).stabilised) == (False, True)

    engine = fight(PLAIN, PLAIN.but(hits_lost=27, stun_lost=20, stabilised=False), PLAIN, PLAIN)
    for _ in range(4):
        next_phase(engine)
    assert engine.sheet_after(1).dead


def test_a_block_out_of_turn_spends_the_action_and_wins_the_next_phase():
    engine = fight()
    act(engine, "block", who=1)
    act(engine, "strike", *TEN, *TEN, 1, 1, 1, 1, 1)
    assert (engine.state.fighters[1].hits, engine.state.waiting) == (20, [])
    step(engine, "next_phase", *HIT, *MISS)
    assert engine.state.waiting == [1, 0]


def test_an_abort_after_acting_costs_the_next_phase():
    engine = fight()
    act(engine, "strike", *MISS)
    act(engine, "dodge")
    assert rolls(act(engine, "strike", *MISS, who=1))[0].target == 19
    next_phase(engine)
    assert engine.state.waiting == [1]


def test_metal_breaks_a_blocking_staff():
    engine = fight(PLAIN, PLAIN.but(weapon="staff"))
    act(engine, "block", who=1)
    act(engine, "strike", *HIT, 6, 6, 6, 4, 4, 4, 4, 4)
    assert engine.state.fighters[1].weapon == "lost"


def test_rolling_with_a_blow_halves_it():
    engine = fight()
    act(engine, "roll_with_blow", who=1)
    act(engine, "strike", *TEN, *HIT, 3, 3, 3, 3, 4)
    assert engine.state.fighters[1].hits == 14


def test_reach_cover_and_darkness():
    engine = fight(PLAIN.but(weapon="tanto"), PLAIN.but(weapon="yari"), second_side=Footing(cover_taken="half_cover"))
    assert dict(rolls(act(engine, "strike", *MISS))[0].terms) == {
        "reflexes": 4,
        "weapon_skill": 2,
        "reach": -2,
        "cover": -1,
    }
    engine = engine_of(SYSTEM, PLAIN, PLAIN, second_side=Footing(unseen=True))
    step(engine, "next_phase", *HIT, *MISS, *MISS)
    assert engine.scene.defence(0) == 12


def test_shifting_reach_changes_sides_after_a_hit():
    engine = fight(PLAIN, POST.but(weapon="yari"), tables=Tables(shifting_reach=True))
    assert ("reach", -2) in rolls(act(engine, "strike", *HIT, 1, 1, 1, 1, 1))[0].terms
    assert ("reach", -2) in rolls(act(engine, "strike", *MISS, who=1))[0].terms


def test_distance_is_the_referees_to_set():
    engine = fight()
    engine.adjust(0, "distance", 30)
    assert ([one.distance for one in engine.state.fighters], refusal(engine, "strike")) == ([30, 30], "out_of_reach")
    assert "sprint" not in offered(engine)
    act(engine, "run")
    next_phase(engine)
    act(engine, "sprint")
    assert (engine.state.fighters[1].distance, engine.scene.defence(0)) == (10, 14)


def test_half_a_metre_of_movement_always_rounds_up():
    paces = [fight(PLAIN.but(move=move), PLAIN, ground="rough").scene.pace(0) for move in (3, 5, 7, 9)]
    assert paces == [2, 3, 4, 5]


def test_knockback():
    engine = fight(PLAIN, PLAIN.but(armour="samurai_armour"), tables=Tables(campaign_level="anime"))
    act(engine, "haymaker", *HIT, *[1] * 8, 1)
    assert (engine.state.fighters[1].hits, engine.state.fighters[1].distance) == (20, 8)


def test_ki_saves_a_neck():
    engine = fight(PLAIN, PLAIN.but(focus_ki=1), tables=Tables(hit_locations=True))
    act(engine, "strike", *HIT, 4, 4, 4, 4, 3, 1, 2, 2)
    assert engine.ending().dead == [1]
    act(engine, "spend_ki", who=1, ki_use="ki_limb")
    assert (engine.ending().dead, engine.sheet_after(1).injuries, engine.sheet_after(1).ki) == ([], (), 0)


def test_distances_leave_out_the_beheaded_until_ki_saves_them():
    engine = fight(PLAIN, PLAIN.but(focus_ki=1), PLAIN, PLAIN, tables=Tables(hit_locations=True))
    engine.adjust(3, "distance", 30)
    act(engine, "strike", *HIT, 4, 4, 4, 4, 3, 1, 2, 2)
    assert (engine.state.fighters[1].dead, engine.state.fighters[0].distance) == (True, 30)
    engine.adjust(1, "stun", 5)
    act(engine, "spend_ki", who=1, ki_use="ki_limb")
    assert engine.state.fighters[0].distance == 2


def test_a_crushed_arm_drops_the_weapon():
    tables = Tables(hit_locations=True, crushing_blows=True)
    engine = fight(PLAIN, PLAIN.but(armour=None), tables=tables)
    act(engine, "club", *HIT, 4, 4, 4, 4, 4, location="arm")
    assert (engine.state.fighters[1].weapon, engine.sheet_after(1).injuries[0].harm) == ("dropped", "crushed")


def test_a_hold_and_what_follows():
    engine = fight()
    act(engine, "grab", *HIT)
    assert refusal(engine, "strike", who=1) == "held"
    act(engine, "escape", *MISS, who=1)
    next_phase(engine)
    act(engine, "hurl", 3, 3, 3, 3)
    assert (engine.state.fighters[1].prone, engine.state.fighters[1].stun, engine.scene.captive(0)) == (True, 16, None)
    assert refusal(engine, "strike", who=1) == "must_stand"


def test_a_pin_is_broken_and_a_second_win_disarms():
    engine = fight()
    act(engine, "pin", *HIT)
    act(engine, "break_pin", *HIT, *HIT, 2, who=1)
    assert (engine.state.fighters[0].weapon, engine.state.fighters[0].distance) == ("dropped", 4)


def test_martial_arts():
    adept = PLAIN.but(style="jujutsu", weapon=None)
    assert refusal(fight(adept, PLAIN), "killing_strike") == "not_learnt"
    engine = fight(adept, adept)
    assert act(engine, "martial_throw", *HIT)[-1].code == "breaks_fall"
    engine = fight(adept.but(manoeuvres_learnt=("nerve_strike",)), POST)
    act(engine, "aim")
    next_phase(engine)
    act(engine, "nerve_strike", *HIT, 3, 3)
    assert engine.state.fighters[1].stun == 94


def test_waiting_and_recovering():
    engine = fight(PLAIN.but(stun_lost=10), PLAIN)
    act(engine, "wait")
    act(engine, "interrupt")
    act(engine, "recover")
    assert engine.scene.defence(0) == 12
    next_phase(engine)
    assert engine.state.fighters[0].stun == 18


def test_a_mounted_charge_halves_armour_and_loses_the_spear():
    engine = fight(
        PLAIN.but(weapon="yari"), POST.but(armour="samurai_armour"), distance=20, first_side=Footing(mounted=True)
    )
    act(engine, "charge", *HIT, *[2] * 7)
    assert (engine.state.fighters[1].hits, engine.state.fighters[0].weapon) == (92, "lost")


def test_a_teppo_in_rain_and_with_a_double_charge():
    gunner = PLAIN.but(missile="teppo")
    engine = fight(gunner, POST, distance=10, weather="light_rain")
    assert offered(engine)["shoot"].chance == pytest.approx(135 / 216 / 6)
    assert act(engine, "shoot", 5)[-1].code == "quenched"

    engine = fight(gunner, POST, distance=150)
    me = engine.state.fighters[0]
    assert refusal(engine, "shoot") == "out_of_range"
    me.loading = 1
    act(engine, "double_charge")
    next_phase(engine)
    act(engine, "shoot", 1, *MISS)
    assert (me.cracked, me.loading, "cracked_barrel" in [line.code for line in engine.status(0)]) == (True, 10, False)
    next_phase(engine)
    me.loading = 0
    engine.adjust(0, "distance", 10)
    act(engine, "shoot", 1, *[2] * 6)
    assert (me.hits, me.ammunition) == (12, 0)


def test_a_grenade_scatters_and_a_diver_escapes():
    engine = fight(PLAIN.but(missile="tedan", throwing=0), POST, POST, POST, distance=20)
    act(engine, "dive", who=3)
    act(engine, "shoot", *MISS, 1, 6, 6, 6, 6, *HIT)
    assert [one.hits for one in engine.state.fighters] == [20, 88, 100, 100]


def test_historic_ki_must_be_focused():
    engine = fight(PLAIN.but(focus_ki=3), PLAIN, tables=Tables(campaign_level="historic"))
    assert refusal(engine, "spend_ki") == "not_focused"


def test_good_karma_cannot_counter_bad():
    engine = fight(PLAIN.but(good_karma=1, bad_karma=1), PLAIN)
    act(engine, "bad_karma")
    assert (refusal(engine, "good_karma", target=0), offered(engine)["strike"].chance) == ("not_now", 0)


def test_exhaustion_is_paid_in_stun():
    engine = fight()
    engine.adjust(0, "endurance", 1)
    act(engine, "push")
    assert (engine.scene.score(0, "strength"), engine.state.fighters[0].stun) == (5, 16)


def test_a_coated_blade_poisons_once():
    engine = fight(PLAIN.but(blade_poison="nuri"), POST)
    act(engine, "strike", *HIT, 1, 1, 1, 1, 1, *MISS)
    assert (engine.sheet_after(0).blade_poison, [d.substance for d in engine.sheet_after(1).doses]) == (None, ["nuri"])


def test_a_coated_blade_poisons_the_bare_arm_that_blocks_it():
    engine = fight(PLAIN.but(blade_poison="nuri"), POST.but(weapon=None))
    act(engine, "block", who=1)
    act(engine, "strike", *TEN, *HIT, 1, 1, 1, 1, 1, *MISS)
    assert (engine.sheet_after(0).blade_poison, [d.substance for d in engine.sheet_after(1).doses]) == (None, ["nuri"])


def any_sheet(chance):
    def pick(kind):
        return chance.choice([None, *get_args(kind)])

    return Sheet(
        **{name: chance.randint(2, 8) for name in sheets.CHARACTERISTICS},
        **{name: chance.randint(0, 6) for name in get_args(sheets.Skill)},
        weapon=pick(sheets.WeaponKey),
        missile=pick(sheets.MissileKey),
        style=pick(sheets.Style),
        blade_poison=pick(sheets.Venom),
        armour=chance.choice([None, "light_armour", "samurai_armour"]),
        manoeuvres_learnt=("killing_strike", "nerve_strike", "sacrifice_throw"),
        good_karma=chance.randint(0, 1),
        bad_karma=chance.randint(0, 1),
        hits_lost=chance.choice([0, 0, 10]),
    )


def any_fight(seed):
    chance = Random(seed)

    def switches(kind):
        return {name: chance.random() < 0.4 for name, value in kind() if isinstance(value, bool)}

    return engine_of(
        SYSTEM,
        *(any_sheet(chance) for _ in range(chance.choice([2, 2, 3, 4]))),
        tables=Tables(campaign_level=chance.choice(["historic", "chanbara", "anime"]), **switches(Tables)),
        distance=chance.choice([0, 2, 2, 12, 60]),
        weather=chance.choice(["fair", "fair", "heavy_rain"]),
        first_side=Footing(**switches(Footing)),
        second_side=Footing(**switches(Footing)),
    )


@pytest.mark.parametrize("seed", range(20))
def test_any_fight_ends_and_replays(seed):
    engine = any_fight(seed)
    play_at_random(SYSTEM, engine, seed)
    for who in range(len(engine.fighters)):
        Sheet.model_validate_json(engine.sheet_after(who).model_dump_json())


def test_automatic_play_is_always_legal():
    for seed in range(100, 200):
        play_until_decided(any_fight(seed))
