from random import Random

import pytest

from battles.referee.percentile import SYSTEM
from battles.referee.percentile.sheets import Sheet, sheet_from
from battles.referee.percentile.tables import Care, Fighting, Tables, Track, Weapon
from battles.referee.percentile.wounds import MORTAL
from battles.referee.umpire import Barred, Umpire

from .playing import (
    assert_worded,
    assert_words_are_whole,
    engine_of,
    in_each_language,
    play_at_random,
    play_out,
    play_until_decided,
    rolls,
    step,
    steps_while,
)

PROFILE = Sheet(constitution=12, confrontation=40, first_aid=50, armour="unarmoured")
FIRST, SECOND = PROFILE.but(combat_skill=60), PROFILE.but(combat_skill=50)
GUNNER = FIRST.but(missile_weapon="automatic_firearm")


def fight(*sheets, **more):
    return engine_of(SYSTEM, *(sheets or (FIRST, SECOND)), **more)


def exchange(engine, *faces, attack="attack", defence="parry", who=0):
    step(engine, attack, who=who, target=1 - who)
    step(engine, defence, who=1 - who)
    return step(engine, "resolve", *faces, who=who)


def targets(lines):
    return [roll.target for roll in rolls(lines)]


def offered(engine, **chosen):
    return {offer.action.do: offer.chance for offer in engine.offers(chosen) if not offer.rare}


def crosses(engine):
    return [one.crosses for one in engine.state.fighters]


@pytest.mark.parametrize(
    ("faces", "taken", "holder"),
    [
        pytest.param((35, 80, 30), 3, 0, id="case 1"),
        pytest.param((35, 20, 30), 1, 0, id="case 2"),
        pytest.param((6, 20, 4), 4, 0, id="case 3"),
        pytest.param((35, 5), 0, 0, id="case 4"),
        pytest.param((3, 2, 70), 0, 0, id="case 5"),
        pytest.param((75, 90, 40), 0, 1, id="case 6"),
        pytest.param((75, 90, 41), 0, 0, id="Confrontation fails"),
        pytest.param((100, 50), 0, 1, id="a parried failure"),
    ],
)
def test_exchanges(faces, taken, holder):
    engine = fight()
    exchange(engine, *faces)
    assert (crosses(engine), engine.state.undeclared[0], engine.state.pass_number) == ([0, taken], holder, 2)
    assert engine.status(1)[0].terms["health"] == {0: "unhurt", 1: "barely_hurt"}.get(taken, "lightly_wounded")


def test_case_7_a_special_attack_keeps_the_critical_ranges():
    engine = fight()
    assert targets(exchange(engine, 6, 26, 99, attack="special_attack")) == [30, 25, 40]
    assert crosses(engine) == [0, 1]
    assert exchange(engine, 7, 5, attack="special_attack")[-1].code == "no_damage"


def test_case_8_a_burst():
    engine = fight(GUNNER, SECOND)
    assert targets(exchange(engine, 41, 49, attack="burst")) == [60, 55]
    assert crosses(engine) == [0, 5]


def test_case_9_pain_and_lying_prone():
    engine = fight(FIRST.but(crosses=5), SECOND)
    step(engine, "set_situation", who=0, situation="prone")
    assert offered(engine)["resist_pain"] == 0.6
    assert rolls(step(engine, "resist_pain", 61, who=0))[0].success is False
    attack = rolls(exchange(engine, 6, 90, 90))[0]
    assert (attack.target, attack.terms) == (5, [("prone", -50), ("pain", -20)])
    step(engine, "resist_pain", 60, who=0)
    assert offered(engine)["attack"] == 0.1


def test_earth_ka_resists_pain_unless_switched_off():
    hurt = FIRST.but(strokes=3, resistance=20, earth_ka=70)
    assert offered(fight(hurt, SECOND))["resist_pain"] == 0.7
    assert offered(fight(hurt, SECOND, tables=Tables(earth_ka_resists_pain=False)))["resist_pain"] == 0.2


