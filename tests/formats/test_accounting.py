"""Nothing that a list says is dropped or guessed in silence."""

import io
import random

import pytest
from django.utils import translation
from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font

from armybuilder.formats.importing import new_army_from, preview_new_army, text_of
from armybuilder.formats.lists.choices import Choices
from armybuilder.rules.reading import Unreadable
from armybuilder.wording.changes import change_message
from armybuilder.wording.faults import fault_message

from ..armies import FILES, red_maple
from .posted import POSTED, meant, said
from .test_exports import exported
from .test_habits import entries
from .test_lists import ROWS, faults, imported, table, workbook

LISTS = [text for text, _meant in POSTED.values()]
LISTS += [(FILES / name).read_text("utf-8") for name in ("cedar-typed.txt", "cedar-forum-ru.txt", "cedar-clean.csv")]


@pytest.mark.parametrize("name", POSTED)
def test_a_list_as_people_post_it_needs_no_question(name):
    text, right = POSTED[name]
    army, notes = new_army_from(text)
    assert said(army, text) == meant(right)
    assert "repriced" not in [note.code for note in notes]


def told(text):
    """All that the player is given: the army, the notes, and the questions with their lines."""
    try:
        preview = preview_new_army(text, None, Choices())
    except Unreadable as error:
        return " ".join(map(fault_message, error.faults))
    messages = [change_message(note, preview.army.rules) for note in preview.notes]
    messages += [fault_message(fault) + getattr(fault, "source", "") for fault in preview.faults]
    # An empty column has nothing to lose.
    messages += [column.heading for column in preview.reading.columns if not column.samples]
    return preview.army.model_dump_json() + " ".join(messages)


@pytest.mark.parametrize("stranger", ["zzyzx", "Жбыщ", "773"])
def test_a_word_or_number_put_anywhere_is_used_or_named(stranger):
    chance = random.Random(stranger)
    silent = []
    for text in LISTS * 2:
        lines = [line.strip(" ") for line in text.split("\n")]
        at = chance.randrange(len(lines))
        line = lines[at]
        gaps = [0, len(line), *(n for n, sign in enumerate(line) if sign in " ;\t")]
        # A chat's stamp, with the sender's name, is markup.
        gap = chance.choice([n for n in gaps if n > line.find("Иван:") + 4 or "Иван:" not in line])
        lines[at] = f"{line[:gap]} {stranger} {line[gap:]}"
        changed = told("\n".join(lines))
        if stranger not in changed and "lacks these columns" not in changed:
            silent.append(lines[at])
    assert silent == []


@pytest.mark.parametrize("seed", range(12))
def test_a_column_or_a_sheet_put_anywhere_is_used_or_named(seed):
    chance = random.Random(seed)
    heading, at = chance.choice(["", "Misc", "Name", "Points", "Notes", "Weapon", "Office"]), chance.randrange(10)
    rows = [[*row[:at], "", *row[at:]] for row in ROWS]
    rows[0][at], rows[chance.randrange(1, len(rows))][at] = heading, "zzyzx"
    assert "zzyzx" in told(table(rows))
    sheets = [ROWS]
    sheets.insert(chance.randrange(2), chance.choice([ROWS, [["zzyzx"]], [["Core"], ["10 cavalry"]]]))
    assert [note.code for note in imported(workbook(*sheets)).notes] == ["sheet_unread"]


@pytest.mark.parametrize(
    ("heading", "notes"), [("Options", []), ("Усиления", []), ("Прокачка", []), ("Misc", ["column_guessed"])]
)
def test_upgrades_under_any_heading(heading, notes):
    text = f"Part,Type,Count,{heading}\nCore,Sohei,12,Morale"
    assert entries(text) == ["core 12 sohei morale"]
    assert [note.code for note in imported(text, clan="uchida").notes] == notes


def book(*sheets, change=lambda sheet: None):
    made = Workbook()
    for name, rows in sheets:
        sheet = made.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(sheet)
    made.save(output := io.BytesIO())
    return output.getvalue()


UNITS = [["Part", "Type", "Count", "Upgrades"], ["Core", "Sohei", 12, "Morale"], [None, "Cavalry", 10]]


