"""Where each province's name, crest and koku stand, so that none collide. Pure.

The constants are in ems of the names' type, which is a bold serif.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from math import floor, hypot
from unicodedata import east_asian_width

from .geometry import Box, Point, box_at, box_round, read_outline
from .maps import Province

_LONGEST_NAME = 24
_LINE = 1.2
_BASELINE = 0.35
_CREST_RADIUS = 0.55
_HOME_CREST_RADIUS = 0.9
_PIP_RADIUS = 0.15
_PIP_STEP = 0.42
_SPACE = 0.2
# With no outlines, a name that came as close to another province's point would be read as its name.
_SPACE_ROUND_A_POINT = 1.2
# From a province's point, the nearest first.
_SHIFTS = sorted(product([step / 2 for step in range(-4, 5)], repeat=2), key=lambda shift: hypot(*shift))
# Each size of type is tried a few times, and the province that found no room goes first in the next try.
_SHRINK = 0.9
_SIZES = 15
_TRIES = 4
# High enough for any label, and wide enough for any crest and koku.
_CELL = 4.5


@dataclass(frozen=True)
class Label:
    name: str
    # The middle of the name's baseline.
    name_at: Point
    crest_at: Point
    crest_radius: float
    # One for each koku.
    pips: tuple[Point, ...]
    pip_radius: float
    # The room that the crest, the name and the pips take.
    parts: tuple[Box, ...]
    # If the label found no room at its province, a line should join its crest to this point.
    leader_to: Point | None = None

    @property
    def box(self) -> Box:
        return box_round(self.parts)


class _Sign:
    """A label that has no place yet."""

    def __init__(self, province: Province, language: str, home: bool) -> None:
        self.key = province.key
        self.at = Point(*province.at)
        self.koku = province.koku
        self.name = province.label.read(language)
        if len(self.name) > _LONGEST_NAME:
            self.name = self.name[: _LONGEST_NAME - 1] + "…"
        self.width = _width(self.name) + _SPACE
        self.radius = _HOME_CREST_RADIUS if home else _CREST_RADIUS
        # From the middle of the crest to the middle of a name below it.
        self.drop = self.radius + _LINE / 2
        self.outline = None
        self.area = 0.0
        if province.path:
            self.outline = read_outline(province.path)
            self.area = self.outline.box.width * self.outline.box.height

    def choices(self, size: float) -> Iterator[Label]:
        """The best first."""
        if self.outline:
            for right, down in _SHIFTS:
                crest = self.at.moved(right * size, (down - self.drop * 0.7) * size)
                name = crest.moved(0, self.drop * size)
                if self.outline.holds(crest) and self.outline.holds(name):
                    yield self.label(size, crest, name)
        else:
            # Roads meet at the point, so the crest stays on it and the name goes round.
            beside = self.radius + max(self.width, self.koku * _PIP_STEP) / 2 + _SPACE
            for right, down in ((0, self.drop), (0, -self.drop - _PIP_STEP), (beside, 0), (-beside, 0)):
                yield self.label(size, self.at, self.at.moved(right * size, down * size))

    def crest_box(self, size: float, crest: Point) -> Box:
        space = _SPACE if self.outline else _SPACE_ROUND_A_POINT
        side = (2 * self.radius + space) * size
        return box_at(crest, side, side)

    def label(self, size: float, crest: Point, name: Point) -> Label:
        parts = [self.crest_box(size, crest), box_at(name, self.width * size, _LINE * size)]
        row = name.moved(0, (_LINE / 2 + _PIP_RADIUS) * size)
        pips = []
        for pip in range(self.koku):
            pips.append(row.moved((pip - (self.koku - 1) / 2) * _PIP_STEP * size, 0))
        if pips:
            parts.append(box_at(row, self.koku * _PIP_STEP * size, _PIP_STEP * size))
        return Label(
            name=self.name,
            name_at=name.moved(0, _BASELINE * size),
            crest_at=crest,
            crest_radius=round(self.radius * size, 2),
            pips=tuple(pips),
            pip_radius=round(_PIP_RADIUS * size, 2),
            parts=tuple(parts),
        )


def _width(name: str) -> float:
    """A generous guess, since the font is the reader's."""
    width = 0.0
    for letter in name:
        if east_asian_width(letter) == "W" or letter in "MWmwŒœЖМФШЩЫЮжмфшщыю…":
            width += 1.05
        elif letter in " '’()-.,Iijlïî":
            width += 0.42
        elif letter.isupper():
            width += 0.82
        else:
            width += 0.67
    return width


