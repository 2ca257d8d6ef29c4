"""A page on which someone waits for the others asks now and then whether it is out of date (`parts/follow.html`).

It sends two things as `seen`. Its stamp is read in one small query, and moves with whatever might concern the page.
Only when that has moved is the second worked out: a digest of what the page shows.
"""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django_htmx.http import trigger_client_event


def is_asking(request: HttpRequest) -> bool:
    return "seen" in request.GET


def stamp_of(request: HttpRequest, facts: QuerySet[Any, Any]) -> str:
    """Signed for this user, so whoever sends it back has been let in before. Read it before what the page shows."""
    rows = list(facts)
    if not rows:
        return ""
    return salted_hmac("waiting", ascii((request.user.pk, request.path, rows)), algorithm="sha256").hexdigest()


def has_stamp(request: HttpRequest, stamp: str) -> bool:
    return bool(stamp) and request.GET.get("seen", "").partition("_")[0] == stamp


def seen(stamp: str, shown: str) -> str:
    return f"{stamp}_{shown}"


def reload_unless_seen(request: HttpRequest, stamp: str, shown: str) -> HttpResponse:
    if request.GET["seen"].partition("_")[2] == shown:
        return trigger_client_event(HttpResponse(status=204), "stamped", {"seen": seen(stamp, shown)})
    # The rest of the query is what has been chosen on the page, which a reload must not lose.
    chosen = request.GET.copy()
    del chosen["seen"]
    return HttpResponse(status=204, headers={"HX-Redirect": f"{request.path}?{chosen.urlencode()}"})
