"""A roster as a file, for pages and API alike."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from armybuilder.accounts import throttling
from armybuilder.accounts.services import user_of
from armybuilder.formats.exporting import MEDIA_TYPES, Printing, export
from armybuilder.rules.reading import read
from armybuilder.web.addresses import full_url
from armybuilder.web.downloads import download
from armybuilder.web.errors import not_found
from armybuilder.wording.sheet import Byline
from armybuilder.wording.terms import army_name

from . import access
from .access import Viewer
from .in_campaign import honours, seals
from .in_campaign.seals import Roster
from .storage import ArmyState


def asked_roster(request: HttpRequest, army_state: ArmyState, viewer: Viewer | None) -> Roster:
    """Without a viewer, as the army's share link shows it: every roster, and no notes."""
    through = viewer.sees_through(army_state) if viewer else army_state.draft.battle
    notes = viewer is not None and viewer.sees_notes(army_state)
    _since, roster = seals.compared(army_state, through, {"to": request.GET.get("battle", "next")}, notes=notes)
    return roster


def asked_printing(request: HttpRequest) -> Printing:
    return read(Printing, {key: request.GET[key] for key in Printing.model_fields if key in request.GET})


def _file(request: HttpRequest, army_state: ArmyState, viewer: Viewer | None, ending: str) -> HttpResponse:
    if ending not in MEDIA_TYPES:
        raise not_found()
    roster, printing = asked_roster(request, army_state, viewer), asked_printing(request)
    if ending in ("pdf", "xlsx") and getattr(request.user, "is_guest", True):
        throttling.spend(request, throttling.ANONYMOUS_FILES)
    # The link opens the draft too, so it is its owner's to pass on.
    token = army_state.army.share_token if not viewer or viewer.owns(army_state) else None
    link = full_url(request, reverse("shared_army", args=[token])) if token else ""
    byline = army_state.byline if viewer else Byline(army_state.look)
    if printing.sheets == "cards":
        byline = byline._replace(honours=honours.worn_in(army_state, roster.army))
    content = export(roster.army, roster.report, ending, printing, link, byline)
    return download(content, army_name(roster.army), ending)


def army_file(request: HttpRequest, army_id: UUID, ending: str) -> HttpResponse:
    army_state, viewer = access.find_army(user_of(request), army_id)
    return _file(request, army_state, viewer, ending)


def shared_file(request: HttpRequest, token: str, ending: str) -> HttpResponse:
    army_state = access.shared_army(token)
    return _file(request, army_state, None, ending)
