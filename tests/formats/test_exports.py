import csv
import io
import json

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from openpyxl import load_workbook
from pypdf import PdfReader

from armybuilder.formats.exporting import MEDIA_TYPES, Printing, export
from armybuilder.formats.importing import new_army_from, text_of
from armybuilder.rules.references import read_army
from armybuilder.wording.problems import report_on

from ..armies import STATS, army_file, character, large_army, red_maple, rolled, standard_rules, unit
from ..clients import pdf_pages
from ..rules.strategies import army_files

AWKWARD = [
    "=1+1",
    "'=1",
    "[url]",
    '#read("x")',
    '"a"',
    " a ",
    "a\r\nb",
    "\x01_x0041_",
    "Total",
    "Core",
    "",
    "«a»",
    "a\\",
    "1,5",
    "**a** <b>",
]


def exported(file, ending, language="en", **printing):
    army = read_army(file)
    with translation.override(language):
        return export(army, report_on(army), ending, Printing(**printing))


def roster(army):
    units = sorted(army.units, key=lambda one: one.part)
    raises = [one.but(raises={key: count for key, count in one.raises.items() if count}) for one in army.characters]
    heading = army.name, army.clan, army.general, army.rulings, army.adjustments
    return heading, units, raises, army.works.of("core"), army.works.of("reinforcement")


def assert_comes_back(file, ending, language):
    army, notes = new_army_from(text_of(exported(file, ending, language))[0], under=read_army(file))
    assert (roster(army), notes) == (roster(read_army(file)), [])


@settings(max_examples=90)
@given(army_files(most_battles=0), st.sampled_from(["csv", "xlsx", "txt"]), st.sampled_from(["en", "ru", "fr"]))
def test_any_roster_comes_back(file, ending, language):
    assert_comes_back(file, ending, language)


@pytest.mark.parametrize("language", ["en", "ru", "fr"])
@pytest.mark.parametrize("ending", ["csv", "xlsx", "txt"])
def test_awkward_names_favours_and_a_clubs_own_entries_come_back(ending, language):
    rules = standard_rules()
    rules["troops"].append({**rules["troops"][6], "key": "type_2", "label": {"en": "Type 2: “guns”"}})
    rules["skills"].append({"key": "other", "label": {"en": "Archery"}})
    dice = rolled(
        traits=["calm"],
        modifiers=dict(zip(STATS, (1, 1, 0, 0, -1, -1), strict=True)),
        reroll={"characteristic": "valour", "was": 1, "rolled": 1},
        swap={"was": "pious", "chosen": "calm"},
    )
    units = [unit(n, "type_2", name=text, title=text, notes=text) for n, text in enumerate(AWKWARD, 5)]
    staff = [
        character(text or "x", name=text, notes=text, rolled=dice, skills=["other", "archery"]) for text in AWKWARD
    ]
    assert_comes_back(army_file(*units, characters=staff, ruleset=rules, name="=1+1", general="[b]"), ending, language)


def test_json_comes_back_exactly():
    file = {**red_maple(), "ruleset": standard_rules()}
    assert read_army(json.loads(exported(file, "json"))) == read_army(file)


@pytest.mark.parametrize("ending", ["md", "bbcode"])
def test_a_forum_post_can_be_pasted_back(ending):
    army = new_army_from(exported(red_maple(), ending, "ru").decode()).army
    assert army.units == read_army(red_maple()).units


def words_of(file, ending):
    content = exported(file, ending)
    return " ".join((pdf_pages(content)[0] if ending == "pdf" else text_of(content)[0]).lower().split())


@pytest.mark.parametrize("ending", [ending for ending in MEDIA_TYPES if ending != "json"])
def test_every_format_lists_the_free_choices_the_totals_and_the_verdict(ending):
    staff = [character("chiyo", "tachimochi", onna_bugeisha=True, leads=3, rolled=rolled(traits=["pious"]))]
    file = army_file(unit(5, "samurai_bow", 7, steadfast=True), clan="kawaguchi", characters=staff, general="Oda")
    said = words_of({**file, "works": {"reinforcement": {"tate": 3}}, "rulings": {"base_unit_fee": True}}, ending)
    wanted = (
        "steadfast",
        "tachimochi",
        "onna-bugeisha",
        "pious",
        "#3",
        "oda",
        "23",
        "0.75",
        "not legal",
        "each base unit costs",
    )
    assert [words for words in wanted if words not in said] == []


def test_names_stay_text():
    file = army_file(unit(5, name="=1+1", title='#read("x")', notes="[url]<b>*a*</b> [a](b)"))
    assert list(csv.reader(io.StringIO(exported(file, "csv").decode())))[5][3] == "'=1+1"
    cell = load_workbook(io.BytesIO(exported(file, "xlsx"))).active["D6"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert "[url]" not in exported(file, "bbcode").decode()
    assert "[url]&lt;b&gt;*a*&lt;/b&gt; [a](b)" in MarkdownIt().render(exported(file, "md").decode())
    assert '#read("x")' in words_of(file, "pdf")


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_a_large_roster_takes_one_sheet_and_its_names_come_back_out(paper, width):
    file = large_army()
    file["units"][0].update(name="赤備え", title="Sōhei de l’Île")
    content = exported(file, "pdf", "ru", paper=paper)
    [sheet] = pdf_pages(content)
    assert [name for name in ("赤備え", "Sōhei", "Отряд 20", "Нобунага 7", "Старейшина") if name not in sheet] == []
    assert round(PdfReader(io.BytesIO(content)).pages[0].mediabox.width) == width


def test_the_opponents_copy_leaves_out_the_characters_details():
    [sheet] = pdf_pages(exported(red_maple(), "pdf", sheets="opponent"))
    assert [word in sheet for word in ("Bunzo", "Karo", "Cranes", "Calm", "Tactics")] == [
        True,
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_no_card_splits_and_the_longest_names_are_whole(paper):
    long = "Щ" * 80
    file = army_file(*(unit(n, "samurai_bow", name=long, title=long) for n in range(5, 12)), clan="hayashi")
    pages = pdf_pages(exported(file, "pdf", sheets="cards", paper=paper))
    assert [(page.count("Mastery"), page.count("Fatigue"), page.count("Щ")) for page in pages] == [
        (9, 9, 800),
        (2, 2, 320),
    ]
    [markers] = pdf_pages(exported(file, "pdf", sheets="markers", paper=paper))
    assert markers.count("Щ") == 7 * 80


@settings(max_examples=20)
@given(army_files(), st.sampled_from(["roster", "cards", "markers", "opponent"]))
def test_any_army_can_be_typeset(file, sheets):
    assert pdf_pages(exported(file, "pdf", sheets=sheets))