@pytest.mark.parametrize(
    ("faces", "taken"), [((35, 30), 0), ((3, 2), 0), ((6, 30, 30), 3), ((35, 31, 30), 3), ((75, 2), 0), ((75, 90), 0)]
)
def test_a_dodge_avoids_what_a_parry_weakens_but_never_wins_advantage(faces, taken):
    engine = fight()
    exchange(engine, *faces, defence="dodge")
    assert (crosses(engine), engine.combat.holds_advantage(0, 1)) == ([0, taken], True)


def test_advantage_starts_with_confrontation_then_skill_then_a_lot():
    assert fight(FIRST, SECOND.but(confrontation=41)).state.undeclared == [1, 0]
    engine = fight(FIRST, FIRST)
    step(engine, "draw_lots", 2)
    assert engine.state.undeclared == [1, 0]
    exchange(engine, 90, 20, who=1)
    exchange(engine, 90, 20, who=0)
    assert engine.state.undeclared == [1, 0]


def test_the_offers_are_what_is_legal_with_their_chances():
    engine = fight()
    assert (offered(engine), engine.options()) == ({"attack": 0.6, "special_attack": 0.3, "plain_pass": None}, [])
    step(engine, "special_attack", who=0, target=1)
    assert offered(engine) == {"parry": 0.25, "dodge": 0.15, "plain_pass": None}
    actors = {offer.action.do: engine.actor(offer.action) for offer in engine.offers({})}
    assert actors == {"parry": 1, "dodge": 1, "give_up": 1, "plain_pass": None, "set_situation": None}


def test_what_is_barred():
    engine = fight(taken_by_surprise="second_side")
    step(engine, "attack", who=0, target=1)
    for code, do, fields in [
        ("out_of_turn", "parry", {"who": 0}),
        ("must_defend", "attack", {"who": 1, "target": 0}),
        ("too_surprised", "dodge", {"who": 1}),
        ("wrong_weapon", "shoot", {"who": 1, "target": 0}),
        ("not_an_enemy", "attack", {"who": 1, "target": 1}),
        ("no_such_fighter", "attack", {"who": 1}),
        ("too_many_targets", "attack", {"who": 1, "target": 0, "more_targets": [{"target": 0}]}),
        ("not_now", "resolve", {"who": 0}),
        ("not_now", "first_aid", {"who": 0, "patient": 1}),
    ]:
        with pytest.raises(Barred, match=code):
            step(engine, do, **fields)
    with pytest.raises(Barred, match="cannot_act"):
        fight(FIRST, SECOND.but(crosses=7))


def test_surprise_lasts_one_pass_and_situations_add_up():
    engine = fight(taken_by_surprise="second_side")
    step(engine, "set_situation", who=0, situation="favourable")
    step(engine, "set_situation", who=1, situation="awkward")
    assert targets(exchange(engine, 35, 1)) == [80, 5]
    step(engine, "clear_situation", who=0, situation="favourable")
    assert targets(exchange(engine, 35, 1)) == [60, 30]


def test_a_holder_who_does_something_else_is_attacked_and_keeps_advantage():
    engine = fight(FIRST.but(dexterity=11), SECOND)
    step(engine, "set_situation", who=0, situation="prone")
    assert targets(step(engine, "plain_pass", 90, 90)) == [50, 60]
    assert engine.state.undeclared == [0, 1]


def test_a_skirmish_resolves_by_dexterity_and_ties_by_lot():
    engine = fight(FIRST, SECOND, FIRST, SECOND, FIRST.but(dexterity=12), sides=(0, 1, 0, 1, 0))
    for who, target in [(0, 1), (2, 3), (4, 1)]:
        step(engine, "attack", who=who, target=target)
    step(engine, "parry", who=1)
    step(engine, "parry", 2, who=3)
    assert engine.state.to_act == [4, 2, 0]
    engine.adjust(1, "crosses", 6)
    step(engine, "resolve", 35, 80, 30, who=4)
    assert engine.state.to_act == [2]


