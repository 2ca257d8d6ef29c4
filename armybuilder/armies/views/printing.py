"""The list for the table, and as files."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.formats.exporting import TEXTS
from armybuilder.formats.lists.writing import Listing
from armybuilder.formats.texts import army_text
from armybuilder.wording.muster import packing_list
from armybuilder.wording.sheet import sheet_of
from armybuilder.wording.terms import army_name

from .. import access, exports
from ..access import Viewer
from ..storage import ArmyState


@require_safe
def print_sheet(request: HttpRequest, army_id: UUID) -> HttpResponse:
    army_state, viewer = access.find_army(user_of(request), army_id)
    roster = exports.asked_roster(request, army_state, viewer)
    back = reverse("army_history" if "battle" in request.GET else "army", args=[army_id])
    context = {
        "sheet": sheet_of(roster.army, roster.report, army_state.byline),
        "packing": packing_list(roster.army),
        "back": back,
        "army_id": army_id,
    }
    return render(request, "armies/print.html", context)


def _export_page(
    request: HttpRequest, army_state: ArmyState, viewer: Viewer | None, back: str, **more: object
) -> HttpResponse:
    roster = exports.asked_roster(request, army_state, viewer)
    listing = Listing(roster.army, roster.report)
    context = {
        "name": army_name(roster.army),
        "roster": roster,
        "back": back,
        "texts": {ending: army_text(listing, markup) for ending, markup in TEXTS.items()},
    }
    return render(request, "armies/export.html", context | more)


@require_safe
def export_page(request: HttpRequest, army_id: UUID) -> HttpResponse:
    army_state, viewer = access.find_army(user_of(request), army_id)
    back = reverse("army_history" if "battle" in request.GET else "army", args=[army_id])
    return _export_page(request, army_state, viewer, back, army_id=army_id, owner=viewer.owns(army_state))


@login_not_required
@require_safe
def shared_export_page(request: HttpRequest, token: str) -> HttpResponse:
    army_state = access.shared_army(token)
    return _export_page(request, army_state, None, reverse("shared_army", args=[token]))


army_file = require_safe(exports.army_file)
shared_file = login_not_required(require_safe(exports.shared_file))
