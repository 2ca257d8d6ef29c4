"""The page behind an invitation. Opening it changes nothing."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armybuilder.accounts.models import User
from armybuilder.accounts.services import user_of
from armybuilder.armies import access, storage
from armybuilder.armies.models import Shelf
from armybuilder.armies.views.my_armies import clan_cards
from armybuilder.rules.reading import read
from armybuilder.views.idempotency import form_once, form_repeat
from armybuilder.web.forms import form_page
from armybuilder.wording.rulings import departures

from .. import entries
from ..board import read_board


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    if repeat := form_repeat(request):
        return repeat
    campaign_id, kept_id = entries.invited_to(token)
    user = request.user if isinstance(request.user, User) and not request.user.is_guest else None
    board = read_board(campaign_id, user)
    own = board.viewer.own
    if own and not own.army.dropped_out and not kept_id and request.method != "POST":
        return redirect("campaign", campaign_id)

    def act() -> HttpResponse:
        choice = {key: request.POST[key] for key in ("army", "clan") if key in request.POST}
        army_state = entries.join(user_of(request), campaign_id, read(entries.NewEntry, {"invite": token, **choice}))
        messages.success(
            request, _("You are in “{name}”. Build your roster, and submit it.").format(name=board.circle.name)
        )
        return redirect("army", army_state.id)

    practice = access.my_armies(user, Shelf.ACTIVE, "").filter(circle=None, corrects=None) if user else None
    context = {
        "circle": board.circle,
        "player": user,
        "organisers": [member.user.username for member in board.members if member.organiser],
        "departures": departures(board.rules),
        "own": own,
        "kept": board.armies[kept_id] if kept_id else None,
        "clans": clan_cards(board.rules.rules),
        "armies": storage.load(practice) if practice is not None else [],
    }
    return form_page(request, "campaigns/join.html", context, lambda: form_once(request, act))
