"""Days and times, in the reader's language and time zone."""

import datetime

from django.utils import dateformat, timezone

from .terms import language, translated

# Russian declines the month after a day, which "E" does; in French "E" would capitalise it.
_DAY = ("j F", "j E", "j F")
_WEEKDAY = ("l, ", "l, ", "l ")


def _written(value: datetime.date | None, before: str = "", after: str = "") -> str:
    if not value:
        return ""
    if isinstance(value, datetime.datetime):
        value = timezone.localtime(value)
    day = r"\1\e\r F" if value.day == 1 and language() == "fr" else translated(_DAY)
    return dateformat.format(value, before + day + after)


def day(value: datetime.date | None) -> str:
    return _written(value, after=" Y")


def weekday(value: datetime.date | None) -> str:
    return _written(value, before=translated(_WEEKDAY))


def moment(value: datetime.datetime) -> str:
    return _written(value, after=", H:i")


def deadline(value: datetime.datetime) -> str:
    """With its time zone, since it is passed on to people in others."""
    return _written(value, after=", H:i T")