def test_a_blow_declared_early_gives_way_to_advantage():
    engine = fight(FIRST, SECOND, PROFILE, PROFILE.but(combat_skill=30))
    engine.state.undeclared = [2, 1, 0, 3]
    step(engine, "attack", who=2, target=1)
    assert step(engine, "attack", who=1, target=2)[-1].code == "must_defend"
    assert engine.state.fighters[2].declared == "parry"


@pytest.mark.parametrize(
    ("faces", "order"), [((4, 8), [1, 0]), ((40, 50), [1, 0]), ((20, 21), [0, 1]), ((20, 20), [1, 0])]
)
def test_the_race_to_fire_goes_by_grade_then_roll_then_dexterity(faces, order):
    engine = fight(GUNNER, SECOND.but(missile_weapon="bow", vigilance=80, dexterity=11))
    step(engine, "shoot", who=0, target=1)
    step(engine, "shoot", *faces, who=1, target=0)
    assert engine.state.to_act == order


def test_cover_and_reloading():
    engine = fight(FIRST.but(missile_weapon="arquebus"), SECOND, behind_cover="second_side")
    assert offered(engine)["shoot"] == pytest.approx(0.3 * 0.6)
    assert exchange(engine, 31, attack="shoot")[-1].code == "cannot_see"
    exchange(engine, 30, 61, attack="shoot")
    for _ in range(5):
        assert "shoot" not in offered(engine)
        exchange(engine, attack="reload")
    assert "shoot" in offered(engine)


def test_full_automatic_fire():
    engine = fight(GUNNER, *[SECOND] * 4, sides=(0, 1, 1, 1, 1))
    action = next(offer.action for offer in engine.offers({"target": 3}) if offer.action.do == "full_automatic")
    engine.take(action)
    for who in range(1, 5):
        step(engine, "parry", who=who)
    assert targets(step(engine, "resolve", 40, 50, 41, 40, 46, who=0)) == [40, 46, 40, 40, 46]
    assert crosses(engine) == [0, 4, 0, 3, 0]


def test_shock_armour_and_a_great_constitution():
    engine = fight(FIRST.but(weapon="staff"), SECOND.but(constitution=21, armour="armoured", crosses=2))
    assert targets(exchange(engine, 35, 80, 13))[-1] == 13
    assert (engine.sheet_after(1).strokes, engine.state.in_pain) == (1, [])


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (PROFILE, ["Unhurt", "В порядке", "Indemne"]),
        (PROFILE.but(strokes=1), ["Barely hurt", "Пустяковое ранение", "Blessure superficielle"]),
        (PROFILE.but(crosses=2), ["Barely hurt", "Пустяковое ранение", "Blessure superficielle"]),
        (PROFILE.but(crosses=3, constitution=21), ["Barely hurt", "Пустяковое ранение", "Blessure superficielle"]),
        (PROFILE.but(crosses=3), ["Lightly wounded", "Лёгкое ранение", "Blessure légère"]),
    ],
)
def test_nobody_with_a_box_is_called_unhurt(sheet, words):
    for said in (SYSTEM.engine.in_brief(sheet, Tables())[0], fight(FIRST, sheet).status(1)[0]):
        assert in_each_language(SYSTEM, said.terms["health"]) == words


def test_house_tables_count():
    tables = Tables(sword=Weapon(level=5), track=Track(down=6), fighting=Fighting(most_passes=1))
    won, drawn = fight(tables=tables), fight(tables=tables)
    exchange(won, 35, 80, 30)
    exchange(drawn, 35, 5)
    assert (won.ending().winner, drawn.ending().winner) == (0, None)


def test_the_referee_modifies_and_overrules_the_attack():
    engine = fight()
    step(engine, "attack", who=0, target=1)
    engine.umpire = Umpire(None, (99, 80, 30), modifier=10, overrule=True)
    engine.take(engine.automatic())
    assert (targets(engine.umpire.lines)[0], crosses(engine)) == (70, [0, 3])


