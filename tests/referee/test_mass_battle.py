"""The worked cases and each rule's branches. Places 0 and 1 are the generals; 2 serves in the first army."""

import pytest

from battles.referee.mass_battle import SYSTEM
from battles.referee.mass_battle.conditions import Host
from battles.referee.mass_battle.state import Action
from battles.referee.mass_battle.tables import Casualties, Cell, Column, Tables
from battles.referee.roll_and_keep.sheets import rated
from battles.referee.umpire import Barred, DiceNeeded, Umpire

from .playing import assert_worded, engine_of, play_out, rolls
from .playing import step as bare_step

THREES = rated(3)
TWENTY_FOUR, TWENTY, NINETEEN, EIGHTEEN = (9, 8, 7, 3, 2, 1), (8, 7, 5, 3, 2, 1), (7, 6, 6, 4, 2, 1), (7, 6, 5, 4, 2, 1)
WINNING, EVEN, LOSING = (*TWENTY_FOUR, *EIGHTEEN), (*TWENTY_FOUR, *NINETEEN), (*EIGHTEEN, *TWENTY_FOUR)
LOW = (1,) * 6


def step(engine, do, *faces, **fields):
    lines = bare_step(engine, do, *faces, **fields)
    for said in (*lines, engine.headline(), *engine.status(2), *engine.side_status(0), *engine.side_status(1)):
        assert_worded(SYSTEM, said)
    return lines


def refusal(engine, do, **fields):
    with pytest.raises(Barred) as barred:
        engine.take(Action(do=do, **fields))
    assert_worded(SYSTEM, barred.value.line)
    return barred.value.line.code


def battle(*more, **conditions):
    return engine_of(SYSTEM, THREES, THREES, *(more or [THREES]), **conditions)


def joined(position="engaged", contest=WINNING, *more, **conditions):
    engine = battle(*more, first=Host(opening_position=position), **conditions)
    step(engine, "contest", *contest)
    return engine


def offered(*more):
    """Case 4."""
    engine = joined("engaged", WINNING, *more)
    step(engine, "fate", *TWENTY, 6, 4, who=2)
    return engine


def end_turn(engine):
    """Those who are yet to roll pass their check, and score 12 to 16."""
    for who in engine.field.waiting():
        step(engine, "fate", *TWENTY_FOUR, 6, who=who)
    return step(engine, "reckon")


def cohesion(engine):
    return [army.cohesion for army in engine.state.armies]


def contest_terms(engine, *faces, **fields):
    return [dict(roll.terms) for roll in rolls(step(engine, "contest", *(faces or EVEN), **fields))]


def offers(engine, do, **chosen):
    return [offer for offer in engine.offers(chosen) if offer.action.do == do]


@pytest.mark.parametrize(
    ("host", "faces", "totals", "left"),
    [
        pytest.param(Host(), WINNING, [24, 18], [8, 6], id="case 1"),
        pytest.param(Host(), EVEN, [24, 19], [7, 7], id="case 2"),
        pytest.param(Host(fortified=True), (10, 8, 7, 3, 2, 1, 4, *EIGHTEEN), [34, 18], [8, 5], id="case 3"),
        pytest.param(Host(), LOSING, [18, 24], [6, 8], id="the second wins"),
    ],
)
def test_the_generals_contest(host, faces, totals, left):
    engine = battle(first=host)
    assert ([roll.total for roll in rolls(step(engine, "contest", *faces))], cohesion(engine)) == (totals, left)


@pytest.mark.parametrize(
    ("position", "contest", "faces", "expected"),
    [
        pytest.param("engaged", WINNING, (*TWENTY, 6, 4), (20, True, 16, 4, "offered"), id="case 4"),
        pytest.param("front_line", LOSING, (*TWENTY, 3, 10, 6, 2), (20, False, 5, 18, "done"), id="case 5"),
        pytest.param("disengaged", EVEN, (6, 5, 4, 3, 2, 1, 10, 2), (15, True, 20, 0, "offered"), id="case 6"),
    ],
)
def test_fates(position, contest, faces, expected):
    engine = joined(position, contest)
    lines, me = step(engine, "fate", *faces, who=2), engine.state.fighters[2]
    check, score, *_ = rolls(lines)
    assert (check.total, check.success, score.total, me.wounds, me.stage) == expected
    assert [said.values["glory"] for said in lines if said.code == "is_offered"] == [1] * (me.stage == "offered")
    assert me.glory == 0


def test_case_7_a_failed_deed_still_pays_for_accepting():
    engine = offered()
    step(engine, "accept", 5, who=2)
    test, me = rolls(step(engine, "attempt", *TWENTY_FOUR, 4, 6, who=2))[0], engine.state.fighters[2]
    assert (test.total, test.target, test.success, me.wounds, me.glory) == (24, 25, False, 14, 1)


