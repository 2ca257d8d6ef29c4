"""A language needs nothing but its line in the settings and a catalogue."""

import datetime

import polib
import pytest
from django.utils import translation

from armybuilder.wording import dates

from .clients import Pages, ok, readable

pytestmark = pytest.mark.slow

GERMAN = [
    ("roll-and-keep", "Roll-and-keep duel", "Zweikampf"),
    ("date format", "j F", "j. F"),
    (None, "Core", "Kerntruppe"),
]


@pytest.fixture(autouse=True)
def _german(settings, tmp_path):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for context, english, german in GERMAN:
        catalogue.append(polib.POEntry(msgctxt=context, msgid=english, msgstr=german))
    folder = tmp_path / "de" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    catalogue.save_as_mofile(str(folder / "django.mo"))
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, ("de", "Deutsch")]


def test_a_fourth_language_reaches_pages_files_and_the_rule_editor(club):
    german = {"Accept-Language": "de"}
    organiser, player = Pages(club.organiser.user, headers=german), club.join()
    assert "Zweikampf" in organiser.text("/referee/")
    with translation.override("de"):
        assert dates.day(datetime.date(2026, 10, 3)) == "3. Oktober 2026"

    organiser.correct(f"/campaigns/{club.id}/rules/troops/", **{"new.label": "Späher", "new.price": "1,5"})
    troop = club.rules()["troops"][-1]
    assert troop["label"] == {"en": "Späher", "ru": "", "fr": ""}
    ok(player.do("add_unit", part="core", troop=troop["key"], figures=10))

    pages = Pages(player.user, headers=german)
    for path in (f"/armies/{player.id}/", f"/api/v1/armies/{player.id}/export.pdf"):
        shown = readable(pages.get(path)).casefold()
        assert [word for word in ("kerntruppe", "ashigaru", "späher") if word not in shown] == [], path
    table = pages.get(f"/api/v1/armies/{player.id}/export.csv").content.decode("utf-8-sig")
    assert table.startswith("Clan;Part;")