def test_a_correction_rolls_no_dice_and_can_reopen_the_fight():
    engine = fight(FIRST, SECOND, FIRST, SECOND)
    step(engine, "attack", who=0, target=1)
    step(engine, "attack", who=2, target=1)
    step(engine, "parry", who=1)
    engine.adjust(3, "crosses", 7)
    engine.adjust(1, "strokes", 7)
    assert engine.ending().winner == 0
    engine.adjust(1, "strokes", 0)
    assert (engine.ending(), engine.headline().code) == (None, "to_declare")


def test_c18():
    sheet = sheet_from({"command": 4, "tactics": 3, "swordsmanship": 1, "valour": 2, "cunning": 4, "vigour": 6})
    assert sheet == Sheet(
        confrontation=60, combat_skill=50, resistance=60, dexterity=18, dodge=70, vigilance=70, constitution=22
    )


@pytest.mark.parametrize(
    ("skills", "passes", "most", "wins", "mortal", "dies"),
    [
        ((40, 40), 14.8, 29, 51, 16, 9),
        ((60, 60), 12.1, 24, 50, 15, 9),
        ((80, 80), 11.8, 23, 50, 13, 8),
        ((70, 50), 9.8, 20, 90, 16, 9),
    ],
)
@pytest.mark.slow
def test_automatic_duels_go_as_the_rules_simulation_did(skills, passes, most, wins, mortal, dies):
    chance, results, tables = Random(1), [], Tables(care=Care(attendant_first_aid=50))
    for _ in range(500):
        engine = fight(*(PROFILE.but(combat_skill=skill) for skill in skills), tables=tables)
        engine.umpire = Umpire(chance)
        ending = play_until_decided(engine)
        assert ending.dead == []
        states = [body.state for body in engine.combat.bodies]
        play_out(engine)
        results.append((engine.state.pass_number, ending.winner == 0, MORTAL in states, bool(engine.ending().dead)))
    lengths, *shares = zip(*results, strict=True)
    assert (sum(lengths) / 500, sorted(lengths)[474]) == (pytest.approx(passes, abs=1), pytest.approx(most, abs=3))
    assert [sum(share) / 5 for share in shares] == [
        pytest.approx(wins, abs=6),
        pytest.approx(mortal, abs=5),
        pytest.approx(dies, abs=4),
    ]


@pytest.mark.parametrize("seed", range(30))
def test_any_fight_and_its_aftermath_end_and_replay(seed):
    chance = Random(seed)
    sheets = [
        Sheet(
            constitution=chance.choice((6, 12, 22)),
            dexterity=chance.randint(10, 11),
            combat_skill=chance.choice((0, 60, 60, 120)),
            earth_ka=chance.choice((None, 80)),
            weapon=chance.choice(("sword", "club", "unarmed", "knife")),
            missile_weapon=chance.choice(("no_missile", "no_missile", "bow", "arquebus", "automatic_firearm")),
            armour=chance.choice(("armoured", "unarmoured")),
            strokes=chance.randint(0, 2),
            crosses=chance.randint(0, 3),
            stabilised=chance.random() < 0.5,
        )
        for _ in range(2 + seed % 4)
    ]
    engine = fight(
        *sheets,
        tables=Tables(earth_ka_resists_pain=seed % 2 == 0, fighting=Fighting(most_passes=chance.choice((5, 30)))),
        taken_by_surprise=chance.choice(("nobody", "first_side")),
        behind_cover=chance.choice(("nobody", "both_sides")),
        attended=chance.random() < 0.5,
    )
    winner = play_at_random(SYSTEM, engine, seed).winner
    engine.umpire = Umpire(chance)
    said = []
    for _ in steps_while(engine.aftermath):
        offers = list(engine.offers({option.name: chance.choice(option.choices)[0] for option in engine.options()}))
        said += [engine.headline(), *engine.status(0), *(offer.label for offer in offers)]
        engine.take(chance.choice(offers[:-1] * 5 + offers).action)
    for line in said + engine.umpire.lines:
        assert_worded(SYSTEM, line)
    assert (engine.ending().winner, list(engine.offers({}))) == (winner, [])
    assert all(Sheet.model_validate(dict(engine.sheet_after(who))) for who in range(len(sheets)))


def test_its_words_are_whole():
    assert_words_are_whole(SYSTEM)