def test_a_second_sheet_with_the_staff_is_read_and_another_version_is_offered():
    staff = [["Part", "Name", "Office"], ["Core", "Saburo", "Karo"]]
    text = text_of(book(("Army", UNITS), ("Staff", staff), ("Old", UNITS[:2])))[0]
    assert entries(text) == ["core 12 sohei morale", "core 10 cavalry", "core Saburo karo"]
    sheets = preview_new_army(text, "uchida", Choices()).overview().sheets
    assert [(sheet.name, sheet.read) for sheet in sheets] == [("Army", True), ("Staff", True), ("Old", False)]
    army, notes = preview_new_army(text, "uchida", Choices(sheets={sheets[0].id: False, sheets[2].id: True})).accepted()
    assert (len(army.units), len(army.characters), [note.values["name"] for note in notes]) == (1, 1, ["Army"])


def test_a_sheet_for_each_part():
    sheets = [("Ядро", [["Тип", "Кол-во"], ["Конница", 10]]), ("Усиление", [["8 сохэев"]])]
    assert entries(book(*sheets)) == ["core 10 cavalry", "reinforcement 8 sohei"]


def test_a_merged_cell_counts_for_each_of_its_rows():
    content = book(("A", UNITS), change=lambda sheet: sheet.merge_cells("D2:D3"))
    assert entries(content) == ["core 12 sohei morale", "core 10 cavalry morale"]


def test_a_unit_merged_over_its_upgrades_is_one_unit():
    def merge(sheet):
        for column in "ABC":
            sheet.merge_cells(f"{column}2:{column}3")

    assert entries(book(("A", [*UNITS[:2], [None, None, None, "Mastery"]]), change=merge)) == [
        "core 12 sohei morale mastery"
    ]


@pytest.mark.parametrize("cell", ["C2", "D2"])
def test_a_formula_without_a_value_is_asked_about(cell):
    content = book(("A", UNITS), change=lambda sheet: sheet.__setitem__(cell, "=Z9"))
    assert [(fault.place, fault.code) for fault in faults(content, clan="uchida")] == [("2", "no_value")]


def hide(sheet):
    sheet.row_dimensions[2].hidden = True


def strike(sheet):
    sheet["B2"].font = Font(strike=True)


@pytest.mark.parametrize("change", [hide, strike])
def test_a_hidden_or_struck_row_is_left_out_with_a_note_and_can_be_put_back(change):
    text = text_of(book(("A", UNITS), change=change))[0]
    [note] = imported(text, clan="uchida").notes
    assert (entries(text), note.code) == (["core 10 cavalry"], "struck_out")
    army, notes = preview_new_army(text, "uchida", Choices(lines={note.values["line_id"]: {"kind": "keep"}})).accepted()
    assert ([one.troop for one in army.units], notes) == (["sohei", "cavalry"], [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Core\nCavalry [10] [31pts]", ["core 10 cavalry"]),
        ("Ядро\nКонница 12 шт, без морали", ["core 12 cavalry"]),
        ("Ядро\n12 конницы без морали и дисциплины, мастерство", ["core 12 cavalry mastery"]),
        ("Core\n12 cavalry\nmorale: no", ["core 12 cavalry"]),
        ("Base\nCore (karo - Saburo)\n10 cavalry", ["core 10 cavalry", "core Saburo karo"]),
        ("Ядро\nРезерв (усиление)\n10 конницы", ["reinforcement 10 cavalry"]),
        ("Ядро\nСамурай-дайсё: Горо, Дзиро", ["core Горо samurai_daisho", "core Дзиро samurai_daisho"]),
        ("Type,Count\nCore\nCavalry,10\nReinforcement,5\nSohei,5", ["core 10 cavalry", "reinforcement 5 sohei"]),
        ("Part,Type,Count,Upgrades\nCore,Cavalry,10,mastery\n,,,morale", ["core 10 cavalry mastery morale"]),
        ("Part;Unit;Count\nCore;Cavalry + morale;10\n;Saburo (karo);1", ["core 10 cavalry morale", "core Saburo karo"]),
        ("Core Breakers\nBase\n20 samurai bows\nUchida clan\nTotal: 0\nthanks all", ["base 20 samurai_bow"]),
        ("Base\nCore (total 31):\n10 cavalry", ["core 10 cavalry"]),
        ("Core\nBase upgrades: 0\n10 cavalry", ["core 10 cavalry"]),
    ],
)
def test_what_could_be_misread(text, expected):
    assert entries(text) == expected


