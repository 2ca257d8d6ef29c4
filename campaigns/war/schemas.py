"""The war as one viewer may see it. Pages and API both show these, so neither can show more."""

import datetime
from typing import Literal
from uuid import UUID

from django.utils.translation import gettext_lazy
from pydantic import Field

from armybuilder.armies.storage import ArmyState
from armybuilder.pictures.services import url_of
from armybuilder.rules.looks import Colour
from armybuilder.rules.refusals import Refused
from armybuilder.rules.scenarios import Terrain
from armybuilder.rules.values import Points, Value
from armybuilder.web.api import Page
from armybuilder.wording.refusals import refusal_message

from ..board import Board
from ..models import Orders
from . import orders
from .provinces import OwnMap, name_of, placed_provinces, version_of
from .rules.holdings import Episode, Holdings, Result
from .rules.orders import barred, may_order, review
from .state import War, unspent_gifts


class ProvinceShape(Value):
    key: str
    name: str
    terrain: Terrain
    koku: int
    holder: UUID | None
    home: bool
    neighbours: list[str] = Field(description="Within the theatre.")


class MapShape(Value):
    round: int | None = Field(description="The one after which it is shown, or null for now.")
    provinces: list[ProvinceShape] = Field(description="The theatre.")
    fixed: bool = Field(description="A result has fixed the deal.")


def serialize_province(war: War, holdings: Holdings, key: str) -> ProvinceShape:
    province = war.theatre.provinces[key]
    return ProvinceShape(
        key=key,
        name=name_of(province),
        terrain=province.terrain,
        koku=province.koku,
        holder=holdings.holders.get(key),
        home=holdings.is_home(key),
        neighbours=sorted(war.theatre.neighbours[key]),
    )


def serialize_map(war: War, round_: int | None = None) -> MapShape:
    holdings = war.holdings_after(round_)
    provinces = [serialize_province(war, holdings, key) for key in war.theatre.provinces]
    return MapShape(round=round_, provinces=provinces, fixed=war.deal_is_fixed)


class EpisodeShape(Value):
    code: Literal["dealt", "taken", "failed", "lapsed", "ceded", "freed", "claimed"]
    message: str
    round: int = Field(description="0 is before the first.")
    army: UUID | None
    battle: UUID | None
    reason: str = ""


class ProvinceStory(ProvinceShape):
    story: list[EpisodeShape] = Field(description="Oldest first. It ends with the claims that are still open.")


_EPISODES = {
    "dealt": gettext_lazy("Dealt to {army}."),
    "dealt_home": gettext_lazy("Dealt to {army} as its home."),
    "taken": gettext_lazy("Taken by {army}."),
    "taken_from": gettext_lazy("Taken by {army} from {holder}."),
    "failed": gettext_lazy("Claimed by {army}, without success."),
    "lapsed": gettext_lazy("Victory for {army}, but its claim had lapsed."),
    "ceded": gettext_lazy("Ceded to {army}."),
    "ceded_home": gettext_lazy("Ceded to {army} as its home."),
    "freed": gettext_lazy("Set free."),
    "claimed": gettext_lazy("Claimed by {army}."),
}


def army_name(board: Board, army_id: UUID | None) -> str:
    # The war and the armies are not read at one moment.
    return board.armies[army_id].name if army_id in board.armies else "—"


def _episode(board: Board, episode: Episode) -> EpisodeShape:
    key: str = episode.what
    if episode.home:
        key += "_home"
    elif episode.what == "taken" and episode.holder:
        key += "_from"
    message = _EPISODES[key].format(army=army_name(board, episode.army), holder=army_name(board, episode.holder))
    shape = EpisodeShape(code=episode.what, message=message, round=0, army=episode.army, battle=None)
    if isinstance(episode.cause, Result):
        return shape.but(round=episode.cause.round, battle=episode.cause.battle)
    if episode.cause:
        return shape.but(round=episode.cause.round, reason=episode.cause.reason)
    return shape


def serialize_story(board: Board, key: str) -> ProvinceStory:
    war = board.war
    story = [_episode(board, episode) for episode in war.history.story(key)]
    for battle in war.unfinished:
        for side, claim in zip(battle.sides, battle.claims, strict=True):
            if claim == key:
                message = _EPISODES["claimed"].format(army=army_name(board, side[0]))
                story.append(
                    EpisodeShape(code="claimed", message=message, round=battle.round, army=side[0], battle=battle.id)
                )
    return ProvinceStory(**dict(serialize_province(war, war.holdings, key)), story=story)


class DrawingShape(OwnMap):
    """The whole map, of which the theatre is a part. An own one can be sent back as it was read."""

    own: bool
    picture: str | None = Field(description="A path on the site.")
    view: list[float] = Field(description="Left, top, width and height.")
    credit: str


