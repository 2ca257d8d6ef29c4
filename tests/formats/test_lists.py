"""Lists as people type and save them."""

import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from armybuilder.formats.importing import new_army_from, text_of, updated_from
from armybuilder.rules.reading import Unreadable
from armybuilder.rules.references import read_army
from armybuilder.wording.changes import change_message
from armybuilder.wording.faults import fault_message

from ..armies import FILES, army_file, character, standard_rules, unit

CLEAN = (FILES / "cedar-clean.csv").read_text("utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def imported(content, **options):
    return new_army_from(text_of(content if isinstance(content, bytes) else content.encode())[0], **options)


def faults(content, **options):
    with pytest.raises(Unreadable) as error:
        imported(content, **options)
    return error.value.faults


def essence(army):
    units = [(u.number, u.part, u.troop, u.figures, u.upgrades) for u in army.units]
    return army.clan, units, [(c.part, c.office, c.rolled) for c in army.characters], army.works


def table(rows, separator=",", ending="\n"):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, lineterminator=ending).writerows(rows)
    return output.getvalue()


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(output := io.BytesIO())
    return output.getvalue()


def numbers(row):
    return [float(cell) if cell.replace(".", "").isdigit() else cell or None for cell in row]


SAME_ARMY = {
    **{file.name: file.read_bytes() for file in FILES.glob("cedar-*")},
    "tabs, UTF-16": table(ROWS, "\t", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "old Mac line ends": table(ROWS, ";", "\r").replace(".5", ",5"),
    "Excel's hint": "sep=;\n" + table(ROWS, ";"),
    "shouting and spaces": table([[f" {cell.upper()}\xa0" for cell in row] for row in ROWS]),
    "columns reversed and added": table([["Painted?" if not n else "yes", *row[::-1]] for n, row in enumerate(ROWS)]),
    "titles, blanks and totals": table(
        [["My list"], [], ROWS[0], [], *ROWS[1:], ["", "", "", "Total", "", "", "", "", 166]]
    ),
    "a Markdown table": "\n".join("| " + " | ".join(row) + " |" for row in [ROWS[0], ["---"] * 9, *ROWS[1:]]),
    "in a code fence": f"```csv\n{CLEAN}```",
    "a workbook's second sheet": workbook([["Notes", 1]], [["Title"], [], *map(numbers, ROWS)]),
    "quoted on a forum": '[quote="Jun"]\n'
    + "".join(f"> {line}" for line in (FILES / "cedar-typed.txt").open(encoding="utf-8"))
    + "[/quote]",
    "French": """Clan : Hayashi
        **Base**
        1) Yari : 20 ashigaru avec lances
        2) Yumi : 20 archers ashigaru + moral
        3) Garde : 20 samouraïs lanciers
        4) Faucons : 20 samouraïs à l'arc (maîtrise, discipline) 16 pts
        Noyau – 131,5 points
        5) 15 arquebusiers
        6) 15 moines sōhei
        7) Vent – 12 cavaliers – 37
        8) Hiboux : ashigaru, arcs × 17
        Karo : Saburo
        10 palissades
        Renforts :
        9) « Fer » 8 cavaliers lourds
        6 pavois""".replace("ō", "o")
    .replace("×", "x")
    .encode("cp1252"),
}

NOTED = {"columns reversed and added": ["column_unread"], "a workbook's second sheet": ["sheet_unread"]}


@pytest.mark.parametrize("name", SAME_ARMY)
def test_any_form_gives_the_same_army_as_a_clean_file(name):
    army, notes = imported(SAME_ARMY[name])
    assert (essence(army), [note.code for note in notes]) == (essence(imported(CLEAN).army), NOTED.get(name, []))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Яри", "cp1251"),
        ("ЯРИ", "cp1251"),
        ("Стража", "koi8_r"),
        ("Стража", "cp866"),
        ("Épines", "cp1252"),
        ("Guêpes", "cp1252"),
        ("赤備え", "cp932"),
    ],
)
def test_one_foreign_name_is_enough_to_tell_the_code_page(name, encoding):
    assert imported(CLEAN.replace("Yari", name).encode(encoding)).army.units[0].name == name


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("12 cavalry - 37", (1, "Wind", "cavalry", 12, ())),
        ("7 Storm 12 cavalry", (7, "Storm", "cavalry", 12, ())),
        ("Cavalry (Storm) x12", (1, "Storm", "cavalry", 12, ())),
        ("Storm (12 heavy cavalry, morale)", (1, "Storm", "heavy_cavalry", 12, ("morale",))),
        ("#3 Storm 2: 12 horsemen = 37", (3, "Storm 2", "cavalry", 12, ())),
        ("Monks 15 sohei", (1, "Monks", "sohei", 15, ())),
        ("Самураи - лучники, 10 шт.", (1, "Hawks", "samurai_bow", 10, ())),
        ("№4 Гроза: 10 самураев с копьем с боевым духом", (4, "Гроза", "samurai_spear", 10, ("morale",))),
        ("[*]5. [i]Железо[/i] — ТЯЖЕЛАЯ КОННИЦА х8 (33 очка)", (5, "Железо", "heavy_cavalry", 8, ())),
        ("Total: 10 ashigaru archers", (1, "Total", "ashigaru_bow", 10, ())),
    ],
)
def test_a_unit_in_the_loose_order_that_people_write(line, expected):
    [one] = imported(f"Core\n{line}", clan="Uchida").army.units
    assert (one.number, one.name, one.troop, one.figures, one.upgrades) == expected