def place_labels(
    provinces: Sequence[Province], language: str, homes: Collection[str], largest: float
) -> tuple[float, dict[str, Label]]:
    """The largest size of type at which all fit, and the labels. Each has room for a crest, whoever holds it."""
    signs = [_Sign(province, language, province.key in homes) for province in provinces]
    # A small province has the least choice.
    signs.sort(key=lambda sign: sign.area)
    for smaller in range(_SIZES):
        size = round(largest * _SHRINK**smaller, 2)
        for _ in range(_TRIES):
            sheet = _Sheet(signs, size)
            crowded_out = sheet.place_until_full(signs)
            if crowded_out is None:
                return size, sheet.labels
            if crowded_out is signs[0]:
                break
            signs.remove(crowded_out)
            signs.insert(0, crowded_out)
    # Smaller type would be of no use.
    sheet = _Sheet(signs, size)
    left_over = []
    for sign in signs:
        if not sheet.place(sign):
            left_over.append(sign)
    sheet.set_aside(left_over)
    return size, sheet.labels


class _Sheet:
    """The labels placed so far, at one size of type."""

    def __init__(self, signs: Iterable[_Sign], size: float) -> None:
        self.size = size
        self.labels: dict[str, Label] = {}
        # For each province, one box round the room that it takes, and that room.
        self.taken: dict[str, tuple[Box, tuple[Box, ...]]] = {}
        for sign in signs:
            if not sign.outline:
                crest = sign.crest_box(size, sign.at)
                self.taken[sign.key] = (crest, (crest,))

    def place_until_full(self, signs: Iterable[_Sign]) -> _Sign | None:
        """Answers with the first that finds no room."""
        for sign in signs:
            if not self.place(sign):
                return sign
        return None

    def place(self, sign: _Sign) -> bool:
        # No choice reaches further than this, whatever its koku.
        reach = box_at(sign.at, (2 * sign.width + 12) * self.size, 10 * self.size)
        near: list[Box] = []
        for key, (box, parts) in self.taken.items():
            if key != sign.key and box.overlaps(reach):
                near += parts
        for label in sign.choices(self.size):
            if not any(part.overlaps(other) for part, other in product(label.parts, near)):
                self.labels[sign.key] = label
                self.taken[sign.key] = (label.box, label.parts)
                return True
        return False

    def set_aside(self, signs: Sequence[_Sign]) -> None:
        """Each takes the nearest empty cell of a grid whose cells would hold any of them."""
        height = _CELL * self.size
        width = height
        for sign in signs:
            width = max(width, (sign.width + _SPACE) * self.size)
        full: set[tuple[int, int]] = set()
        for box, _parts in self.taken.values():
            columns = range(floor(box.left / width), floor(box.right / width) + 1)
            rows = range(floor(box.top / height), floor(box.bottom / height) + 1)
            full.update(product(columns, rows))
        for sign in signs:
            cells = _cells_round(floor(sign.at.x / width), floor(sign.at.y / height))
            column, row = next(cell for cell in cells if cell not in full)
            full.add((column, row))
            crest = Point(column * width, row * height).moved(width / 2, height * 0.4)
            label = sign.label(self.size, crest, crest.moved(0, sign.drop * self.size))
            self.labels[sign.key] = replace(label, leader_to=sign.at)


def _cells_round(column: int, row: int) -> Iterator[tuple[int, int]]:
    """In ever wider diamonds."""
    for distance in count():
        for across in sorted(range(-distance, distance + 1), key=abs):
            yield column + across, row + distance - abs(across)
            yield column + across, row - distance + abs(across)
