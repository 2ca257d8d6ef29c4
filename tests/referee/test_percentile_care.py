"""The minutes after a fight, a sheet's upkeep, and the calculators."""

from random import Random

import pytest

from battles.referee.percentile import SYSTEM
from battles.referee.percentile.sheets import Sheet
from battles.referee.percentile.tables import Care, Tables
from battles.referee.umpire import Barred, Umpire

from .playing import assert_worded, engine_of, rolls, step

HEALER = Sheet(constitution=12, combat_skill=60, first_aid=50)


def after_the_fight(**wounds):
    engine = engine_of(SYSTEM, HEALER, Sheet(constitution=12))
    for name, boxes in wounds.items():
        engine.adjust(1, name, boxes)
    if not engine.ending():
        step(engine, "give_up", who=1)
    return engine


def aid(engine, *faces):
    return step(engine, "first_aid", *faces, who=0, patient=1)


def run(name, *faces, sheet=None, tables=None, chance=None, **question):
    umpire, calculator = Umpire(chance, faces), (SYSTEM.calculators | SYSTEM.upkeep)[name]
    answer = calculator(calculator.Question(**question), umpire=umpire, tables=tables or Tables(), sheet=sheet)
    umpire.require_all_used()
    assert umpire.lines
    for line in umpire.lines:
        assert_worded(SYSTEM, line)
    return answer


@pytest.mark.parametrize(("face", "passes"), [pytest.param(5, 3, id="case 10"), (6, 5)])
def test_first_aid_stabilises(face, passes):
    engine = after_the_fight(crosses=5)
    step(engine, "let_time_pass")
    assert [line.values for line in aid(engine, face) if line.code == "stable_in_of"] == [{"passes": passes}]
    assert (engine.sheet_after(1).stabilised, engine.aftermath(), engine.ending().winner) == (True, False, 0)


def test_one_attempt_a_minute_and_a_fumble_may_do_harm():
    engine = after_the_fight(crosses=5)
    for faces, crosses in [((51,), 5), ((99, 60), 5), ((100, 61), 6)]:
        with pytest.raises(Barred, match="not_now"):
            aid(engine, 1)
        step(engine, "let_time_pass")
        aid(engine, *faces)
        assert engine.sheet_after(1).crosses == crosses


def test_bleeding_comes_before_the_test_against_death():
    engine = after_the_fight(crosses=8)
    for _ in range(9):
        step(engine, "let_time_pass")
    assert rolls(step(engine, "let_time_pass", 60))[0].success
    assert (engine.sheet_after(1).crosses, engine.ending().dead) == (9, [])
    step(engine, "let_time_pass", 61)
    assert (engine.ending().dead, engine.aftermath(), engine.sheet_after(1).crosses) == ([1], False, 11)


def test_shock_does_not_bleed_but_can_be_mortal():
    assert not after_the_fight(strokes=8).aftermath()
    engine = after_the_fight(strokes=9)
    step(engine, "tend_everyone", 60, 31, 60, 30)
    assert engine.sheet_after(1).stabilised


@pytest.mark.parametrize(
    ("strokes", "name", "value", "stable"),
    [(0, "crosses", 2, False), (0, "strokes", 7, True), (0, "strokes", 8, False), (9, "crosses", 0, True)],
)
def test_a_correction_undoes_stabilisation_only_as_a_wound_would(strokes, name, value, stable):
    engine = after_the_fight(crosses=1, strokes=strokes)
    engine.state.fighters[1].stabilised = True
    engine.adjust(1, name, value)
    assert (engine.sheet_after(1).stabilised, engine.combat.bodies[1].in_danger) == (stable, not stable)


def test_stabilising_that_takes_over_a_minute_risks_one_more_test():
    engine = engine_of(SYSTEM, HEALER, Sheet(constitution=21))
    engine.adjust(1, "crosses", 11)
    step(engine, "tend_everyone", 1, 50, 96)
    assert engine.ending().dead == [1]
    assert run("give_first_aid", 1, 30, 95, sheet=Sheet(constitution=21, crosses=11)).stabilised


