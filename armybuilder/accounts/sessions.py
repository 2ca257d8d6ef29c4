"""Keeps the sign-in of whoever still comes. A guest has nothing else to find their armies by."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from .models import User

_RENEWED_AFTER = timedelta(days=7)


class RenewSessionMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Only where the request has read the session, so that this costs no query.
        if request.session.accessed and response.status_code < 500 and SESSION_KEY in request.session:
            # A full database must not keep anyone from reading.
            with suppress(DatabaseError):
                _renew(request)
        return response


def _renew(request: HttpRequest) -> None:
    """Saving the session gives it and its cookie a new lifetime. Each browser has its own."""
    now = timezone.now()
    if request.session.get("renewed", 0) < (now - _RENEWED_AFTER).timestamp():
        # Pruning spares a guest who has been here.
        User.objects.filter(pk=request.session[SESSION_KEY]).update(last_login=now)
        request.session["renewed"] = now.timestamp()


@receiver(user_logged_in)
def _note_the_sign_in(request: HttpRequest, **kwargs: object) -> None:
    request.session["renewed"] = timezone.now().timestamp()
