import datetime

import pytest
from django.utils import timezone, translation

from armybuilder.wording import dates

NEW_YEAR = datetime.datetime(2026, 12, 31, 22, 30, tzinfo=datetime.UTC)


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", ["1 January 2027", "Friday, 25 December", "1 January, 01:30 MSK"]),
        ("ru", ["1 января 2027", "Пятница, 25 декабря", "1 января, 01:30 MSK"]),
        ("fr", ["1er janvier 2027", "vendredi 25 décembre", "1er janvier, 01:30 MSK"]),
    ],
)
def test_dates_are_written_as_each_language_does(language, written):
    with translation.override(language), timezone.override("Europe/Moscow"):
        assert [dates.day(NEW_YEAR), dates.weekday(datetime.date(2026, 12, 25)), dates.deadline(NEW_YEAR)] == written