def test_a_character_with_all_that_is_bought_for_him():
    text = "Ядро\nТиё - самурай-дайсё, онна-бугэйся, ведёт #7, +1 тактика, верность, осадное дело - 17"
    [one] = imported(text, clan="uchida").army.characters
    assert (one.name, one.office, one.onna_bugeisha, one.leads) == ("Тиё", "samurai_daisho", True, 7)
    assert (one.raises, one.traits, one.skills) == ({"tactics": 1}, ("loyal",), ("siegecraft",))


def test_every_doubtful_line_is_named_and_can_be_settled():
    text = "12 cavalry\nCore\nYari: 20 ashigaru\n8 hevy cavalry\n10 sohei +morle\ncavalry\nGood luck!"
    doubts = faults(text, clan="uchida")
    assert list(map(fault_message, doubts)) == [
        "Line 1: It is not clear which part this belongs to. These fit: Base, Core, Reinforcement.",
        'Line 3: "ashigaru" can mean more than one thing. '
        "These fit: Ashigaru, spears; Ashigaru, bows; Ashigaru, arquebuses.",
        'Line 4: "hevy cavalry" is not understood. Did you mean Heavy cavalry?',
        'Line 5: "morle" is not understood. Did you mean Morale?',
        "Line 6: It does not say how many.",
        'Line 7: "Good luck" is not understood.',
    ]
    answers = {doubt.id: (*doubt.answers, "skip")[0] for doubt in doubts}
    army, notes = imported(f"\n{text}", clan="uchida", answers=answers)
    assert [(u.troop, u.upgrades) for u in army.units[1:]] == [
        ("ashigaru_spear", ()),
        ("heavy_cavalry", ()),
        ("sohei", ("morale",)),
    ]
    assert [note.code for note in notes] == ["passed_over"] * 2


def test_a_misspelt_type_is_no_name():
    text = "Ядро\n12 коницы - 30"
    [doubt] = faults(text, clan="uchida")
    [one] = imported(text, clan="uchida", answers={doubt.id: doubt.answers[0]}).army.units
    assert (one.troop, one.figures) == ("cavalry", 12)


def test_stated_points_are_checked_not_trusted():
    army, notes = imported("Core\n12 cavalry - 30\nTotal: 30", clan="uchida")
    assert [change_message(note, army.rules) for note in notes] == [
        "Line 2 states 30 points; the rules give 37",
        "Line 3 states 30 points; the rules give 37",
    ]


def test_a_clubs_own_troops_are_read():
    rules = standard_rules()
    rules["troops"].append({**rules["troops"][6], "key": "light", "label": {"en": "Light cavalry", "ru": "Лазутчики"}})
    army = imported(
        "Core\n5 лазутчиков\n6 light cavalry\n7 cavalry", clan="uchida", under=read_army(army_file(ruleset=rules))
    ).army
    assert [one.troop for one in army.units] == ["light", "light", "cavalry"]