def serialize_drawing(war: War) -> DrawingShape:
    return DrawingShape(
        provinces=tuple(placed_provinces(war)),
        version=version_of(war),
        own=war.own_map,
        picture=url_of(war.picture_id) if war.picture_id else None,
        view=list(war.map.view),
        credit=war.map.credit,
    )


class OrderShape(Value):
    province: str
    name: str
    passed_over: str | None = Field(description="Why it would be, as things stand.")


class WishMet(Value):
    round: int
    battle: UUID
    provinces: list[str] = Field(description="The orders for that round.")
    claim: str | None
    wish: int | None = Field(description="The claim's place among them, from 1.")


class OrdersShape(Value):
    army: UUID
    round: int = Field(description="They serve the next round that is published.")
    open: bool
    deadline: datetime.datetime | None
    given: bool
    provinces: list[str]
    orders: list[OrderShape]
    may_order: list[str] = Field(description="The richest first.")
    barred: dict[str, str] = Field(description="Why each other province of the theatre is.")
    met: list[WishMet] = Field(description="In the latest round: for its player, and an organiser who does not play.")


def _why(war: War, code: str, key: str) -> str:
    province = war.theatre.provinces.get(key)
    if not province:
        return refusal_message(Refused("no_such_province", key=key))
    return refusal_message(Refused(code, province=province.label))


def reviewed_orders(board: Board, army_id: UUID) -> list[OrderShape]:
    war, shapes = board.war, []
    for order in review(war.situation(), army_id, board.orders.get(army_id, ())):
        province = war.theatre.provinces.get(order.province)
        name = name_of(province) if province else order.province
        why = _why(war, order.passed_over, order.province) if order.passed_over else None
        shapes.append(OrderShape(province=order.province, name=name, passed_over=why))
    return shapes


def wishes_met(board: Board, army_state: ArmyState) -> list[WishMet]:
    if not board.open_round or not orders.sees_wishes(board.viewer, army_state):
        return []
    number = board.open_round.number
    row = Orders.objects.filter(army=army_state.army, round=number).first()
    given: list[str] = row.provinces if row else []
    met = []
    for battle in board.war.battles:
        for side, claim in zip(battle.sides, battle.claims, strict=True):
            if battle.round == number and side[0] == army_state.id:
                wish = given.index(claim) + 1 if claim in given else None
                met.append(WishMet(round=number, battle=battle.id, provinces=given, claim=claim, wish=wish))
    return met


def serialize_orders(board: Board, army_state: ArmyState) -> OrdersShape:
    situation = board.war.situation()
    return OrdersShape(
        army=army_state.id,
        round=board.next_round_number,
        open=orders.are_open(board) and not army_state.army.dropped_out,
        deadline=orders.deadline_of(board),
        given=army_state.id in board.orders,
        provinces=board.orders.get(army_state.id, []),
        orders=reviewed_orders(board, army_state.id),
        may_order=may_order(situation, army_state.id),
        barred={key: _why(board.war, code, key) for key, code in barred(situation, army_state.id).items()},
        met=wishes_met(board, army_state),
    )


class OrdersGiven(Value):
    army: UUID
    given: bool
    provinces: list[str] | None = Field(description="If you may see them.")


class OrdersOverview(Value):
    round: int
    open: bool
    deadline: datetime.datetime | None
    armies: list[OrdersGiven] = Field(description="Those that have not dropped out.")


def serialize_overview(board: Board) -> OrdersOverview:
    rows = []
    for army_state in board.active:
        provinces = board.orders.get(army_state.id, []) if orders.sees_orders(board.viewer, army_state) else None
        rows.append(OrdersGiven(army=army_state.id, given=army_state.id in board.orders, provinces=provinces))
    return OrdersOverview(
        round=board.next_round_number, open=orders.are_open(board), deadline=orders.deadline_of(board), armies=rows
    )


class TeamShape(Value):
    id: UUID
    name: str
    colour: Colour
    rank: int
    armies: list[UUID] = Field(description="Best first.")
    points: Points
    koku: int
    mean_points: Points
    mean_koku: Points


class TeamPage(Page[TeamShape]):
    pass


def serialize_teams(board: Board) -> list[TeamShape]:
    shapes = []
    for row in board.team_standings:
        team = board.teams[row.team]
        fields = row.model_dump(exclude={"team"}) | {"id": team.pk, "name": team.name, "colour": team.colour}
        shapes.append(TeamShape.model_validate(fields))
    return shapes


class GiftShape(Value):
    id: UUID
    army: UUID
    name: str
    points: Points
    reason: str


class GiftPage(Page[GiftShape]):
    pass


def serialize_gifts(board: Board) -> list[GiftShape]:
    shapes = []
    for gift in unspent_gifts(board.id):
        name = army_name(board, gift.army_id)
        shapes.append(GiftShape(id=gift.pk, army=gift.army_id, name=name, points=gift.points, reason=gift.reason))
    return shapes
