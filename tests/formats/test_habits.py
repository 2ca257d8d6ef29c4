"""Players' habits of writing that could be taken for something else."""

import time

import pytest

from armybuilder.formats.importing import updated_from
from armybuilder.rules.references import read_army

from ..armies import army_file, character, standard_rules, unit
from .test_lists import faults, imported


def entries(text, **options):
    army = imported(text, clan="uchida", **options).army
    return [
        *(" ".join([one.part, str(one.figures), one.troop, *one.upgrades]) for one in army.units),
        *(f"{one.part} {one.name} {one.office}" for one in army.characters),
        *(f"{part} {count} {key}" for part, works in army.works for key, count in works.items()),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 units of 20 ashigaru spearmen", ["20 ashigaru_spear"] * 2),
        ("два отряда по 10 конницы", ["10 cavalry"] * 2),
        ("2 unités de 8 cavaliers lourds", ["8 heavy_cavalry"] * 2),
        ("3 x 10 cavalry\n+ morale", ["10 cavalry morale"] * 3),
        ("10 саку и 6 татэ", ["10 saku", "6 tate"]),
        ("10 Cavalry, 5 Cavalry + 4 saku", ["10 cavalry", "5 cavalry", "4 saku"]),
        ("12 cavalry; Saburo (karo), Jiro (gunshi)", ["12 cavalry", "Saburo karo", "Jiro gunshi"]),
        ("[list][*]12 cavalry[*]15 sohei[/list]", ["12 cavalry", "15 sohei"]),
        ("15 monks, sohei - 38", ["15 sohei"]),
        ("12 cavalry +mastery\nUpgrades: morale\n - discipline", ["12 cavalry mastery morale discipline"]),
        ("8 hvy cav w/ morale", ["8 heavy_cavalry morale"]),
        ("12 конницы (+БД, +дисц.) 49 о.", ["12 cavalry morale discipline"]),
        ("12 cavaliers sans amélioration", ["12 cavalry"]),
    ],
)
def test_every_entry_of_a_line_is_read(text, expected):
    assert entries(f"Core\n{text}") == [f"core {entry}" for entry in expected]


@pytest.mark.parametrize(
    ("line", "number", "name"),
    [
        ("6 Monks, 15 sohei", 6, "Monks"),
        ("Отряд №5 «Гроза»: 15 сохэев", 5, "Гроза"),
        ("Unit 5: 15 sohei", 5, "Monks"),
        ("A unit of 15 sohei", 1, "Monks"),
        ("2\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP} 15 sohei", 2, "Monks"),
        ("🔥 Bell: 15 sohei", 1, "Bell"),
        ("1st Temple: 15 sohei", 1, "1st Temple"),
    ],
)
def test_numbers_and_names_are_told_from_counts(line, number, name):
    [one] = imported(f"Core\n{line}", clan="uchida").army.units
    assert (one.number, one.name, one.figures) == (number, name, 15)


@pytest.mark.parametrize(
    "line",
    [
        "3x Cavalry (6)",
        "2 units of cavalry",
        "Yari: 2 units of 20 ashigaru spears",
        "12 cavalry x2",
        "10+2 cavalry",
        "Cavalry 10 + 10",
        "12 cavalry, +2 morale",
        "10 cavalry 5 sohei",
        "20 ashigaru, 10 cavalry",
        "Saburo (karo) with 12 cavalry",
        "~~12 cavalry~~",
        "[s]12 cavalry[/s]",
    ],
)
def test_what_reads_in_two_ways_is_a_doubt(line):
    assert [fault.place for fault in faults(f"Core\n{line}", clan="uchida")] == ["2"]


@pytest.mark.parametrize("heading", ["Reserve", "Reinforcments"])
def test_entries_under_a_doubtful_heading_do_not_join_the_part_above(heading):
    text = f"Core\n12 cavalry\n{heading}\n5 sohei"
    answers = {doubt.id: "part:reinforcement" for doubt in faults(text, clan="uchida")}
    assert entries(text, answers=answers) == ["core 12 cavalry", "reinforcement 5 sohei"]


def test_a_misspelt_first_entry_is_no_title():
    assert [fault.choices for fault in faults("12 calvary\nCore\n5 sohei", clan="uchida")] == [("Cavalry",)]


def test_words_of_two_troops_offer_both():
    [doubt] = faults("Core\n10 mounted samurai", clan="uchida")
    assert {"troop:cavalry", "troop:samurai_spear"} <= set(doubt.answers)


def test_a_list_copied_from_a_chat():
    text = "[12:03] Jun: Hayashi clan, 250 points\n[12:04] Jun: 12 cavalry (core)\nFree character: Ken (tachimochi)"
    assert imported(text).army.clan == "hayashi"
    assert entries(text) == ["core 12 cavalry", "clan Ken tachimochi"]


