"""A sheet between fights, and the calculators."""

from random import Random
from typing import get_args

import pytest

from battles.referee.fuzion import SYSTEM
from battles.referee.fuzion.sheets import Dose, Injury, Sheet, SubstanceKey
from battles.referee.fuzion.tables import Tables
from battles.referee.umpire import Barred, Umpire

from .playing import assert_worded

PLAIN, HOUSE = Sheet(), Tables()
FUNCTIONS = SYSTEM.calculators | SYSTEM.upkeep
PASS, FAIL = (6, 6, 5), (1, 1, 2)


def run(name, *faces, sheet=PLAIN, tables=HOUSE, seed=None, **question):
    """The answer and the lines, from exactly these dice unless there is a seed."""
    umpire, function = Umpire(None if seed is None else Random(seed), faces), FUNCTIONS[name]
    try:
        answer = function(function.Question(**question), umpire=umpire, tables=tables, sheet=sheet)
    except Barred as barred:
        assert_worded(SYSTEM, barred.line)
        raise
    umpire.require_all_used()
    for line in umpire.lines:
        assert_worded(SYSTEM, line)
    assert umpire.lines or name in SYSTEM.calculators
    return type(answer).model_validate_json(answer.model_dump_json()), umpire.lines


def ask(name, *faces, **question):
    return run(name, *faces, **question)[0]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_answers_its_defaults(name):
    sheet = Sheet(hits_lost=21, piety_lost=1, focus_ki=2, experience=9, style="sumai", doses=(Dose(),))
    for seed in range(5):
        ask(name, sheet=sheet, seed=seed)


@pytest.mark.parametrize("substance", get_args(SubstanceKey))
def test_every_substance_runs_its_course(substance):
    for seed, body in enumerate((2, 20)):
        sheet = ask("take_dose", sheet=Sheet(body=body), substance=substance, quickened=bool(seed), seed=seed)
        sheet = ask("pass_days", sheet=ask("pass_days", sheet=sheet, days=0, minutes=5, seed=seed), days=200, seed=seed)
        assert sheet.dead or sheet == Sheet(body=body)


def test_days_add_up_to_a_recovery_period_and_neglect_halves_it():
    sheet = ask("pass_days", sheet=Sheet(hits_lost=15, stun_lost=15), days=3)
    assert (sheet.hits_lost, sheet.stun_lost, ask("pass_days", sheet=sheet, days=2).hits_lost) == (15, 0, 7)
    assert ask("pass_days", sheet=sheet, days=2, cared_for=False).hits_lost == 11


def test_the_dying_live_only_if_stabilised():
    dying = Sheet(hits_lost=22)
    assert ask("pass_days", sheet=dying).dead
    assert ask("stabilise", 1, 1, 1, sheet=dying).hits_lost == 23
    assert ask("pass_days", sheet=ask("stabilise", *PASS, sheet=dying), days=15) == PLAIN


def test_a_crushed_limb_heals_slowly_and_may_stay_useless():
    sheet = ask("pass_days", sheet=Sheet(injuries=(Injury(hits_to_mend=8),)), days=5)
    assert ask("pass_days", *PASS, sheet=sheet, days=5).injuries == ()
    assert ask("pass_days", *FAIL, sheet=sheet, days=5).injuries[0].harm == "crippled"


def test_resisting_halves_a_poison_and_treatment_halts_it():
    sheet = ask("pass_days", 4, 4, sheet=ask("take_dose", *PASS, substance="nuri"), days=0, minutes=5)
    assert sheet.hits_lost == 4
    assert ask("treat_poison", *PASS, *FAIL, sheet=sheet).doses
    assert not ask("treat_poison", *PASS, *PASS, sheet=sheet).doses
    assert not ask("treat_poison", sheet=sheet, remedy="antidote").doses


def test_fugu_paralyses_before_it_wounds():
    sheet = ask("pass_days", *[5] * 6, sheet=ask("take_dose", *FAIL, substance="fugu"), days=0, minutes=3)
    assert (sheet.paralysed, sheet.hits_lost) == (True, 10)


