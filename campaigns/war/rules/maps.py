"""W4 to W6: a map, and the theatre of it that a campaign uses. Pure."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated

from pydantic import Field

from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import EntryKey, Words
from armybuilder.rules.scenarios import Terrain
from armybuilder.rules.values import Name, Notes, Value

MOST_PROVINCES = 300
MOST_KOKU = 9

Koku = Annotated[int, Field(strict=True, ge=0, le=MOST_KOKU)]
Coordinate = Annotated[float, Field(ge=0, le=100_000)]
Neighbours = Annotated[tuple[EntryKey, ...], Field(max_length=MOST_PROVINCES, fail_fast=True)]
# Closed polygons only, so that the layout can read an outline and a page can trust it.
_CORNER = r"[0-9]{1,6}(\.[0-9]+)? [0-9]{1,6}(\.[0-9]+)?"
Outline = Annotated[str, Field(strict=True, max_length=20_000, pattern=rf"^(M{_CORNER}(L{_CORNER})+Z)*$")]


class Province(Value):
    key: EntryKey
    label: Words
    kanji: Name = ""
    terrain: Terrain = "plain"
    koku: Koku = 1
    at: tuple[Coordinate, Coordinate]
    borders: Neighbours = Field((), description="Its neighbours by land. It is enough that one of two names the other.")
    sea: Neighbours = Field((), description="Its neighbours by sea, which count alike.")
    path: Outline = Field("", description="Its outline, as an SVG path. A province placed on a picture has none.")


class Map(Value):
    label: Words = Words()
    credit: Notes = ""
    view: tuple[Coordinate, Coordinate, Coordinate, Coordinate] = Field(description="Left, top, width and height.")
    provinces: tuple[Province, ...] = ()


@dataclass(frozen=True)
class Theatre:
    """Some provinces of a map, in the map's order. Neighbours outside the theatre are left out."""

    provinces: Mapping[str, Province]
    neighbours: Mapping[str, frozenset[str]]

    def find(self, key: str) -> Province:
        if key not in self.provinces:
            raise Refused("no_such_province", key=key)
        return self.provinces[key]

    def steps_from(self, start: str) -> dict[str, int]:
        """How many borders lie between it and each province that can be reached."""
        steps = {start: 0}
        waiting = deque([start])
        while waiting:
            here = waiting.popleft()
            for neighbour in self.neighbours[here]:
                if neighbour not in steps:
                    steps[neighbour] = steps[here] + 1
                    waiting.append(neighbour)
        return steps

    def richest_first(self, keys: Iterable[str]) -> list[str]:
        """W9: equal koku go by key."""
        return sorted(keys, key=lambda key: (-self.provinces[key].koku, key))

    def labels(self, keys: Collection[str]) -> list[Words]:
        return [province.label for province in self.provinces.values() if province.key in keys]


@cache
def japan() -> Map:
    return Map.model_validate_json((files(__package__) / "japan.json").read_bytes())


def check_map(map_: Map) -> None:
    """A map need not be connected: only its theatre must be."""
    left, top, width, height = map_.view
    keys: set[str] = set()
    for province in map_.provinces:
        if not province.label.read("en").strip():
            raise Refused("province_unnamed", key=province.key)
        if province.key in keys:
            raise Refused("province_twice", province=province.label)
        keys.add(province.key)
        x, y = province.at
        if not (left <= x <= left + width and top <= y <= top + height):
            raise Refused("province_off_the_map", province=province.label)
    for province in map_.provinces:
        for neighbour in province.borders + province.sea:
            if neighbour == province.key or neighbour not in keys:
                raise Refused("road_to_nowhere", province=province.label, key=neighbour)


def whole(map_: Map) -> Theatre:
    return _joined(map_.provinces)


def theatre_of(map_: Map, keys: Collection[str]) -> Theatre:
    chosen = set(keys)
    theatre = _joined(province for province in map_.provinces if province.key in chosen)
    for key in keys:
        theatre.find(key)
    return theatre


def _joined(provinces: Iterable[Province]) -> Theatre:
    by_key = {province.key: province for province in provinces}
    neighbours: dict[str, set[str]] = {key: set() for key in by_key}
    for key, province in by_key.items():
        for other in province.borders + province.sea:
            if other in by_key:
                neighbours[key].add(other)
                neighbours[other].add(key)
    return Theatre(by_key, {key: frozenset(others) for key, others in neighbours.items()})


def check_connected(theatre: Theatre) -> None:
    """Names the provinces that are cut off from the largest part, since they are the fewest to mend."""
    if not theatre.provinces:
        raise Refused("theatre_empty")
    largest: set[str] = set()
    seen: set[str] = set()
    for key in theatre.provinces:
        if key not in seen:
            part = set(theatre.steps_from(key))
            seen |= part
            largest = max(largest, part, key=len)
    if cut_off := seen - largest:
        raise Refused("theatre_not_connected", provinces=theatre.labels(cut_off))


def check_redrawn(before: Theatre, after: Theatre, held_or_claimed: Collection[str]) -> None:
    """W6: a province that was ever held or claimed stays."""
    if lost := set(held_or_claimed) - set(after.provinces):
        raise Refused("provinces_stay", provinces=before.labels(lost))
    check_connected(after)
