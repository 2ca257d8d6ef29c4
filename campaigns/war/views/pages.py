"""The map's tab, and a province's story."""

from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.web.errors import not_found
from armybuilder.wording.scenarios import TERRAINS
from battles.models import State

from ...board import Board
from ...views.tabs import heading
from .. import orders, papers, schemas
from ..access import as_member_on_the_map, asked_round
from ..drawing import KEPT_SECONDS, cache_key, draw, open_claims
from ..provinces import name_of
from ..rules.holdings import Holdings
from ..rules.orders import may_order

_MOST_BATTLES = 16


def province_link(board: Board) -> str:
    return reverse("province", args=[board.id, "KEY"]).replace("KEY", "{key}")


def _table(board: Board, round_: int | None) -> list[dict[str, Any]]:
    war, link = board.war, province_link(board)
    claims: dict[str, list[str]] = {}
    for march in open_claims(war) if round_ is None else ():
        claims.setdefault(march.province, []).append(schemas.army_name(board, march.army))
    rows = []
    for province in schemas.serialize_map(war, round_).provinces:
        rows.append(
            {
                "shape": province,
                "url": link.replace("{key}", province.key),
                "terrain": TERRAINS[province.terrain],
                "holder": board.armies.get(province.holder) if province.holder else None,
                "claimed_by": claims.get(province.key, []),
                "neighbours": sorted(name_of(war.theatre.provinces[key]) for key in province.neighbours),
            }
        )
    return sorted(rows, key=lambda row: row["shape"].name.casefold())


def _land(board: Board, holdings: Holdings) -> list[dict[str, Any]]:
    koku = holdings.koku(board.war.theatre)
    most = max(koku.values(), default=0) or 1
    holders = [army_state for army_state in board.armies.values() if army_state.id in koku]
    holders.sort(key=lambda army_state: -koku[army_state.id])
    return [{"army": army_state, "koku": koku[army_state.id], "most": most} for army_state in holders]


def _battles(board: Board, round_: int | None) -> list[dict[str, Any]]:
    """That round's or, for now, the latest round's and any that is unfinished."""
    number = round_ if round_ is not None else board.open_round and board.open_round.number
    shown = []
    for battle in board.war.battles:
        if battle.round == number or (round_ is None and battle.state != State.FINISHED):
            sides: list[dict[str, Any]] = []
            for place, (armies, key) in enumerate(zip(battle.sides, battle.claims, strict=True)):
                sides.append(
                    {
                        "armies": [board.armies[army_id] for army_id in armies if army_id in board.armies],
                        "claim": name_of(board.war.theatre.provinces[key]) if key else "",
                        "attacks": place == battle.attacker,
                        "won": battle.state == State.FINISHED and place == battle.winner,
                    }
                )
            if battle.attacker == 1:
                sides.reverse()
            shown.append({"battle": battle, "sides": sides})
    return shown[:_MOST_BATTLES]


def _for_everyone(board: Board, round_: int | None) -> dict[str, str]:
    """The parts that every member sees alike. They are most of the page's work, so they are kept."""
    key = cache_key(board, round_)
    if kept := cache.get(key):
        return dict(kept)
    context = {
        "rows": _table(board, round_),
        "land": _land(board, board.war.holdings_after(round_)),
        "battles": _battles(board, round_),
        "moment": papers.moment_of(board, round_),
        "rates": board.war.rates,
    }
    parts = {name: render_to_string(f"war/map_{name}.html", context) for name in ("table", "land", "battles")}
    parts["drawing"] = draw(board.war, board.armies, round_, province_link(board))
    cache.set(key, parts, KEPT_SECONDS)
    return dict(parts)


def _own_orders(board: Board) -> list[dict[str, Any]]:
    cards = []
    for army_state in board.active:
        if board.viewer.owns(army_state) and not board.circle.ended:
            given = army_state.id in board.orders
            cards.append({"army": army_state, "given": given, "orders": schemas.reviewed_orders(board, army_state.id)})
    return cards


def _orders_given(board: Board) -> str:
    overview, provinces = schemas.serialize_overview(board), board.war.theatre.provinces

    def render_rows() -> str:
        rows = []
        for row in overview.armies:
            names = [name_of(provinces[key]) for key in row.provinces or () if key in provinces]
            rows.append({"army": board.armies[row.army], "given": row.given, "names": names})
        return render_to_string("war/orders_given.html", {"orders_given": rows})

    return str(cache.get_or_set(cache_key(board, overview.model_dump_json()), render_rows, KEPT_SECONDS))


@require_safe
def map_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_member_on_the_map(user_of(request), campaign_id)
    last = board.open_round.number if board.open_round else 0
    round_ = asked_round(request)
    if round_ is not None and round_ >= last:
        round_ = None
    context = {
        "heading": heading(board, "map"),
        "campaign": board.circle,
        "parts": _for_everyone(board, round_),
        "round": round_,
        "last": last,
        "position": last if round_ is None else round_,
        "moment": papers.moment_of(board, round_),
        "legend": papers.legend(),
        "credit": papers.credit(board),
        "next_round": board.next_round_number,
        "orders_open": orders.are_open(board),
        "orders_deadline": orders.deadline_of(board),
        "own_orders": _own_orders(board),
        "organiser": board.in_charge,
        "orders_given": _orders_given(board) if board.in_charge else "",
    }
    return render(request, "war/map.html", context)


@require_safe
def province_page(request: HttpRequest, campaign_id: UUID, province: str) -> HttpResponse:
    board = as_member_on_the_map(user_of(request), campaign_id)
    if province not in board.war.theatre.provinces:
        raise not_found()
    shape, own = schemas.serialize_story(board, province), board.viewer.own
    gives_orders = own and not own.army.dropped_out and orders.are_open(board)
    context = {
        "heading": heading(board, "map"),
        "campaign": board.circle,
        "province": shape,
        "kanji": board.war.theatre.provinces[province].kanji,
        "terrain": TERRAINS[shape.terrain],
        "holder": board.armies.get(shape.holder) if shape.holder else None,
        "orders_of": own if own and gives_orders and province in may_order(board.war.situation(), own.id) else None,
        "organiser": board.in_charge,
    }
    return render(request, "war/province.html", context)