def test_numbers_that_start_again_count_lines():
    army = imported("Base\n1. 20 samurai bows\n2. 20 samurai bows\nCore\n1. 12 cavalry", clan="uchida").army
    assert [one.number for one in army.units] == [1, 2, 3]


def test_a_french_leader():
    assert imported("Noyau\nSaburo, karō, mène l’unité 5", clan="uchida").army.characters[0].leads == 5


@pytest.mark.parametrize(
    "text",
    [
        "Part,Type,Count,Mastery,Discipline,Morale\nCore,Cavalry,12,x,,1\nReinforcement,Sohei,5,FALSE,0,-",
        "Part,Type,Count,Upgrade 1,Upgrade 2\nCore,Cavalry,12,mastery,morale\nReinforcement,Sohei,5,n/a,",
        "No.,Part,Unit,Count,Upgrades\nCORE (200 pts)\n,,Cavalry,12,mastery/morale\n,,Reinforcement\n,,Sohei,5",
        "Part,Type,Count,Upgrades\nCore,Cavalry,12,mastery morale\nCore total,,12\nReinforcement,Sohei,5\nTotal,,17",
        "Partie;Type de troupe;Nb;Améliorations\nNoyau;Cavalerie;12;maîtrise, moral\nRenfort;Sohei;5;aucune",
    ],
)
def test_tables_as_people_lay_them_out(text):
    assert entries(text) == ["core 12 cavalry mastery morale", "reinforcement 5 sohei"]
    assert imported(text, clan="uchida").notes == []


def test_lines_under_a_table_survive_the_moving_of_its_columns():
    text = "Limit,Points,Count,Type,Part,Clan\n,37,12,Cavalry,Core\n/ 200,37,,,Core,Total\n,,,,Hayashi,Clan:"
    army, notes = imported(text)
    assert (army.clan, len(army.units), [note.code for note in notes]) == ("hayashi", 1, ["column_unread"])


def test_columns_of_a_profile_are_no_upgrades():
    assert entries("Part,Type,Count,Mastery,Morale\nCore,Arquebusiers,12,1,2") == ["core 12 ashigaru_arquebus"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Part,Type,Count,,Part,Type,Count\nCore,Cavalry,12,,Reinforcement,Sohei,5", "extra_cells"),
        ("Part,Type,Count,Upgrades\nCore,Cavalry,12,morale x2", "not_understood"),
        ("Part,Type,Count,Morale\nCore,Cavalry,12,maybe", "not_understood"),
    ],
)
def test_no_cell_that_may_matter_is_dropped(text, code):
    assert [fault.code for fault in faults(text, clan="uchida")] == [code]


def test_a_row_with_only_a_remark_is_noted():
    notes = imported("Part,Type,Count,Notes\nCore,Cavalry,12\n,,,10 sohei", clan="uchida").notes
    assert [note.code for note in notes] == ["passed_over"]


def test_a_clubs_troops_named_in_russian_or_french():
    rules = standard_rules()
    for key, label in (("t1", {"ru": "Пушка"}), ("t2", {"fr": "Porteurs de naginata"})):
        rules["troops"].append({**rules["troops"][6], "key": key, "label": label})
    text = "Core\n5 пушек\n6 porteurs de naginata\n7 figurines de cavalerie"
    assert entries(text, under=read_army(army_file(ruleset=rules))) == ["core 5 t1", "core 6 t2", "core 7 cavalry"]


@pytest.mark.parametrize("line", ["Дзире (каро)", "Karo"])
def test_a_character_keeps_his_roll_when_typed_loosely(line):
    before = read_army(army_file(unit(5), characters=[character("jiro", "karo", name="Дзирё")]))
    [one] = updated_from(f"Core\n10 cavalry\n{line}", before, in_campaign=True).army.characters
    assert (one.id, one.rolled) == ("jiro", before.characters[0].rolled)


@pytest.mark.parametrize(
    "junk", ["«" * 900_000, "x" + '\\"' * 900_000, ("12 cavalry" + ", morale" * 45 + ", z\n") * 390], ids=range(3)
)
def test_junk_is_refused_quickly(junk):
    start = time.process_time()
    assert faults(f"Core\nx{junk}", clan="uchida")
    assert time.process_time() - start < 5


def answered(text, answer):
    [doubt] = faults(text, clan="uchida")
    return entries(text, answers={doubt.id: answer})


@pytest.mark.parametrize(
    "text",
    [
        "Core\n10 cavalry -morale +mastery",
        "Core\n10 cavalry (mastery, −morale)",
        "Ядро\nКонница 10 (мораль -, мастерство +)",
        "Ядро\nКонница 10, мастерство +, мораль -",
        "Core\nCavalry x10 ☐ morale ☑ mastery",
        "Core\nCavalry 10, mastery ✓, morale ✗",
        "Part;Type;Count;Upgrades\nCore;Cavalry;10;-morale, mastery",
    ],
)
def test_a_minus_at_an_upgrade_is_asked_about(text):
    assert answered(text, "omit") == ["core 10 cavalry mastery"]
    assert "morale" in answered(text, "bought")[0]


