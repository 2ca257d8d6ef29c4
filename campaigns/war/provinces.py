"""W4: changing a province, and a map of the organiser's own."""

from typing import Annotated
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.digests import digest
from armybuilder.accounts.models import User
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.pictures import services as pictures
from armybuilder.pictures.models import Picture, Use
from armybuilder.pictures.scaling import Scaled
from armybuilder.rules.names import folded
from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import EntryKey, Words
from armybuilder.rules.scenarios import Terrain
from armybuilder.rules.values import PARTIAL, Key, Name, Title, Value
from armybuilder.web.errors import not_found
from armybuilder.wording.terms import language

from ..board import Board, as_organiser
from ..models import Drawing
from . import claims, dealing
from .rules.maps import (
    MOST_PROVINCES,
    Coordinate,
    Koku,
    Map,
    Neighbours,
    Province,
    check_map,
    check_redrawn,
    theatre_of,
    whole,
)
from .state import War


def name_of(province: Province) -> str:
    return province.label.read(language())


def find_province(war: War, key: str) -> Province:
    """Of the whole map."""
    for province in war.map.provinces:
        if province.key == key:
            return province
    raise not_found()


def _require_distinct_names(map_: Map) -> None:
    """Orders and claims are picked by name."""
    seen = set()
    for province in map_.provinces:
        if folded(name_of(province)) in seen:
            raise Refused("province_twice", province=province.label)
        seen.add(folded(name_of(province)))


class ProvinceChange(Value):
    """What is left out stays as it is. A new name stands in every language."""

    model_config = PARTIAL

    name: Title | None = None
    terrain: Terrain | None = None
    koku: Koku | None = None


@transaction.atomic
def change_province(user: User, campaign_id: UUID, key: str, data: ProvinceChange) -> None:
    board = as_organiser(user, campaign_id)
    was = find_province(board.war, key)
    changes = data.model_dump(exclude_none=True, exclude={"name"})
    if data.name and data.name != name_of(was):
        changes |= {"label": Words(en=data.name).model_dump(), "kanji": ""}
    now = Province.model_validate(dict(was) | changes)
    if now == was:
        return
    provinces = tuple(now if province is was else province for province in board.war.map.provinces)
    _require_distinct_names(board.war.map.but(provinces=provinces))
    drawing, _created = Drawing.objects.get_or_create(campaign=board.campaign)
    stored = {entry["key"]: entry for entry in drawing.provinces}
    stored[key] = stored.get(key, {"key": key}) | changes
    drawing.provinces = list(stored.values())
    drawing.save()
    log(board.viewer, "province_changed", province=now.label, koku=now.koku)
    claims.follow_edits(campaign_id, [now])
    claims.follow_proposals(campaign_id)


class PlacedProvince(Value):
    key: EntryKey
    name: Name
    terrain: Terrain = "plain"
    koku: Koku = 1
    at: tuple[Coordinate, Coordinate] = Field(description="From the left and the top, in the units of `view`.")
    roads: Neighbours = Field((), description="Its neighbours' keys. It is enough that one of two names the other.")


class OwnMap(Value):
    provinces: Annotated[tuple[PlacedProvince, ...], Field(max_length=MOST_PROVINCES, fail_fast=True)]
    version: Key | None = Field(None, description="Refuse unless this is the present version.")


def placed_provinces(war: War) -> list[PlacedProvince]:
    neighbours = whole(war.map).neighbours
    placed = []
    for one in war.map.provinces:
        roads = tuple(sorted(neighbours[one.key]))
        placed.append(
            PlacedProvince(key=one.key, name=name_of(one), terrain=one.terrain, koku=one.koku, at=one.at, roads=roads)
        )
    return placed


def require_own_map(war: War) -> None:
    if not war.own_map:
        raise Refused("no_own_map")


def version_of(war: War) -> str:
    return digest(war.map.model_dump_json())


def _follow_the_drawing(board: Board, map_: Map) -> None:
    """New provinces join the theatre, and those that are gone leave it."""
    war = board.war
    left_out = {province.key for province in war.map.provinces} - war.theatre.provinces.keys()
    theatre = theatre_of(map_, [province.key for province in map_.provinces if province.key not in left_out])
    check_redrawn(war.theatre, theatre, war.ever_held_or_claimed)
    dealing.store_theatre(board, theatre)
    for key, province in theatre.provinces.items():
        was = war.theatre.provinces.get(key, province)
        if (was.label, was.terrain, was.koku) != (province.label, province.terrain, province.koku):
            log(board.viewer, "province_changed", province=province.label, koku=province.koku)


@transaction.atomic
def draw(user: User, campaign_id: UUID, data: OwnMap) -> None:
    """Before the homes are dealt, it need not be connected yet."""
    board = as_organiser(user, campaign_id)
    require_own_map(board.war)
    if data.version not in (None, version_of(board.war)):
        raise Refused("map_is_stale")
    provinces = []
    for one in data.provinces:
        label = Words(en=one.name.strip())
        provinces.append(
            Province(key=one.key, label=label, terrain=one.terrain, koku=one.koku, at=one.at, borders=one.roads)
        )
    map_ = board.war.map.but(provinces=tuple(provinces))
    check_map(map_)
    _require_distinct_names(map_)
    if board.on_the_map:
        _follow_the_drawing(board, map_)
    Drawing.objects.filter(pk=board.id).update(provinces=[province.model_dump(mode="json") for province in provinces])
    claims.follow_edits(campaign_id, provinces)
    claims.follow_proposals(campaign_id)


def _remove_pictures(board: Board) -> None:
    Picture.objects.filter(circle=board.circle, use=Use.MAP).only("pk").delete()


@transaction.atomic
def set_picture(user: User, campaign_id: UUID, scaled: Scaled) -> None:
    """It takes the shipped map's place. On another own picture, the provinces keep their places in proportion."""
    board = as_organiser(user, campaign_id)
    width, height = scaled.dimensions
    provinces = []
    if board.war.own_map:
        _left, _top, old_width, old_height = board.war.map.view
        for one in board.war.map.provinces:
            at = min(one.at[0] * width / old_width, width), min(one.at[1] * height / old_height, height)
            provinces.append(one.but(at=at).model_dump(mode="json"))
    else:
        dealing.take_off_the_map(board)
    _remove_pictures(board)
    picture = pictures.store(board.id, user, scaled, Use.MAP)
    drawn = {"picture": picture, "view": [0, 0, width, height], "provinces": provinces}
    Drawing.objects.update_or_create(campaign=board.campaign, defaults=drawn)


@transaction.atomic
def remove_picture(user: User, campaign_id: UUID) -> None:
    """The provinces and roads stay, on plain ground."""
    _remove_pictures(as_organiser(user, campaign_id, ended_too=True))