def test_a_list_updates_an_army_and_keeps_what_it_does_not_speak_of():
    file = army_file(unit(5, title="Kept"), unit(6), characters=[character("aki", "karo", leads=5, skills=["archery"])])
    before = read_army(file)
    army, _notes = updated_from("Core\n#9 u5: 11 cavalry\n#6 New: 6 sohei\nAKI (gunshi)", before, in_campaign=False)
    assert [(u.number, u.name, u.title) for u in army.units] == [(9, "u5", "Kept"), (6, "New", "")]
    assert army.characters == (before.characters[0].but(name="AKI", office="gunshi", leads=9),)


def packed(content):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", content)
    return output.getvalue()


REFUSED = {
    "workbook_too_big": lambda: packed(b" " * 21 * 1024**2),
    "too_many_cells": lambda: packed(b"<si/>" * 200_000),
    "not_workbook": lambda: workbook(ROWS)[:900],
    "not_a_list": lambda: b"\xd0\xcf\x11\xe0 an old workbook",
    "file_too_big": lambda: "x" * (2 * 1024**2 + 1),
    "too_many_lines": lambda: "x\n" * 6000,
    "too_many_entries": lambda: "Core\n" + "10 cavalry\n" * 201,
    "missing_columns": lambda: CLEAN.replace("Count", "Amt"),
    "open_quote": lambda: CLEAN.replace("Wind", '"Wind').replace('"Ashigaru, bows",17', "Yumi,17"),
    "extra_cells": lambda: CLEAN.replace('"Samurai, spears"', "Samurai, spears"),
    "no_clan": lambda: "Core\n10 cavalry",
    "two_clans": lambda: CLEAN.replace("Hayashi,Core,7", "Uchida,Core,7"),
    "no_entries": lambda: "Dear all",
    "not_whole_number": lambda: "Core\n7,5 cavalry",
    "too_small": lambda: CLEAN.replace("Cavalry,12", "Cavalry,-12"),
}


@pytest.mark.parametrize("code", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(code):
    assert [fault.code for fault in faults(REFUSED[code]())] == [code]


def test_a_text_with_far_more_words_than_any_list_is_refused():
    text = "".join(f"w{n} {'lorem ipsum ' * 32}\n" for n in range(1500))
    assert [fault.code for fault in faults(text)] == ["too_many_entries"]


PIECES = [
    *[
        "#5",
        "12",
        "x3",
        "0,5",
        "-",
        ":",
        ",",
        "(",
        ")",
        "+",
        '"',
        "«",
        "[b]",
        "]",
        "=",
        "|",
        ";",
        "\t",
        "Core",
        "Total",
        "Clan",
        "leads",
        "Tactics",
        "karo",
        "saku",
        "morale",
        "Wind",
    ],
    "cavalry",
    "\n",
]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14),
    st.sampled_from(["Core\n", "Part,Type,Count,Name\n", ""]),
)
def test_any_text_is_read_or_refused_in_words(pieces, start):
    try:
        assert read_army(imported(start + " ".join(pieces), clan="uchida").army.model_dump(mode="json"))
    except Unreadable as error:
        assert all(map(fault_message, error.faults))  # noqa: PT017


@settings(max_examples=300)
@given(
    st.randoms(), st.sampled_from(["cedar-typed.txt", "cedar-forum-ru.txt", "cedar-clean.csv"]), st.sampled_from(PIECES)
)
def test_a_slip_never_drops_an_entry_in_silence(chance, name, piece):
    text = (FILES / name).read_text("utf-8")
    at = chance.randrange(len(text))
    try:
        army, notes = imported(text[:at] + piece + text[at + chance.randint(0, 1) :], clan="hayashi")
    except Unreadable:
        return
    entries = len(army.entries) + len(army.works.core) + len(army.works.reinforcement)
    assert entries + sum(note.code == "passed_over" for note in notes) >= 12, (
        text[at - 30 : at] + "|" + text[at : at + 30]
    )