@pytest.mark.parametrize("line", ["1 Конница 10", "1x Конница 10", "2 Cavalry - 10", "9 Cavalry 10"])
def test_a_last_number_that_is_no_likely_price_may_be_the_count(line):
    assert answered(f"Core\n{line}", "10") == ["core 10 cavalry"]
    assert answered(f"Core\n{line}", line[0]) == [f"core {line[0]} cavalry"]


@pytest.mark.parametrize("line", ["P.S. думаю заменить на 10 конницы", "Maybe add 10 cavalry", "Ou 10 cavaliers"])
def test_a_thought_about_the_list_is_no_unit_until_the_player_says_so(line):
    text = f"Core\n5 sohei\n{line}"
    assert answered(text, "skip") == ["core 5 sohei"]
    assert answered(text, "keep") == ["core 5 sohei", "core 10 cavalry"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Core\n4 cavalry 13", "4 cavalry"),
        ("Core\n12 cavalry - 31", "12 cavalry"),
        ("Core\n12 cavalry - morale", "12 cavalry morale"),
        ("Core\n12 cavalry\n-morale", "12 cavalry morale"),
        ("Core\n12 cavalry, minus morale", "12 cavalry"),
        ("Core\n12 cavalry (morale: yes, mastery: no)", "12 cavalry morale"),
        ("Noyau\nLion d'or: 12 cavaliers", "12 cavalry"),
        ("Part,Type,Count,Morale,Mastery\nCore,Cavalry,12,✅,❌", "12 cavalry morale"),
    ],
)
def test_prices_dashes_and_ticks_that_are_plain_need_no_question(text, expected):
    assert entries(text) == [f"core {expected}"]


@pytest.mark.parametrize(
    "text",
    [
        "[spoiler=Подкрепление]\n8 конницы\n[/spoiler]",
        '[SPOILER="Reinforcement (25/50)"]8 cavalry[/SPOILER]',
        "Дима, [25.12.2026 10:17]\nусиление\nDima, [Dec 25, 2026 at 10:18:02 AM]:\nконница 8",
        "Renforts\nLuc — Aujourd’hui à 10:17\n8 cavaliers, ni moral ni discipline",
        "Усиление\n8 конницы, ни морали, ни дисциплины",
    ],
)
def test_a_later_part_of_a_post(text):
    assert entries(f"Core\n5 sohei\n{text}") == ["core 5 sohei", "reinforcement 8 cavalry"]


@pytest.mark.parametrize("gap", ["\n", ""])
def test_any_other_caption_of_a_spoiler_is_noted(gap):
    [note] = imported(f"Core\n5 sohei\n[spoiler=Old version]{gap}8 cavalry", clan="uchida").notes
    assert "Old version" in note.values["text"]


def test_entries_with_their_counts_last_share_a_line():
    expected = ["core 10 cavalry", "core 5 sohei", "core 6 saku", "core 4 tate"]
    assert entries("Ядро\nконница 10, сохеи 5\nсаку 6 шт, татэ 4") == expected
    assert entries("Core\nCavalry 10, heavy 41") == ["core 10 heavy_cavalry"]


@pytest.mark.parametrize(
    "text",
    [
        "Core\n10 cavalry, morale or discipline",
        "Core\nCavalry x6 (morale instead of discipline)",
        "Ядро\nаркебузы 15 - мораль убрал",
        "Part;Type;Count;Upgrades\nCore;Cavalry;10;morale or discipline",
    ],
)
def test_no_suggestion_buys_an_upgrade_that_is_undecided(text):
    [doubt] = faults(text, clan="uchida")
    assert (doubt.answers, doubt.can_omit) == ((), False)


@pytest.mark.parametrize(
    "line",
    [
        "ah non pardon 8 cavaliers",
        "ой, 8 конницы",
        "убрал 8 конницы",
        "минус 8 конницы",
        "Opponent: 20 sohei",
        "🚫 8 sohei",
    ],
)
def test_a_correction_in_a_chat_is_no_units_name(line):
    assert answered(f"Core\n10 cavalry\n{line}", "skip") == ["core 10 cavalry"]


def test_a_leader_of_unnumbered_troops_is_a_character():
    text = "Ядро\nКаро Ямагата (бросок 4/2/3/1/0/2), ведёт конницу"
    assert entries(text) == ["core Ямагата karo"]
    assert [note.values["text"] for note in imported(text, clan="uchida").notes] == ["конницу"]
