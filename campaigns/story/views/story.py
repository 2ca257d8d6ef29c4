"""The Story tab."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.pictures.api import PhotoShape, serialize_photo
from armybuilder.pictures.models import Use
from armybuilder.pictures.services import listed

from ...board import Board, as_member
from ...views.tabs import heading
from .. import telling
from ..ending import if_ended

_PASSAGES_PER_PAGE = 20
_OWN_PHOTOS = 7


def own_photos(board: Board) -> list[PhotoShape]:
    """The campaign's own. The first is its cover."""
    token = "" if board.member else board.campaign.public_token or ""
    return [serialize_photo(one, token) for one in listed(circle=board.id, use=Use.CAMPAIGN)[:_OWN_PHOTOS]]


def story_context(request: HttpRequest, board: Board) -> dict[str, Any]:
    page = Paginator(telling.passages(board), _PASSAGES_PER_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "story": telling.tell(board, board.viewer, page), "own_photos": own_photos(board)}


@require_safe
def story_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    context = {
        "heading": heading(board, "story"),
        "campaign": board.campaign,
        "organiser": board.viewer.organiser,
        "ending": if_ended(board),
        **story_context(request, board),
    }
    return render(request, "story/story.html", context)