def test_slight_wounds_heal_until_a_failure():
    engine = after_the_fight(crosses=2, strokes=1)
    step(engine, "let_time_pass")
    aid(engine, 50)
    step(engine, "let_time_pass")
    aid(engine, 50, 4)
    step(engine, "tend_everyone", 51)
    after = engine.sheet_after(1)
    assert (engine.state.minute, after.crosses, after.strokes, after.first_aid_failed) == (6, 1, 1, True)


def test_a_healer_treats_one_patient_at_a_time():
    engine = after_the_fight(crosses=5)
    engine.adjust(0, "crosses", 4)
    step(engine, "let_time_pass")
    assert [value for value, _label in engine.options()[0].choices] == [1, 0]
    aid(engine, 90)
    with pytest.raises(Barred, match="healer_busy"):
        step(engine, "first_aid", 1, who=0, patient=0)
    assert rolls(step(engine, "first_aid", 1, patient=0))[0].target == 30


def test_medicine_heals_crosses_first_and_rest_clears_strokes():
    hurt = Sheet(crosses=3, strokes=3, stabilised=True)
    assert [run("give_medicine", face, sheet=hurt).crosses for face in (3, 30, 31)] == [1, 2, 3]
    assert run("rest", sheet=hurt, hours=2) == hurt.but(strokes=1)
    for name in ("rest", "give_medicine"):
        with pytest.raises(Barred, match="stabilise_first"):
            run(name, sheet=hurt.but(stabilised=False))


def test_days_stabilise_rest_and_heal():
    after = run("pass_days", 30, 3, 30, 1, 31, 30, sheet=Sheet(crosses=5, strokes=2), days=2)
    assert after == Sheet(crosses=1, stabilised=True, first_aid_failed=True)
    assert run("pass_days", 30, sheet=after, days=300) == Sheet()
    slow = Tables(care=Care(hours_per_stroke=48))
    assert run("pass_days", 90, 90, sheet=Sheet(strokes=6), tables=slow, days=2).strokes == 5


def test_days_change_nothing_for_the_whole_or_the_dead():
    for sheet in (Sheet(), Sheet(crosses=11)):
        assert run("pass_days", sheet=sheet, days=9) == sheet
    with pytest.raises(Barred, match="past_help"):
        run("give_first_aid", sheet=Sheet(crosses=11))


def test_a_new_cross_reopens_the_wound():
    stable = Sheet(crosses=2, stabilised=True)
    assert run("lie_untended", sheet=run("take_wound", sheet=stable, wound_kind="shock"), minutes=25).crosses == 2
    assert run("lie_untended", sheet=run("take_wound", sheet=stable), minutes=25).crosses == 5


@pytest.mark.parametrize(
    ("skill", "face", "grade"),
    [(41, 5, "critical"), (40, 5, "success"), (0, 5, "success"), (120, 96, "failure"), (120, 99, "fumble")],
)
def test_a_skill_test(skill, face, grade):
    assert run("skill_test", face, skill=skill).grade == grade


def test_the_other_calculators():
    answer = run("exchange", 35, 20, attacker_skill=60)
    assert (answer.outcome, answer.chance) == ("parried", pytest.approx(0.06 + 0.54 * 0.95))
    assert dict(run("damage_roll", 49, weapon="firearm", burst=True, target_constitution=12)) == {
        "levels": 5,
        "chance": 0.55,
    }
    assert run("race_to_fire", 40, 30).fires_first == run("race_to_fire", 9, 9, 2).fires_first == "second_shooter"


@pytest.mark.parametrize("name", [*SYSTEM.calculators, *SYSTEM.upkeep])
def test_each_function_runs_on_its_defaults(name):
    assert run(name, sheet=Sheet(crosses=2, strokes=1, stabilised=True), chance=Random(0))
