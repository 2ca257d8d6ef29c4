"""Days and times, in the reader's language and time zone."""

import datetime

from django.utils import dateformat, timezone
from django.utils.translation import pgettext

_FAR = datetime.timedelta(days=183)


def _written(value: datetime.date | None, before: str = "", after: str = "") -> str:
    if not value:
        return ""
    if isinstance(value, datetime.datetime):
        value = timezone.localtime(value)
    # Translators: the letters of Django's date filter. "E" is the month as it is declined after a day.
    day = pgettext("date format", "j F")
    if value.day == 1:
        day = pgettext("date format, first of the month", "j F")
    return dateformat.format(value, before + day + after)


def day(value: datetime.date | None) -> str:
    return _written(value, after=" Y")


def weekday(value: datetime.date | None) -> str:
    return _written(value, before=pgettext("date format, weekday before the day", "l, "))


def moment(value: datetime.datetime) -> str:
    return _written(value, after=", H:i")


def _year_if_far(value: datetime.datetime) -> str:
    """So that a slip in the year shows."""
    return " Y" if abs(value - timezone.now()) > _FAR else ""


def _zone(value: datetime.datetime) -> str:
    """Many zones have no letters, only an offset such as +10."""
    name = timezone.localtime(value).strftime("%Z")
    return f"UTC{name}" if name.startswith(("+", "-")) else name


def deadline(value: datetime.datetime) -> str:
    """With its time zone, since it is passed on to people in others."""
    return _written(value, after=_year_if_far(value) + ", H:i ") + _zone(value)


def appointment(value: datetime.datetime) -> str:
    weekday_first = pgettext("date format, weekday before the day", "l, ")
    return _written(value, before=weekday_first, after=_year_if_far(value) + ", H:i ") + _zone(value)
