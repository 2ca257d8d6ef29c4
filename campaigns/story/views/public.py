"""The public front: for anyone with its link, signed in or not."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.accounts import throttling
from armybuilder.accounts.models import User
from armybuilder.armies import listing
from armybuilder.pictures.api import PhotoShape
from armybuilder.web.addresses import full_url
from armybuilder.web.errors import not_found
from armybuilder.web.markdown import plain_text
from battles import battle_states
from battles.models import State

from ...board import Board, public_board
from ...seasons import joining
from ...views.pages import BATTLES_PER_PAGE, round_card, standings_context
from ...war import papers
from ...war.drawing import KEPT_SECONDS, cache_key, draw
from .story import story_context

_PREVIEW_LETTERS = 200


def _rounds(board: Board, page: Page[UUID], all_rounds: bool) -> list[dict[str, Any]]:
    shown = battle_states.load(board.battles.filter(pk__in=list(page)), board.armies)
    fought = [battle_state for battle_state in shown if battle_state.battle.has_started]
    listing.read_seals(army_state for battle_state in fought for army_state in battle_state.armies)
    cards = []
    for round_ in reversed(board.rounds):
        battles = [battle_state for battle_state in shown if battle_state.battle.round == round_.number]
        if battles or (all_rounds and not page.has_other_pages()):
            cards.append(round_card(board, round_, battles))
    return cards


def _battles(request: HttpRequest, board: Board) -> dict[str, Any]:
    """Where the story tells those that were fought, only those to come are listed."""
    battles = board.battles.order_by("-round", "created", "pk").values_list("pk", flat=True)
    if board.tells_the_story:
        coming = Paginator(battles.filter(state=State.PLANNED), BATTLES_PER_PAGE).page(1)
        return {"rounds": _rounds(board, coming, all_rounds=False), **story_context(request, board)}
    page = Paginator(battles, 2 * BATTLES_PER_PAGE).get_page(request.GET.get("page"))
    return {"rounds": _rounds(board, page, all_rounds=True), "page": page}


def _link_preview(request: HttpRequest, board: Board, photos: list[PhotoShape]) -> dict[str, str]:
    image = static("icon-512.png")
    if board.on_the_map:
        # A chat keeps a preview's picture by its address.
        image = reverse("public_map", args=[board.campaign.public_token], query={"v": board.circle.stamp.hex[:8]})
    elif photos:
        image = photos[0].url
    text = plain_text(board.campaign.introduction)
    text = board.ending or text or _("A samurai wargame campaign: its standings and battles.")
    return {
        "url": full_url(request, request.path),
        "image": full_url(request, image),
        "text": Truncator(" ".join(text.split())).chars(_PREVIEW_LETTERS),
    }


def _drawing(board: Board, token: str) -> str:
    def draw_it() -> str:
        return draw(board.war, board.armies, public_token=token)

    return str(cache.get_or_set(cache_key(board, token), draw_it, KEPT_SECONDS))


@login_not_required
@require_safe
def front_page(request: HttpRequest, token: str) -> HttpResponse:
    throttling.spend(request, throttling.PUBLIC_CAMPAIGNS)
    board = public_board(token)
    context = {
        "name": board.circle.name,
        "token": token,
        "introduction": board.campaign.introduction,
        "public": True,
        "drawing": _drawing(board, token) if board.on_the_map else "",
        "legend": f"{papers.legend()} {papers.credit(board)}" if board.on_the_map else "",
        "takes_requests": joining.takes_requests(board),
        "standing": joining.request_state_of(request.user, board) if isinstance(request.user, User) else None,
        "campaign_id": board.id,
        **_battles(request, board),
        **standings_context(request, board),
    }
    context["preview"] = _link_preview(request, board, context.get("own_photos", []))
    return render(request, "campaigns/public.html", context)


@login_not_required
@require_safe
def map_png(request: HttpRequest, token: str) -> HttpResponse:
    throttling.spend(request, throttling.PUBLIC_CAMPAIGNS)
    board = public_board(token)
    if not board.on_the_map:
        raise not_found()
    return HttpResponse(papers.picture_of_map(board), content_type="image/png")
