"""Chooses one option from each of several slots, so that their prices add up to a sum, or come nearest below it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil, gcd
from typing import NamedTuple

from . import limits
from .values import SMALLEST_POINTS


class Option(NamedTuple):
    price: Decimal
    # How far it is from what a player would choose. An odd option is used only if the sum needs it.
    oddness: int
    # Of figures or pieces.
    size: int = 0
    upgrades: int = 0


@dataclass
class Slot:
    # One of them is free.
    options: list[Option]
    # Its part of the sum, relative to the other slots. With none, it only makes up the change.
    share: Decimal


def _step(prices: set[Decimal], most: Decimal) -> Decimal:
    exact = gcd(*(int(price / SMALLEST_POINTS) for price in prices)) * SMALLEST_POINTS
    return max(exact, most / limits.FILL_STEPS)


def _sums(slots: Sequence[Slot], oddness: int, steps: dict[Decimal, int], most: int) -> list[int]:
    """For each slot, what it and those after it can add up to: bit N is set if they can make N steps."""
    within = (1 << most + 1) - 1
    sums = [1]
    for slot in reversed(slots):
        reachable = 0
        for size in {steps[option.price] for option in slot.options if option.oddness <= oddness}:
            reachable |= sums[0] << size
        sums.insert(0, reachable & within)
    return sums


def choose(slots: Sequence[Slot], most: Decimal, round_size: int) -> list[Option]:
    """Earlier slots get their way first. Among equals, a size that is a multiple of `round_size` is preferred."""
    prices = {option.price for slot in slots for option in slot.options}
    step = _step(prices, most)
    steps = {price: ceil(price / step) for price in prices}
    limit = int(most / step)

    oddest = max((option.oddness for slot in slots for option in slot.options), default=0)
    left = _sums(slots, oddest, steps, limit)[0].bit_length() - 1
    for oddness in range(oddest + 1):
        sums = _sums(slots, oddness, steps, limit)
        if sums[0] >> left:
            break

    chosen = []
    shares = sum(slot.share for slot in slots)
    for slot, later_sums in zip(slots, sums[1:], strict=True):
        target = left * step * slot.share / shares if slot.share else Decimal(0)
        possible = []
        for option in slot.options:
            rest = left - steps[option.price]
            if option.oddness <= oddness and rest >= 0 and later_sums >> rest & 1:
                possible.append(option)
        option = _nearest(possible, target, round_size)
        chosen.append(option)
        left -= steps[option.price]
        shares -= slot.share
    return chosen


def _nearest(options: list[Option], target: Decimal, round_size: int) -> Option:
    def distance(option: Option) -> tuple[int, Decimal, int]:
        miss = abs(option.price - target)
        if option.size % round_size:
            miss += target / round_size
        return option.oddness, miss, -option.size

    return min(options, key=distance)