@pytest.mark.parametrize(
    ("contests", "left", "winner", "percents"),
    [
        pytest.param([EVEN] * 2 + [LOSING] + [(9,) * 6 + LOW] * 2, [4, 0], 0, [17, 39], id="case 8"),
        pytest.param([EVEN] * 8, [0, 0], None, [42, 42], id="case 9"),
    ],
)
def test_endings(contests, left, winner, percents):
    engine = battle(first=Host(men=145, opening_position="support"))
    for faces in contests:
        step(engine, "contest", *faces)
        assert not engine.ending()
        lines = end_turn(engine)
    assert (cohesion(engine), engine.ending().winner, engine.ending().percent_lost) == (left, winner, percents)
    assert lines[-2].values["lost"] == {17: 24, 42: 60}[percents[0]]
    assert refusal(engine, "contest") == "over"


def test_m1_the_opening_is_free_and_then_one_step_a_turn():
    engine = battle()
    step(engine, "take_position", who=2, position="front_line")
    step(engine, "take_position", who=2, position="support")
    step(engine, "contest", *EVEN)
    assert refusal(engine, "take_position", who=2, position="disengaged") == "not_now"
    end_turn(engine)
    step(engine, "take_position", who=2, position="disengaged")
    assert refusal(engine, "take_position", who=2, position="engaged") == "one_step_only"
    assert [offer.action.position for offer in offers(engine, "take_position", who=2)] == ["support"]


def test_m2_a_soldier_goes_with_his_leader():
    engine, choosing = battle(), Action(do="take_position", who=2, position="engaged")
    assert engine.actor(choosing) == 2
    assert refusal(engine, "follow", who=2, other=1) == "not_now"
    step(engine, "follow", who=2, other=0)
    step(engine, "take_position", who=0, position="front_line")
    assert (engine.state.fighters[2].position, engine.actor(choosing)) == ("front_line", None)


@pytest.mark.parametrize(("men", "bonus"), [(149, None), (150, 3), (200, 5), (299, 5), (300, 8)])
def test_m5_only_the_best_odds_count(men, bonus):
    assert contest_terms(battle(second=Host(men=men)))[1].get("outnumbering") == bonus


def test_m4_and_m5_plans_and_circumstances():
    engine = battle(first=Host(ambushed=True, better_ground=True, better_troops=True))
    lasting = {"better_ground": 3, "better_troops": 3}
    assert contest_terms(engine, plan_second=4) == [{**lasting, "ambushed": -5}, {"plan": 4}]
    end_turn(engine)
    assert contest_terms(engine) == [lasting, {}]


def test_the_referee_modifies_or_overrules_the_contest():
    for word in ({"modifier": 1}, {"overrule": True}):
        engine = battle()
        engine.umpire = Umpire(None, EVEN, **word)
        engine.take(Action(do="contest"))
        assert cohesion(engine) == [8, 6]


def test_void_on_the_contest_and_on_a_check():
    engine = battle()
    step(engine, "void_command", who=0)
    assert [roll.pool for roll in rolls(step(engine, "contest", 1, *EVEN))] == ["7k4", "6k3"]
    assert offers(engine, "fate", who=2, void_spent="void_dice")[0].chance > offers(engine, "fate", who=2)[0].chance
    assert rolls(step(engine, "fate", *TWENTY, 6, who=2, void_spent="void_raise"))[0].total == 25
    assert [one.void for one in engine.state.fighters] == [2, 3, 2]


def test_m7_and_m8_wounds_hinder_the_check_only_and_the_die_always_explodes():
    engine = joined("support", EVEN, THREES.but(battle=0))
    engine.adjust(2, "wounds", 30)
    check, score = rolls(step(engine, "fate", 10, 3, 1, 10, 9, who=2))
    assert (check.total, score.total, engine.state.fighters[2].glory) == (9, 20, 1)


@pytest.mark.parametrize(("choice", "stage"), [("absorb", "offered"), ("bear", "done")])
def test_m9_the_fallen_lose_their_opportunity_unless_void_saves_them(choice, stage):
    engine = joined()
    engine.adjust(2, "wounds", 58)
    step(engine, "fate", 9, 9, 9, 1, 1, 1, 10, 1, 4, who=2)
    assert refusal(engine, "accept", who=2) == "at_stake"
    step(engine, choice, who=2)
    assert engine.field.stage(2) == stage


def test_the_dead_are_in_the_ending_and_roll_no_more():
    engine = battle()
    engine.adjust(2, "wounds", 75)
    step(engine, "contest", *EVEN)
    assert refusal(engine, "fate", who=2) == "cannot_act"
    engine.umpire = battle().umpire
    assert play_out(engine).dead == [2]


