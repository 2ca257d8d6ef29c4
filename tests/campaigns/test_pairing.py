from collections import Counter
from decimal import Decimal
from itertools import chain, combinations
from math import ceil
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


def all_rounds(field):
    """The bye goes to any of the armies with the fewest."""
    fewest = min(field.byes[army] for army in field.ranked)
    byes = [army for army in field.ranked if field.byes[army] == fewest] if len(field.ranked) % 2 else [None]
    for bye in byes:
        yield from all_pairings([army for army in field.ranked if army != bye])


def cost(field, pairs):
    placed = [army for pair in pairs for army in pair]
    assert len(set(placed)) == len(placed) == len(field.ranked) // 2 * 2
    rematches = sum(field.met[frozenset(pair)] for pair in pairs)
    bye = [(field.byes[army], -place) for place, army in enumerate(field.ranked) if army not in placed]
    return rematches, bye, sum((field.points[a] - field.points[b]) ** 2 for a, b in pairs)


@pytest.mark.parametrize("size", range(2, 10))
def test_swiss_is_as_good_as_brute_force(size):
    chance = Random(size)
    for _ in range(12):
        points = dict(enumerate(sorted((Decimal(chance.randint(0, 18)) / 2 for _ in range(size)), reverse=True)))
        met = Counter({frozenset(pair): chance.choice([0, 0, 0, 1, 1, 2]) for pair in combinations(points, 2)})
        field = Field(list(points), points, met, Counter({army: chance.randint(0, 1) for army in points}))

        assert cost(field, swiss(field)) == min(cost(field, pairs) for pairs in all_rounds(field))


def test_swiss_looks_further_down_the_table_to_avoid_a_rematch():
    met = Counter(frozenset((0, other)) for other in range(1, 39))
    assert (0, 39) in swiss(Field(range(40), dict.fromkeys(range(40), Decimal(0)), met, Counter()))


def test_swiss_looks_further_down_the_table_to_give_the_lowest_army_the_bye():
    # Among its near neighbours, army 17 can only take the bye.
    met = Counter(frozenset((17, other)) for other in range(1, 40) if other != 17)
    field = Field(range(41), dict.fromkeys(range(41), Decimal(0)), met, Counter())
    pairs = swiss(field)
    assert (field.rematches(pairs), field.left_out(pairs)) == (0, [40])


class League:
    """A round robin whose table is shuffled before every round."""

    def __init__(self, size, seed=0):
        self.armies, self.met, self.byes, self.chance = list(range(size)), Counter(), Counter(), Random(seed)

    def field(self):
        ranked = self.chance.sample(self.armies, len(self.armies))
        return Field(ranked, dict.fromkeys(ranked, Decimal(0)), self.met.copy(), self.byes.copy())

    def play(self):
        field = self.field()
        pairs = round_robin(field, self.armies)
        self.met.update(map(frozenset, pairs))
        self.byes.update(field.left_out(pairs))
        return field, pairs

    def owed(self):
        return [pair for pair in combinations(self.armies, 2) if not self.met[frozenset(pair)]]

    def fewest_rounds_left(self):
        """No army plays twice in a round, and a round has room for half the field."""
        owed = self.owed()
        busiest = max(Counter(chain.from_iterable(owed)).values(), default=0)
        return max(busiest, ceil(len(owed) / (len(self.armies) // 2)))


@pytest.mark.parametrize("size", range(2, 14))
def test_in_a_round_robin_everyone_meets_everyone_once_and_then_twice(size):
    league = League(size, size)
    for times in (1, 2):
        for _ in range(size - 1 + size % 2):
            field, pairs = league.play()
            assert field.left_out(pairs) == field.due_a_bye[:1]
        assert league.met == dict.fromkeys(map(frozenset, combinations(range(size), 2)), times)


@pytest.mark.parametrize("changes", ["-", "+", "--", "++", "-+", "+-"])
@pytest.mark.parametrize("size", range(4, 12))
def test_a_round_robin_survives_drop_outs_and_late_joins(size, changes):
    league = League(size, f"{size}{changes}")
    for newcomer, change in enumerate(changes, size):
        for _ in range(league.chance.randint(1, size // 2 - 1)):
            league.play()
        if change == "+":
            league.armies.append(newcomer)
        else:
            league.armies.remove(league.chance.choice(league.armies))
    # By Vizing's theorem, the games left may need one round more than counting gives.
    for _ in range(league.fewest_rounds_left() + 1):
        if league.owed():
            field, pairs = league.play()
            rematches, bye, _gaps = cost(field, pairs)
            assert rematches == field.rematches(swiss(field))
            assert all(taken == min(field.byes[army] for army in field.ranked) for taken, _place in bye)
    assert league.owed() == []


@pytest.mark.parametrize("change", ["-", "+"])
@pytest.mark.parametrize("size", [4, 6, 8, 10, 12])
def test_one_change_after_the_first_round_of_an_even_field_costs_no_rematch(size, change):
    league = League(size, size)
    league.play()
    league.armies = league.armies[1:] if change == "-" else [*league.armies, size]
    for _ in range(league.fewest_rounds_left()):
        league.play()
    assert (league.owed(), max(league.met.values())) == ([], 1)


def test_the_largest_field_is_paired_after_a_drop_out():
    league = League(256)
    league.play()
    league.armies.pop(3)
    field, pairs = league.play()
    assert (len(pairs), field.rematches(pairs), field.left_out(pairs)) == (127, 0, field.ranked[-1:])


def test_ties_go_to_the_opponents_points_then_to_wins():
    def order(*games, **scoring):
        a = [UUID(int=n) for n in range(6)]
        played = [Game(1, [[a[one]], [a[other]]], winner) for one, other, winner in games]
        return [(row.army.int, row.rank) for row in standings(a, played, [], Scoring(**scoring), 1)]

    assert order((0, 2, 0), (1, 3, 0), (3, 4, None))[:2] == [(1, 1), (0, 2)]
    assert order((0, 2, None), (1, 3, 0), (3, 4, 0), win=1)[:2] == [(1, 1), (3, 1)]
    assert order((0, 2, None), (1, 3, 0), (3, 4, 0), win=1)[2:4] == [(0, 3), (2, 3)]