def test_fugu_wounds_with_the_rest_of_the_roll_that_paralyses():
    sheet = ask("pass_days", *[6] * 4, sheet=ask("take_dose", *FAIL, substance="fugu"), days=0, minutes=2)
    assert (sheet.paralysed, sheet.hits_lost) == (True, 4)


def test_passing_time_reports_the_stun_that_a_stimulant_adds():
    sheet, lines = run("pass_days", sheet=ask("take_dose", *FAIL, 5, substance="stimulant"), days=0, minutes=5)
    assert lines[-1].values["stun"] == SYSTEM.engine.in_brief(sheet, HOUSE)[0].values["stun"] == 25


def test_a_salve_adds_a_die_once_a_period():
    sheet = ask("take_dose", *FAIL, sheet=Sheet(hits_lost=15), substance="healing_salve")
    with pytest.raises(Barred):
        ask("take_dose", sheet=sheet, substance="healing_salve")
    assert ask("pass_days", 4, sheet=sheet, days=5).hits_lost == 3


def test_piety():
    fallen = ask("violate_faith", sheet=Sheet(priest=True), violation="major")
    for rite in ("own_prayer", "confession"):
        with pytest.raises(Barred):
            ask("atone", sheet=fallen, rite=rite)
    assert (fallen.piety_lost, ask("atone", sheet=fallen).piety_lost, ask("convert", sheet=fallen).piety_lost) == (
        4,
        0,
        0,
    )
    protestant = fallen.but(faith="protestant")
    assert ask("atone", *PASS, sheet=protestant, rite="service").major_sin
    assert not ask("atone", *PASS, sheet=protestant, rite="holy_day_service").major_sin


def test_karma_and_ki():
    assert ask("change_karma", sheet=Sheet(good_karma=10)).good_karma == 10
    assert ask("change_karma", sheet=Sheet(good_karma=1, bad_karma=1), change="erase_bad") == PLAIN
    sheet = ask("use_ki", sheet=Sheet(focus_ki=3, hits_lost=12), points=2)
    assert (sheet.hits_lost, sheet.ki, ask("new_meeting", sheet=sheet, unworthy_ki=1).ki) == (2, 1, 2)


def test_tied_experience_comes_once_a_meeting_and_advances_the_skill():
    sheet = PLAIN
    for _ in range(3):
        sheet = ask("dramatic_use", sheet=ask("new_meeting", sheet=sheet))
    assert sheet.weapon_skill == 3
    with pytest.raises(Barred):
        ask("dramatic_use", sheet=sheet)


def test_training_alone():
    alone = {"teacher_skill": 0}
    assert [ask("training_time", new_level=level, study=alone).weeks for level in (3, 10)] == [12, 26]
    with pytest.raises(Barred):
        ask("training_time", new_level=4, study=alone)
    _sheet, lines = run("improve", sheet=Sheet(experience=3), tables=Tables(training_takes_time=True))
    assert lines[-1].values == {"weeks": 6}


def test_optional_task_rules():
    assert ask("task_roll", skill=10, tables=Tables(sure_successes=True)).chance == 1
    assert ask("task_roll", 3, 3, 2, skill=0, general_knowledge=6, tables=Tables(general_knowledge_helps=True)).success


def test_ships_reroll_absent_parts_and_leak():
    hit = ask("ship_damage", 2, 6, damage=20, absent_parts=("mast",))
    assert (hit.part, hit.sinks, hit.rounds_afloat) == ("hull", False, 12)
    assert ask("ship_damage", 1, part="helm").damage_to_those_aboard == 10


def test_other_calculators():
    assert ask("fording", 1, 1, 1, *FAIL).unhorsed
    assert ask("sea_travel", move=8, waters="ocean", sea="typhoon").ri_a_day == 2
    assert ask("falling", 3, 4, metres=7).hits_lost == 7
    assert ask("drowning", 1, 2, 3, endurance=4, phases=3).hits_lost == 6
    assert (ask("lifting", kilograms=4).throw_metres, ask("lifting", kilograms=26).throw_metres) == (12, 0)
    assert (ask("brewing", 6, 6, 6).doses_made, ask("brewing", 1, 1, 1).maker_poisoned) == (2, True)