def test_an_office_in_a_heading_leaves_it_a_heading():
    army = imported("Base\n20 samurai bows\nCore (karo)\n10 cavalry", clan="uchida").army
    assert [one.part for one in army.entries] == ["base", "core", "core"]


@pytest.mark.parametrize(
    "line",
    ["Тиё (онна-бугэйся, верность) - гунси", "Онна-бугэйся Тиё: гунси, верность", "Тиё верность онна-бугэйся - гунси"],
)
def test_what_is_said_of_a_character_is_no_part_of_her_name(line):
    [one] = imported(f"Ядро\n{line}", clan="uchida").army.characters
    assert (one.name, one.onna_bugeisha, one.traits) == ("Тиё", True, ("loyal",))


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Горо, Дзиро - каро", "several_names"),
        ("Saburo (karo) 4/2/3/1/0/2, loyal", "rolled_or_bought"),
        ("Saburo (karo) 4/2/3/1", "roll_incomplete"),
        ("12 cavalry, not really morale", "ambiguous"),
        ("+ morale", "not_understood"),
        ("10 cavalry\nTotal reinforcement: 13.5\n5 sohei", "which_part"),
        ("Saburo (karo)\nCommand: 4", "not_understood"),
        ("12 cavalry, morale?", "ambiguous"),
        ("2 cavalry units of 10", "ambiguous"),
        ("Staff\nThe Ambush\n5 sohei", "ambiguous"),
        ("10 cavalry\nTotal: 31\nAmbush\n5 sohei", "which_part"),
    ],
)
def test_what_only_the_player_knows_is_asked(line, code):
    assert [fault.code for fault in faults(f"Core\n{line}", clan="uchida")] == [code]


def test_a_roll_as_bare_numbers_is_in_the_order_of_the_rules():
    [one] = imported("Core\nSaburo (karo)\nRoll: 4/2/3/1/0/2, calm", clan="uchida").army.characters
    assert (one.rolled.characteristics["command"], one.rolled.characteristics["cunning"]) == (4, 0)
    assert (one.rolled.traits, one.traits) == (("calm",), ())


@pytest.mark.parametrize("roll", ["4 2 3 1 0 2", "Command 4 Tactics 2 Swordsmanship 3 Valour 1 Cunning 0 Vigour 2"])
def test_a_roll_on_its_characters_line(roll):
    [one] = imported(f"Core\nSaburo (karo) {roll}", clan="uchida").army.characters
    assert list(one.rolled.characteristics.values()) == [4, 2, 3, 1, 0, 2]


@pytest.mark.parametrize(("heading", "cell"), [("Units", "2"), ("Notes", "morale")])
def test_a_cell_that_may_be_meant_to_cost_points_is_noted(heading, cell):
    [note] = imported(f"Part,Type,Count,{heading}\nCore,Cavalry,10,{cell}", clan="uchida").notes
    assert note.values["text"] == cell


def test_entries_wait_for_the_answer_about_their_heading():
    preview = preview_new_army("Core\nReserve\n5 sohei", "uchida", Choices())
    assert (len(preview.faults), preview.army.units, preview.overview().lines[2].part) == (1, (), None)


@pytest.mark.parametrize(
    "text",
    [
        "Core\n20 ashigaru\nWeapon: 773 bows",
        "Part,Type,Count\n773 Core,Cavalry,10",
        "Part,Type,Count,Points\nCore,Cavalry,10,31\nTotal,,,31 x773x",
        "Info: 773\nClan: Uchida\nCore\n10 cavalry",
    ],
)
def test_no_cell_hides_a_stray_word(text):
    assert "773" in told(text)


def test_identical_lines_are_answered_one_by_one():
    text = "База\n20 асигару\n20 асигару\n20 асигару"
    first, second, third = faults(text, clan="uchida")
    answers = {first.id: "troop:ashigaru_spear", second.id: "skip", third.id: "troop:ashigaru_bow"}
    assert entries(text, answers=answers) == ["base 20 ashigaru_spear", "base 20 ashigaru_bow"]


