"""The geometry of a theatre's picture, in the map's own units. Pure."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import dist
from uuid import UUID

from .geometry import Box, Point, box_at, box_round, read_outline
from .labels import Label, place_labels
from .maps import Map, Province, Theatre
from .situation import Situation

# Names are 11 px high on a 360 px phone, unless they must be smaller to fit.
_EMS_ACROSS = 32
_MARGIN = 0.03
# Points say nothing of how far the land reaches, so this share of a picture is shown round them.
_ROUND_THE_POINTS = 0.2
# A long thin theatre gets some of its surroundings, to fill a phone's width without outgrowing its height.
_FLATTEST = 0.65
_TALLEST = 1.2
# In ems of the names.
_SHORTEST_ARROW = 2.2
_HEAD = 0.9
_SHAFT = 0.24
_KEEP_RIGHT = 0.45
_GAP = 0.15


@dataclass(frozen=True)
class Layout:
    view: Box
    font_size: float
    labels: Mapping[str, Label]
    # Between neighbours whose outlines do not show it: over the sea, or on an organiser's picture.
    roads: tuple[tuple[Point, Point], ...]
    # The keys of the provinces that are in view but not in the theatre.
    surroundings: tuple[str, ...]


@dataclass(frozen=True)
class Arrow:
    """A line from `start` to `end`, and there a triangle whose first corner is its tip."""

    start: Point
    end: Point
    head: tuple[Point, Point, Point]
    width: float


def lay_out(map_: Map, theatre: Theatre, language: str, homes: Collection[str] = ()) -> Layout:
    """Homes get a larger crest. Holders change nothing else, so labels stay put while the war is replayed."""
    return _lay_out(map_, tuple(theatre.provinces.values()), language, frozenset(homes))


@lru_cache(32)
def _lay_out(map_: Map, provinces: tuple[Province, ...], language: str, homes: frozenset[str]) -> Layout:
    land = box_round(_extent(province) for province in provinces)
    if not all(province.path for province in provinces):
        left, top, width, height = map_.view
        reach = max(width, height) * _ROUND_THE_POINTS
        land = land.grown(reach, reach).cut_to(Box(left, top, left + width, top + height))
    largest = max(_framed(land).width / _EMS_ACROSS, 1)
    font_size, labels = place_labels(provinces, language, homes, largest)
    view = _framed(box_round([land, *(label.box for label in labels.values())]))
    surroundings = []
    for province in map_.provinces:
        if province.key not in labels and _extent(province).overlaps(view):
            surroundings.append(province.key)
    return Layout(view, font_size, labels, _roads(provinces), tuple(surroundings))


def _extent(province: Province) -> Box:
    if province.path:
        return read_outline(province.path).box
    return box_at(Point(*province.at), 0, 0)


def _framed(box: Box) -> Box:
    margin = max(box.width, box.height) * _MARGIN
    box = box.grown(margin, margin)
    too_narrow_by = max(box.height / _TALLEST - box.width, 0)
    too_flat_by = max(box.width * _FLATTEST - box.height, 0)
    return box.grown(too_narrow_by / 2, too_flat_by / 2)


def _roads(provinces: tuple[Province, ...]) -> tuple[tuple[Point, Point], ...]:
    by_key = {province.key: province for province in provinces}
    roads = set()
    for province in provinces:
        for key in province.borders + province.sea:
            other = by_key.get(key)
            if other and (key in province.sea or not (province.path and other.path)):
                ends = Point(*province.at), Point(*other.at)
                roads.add((min(ends), max(ends)))
    return tuple(sorted(roads))


def arrow(layout: Layout, situation: Situation, army: UUID, claim: str) -> Arrow:
    """From the army's nearest land to its claim, stopping short of both labels. With no land it comes from above."""
    size = layout.font_size
    end, at_end = _aim(layout, situation, claim)
    at_start: list[Box] = []
    start = end.moved(-size, -2 * size)
    if origin := _marches_from(situation, army, claim):
        start, at_start = _aim(layout, situation, origin)
    # Labels do not overlap, so the two are never one point.
    length = dist(start, end)
    east, south = (end.x - start.x) / length, (end.y - start.y) / length

    def along(distance: float, right: float = 0) -> Point:
        # Each keeps to its right, so that two armies which march on each other both show.
        right += _KEEP_RIGHT * size
        return start.moved(east * distance - south * right, south * distance + east * right)

    tail, tip = 0.0, length
    while any(box.holds(along(tail)) for box in at_start):
        tail += _GAP * size
    while any(box.holds(along(tip)) for box in at_end):
        tip -= _GAP * size
    # Between close labels the tail runs under the first, so that the arrow can still be seen.
    tail = min(tail, tip - _SHORTEST_ARROW * size)
    neck, barb = tip - _HEAD * size, _HEAD * size / 2
    head = (along(tip), along(neck, barb), along(neck, -barb))
    return Arrow(along(tail), along(neck), head, round(_SHAFT * size, 2))


def _marches_from(situation: Situation, army: UUID, claim: str) -> str | None:
    """Land that touches the claim comes first, and then the army's own before its friends'."""
    theatre = situation.theatre

    def remoteness(key: str) -> tuple[bool, bool, float, str]:
        apart = key not in theatre.neighbours[claim]
        borrowed = situation.holdings.holders[key] != army
        return apart, borrowed, dist(theatre.provinces[key].at, theatre.provinces[claim].at), key

    return min(situation.friends_land(army) - {claim}, key=remoteness, default=None)


def _aim(layout: Layout, situation: Situation, key: str) -> tuple[Point, list[Box]]:
    """Where in a province an arrow points, and what it keeps clear of there."""
    label, gap = layout.labels[key], _GAP * layout.font_size
    if not situation.theatre.provinces[key].path:
        side = 2 * (label.crest_radius + gap)
        return label.crest_at, [box_at(label.crest_at, side, side)]
    crest, *drawn = label.parts
    if key in situation.holdings.holders:
        drawn.append(crest)
    return label.name_at, [part.grown(gap, gap) for part in drawn]
