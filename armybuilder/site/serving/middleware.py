import logging
import os
from collections.abc import Callable
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import MiddlewareNotUsed
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.middleware.common import CommonMiddleware
from django.middleware.locale import LocaleMiddleware
from django.utils import timezone

from armybuilder.web.errors import (
    QUEUE_HEADER,
    database_unavailable,
    error_response,
    failure_of,
    not_signed_in,
    picture_too_big,
    too_large,
    wants_json,
)

from .http import most_bytes, takes_a_picture

_FOR_CRAWLERS = ("/", "/rules/")


class ProxyMiddleware:
    """Believes X-Forwarded-For and X-Forwarded-Proto only as far back as the proxies that the owner has declared."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.PROXIES:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Each proxy adds to the end; whatever stands before their entries is the caller's own claim.
        addresses, schemes = (
            request.META.get(f"HTTP_X_FORWARDED_{name}", "").split(",")[-settings.PROXIES :]
            for name in ("FOR", "PROTO")
        )
        request.META["REMOTE_ADDR"] = _without_port(addresses[0].strip()) or request.META.get("REMOTE_ADDR", "")
        request.META["wsgi.url_scheme"] = "https" if schemes[0].strip() == "https" else "http"
        # A health check comes past the proxy, and so with neither header.
        if settings.SECURE_SSL_REDIRECT and addresses[0] and not schemes[0]:
            logging.getLogger(__name__).warning("The proxy sends no X-Forwarded-Proto, so pages redirect without end.")
        return self.get_response(request)


def _without_port(address: str) -> str:
    """Some proxies add the caller's port, which differs with each connection."""
    if address.startswith("["):
        return address[1:].partition("]")[0]
    if address.count(":") == 1:
        return address.partition(":")[0]
    return address


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        # The menu's choice is for pages; the API follows Accept-Language.
        if request.path.startswith("/api/"):
            request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
        super().process_request(request)


class TimeZoneMiddleware:
    """Deadlines are typed and shown in the browser's time zone, which site.js leaves in a cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        name = request.COOKIES.get("timezone")
        with timezone.override(name if name and name in _time_zones() else None):
            return self.get_response(request)


_time_zones = cache(available_timezones)


class SlashMiddleware(CommonMiddleware):
    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        # A redirect would turn a program's POST into a GET.
        return request.method in ("GET", "HEAD") and super().should_redirect_with_slash(request)


class FailureMiddleware:
    """Answers for what views raise, and refuses an oversized body unread."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if str(length).isdecimal() and int(length) > most_bytes(request.path):
            response = error_response(request, picture_too_big() if takes_a_picture(request.path) else too_large())
        else:
            response = self.get_response(request)
        if "Cache-Control" not in response:
            # Back shows whatever was stored, however stale or private. A form's answer is stored all the same,
            # or Back would ask to send the form again; freshness.js hides it from the next user.
            response["Cache-Control"] = "private, no-cache" if request.method == "POST" else "private, no-store"
        if request.path not in _FOR_CRAWLERS:
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        failure = failure_of(error)
        return error_response(request, failure) if failure else None


class DatabaseMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if database_file_is_gone():
            return error_response(request, database_unavailable())
        return self.get_response(request)


def database_file_is_gone() -> bool:
    """SQLite would go on writing to a deleted file, or start an empty one."""
    return connection.vendor == "sqlite" and not os.path.exists(connection.settings_dict["NAME"])


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every page needs a sign-in unless it says otherwise."""

    def process_view(self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any) -> Any:
        # A tab that was left open must not send one person's changes under the next one's sign-in.
        queued_by = request.headers.get(QUEUE_HEADER)
        if queued_by and queued_by != str(request.user.pk):
            return error_response(request, not_signed_in())
        return super().process_view(request, view_func, view_args, view_kwargs)

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if wants_json(request):
            return error_response(request, not_signed_in())
        return super().handle_no_permission(request, view_func)
