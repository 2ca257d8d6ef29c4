from collections.abc import Callable
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.middleware.common import CommonMiddleware
from django.middleware.locale import LocaleMiddleware
from django.utils import timezone
from django.utils.cache import patch_cache_control

from armybuilder.rules import limits
from armybuilder.web.errors import error_response, failure_of, not_signed_in, wants_json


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
        too_big = str(length).isdecimal() and int(length) > limits.FILE_BYTES
        response = (too_big and self.process_exception(request, RequestDataTooBig())) or self.get_response(request)
        if "Cache-Control" not in response:
            # Rosters are private, and Back must not show a stale one.
            patch_cache_control(response, private=True, no_cache=True)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        failure = failure_of(error)
        return error_response(request, failure) if failure else None


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every page needs a sign-in unless it says otherwise."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if wants_json(request):
            return error_response(request, not_signed_in())
        return super().handle_no_permission(request, view_func)
