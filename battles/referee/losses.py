"""M17's losses, shared out among an army's units."""

from collections.abc import Sequence


def spread(percent: int, figures: Sequence[int]) -> list[int]:
    """In proportion to their size. The total is rounded down once, and the largest remainders make it up."""
    lost = [size * percent // 100 for size in figures]
    by_remainder = sorted(range(len(figures)), key=lambda unit: -(figures[unit] * percent % 100))
    for unit in by_remainder[: sum(figures) * percent // 100 - sum(lost)]:
        lost[unit] += 1
    return lost
