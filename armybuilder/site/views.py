"""The front page, the health check and the error pages."""

import logging
import sys

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import DisallowedHost
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.armies.models import Shelf
from armybuilder.armies.storage import load
from armybuilder.armies.views.my_armies import army_card, clan_cards
from armybuilder.rules.ruleset import standard
from armybuilder.web import errors
from campaigns.board import my_campaigns, summary_board
from campaigns.schemas import serialize_campaign
from campaigns.seasons.club import listed_campaigns
from campaigns.seasons.joining import invitations_of

RECENT_ARMIES = 3
RECENT_CAMPAIGNS = 5


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"clans": clan_cards(standard()), "club": listed_campaigns()}
    if isinstance(user := request.user, User):
        context["armies"] = list(map(army_card, load(access.my_armies(user, Shelf.ACTIVE, "")[:RECENT_ARMIES])))
        context["invitations"] = invitations_of(user)
        running = my_campaigns(user).filter(circle__ended=False)[:RECENT_CAMPAIGNS]
        context["campaigns"] = [serialize_campaign(summary_board(campaign, user)) for campaign in running]
    return render(request, "home.html", context)


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    return JsonResponse({"status": "ok"})


@login_not_required
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(
        "User-agent: *\nAllow: /$\nAllow: /rules/$\nAllow: /static/\nDisallow: /\n", content_type="text/plain"
    )


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Lets a phone put the site on its home screen."""
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    names = {"name": "Sengoku Army Builder", "short_name": "Sengoku"}
    look = {"display": "standalone", "background_color": "#f6f2ea", "theme_color": "#211d19", "icons": icons}
    return JsonResponse({**names, "start_url": "/", **look}, content_type="application/manifest+json")


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, since a worker serves only the addresses under its own."""
    return HttpResponse(render_to_string("service_worker.js"), content_type="text/javascript")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        remedy = "Check ARMYBUILDER_URL, and that the proxy passes Host on."
        logging.getLogger(__name__).warning("The host name %r was refused. %s", request.headers.get("Host"), remedy)
    return errors.error_response(request, errors.failure_of(exception) or errors.bad_request())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return errors.error_response(request, errors.not_found())


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if "Origin" in reason or "Referer" in reason:
        # A stale page is an everyday event, but this is how a proxy that is set up wrongly shows.
        remedy = "Behind a proxy, check ARMYBUILDER_URL and ARMYBUILDER_PROXIES, and that it passes Host on."
        logging.getLogger(__name__).warning("A form was refused: %r %s", reason, remedy)
    return errors.error_response(request, errors.csrf_failed())


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong on our side. What you saved before is safe. Please try again.")
    # What a middleware raises, as when it reads the session, comes only here.
    failure = errors.failure_of(error) if isinstance(error := sys.exception(), Exception) else None
    return errors.error_response(request, failure or errors.Failure(500, "server_error", message))
