"""The map with its key: as a picture for the club's chat, and as a sheet of a round's papers."""

from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from armybuilder.accounts.services import user_of
from armybuilder.formats import pdf
from armybuilder.web.downloads import download
from battles.battle_states import BattleState

from ..board import Board
from .access import as_member_on_the_map, asked_round
from .drawing import KEPT_SECONDS, March, cache_key, draw

_MOST_IN_THE_KEY = 24


def moment_of(board: Board, round_: int | None) -> str:
    if board.open_round and round_ == board.open_round.number and not board.no_battle_waits:
        return _("Round {number}").format(number=round_)
    if round_:
        return _("After round {number}").format(number=round_)
    if round_ == 0 or not board.open_round:
        return _("The start of the war")
    return _("Round {number}").format(number=board.open_round.number)


def map_sheet(board: Board, round_: int | None = None, marches: list[March] | None = None) -> dict[str, Any]:
    """What Typst is given."""
    war, key = board.war, []
    for army_id, koku in war.holdings_after(round_).koku(war.theatre).most_common(_MOST_IN_THE_KEY):
        if army_state := board.armies.get(army_id):
            held = _("{count} koku").format(count=koku)
            key.append({"crest": pdf.crest_of(army_state.look), "name": army_state.name, "koku": held})
    return {
        "campaign": board.circle.name,
        "moment": moment_of(board, round_),
        "svg": draw(war, board.armies, round_, marches=marches).strip(),
        "key": key,
        "note": " ".join([legend(), credit(board)]),
    }


def legend() -> str:
    return _(
        "A large crest marks a home, and each dot is a koku. "
        "An arrow is a claim, dotted for a defender; after a past round, it is a conquest."
    )


def credit(board: Board) -> str:
    if board.war.own_map:
        return ""
    return _("Coast: Natural Earth. Borders are schematic; terrain and koku are house values.")


def sheet_for_round(board: Board, battles: list[BattleState]) -> dict[str, Any] | None:
    """With that round's claims, though it may not be published yet."""
    if not board.on_the_map:
        return None
    marches = []
    for battle_state in battles:
        battle = battle_state.battle
        for number, side in enumerate(battle_state.sides):
            stake = battle.stake_of(number)
            if stake and stake.key in board.war.theatre.provinces and not battle.result:
                marches.append(March(side[0].id, stake.key, number == battle.attacker))
    return map_sheet(board, marches=marches)


def picture_of_map(board: Board, round_: int | None = None) -> bytes:
    """It is kept, since each chat that previews a link asks for it."""

    def typeset() -> bytes:
        return pdf.typeset("map", "a4", as_picture=True, map=map_sheet(board, round_))

    # Only the present one: the cache counts its entries, not their size.
    if round_ is not None:
        return typeset()
    return cache.get_or_set(cache_key(board, "png"), typeset, KEPT_SECONDS) or b""


def map_png(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board, round_ = as_member_on_the_map(user_of(request), campaign_id), asked_round(request)
    return download(picture_of_map(board, round_), f"{board.circle.name} {moment_of(board, round_)}", "png")