@pytest.mark.parametrize("heading", ["Reserve", "Засадный полк:"])
def test_after_a_skipped_heading_the_part_is_asked(heading):
    text = f"Core\n12 cavalry\n{heading}\n5 sohei"
    answers = {doubt.id: "skip" for doubt in faults(text, clan="uchida")}
    assert [(fault.place, fault.code) for fault in faults(text, clan="uchida", answers=answers)] == [
        ("4", "which_part")
    ]


def test_skipping_a_line_does_not_drop_the_next():
    text = "Core\n12 cavalry\nthese are not painted yet, sorry!\n+ morale"
    answers = {doubt.id: "skip" for doubt in faults(text, clan="uchida")}
    [doubt] = faults(text, clan="uchida", answers=answers)
    assert entries(text, answers=answers | {doubt.id: "above"}) == ["core 12 cavalry morale"]


def test_an_unknown_word_can_be_left_out_alone():
    text = "Core\n12 cavalry, unpainted, morale"
    [doubt] = faults(text, clan="uchida")
    army, [note] = imported(text, clan="uchida", answers={doubt.id: "omit"})
    assert (army.units[0].upgrades, note.values["text"]) == (("morale",), "unpainted")


@pytest.mark.parametrize(("top", "clan"), [("Against Hayashi", "uchida"), ("Hayashi", "hayashi")])
def test_only_a_clan_of_its_own_goes_before_the_chosen_one(top, clan):
    assert imported(f"{top}\nCore\n5 cavalry", clan="uchida").army.clan == clan


@pytest.mark.parametrize("language", ["en", "ru", "fr"])
@pytest.mark.parametrize("ending", ["csv", "xlsx", "txt", "md", "bbcode"])
def test_our_own_list_of_a_later_battle_comes_back_without_a_note(ending, language):
    assert imported(exported(red_maple(), ending, language)).notes == []


@pytest.mark.parametrize("ending", ["csv", "txt"])
def test_our_own_empty_list_comes_back_without_a_note(ending):
    assert (
        imported(exported({**red_maple(), "units": [], "characters": [], "works": {}, "battles": []}, ending)).notes
        == []
    )


@pytest.mark.parametrize("ending", ["md", "bbcode"])
def test_our_own_post_keeps_its_rulings(ending):
    file = {**red_maple(), "rulings": {"base_unit_fee": True, "rolled_traits": "two"}}
    assert imported(exported(file, ending)).army.rulings.departures() == file["rulings"]


@pytest.mark.parametrize(
    "text",
    [
        "Core\n5 cavalry",
        "Clan: Uchida\nRulings: fee=1\nCore\n5 cavalry",
        "Клан: Учида\nЧасть,Тип,Кол-во,Боевой дух,Тактика\nЯдро,Конница,12,может быть,\nЯдро,Каро,1,,много",
    ],
)
def test_no_message_shows_a_key(text):
    with translation.override("ru"):
        messages = " ".join(map(fault_message, faults(text)))
    assert [key for key in ("clan", "uchida", "upgrade_price", "morale", "tactics") if key in messages] == []


@pytest.mark.parametrize("rows", [UNITS, [["Core"], ["12 sohei + morale"], ["10 cavalry"]]])
@pytest.mark.parametrize("language", ["en", "ru", "fr"])
def test_a_comment_on_a_cell_is_noted(rows, language):
    def comment(sheet):
        sheet["A2"].comment = Comment("Really 20 sohei,\nwith discipline", "Jun")

    with translation.override(language):
        text = text_of(book(("Army", rows), change=comment))[0]
    assert entries(text) == ["core 12 sohei morale", "core 10 cavalry"]
    [note] = imported(text, clan="uchida").notes
    assert "A2: Really 20 sohei, with discipline" in note.values["text"]


def test_a_roll_under_the_players_own_heading():
    [one] = imported("Часть;Имя;Должность;Бросок\nЯдро;Горо;каро;4/2/3/1/0/2", clan="uchida").army.characters
    assert one.rolled.characteristics["command"] == 4
