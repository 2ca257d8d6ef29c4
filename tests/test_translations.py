import re
from decimal import Decimal
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.utils import translation

from armybuilder.wording.terms import points
from battles.referee.systems import SYSTEMS

from .armies import standard_rules

PLACEHOLDER = re.compile(r"\{\w+\}|%\(\w+\)s")


@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES if code != "en"])
def test_every_text_is_translated_with_its_placeholders(language):
    catalogue = polib.pofile(str(Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")))
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
    for entry in catalogue:
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(entry.msgid)), entry.msgid
    extracted = {(entry.msgctxt, entry.msgid) for entry in catalogue}
    for system in SYSTEMS.values():
        assert set(system.words.values()) - extracted == set()


def test_the_standard_rule_set_is_in_all_three_languages():
    def texts(data):
        if isinstance(data, dict) and "en" in data:
            yield data
        elif isinstance(data, dict | list):
            for value in data.values() if isinstance(data, dict) else data:
                yield from texts(value)

    written = [text for text in texts(standard_rules()) if any(text.values())]
    assert len(written) > 80
    assert [text for text in written if not all(text.values())] == []


@pytest.mark.parametrize(
    ("language", "value", "text"),
    [("en", "0.50", "0.5"), ("ru", "0.5", "0,5"), ("fr", "-2.25", "−2,25"), ("en", "200.0", "200")],
)
def test_points_are_written_as_the_language_does(language, value, text):
    with translation.override(language):
        assert points(Decimal(value)) == text
