"""Who may see the map, and after which round they ask for it."""

from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _

from armybuilder.accounts.models import User
from armybuilder.rules.reading import read
from armybuilder.rules.values import Count, Value
from armybuilder.web.errors import not_found

from ..board import Board, as_member


def as_member_on_the_map(user: User, campaign_id: UUID) -> Board:
    board = as_member(user, campaign_id)
    if not board.war.theatre.provinces:
        raise not_found(_("This campaign is not fought on a map."))
    return board


class _AskedRound(Value):
    round: Count


def asked_round(request: HttpRequest) -> int | None:
    text = request.GET.get("round", "")
    if not text:
        return None
    return read(_AskedRound, {"round": int(text) if text.isdecimal() and len(text) < 10 else text}).round
