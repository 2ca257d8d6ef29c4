from collections import Counter
from decimal import Decimal
from itertools import combinations
from random import Random

import pytest

from campaigns.pairing import Field
from campaigns.war.rules import map_pairing
from campaigns.war.rules.holdings import Holdings
from campaigns.war.rules.map_pairing import by_the_map
from campaigns.war.rules.maps import japan, theatre_of
from campaigns.war.rules.orders import may_order
from campaigns.war.rules.situation import Situation

from ...campaigns.test_pairing import all_rounds
from .wars import ARMIES, EAST, A, B, C, D, kiso, some_teams

THEATRE = theatre_of(japan(), [province.key for province in japan().provinces[:12]])


def level(armies):
    return Field(armies, dict.fromkeys(armies, Decimal(0)), Counter(), Counter())


def any_war(chance, size):
    armies = ARMIES[:size]
    points = sorted((Decimal(chance.randint(0, 18)) / 2 for _ in armies), reverse=True)
    met = Counter({frozenset(pair): chance.choice([0, 0, 0, 1, 1, 2]) for pair in combinations(armies, 2)})
    byes = Counter({army: chance.randint(0, 1) for army in armies})
    field = Field(armies, dict(zip(armies, points, strict=True)), met, byes)

    keys = list(THEATRE.provinces)
    holders = {key: chance.choice(armies) for key in chance.sample(keys, 8)}
    homes = {holders[key]: key for key in list(holders)[:2]}
    claimed = frozenset(chance.sample(keys, 1))
    situation = Situation(THEATRE, Holdings(holders, homes), some_teams(chance, armies), claimed)
    orders = {army: chance.sample(keys, chance.choice([0, 2, 3, 3])) for army in armies}
    last_opponents = {army: chance.sample(armies, chance.choice([0, 1, 1, 2])) for army in armies}
    return field, situation, orders, last_opponents


def judge(field, situation, orders, last_opponents):
    """W8, as a function that says how bad a round is."""
    valid = {army: set(may_order(situation, army)) - situation.claimed for army in field.ranked}

    def score(army, opponent):
        for worth, key in zip((6, 4, 2), orders[army], strict=False):
            holder = situation.holdings.holders.get(key)
            if key in valid[army] and holder in (None, opponent):
                return worth + (holder is None and key in orders[opponent] and key in valid[opponent])
        return 0

    def cost(pairs):
        both_ways = pairs + [(other, one) for one, other in pairs]
        assert len(dict(both_ways)) == len(both_ways) == len(field.ranked) // 2 * 2
        return (
            [field.byes[army] for army in field.left_out(pairs)],
            sum(situation.team_of.get(one, one) == situation.team_of.get(other) for one, other in pairs),
            sum(other in last_opponents[one] for one, other in both_ways),
            -sum(score(one, other) for one, other in both_ways),
            field.rematches(pairs),
            [-field.ranked.index(army) for army in field.left_out(pairs)],
            sum((field.points[one] - field.points[other]) ** 2 for one, other in pairs),
        )

    return cost


@pytest.mark.parametrize("size", range(2, 10))
def test_pairing_by_the_map_is_as_good_as_brute_force(size):
    chance = Random(size)
    for _ in range(10):
        war = any_war(chance, size)
        cost = judge(*war)
        assert cost(by_the_map(*war)) == min(map(cost, all_rounds(war[0])))


def test_a_field_too_large_to_weigh_in_full_gives_up_only_the_closest_scores(monkeypatch):
    war = any_war(Random(1), 41)
    in_full = by_the_map(*war)
    monkeypatch.setattr(map_pairing, "_WEIGHED_IN_FULL", 8)
    cost = judge(*war)
    assert cost(by_the_map(*war))[:-1] == cost(in_full)[:-1]


def test_a_wish_brings_armies_together_unless_they_have_just_met_or_are_team_mates():
    field, orders = level([A, C, D, B]), {A: ["omi"]}
    assert (A, B) not in by_the_map(field, kiso(), {}, {})
    assert (A, B) in by_the_map(field, kiso(), orders, {})
    assert (A, B) not in by_the_map(field, kiso(), orders, {A: [B], B: [A]})
    assert (A, C) not in by_the_map(field, kiso(team_of={A: EAST, C: EAST}), {}, {})


def test_64_armies_each_get_one_battle():
    field, *rest = any_war(Random(64), 64)
    pairs = by_the_map(field, *rest)
    assert (len(pairs), field.left_out(pairs)) == (32, [])
