"""Limits on password guessing and anonymous floods, generous enough for a club behind one address."""

from datetime import timedelta
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.web.errors import Failure

from .digests import digest
from .models import RateCount


class Rate(NamedTuple):
    name: str
    most: int
    minutes: int
    # Guards passwords, so it holds even when the request rates are switched off.
    always: bool = False


ANONYMOUS = Rate("anonymous", 300, 1)
ANONYMOUS_FILES = Rate("anonymous PDFs and workbooks", 120, 10)
PUBLIC_CAMPAIGNS = Rate("public campaigns", 120, 1)
PUBLIC_PICTURES = Rate("public pictures", 1200, 1)
CALENDARS = Rate("calendars", 120, 1)
FORECASTS = Rate("forecasts", 20, 1)
NEW_USERS = Rate("new users", 240, 10)
MAILS = Rate("mails", 30, 60, always=True)
MAILS_TO_ONE_NAME = Rate("mails to a name", 3, 60, always=True)
TEST_MESSAGES = Rate("test messages", 20, 10, always=True)
GUESSES_AT_ONE_NAME = Rate("guesses at a name", 5, 5, always=True)
GUESSES = Rate("guesses", 150, 10, always=True)


def _key(request: HttpRequest, rate: Rate, subject: str) -> str:
    return digest(rate.name, request.META.get("REMOTE_ADDR", ""), subject)


def spend(request: HttpRequest, rate: Rate, subject: str = "") -> None:
    """Counts the request before its work is done, so that requests in parallel gain nothing."""
    if not (settings.THROTTLE or rate.always):
        return
    now = timezone.now()
    fresh = {"count": 0, "expires": now + timedelta(minutes=rate.minutes)}
    with transaction.atomic():
        row, _new = RateCount.objects.select_for_update().get_or_create(id=_key(request, rate, subject), defaults=fresh)
        if row.expires <= now:
            row = RateCount(id=row.id, **fresh)
        if row.count >= rate.most:
            wait = ceil((row.expires - now).total_seconds())
            message = _("Too many attempts. Try again in {minutes} min.").format(minutes=ceil(wait / 60))
            raise Failure(429, "too_often", message, headers={"Retry-After": str(wait)})
        row.count += 1
        row.save()


def forgive(request: HttpRequest, name: str) -> None:
    """A right password was no guess."""
    RateCount.objects.filter(id=_key(request, GUESSES_AT_ONE_NAME, name)).delete()
    RateCount.objects.filter(id=_key(request, GUESSES, ""), count__gt=0).update(count=F("count") - 1)