def test_m10_and_m15_refusals():
    engine = offered()
    assert refusal(engine, "reckon") == "fate_unsettled"
    for _ in range(2):
        step(engine, "refuse", who=2)
        end_turn(engine)
        assert contest_terms(engine, 9, 9, 7, 1, 1, 1, *EIGHTEEN)[0] == {"refusals": -1}
        step(engine, "fate", *TWENTY, 6, 4, who=2)
    assert (refusal(engine, "refuse", who=2), engine.state.fighters[2].glory) == ("must_accept", 0)


def test_m15_a_harsher_penalty():
    engine = offered()
    assert refusal(engine, "rout", side=0) == "no_refusal"
    step(engine, "refuse", who=2)
    step(engine, "penalise", side=0, amount=7)
    end_turn(engine)
    assert contest_terms(engine)[0] == {"refusals": -7}


@pytest.mark.parametrize(("do", "percent"), [("rout", 35), ("destroy", 100)])
def test_m15_a_rout_breaks_the_army_at_the_reckoning(do, percent):
    engine = offered()
    step(engine, "refuse", who=2)
    step(engine, do, side=0)
    assert not engine.ending()
    end_turn(engine)
    assert (engine.ending().winner, engine.ending().percent_lost) == (1, [percent, 7])


def test_m11_a_reroll_comes_before_the_wounds():
    engine = joined()
    step(engine, "fate_paused", *TWENTY, 1, who=2)
    step(engine, "reroll", 6, 4, who=2)
    assert (engine.state.fighters[2].score, engine.state.fighters[2].wounds) == (16, 4)
    assert refusal(engine, "reroll", who=2) == "not_now"


def test_m11_an_assistant_gives_a_free_raise():
    engine = joined()
    assert refusal(engine, "assist", who=2, other=1) == "not_now"
    assert rolls(step(engine, "assist", *(9,) * 6, who=2, other=0))[0].target == 25
    assert refusal(engine, "assist", who=2, other=0) == "not_now"
    assert rolls(step(engine, "fate", *EIGHTEEN, 6, 4, who=2))[0].total == 23


def test_m12_deeds_help_the_next_contest_up_to_a_limit():
    engine = offered(THREES, THREES, THREES)
    step(engine, "fate", *TWENTY, 6, 4, who=4)
    for who in (2, 4):
        step(engine, "accept", 6, who=who)
        step(engine, "attempt", *(9,) * 6, who=who)
    end_turn(engine)
    assert (engine.state.fighters[2].glory, contest_terms(engine)) == (4, [{"heroic_deeds": 5}, {}])


def test_m14_the_referee_sets_the_cost_of_failing():
    engine = offered()
    step(engine, "accept", 1, who=2)
    step(engine, "set_cost", who=2, amount=3)
    step(engine, "attempt", *LOW, 1, 2, 3, who=2)
    assert engine.state.fighters[2].wounds == 10


def test_m12_a_duel_blow_by_blow_carries_its_wounds_over():
    engine = offered()
    step(engine, "accept", 9, who=2)
    step(engine, "open_duel", who=2)
    assert refusal(engine, "fate", who=0) == "duel_first"
    assert [said.who for said in step(engine, "duel_move", *LOW, 9, 9, 9, 9, move="initiative")] == [2, -1]
    assert (engine.headline().who, refusal(engine, "duel_move", who=2, move="strike")) == (-1, "out_of_turn")
    engine.umpire = Umpire(None)
    with pytest.raises(DiceNeeded) as needed:
        engine.take(Action(do="duel_move", move="strike"))
    assert needed.value.what.who == -1
    step(engine, "duel_move", 10, 9, 1, 1, 5, 3, 3, 1, 1, move="strike")
    assert engine.actor(Action(do="duel_move", who=2, move="strike")) == 2
    step(engine, "duel_move", *TWENTY, 10, 10, 1, 1, 1, 10, 10, 10, 10, 1, 1, who=2, move="strike")
    me = engine.state.fighters[2]
    assert (engine.state.duel, me.wounds, me.glory, engine.state.armies[0].deeds_bonus) == (None, 10, 5, 5)


def test_a_turn_can_be_finished_while_a_felled_duellist_weighs_void():
    engine = offered()
    for who in (0, 1):
        step(engine, "fate", *TWENTY_FOUR, 6, who=who)
    step(engine, "accept", 9, who=2)
    engine.adjust(2, "wounds", 58)
    step(engine, "open_duel", who=2)
    step(engine, "duel_move", *LOW, 9, 9, 9, 9, move="initiative")
    step(engine, "duel_move", 10, 9, 1, 1, 5, 3, 3, 1, 1, move="strike")
    assert (engine.headline().code, engine.automatic().do) == ("at_stake", "finish_turn")
    engine.umpire = battle().umpire
    engine.take(engine.automatic())
    assert (engine.state.duel, engine.state.phase) == (None, "positions")


