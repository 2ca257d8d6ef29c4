"""The geometry of the pages' SVG charts. Numbers are given as text, since a template would localise them."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil
from typing import Any

from armybuilder.rules.looks import Colour
from armybuilder.wording.terms import points

COLOURS = 10
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 340, 190, 30, 110, 12, 24
_LABEL_GAP = 13


def stacked_bars(rows: Sequence[Sequence[Decimal]]) -> list[list[dict[str, Any]]]:
    """One bar for each row, on one scale, in percent."""
    longest = max((sum(row) for row in rows), default=0) or 1
    bars = []
    for row in rows:
        pieces = []
        for n, value in enumerate(row):
            if value > 0:
                x, width = 100 * sum(row[:n]) / longest, 100 * value / longest
                pieces.append({"x": f"{x:.2f}", "width": f"{width:.2f}", "colour": n % COLOURS})
        bars.append(pieces)
    return bars


def lines(series: Sequence[tuple[str, Colour, Sequence[Decimal]]]) -> dict[str, Any]:
    """Each line starts from zero, and is named at its end. The series come highest first."""
    values = [value for _name, _colour, own in series for value in (Decimal(0), *own)]
    low, high, steps = min(values), max(*values, Decimal(1)), len(series[0][2])

    def x(step: int) -> str:
        return f"{_LEFT + (_WIDTH - _LEFT - _RIGHT) * step / steps:.1f}"

    def y(value: Decimal) -> float:
        return _TOP + (_HEIGHT - _TOP - _BOTTOM) * float((high - value) / (high - low))

    drawn, label_y = [], 0.0
    for n, (name, colour, own) in enumerate(series):
        # Lines that run together are drawn side by side, and their labels one under another.
        shift = (n - len(series) / 2) * 1.2
        labels_to_come = len(series) - n - 1
        label_y = max(y(own[-1]) + 4, label_y + _LABEL_GAP)
        label_y = min(label_y, _HEIGHT - _LABEL_GAP * labels_to_come - 4)
        path = " ".join(f"{x(step)},{y(value) + shift:.1f}" for step, value in enumerate((Decimal(0), *own)))
        drawn.append({"name": name, "path": path, "label_y": f"{label_y:.1f}", "colour": colour})
    return {
        "lines": drawn,
        "steps": [(step, x(step)) for step in range(1, steps + 1, ceil(steps / 12))],
        "levels": [(points(value), f"{y(value):.1f}") for value in sorted({low, Decimal(0), high})],
    }


def falling_curve(chances: Sequence[tuple[int, float]], marked: int) -> dict[str, Any]:
    """The chance of reaching each target, with a mark on one of them."""
    first, span = chances[0][0], max(len(chances) - 1, 1)

    def x(target: int) -> str:
        return f"{_LEFT + 6 + (_WIDTH - _LEFT - 16) * (target - first) / span:.1f}"

    def y(chance: float) -> str:
        return f"{_TOP + (_HEIGHT - _TOP - _BOTTOM) * (1 - chance):.1f}"

    every = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, span) if span <= 10 * step)
    return {
        "path": " ".join(f"{x(target)},{y(chance)}" for target, chance in chances),
        "steps": [(points(target), x(target)) for target, _chance in chances if target % every == 0],
        "levels": [(level, y(level / 100)) for level in range(0, 101, 25)],
        "mark": next(((x(target), y(chance)) for target, chance in chances if target == marked), None),
    }
