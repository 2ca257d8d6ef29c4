from collections import Counter
from decimal import Decimal
from itertools import combinations
from random import Random
from uuid import UUID

import pytest

from campaigns.pairing import Field, round_robin, swiss
from campaigns.standings import Game, Scoring, standings


def all_pairings(armies):
    if not armies:
        yield []
    for other in armies[1:]:
        for rest in all_pairings([army for army in armies[1:] if army != other]):
            yield [(armies[0], other), *rest]


@pytest.mark.parametrize("size", range(2, 10))
def test_swiss_is_as_good_as_brute_force(size):
    chance = Random(size)
    for _ in range(25):
        points = dict(enumerate(sorted((Decimal(chance.randint(0, 18)) / 2 for _ in range(size)), reverse=True)))
        met = Counter({frozenset(pair): chance.choice([0, 0, 0, 1, 1, 2]) for pair in combinations(points, 2)})
        field = Field(list(points), points, met, Counter({army: chance.randint(0, 1) for army in points}))

        def cost(pairs, points=points, met=met):
            return sum(met[frozenset(pair)] for pair in pairs), sum((points[a] - points[b]) ** 2 for a, b in pairs)

        fewest = [army for army in points if field.byes[army] == min(field.byes.values())]
        assert field.bye == (fewest[-1] if size % 2 else None)
        playing = [army for army in points if army != field.bye]
        assert sorted(army for pair in swiss(field) for army in pair) == playing
        assert cost(swiss(field)) == min(map(cost, all_pairings(playing)))


def test_swiss_looks_further_down_the_table_to_avoid_a_rematch():
    met = Counter(frozenset((0, other)) for other in range(1, 29))
    assert (0, 29) in swiss(Field(range(30), dict.fromkeys(range(30), Decimal(0)), met, Counter()))


@pytest.mark.parametrize("size", range(2, 12))
def test_in_a_round_robin_everyone_meets_everyone_once(size):
    met, byes, chance = Counter(), Counter(), Random(size)
    for _ in range(size - 1 + size % 2):
        field = Field(chance.sample(range(size), size), dict.fromkeys(range(size), Decimal(0)), met, byes)
        pairs, bye = round_robin(field, range(size)), field.bye
        met.update(map(frozenset, pairs))
        byes[bye] += 1
    assert met == Counter(map(frozenset, combinations(range(size), 2)))


def test_ties_go_to_the_opponents_points_then_to_wins():
    def order(*games, **scoring):
        a = [UUID(int=n) for n in range(6)]
        played = [Game(1, [[a[one]], [a[other]]], winner) for one, other, winner in games]
        return [(row.army.int, row.rank) for row in standings(a, played, [], Scoring(**scoring), 1)]

    assert order((0, 2, 0), (1, 3, 0), (3, 4, None))[:2] == [(1, 1), (0, 2)]
    assert order((0, 2, None), (1, 3, 0), (3, 4, 0), win=1)[:2] == [(1, 1), (3, 1)]
    assert order((0, 2, None), (1, 3, 0), (3, 4, 0), win=1)[2:4] == [(0, 3), (2, 3)]