def test_m14_a_lost_duel_costs_only_its_own_wounds():
    engine = offered()
    step(engine, "accept", 10, who=2)
    step(engine, "pick_officer", who=2, amount=4)
    step(engine, "open_duel", who=2)
    step(engine, "duel_move", *TWENTY, *(1,) * 8, move="initiative")
    assert step(engine, "duel_move", who=2, move="give_up")[-1].code == "deed_fails"
    assert (engine.state.fighters[2].wounds, engine.state.fighters[2].glory) == (4, 1)


def test_m12_a_duel_with_the_enemy_general_can_leave_a_deputy_in_command():
    engine = offered(rated(3).but(agility=9, strength=9, reflexes=9))
    step(engine, "accept", 9, who=2)
    assert refusal(engine, "pick_officer", who=2, other=0) == "not_an_enemy"
    step(engine, "pick_officer", who=2, other=1)
    engine.umpire = battle().umpire
    engine.take(Action(do="attempt", who=2))
    assert [(said.who, said.other) for said in end_turn(engine) if said.code == "general_falls"] == [(1, -3)]


def test_m16_and_c19_the_penalty_goes_with_the_first_commander():
    engine = battle(first=Host(command_penalty=-2))
    assert refusal(engine, "appoint", who=2) == "not_now"
    assert contest_terms(engine)[0] == {"command_penalty": -2}
    engine.adjust(0, "wounds", 60)
    end_turn(engine)
    deputy = step(engine, "contest", 9, 9, 1, 1, *EIGHTEEN)[1]
    assert (deputy.who, deputy.roll.pool, deputy.roll.terms) == (-2, "4k2", [])
    end_turn(engine)
    step(engine, "appoint", who=2)
    assert step(engine, "contest", *EVEN)[1].who == 2


def test_m16_and_m17_conceding_is_not_breaking_but_the_loser_may_be_destroyed():
    engine = joined("support", LOSING)
    assert refusal(engine, "concede", side=0) == "not_now"
    end_turn(engine)
    assert engine.actor(Action(do="concede", side=0)) == 0
    step(engine, "concede", side=0)
    assert (engine.ending().winner, engine.ending().percent_lost) == (1, [7, 1])
    assert refusal(engine, "destroy", side=1) == "not_now"
    step(engine, "destroy", side=0)
    assert engine.ending().percent_lost == [100, 1]


def test_m18_afloat_and_against_the_shadowlands():
    engine = battle(afloat=True, second_shadowlands=True)
    assert refusal(engine, "take_position", who=2, position="support") == "no_support_here"
    step(engine, "contest", *EVEN)
    assert [rolls(step(engine, "fate", *TWENTY, 6, who=who))[0].target for who in (0, 1)] == [20, 15]


def test_m19_status_waits_for_a_superior_even_after_the_battle():
    engine = battle()
    step(engine, "concede", side=1)
    step(engine, "award_glory", who=2, amount=3)
    step(engine, "award_status", who=2, amount=2)
    assert refusal(engine, "confirm_status", who=2, other=0) == "no_superior"
    engine.adjust(0, "status", 5)
    assert [engine.actor(offer.action) for offer in offers(engine, "confirm_status", who=2)] == [None, 0]
    step(engine, "confirm_status", who=2, other=0)
    me = engine.state.fighters[2]
    assert (me.glory, me.status, me.pending_status) == (3, 2, 0)


def test_house_tables_are_obeyed_in_any_order():
    cells = (Cell(from_score=15, glory=7), Cell(from_score=99, wound_dice=9), Cell(from_score=5))
    engine = joined("support", EVEN, tables=Tables(support=Column(cells=cells), casualties=Casualties(per_turn=100)))
    step(engine, "fate", *TWENTY, 7, who=2)
    assert (engine.state.fighters[2].glory, engine.field.percent_lost(0)) == (7, 100)


def test_a_large_battle_keeps_its_page_short():
    engine = battle(*[THREES] * 18, first=Host(opening_position="front_line"))
    for do in ("contest", "all_fates", "finish_turn"):
        shown = list(engine.offers({}))
        assert sum(not offer.rare for offer in shown) <= 10
        assert len(shown) <= 30
        assert len(engine.options()) <= 3
        engine.take(Action(do=do))
    assert engine.state.phase == "positions"


def test_a_battle_needs_two_sides_and_real_fighters():
    with pytest.raises(Barred):
        engine_of(SYSTEM, THREES)
    assert refusal(battle(), "take_position", who=9, position="engaged") == "no_such_fighter"
