"""Whole battles: random play, and the rules' simulation tables."""

from random import Random
from statistics import mean

import pytest

from battles.referee.mass_battle import SYSTEM
from battles.referee.mass_battle.conditions import POSITIONS, Host
from battles.referee.mass_battle.state import Action
from battles.referee.mass_battle.tables import Deed, Tables
from battles.referee.roll_and_keep.sheets import Sheet, rated
from battles.referee.roll_and_keep.wounds import DEAD, OUT
from battles.referee.umpire import Barred, Umpire

from .playing import assert_worded, assert_words_are_whole, engine_of, keys_in, play_at_random, play_out


def test_words_are_whole():
    assert_words_are_whole(SYSTEM)


@pytest.mark.parametrize("seed", range(16))
def test_random_play(seed):
    chance = Random(seed)
    kinds = [rated(2), rated(3), rated(4), Sheet(battle=0, weapon="bow"), Sheet(earth=1, water=9, weapon="unarmed")]

    def host():
        flags = {name: chance.random() < 0.3 for name in ("better_ground", "fortified", "better_troops", "ambushed")}
        return Host(men=chance.choice([1, 100, 250]), opening_position=chance.choice(POSITIONS), **flags)

    tables = Tables(deeds=(Deed(deed="duel_officer"),)) if seed % 3 == 0 else Tables()
    sheets = chance.choices(kinds, k=chance.randint(2, 6))
    flags = {name: chance.random() < 0.3 for name in ("afloat", "first_shadowlands", "second_shadowlands")}
    engine = engine_of(SYSTEM, *sheets, tables=tables, first=host(), second=host(), **flags)
    # Past the opening, where a random concession would cut most battles short.
    engine.take(engine.automatic())
    ending = play_at_random(SYSTEM, engine, seed, steps=50)
    assert all(0 <= percent <= 100 for percent in ending.percent_lost)
    for said in (engine.headline(), *engine.side_status(1), *(offer.label for offer in engine.offers({}))):
        assert_worded(SYSTEM, said)


def battles(count, *sheets, tables=None, **conditions):
    chance, tables = Random(1), tables or Tables()
    for _ in range(count):
        engine = engine_of(SYSTEM, *sheets, tables=tables, **conditions)
        engine.umpire = Umpire(chance)
        yield engine, play_out(engine)


def near(percent, count):
    """Three standard errors, and the table's rounding."""
    return pytest.approx(percent, abs=3 * (percent * (100 - percent) / count) ** 0.5 + 0.5)


@pytest.mark.parametrize(
    ("rating", "ground", "turns", "wins", "draws", "losses"),
    [(3, False, 6.0, 49, 3, (19, 40)), (3, True, 5.8, 74, 3, (18, 40)), (4, False, 4.8, 97, 0.4, (12, 39))],
)
@pytest.mark.slow
def test_simulation_of_generals(rating, ground, turns, wins, draws, losses):
    played = list(battles(400, rated(rating), rated(3), first=Host(better_ground=ground)))
    lengths, endings = [engine.state.turn for engine, _ in played], [ending for _, ending in played]
    assert 3 <= min(lengths) <= max(lengths) <= 8
    assert mean(lengths) == pytest.approx(turns, abs=0.2)
    assert 100 * mean(ending.winner == 0 for ending in endings) == near(wins, 400)
    assert 100 * mean(ending.winner is None for ending in endings) == near(draws, 400)
    won = [(e.percent_lost[e.winner], e.percent_lost[1 - e.winner]) for e in endings if e.winner is not None]
    assert [mean(column) for column in zip(*won, strict=True)] == pytest.approx(losses, abs=1.5)


@pytest.mark.parametrize(
    ("rating", "position", "out", "dead"),
    [
        (rating, position, *cell)
        for rating, row in {
            2: [(0, 0), (3.5, 1.2), (54, 11), (71, 22)],
            3: [(0, 0), (0, 0), (9, 0.3), (39, 1.5)],
            4: [(0, 0), (0, 0), (0.2, 0), (0.8, 0)],
        }.items()
        for position, cell in zip(POSITIONS, row, strict=True)
    ],
)
@pytest.mark.slow
def test_simulation_of_one_character(rating, position, out, dead):
    count = 200 if out > 1 else 40
    played = battles(count, rated(3), rated(3), rated(rating), first=Host(opening_position=position))
    bands = [engine.field.band(2) for engine, _ in played]
    assert 100 * bands.count(OUT) / count == near(out, count)
    assert 100 * bands.count(DEAD) / count == near(dead, count)


@pytest.mark.parametrize("seed", range(4))
def test_any_action_is_either_taken_or_barred_without_a_change(seed):
    chance, names = Random(seed), list(keys_in(Action.model_fields["do"].annotation))
    moves, places = [None, "initiative", "strike", "guard", "absorb", "void_gift"], [None, 0, 1, 2, 3, 39]
    engine = engine_of(SYSTEM, *[rated(3)] * 4, first=Host(opening_position="front_line"))
    names = [name for name in names if name not in ("concede", "finish_turn")]
    for _ in range(1500):
        action = Action(
            do=chance.choice(names),
            who=chance.choice(places),
            other=chance.choice(places),
            side=chance.choice([None, 0, 1]),
            position=chance.choice([None, *POSITIONS]),
            amount=chance.choice([0, 1, 3, 50]),
            void_spent=chance.choice(["no_void", "no_void", "void_raise"]),
            move=chance.choice(moves),
        )
        before = repr(engine.state)
        assert engine.actor(action) in places
        try:
            engine.check(action)
        except Barred as barred:
            engine.umpire.lines.append(barred.line)
            assert repr(engine.state) == before
        else:
            engine.perform(action)
    for said in engine.umpire.lines:
        assert_worded(SYSTEM, said)
    assert min(one.void for one in engine.state.fighters) >= 0
