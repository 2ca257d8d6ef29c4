"""Points, boxes and outlines, in a map's own units. As in SVG, y runs downwards. Pure."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .maps import MOST_PROVINCES


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, right: float, down: float) -> "Point":
        # Rounded, so that a page can print it as it is.
        return Point(round(self.x + right, 2), round(self.y + down, 2))


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return round(self.right - self.left, 2)

    @property
    def height(self) -> float:
        return round(self.bottom - self.top, 2)

    def grown(self, across: float, down: float) -> "Box":
        corner = Point(self.left, self.top).moved(-across, -down)
        opposite = Point(self.right, self.bottom).moved(across, down)
        return Box(*corner, *opposite)

    def cut_to(self, frame: "Box") -> "Box":
        left, top = max(self.left, frame.left), max(self.top, frame.top)
        return Box(left, top, min(self.right, frame.right), min(self.bottom, frame.bottom))

    def holds(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


def box_at(middle: Point, width: float, height: float) -> Box:
    return Box(middle.x - width / 2, middle.y - height / 2, middle.x + width / 2, middle.y + height / 2)


def box_round(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Outline(NamedTuple):
    edges: tuple[tuple[Point, Point], ...]
    box: Box

    def holds(self, point: Point) -> bool:
        """A ray from a point inside crosses the outline an odd number of times."""
        if not self.box.holds(point):
            return False
        x, y = point
        inside = False
        for (x1, y1), (x2, y2) in self.edges:
            if (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1):
                inside = not inside
        return inside


def _islands(path: str) -> Iterator[list[Point]]:
    for island in path.split("M")[1:]:
        yield [Point(*map(float, corner.split())) for corner in island.removesuffix("Z").split("L")]


@lru_cache(MOST_PROVINCES)
def read_outline(path: str) -> Outline:
    """Of a province that has one."""
    edges: list[tuple[Point, Point]] = []
    for corners in _islands(path):
        edges += zip(corners, corners[1:] + corners[:1], strict=True)
    return Outline(tuple(edges), box_round(Box(*start, *start) for start, _end in edges))


@lru_cache(MOST_PROVINCES)
def short_path(path: str) -> str:
    """The same outline in steps from corner to corner, which a page sends in half the bytes."""
    islands = []
    for corners in _islands(path):
        steps = [f"{round(end.x - start.x, 2):g} {round(end.y - start.y, 2):g}" for start, end in pairwise(corners)]
        islands.append(f"M{corners[0].x:g} {corners[0].y:g}l{' '.join(steps)}z".replace(" -", "-"))
    return "".join(islands)
