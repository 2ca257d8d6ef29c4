"""The two links in a mail. Each acts only on a POST, since mail scanners open links.

Neither checks for forgery: the token is the whole proof, and a mail program's unsubscribe button sends no cookie.
"""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from armybuilder.rules.reading import read
from armybuilder.web.errors import not_found

from .. import own_channels


@login_not_required
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    channel = own_channels.find_mailed(token)
    if not channel:
        raise not_found(_("This link is too old, or has been replaced. Ask for a new one under Notices."))
    if request.method == "POST":
        own_channels.confirm(read(own_channels.MailedToken, {"token": token}))
        channel.refresh_from_db()
    return render(request, "notices/confirm_email.html", {"address": channel.name, "state": channel.state})


@login_not_required
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        own_channels.unsubscribe(read(own_channels.MailedToken, {"token": token}))
    channel = own_channels.find_mailed(token)
    return render(request, "notices/unsubscribe.html", {"address": channel.name if channel else ""})
