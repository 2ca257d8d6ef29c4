"""Pages with a form. A service checks the input, and the page shows its objection with what was typed."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from .errors import failure_of


def form_page(
    request: HttpRequest, template: str, context: dict[str, Any], act: Callable[[], HttpResponse]
) -> HttpResponse:
    if request.method != "POST":
        return render(request, template, context)
    try:
        return act()
    except Exception as error:
        failure = failure_of(error)
        if not failure or failure.status in (403, 404, 503):
            raise
    field_errors = {detail["place"]: detail["message"] for detail in failure.body.error.details if "place" in detail}
    context = {**context, "typed": request.POST, "field_errors": field_errors, "error": failure.message}
    # A form shown again is an ordinary page, unless a program should know to wait.
    if failure.status != 429:
        return render(request, template, context)
    response = render(request, template, context, status=429)
    response["Retry-After"] = failure.headers["Retry-After"]
    return response


def next_url(request: HttpRequest, default: str) -> str:
    """Where the caller asks to go afterwards, if that is on this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    local = url.startswith("/") and url.isprintable() and len(url) < 1000
    return url if local and url_has_allowed_host_and_scheme(url, None) else reverse(default)
