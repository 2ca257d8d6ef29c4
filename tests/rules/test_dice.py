"""A12 and A19, against distributions worked out here from the rule's own words."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import sqrt
from random import Random

import pytest

from armybuilder.rules import dice
from armybuilder.rules.army import Rolled
from armybuilder.rules.references import read_army
from armybuilder.rules.ruleset import standard

from ..armies import STATS, army_file, rolled

ROLLS = 12_000
MODIFIERS = (1, 1, 0, 0, -1, -1)
THIRD = Fraction(1, 3)


@pytest.fixture(scope="module")
def rolls():
    army, chance = read_army(army_file()), Random(1560)
    return [dice.roll_character(army, chance) for _ in range(ROLLS)]


def assert_follows(observed, exact):
    """Chi-squared at the 0.1% level, by the Wilson-Hilferty approximation."""
    counts = Counter(observed)
    total, freedom = counts.total(), len(exact) - 1
    assert sum(exact.values()) == 1
    assert set(counts) <= set(exact)
    statistic = sum((counts[outcome] - total * p) ** 2 / (total * p) for outcome, p in exact.items())
    assert statistic < freedom * (1 - 2 / (9 * freedom) + 3.09 * sqrt(2 / (9 * freedom))) ** 3


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


@pytest.mark.parametrize("key", STATS)
def test_each_characteristic(rolls, key):
    ninth = Fraction(1, 9)
    exact = {0: ninth, 1: 2 * ninth, 2: 3 * ninth, 3: 2 * ninth, 4: ninth}
    assert_follows((roll.characteristics[key] for roll in rolls), exact)


def test_the_six_values_together(rolls):
    exact = shares(sum(faces) for faces in product((1, 2, 3), repeat=6))
    assert_follows((sum(roll.characteristics.values()) for roll in rolls), exact)


def test_every_placing_of_the_modifiers_is_as_likely(rolls):
    assert_follows((tuple(roll.modifiers.values()) for roll in rolls), shares(permutations(MODIFIERS)))


def test_traits(rolls):
    traits = {trait.key: trait.opposite for trait in standard().traits}
    exact = {(): THIRD}
    for first, opposite in traits.items():
        exact[first,] = THIRD / 16
        seconds = [key for key in traits if key not in (first, opposite)]
        exact.update({(first, second): THIRD / 16 / len(seconds) for second in seconds})
    assert_follows((roll.traits for roll in rolls), exact)


def test_the_ruling_of_two_traits():
    army, chance = read_army(army_file(rulings={"rolled_traits": "two"})), Random(1)
    assert {len(dice.roll_character(army, chance).traits) for _ in range(100)} == {2}


def test_a_roll_is_possible_exactly_when_the_dice_can_give_it():
    given = {tuple(sorted(map(sum, zip(f, MODIFIERS, strict=True)))) for f in product((1, 2, 3), repeat=6)}
    for values in {tuple(sorted(values)) for values in product(range(-1, 6), repeat=6)}:
        assert dice.values_possible(standard(), Rolled(**rolled(values[::-1]))) == (values in given)


@pytest.mark.parametrize(
    ("modifiers", "possible"),
    [((1, 1, 0, 0, -1, -1), True), ((0, 1, 1, 0, -1, -1), False), ((1, 1, 1, 0, -1, -1), False)],
)
def test_noted_modifiers_must_fit_their_values(modifiers, possible):
    roll = Rolled(**rolled(modifiers=dict(zip(STATS, modifiers, strict=True))))
    assert dice.values_possible(standard(), roll) == possible


def test_a_reroll_uses_the_same_modifier_and_keeps_the_higher():
    roll, chance = Rolled(**rolled((4, 3, 3, 1, 0, 2), modifiers=dict(zip(STATS, MODIFIERS, strict=True)))), Random(2)
    again = [dice.reroll(standard(), roll, "tactics", chance) for _ in range(900)]
    assert_follows((r.characteristics["tactics"] for r in again), {3: 2 * THIRD, 4: THIRD})
    assert {dice.without_favour(r) == roll for r in again} == {True}


def test_a_reroll_without_noted_modifiers_stays_a_possible_roll():
    chance = Random(3)
    again = [dice.reroll(standard(), Rolled(**rolled()), "cunning", chance) for _ in range(50)]
    assert all(dice.values_possible(standard(), roll) for roll in again)
    assert {roll.characteristics["cunning"] for roll in again} == {0, 1, 2}
