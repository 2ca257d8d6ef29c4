import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.formats.json_file import load_army
from armybuilder.rules.reading import Unreadable
from armybuilder.wording.faults import unreadable_message
from armybuilder.wording.problems import report_on
from armybuilder.wording.rulebook import rulebook

from ..armies import army_file, character, played, red_maple, rolled, standard_rules, unit


def refusal(content):
    with pytest.raises(Unreadable) as error:
        load_army(content if isinstance(content, bytes) else json.dumps(content).encode())
    return unreadable_message(error.value)


def with_rules(change):
    rules = standard_rules()
    change(rules)
    return army_file(ruleset=rules)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (army_file(unit(5, "cavalery")), 'units[4].troop: The value "cavalery" is not known. Did you mean cavalry?'),
        (army_file(unit(5, part="cor")), "These fit: base, core, reinforcement."),
        (army_file(unit(5, upgrade=[])), 'units[4].upgrade: The key "upgrade" is not known. Did you mean upgrades?'),
        (army_file(unit(0)), "units[4].number: 0 is too small; the least is 1."),
        (army_file(unit(5, figures=1000)), "1000 is too large; the most is 999."),
        (army_file(unit(5, figures="5")), 'A whole number is needed, not "5".'),
        (army_file(unit(5, figures=True)), "A whole number is needed, not true."),
        (army_file(unit(5, steadfast=1)), "Either true or false is needed"),
        (army_file(unit(5, name="x" * 81)), "The text has 81 characters; the most is 80."),
        (army_file(unit(5, notes="x" * 2001)), "the most is 2000"),
        (army_file(unit(5, name="a\0b")), 'units[4].name: "a\\u0000b" holds a character'),
        (army_file(unit(5, name="\ud800")), 'units[4].name: "\\ud800" holds a character'),
        (army_file(**{"\udfff": 1}), "holds a character"),
        (army_file(*[unit(5)] * 197), "units: The list has 201 entries; the most is 200."),
        (army_file(characters=[character(str(n)) for n in range(101)]), "the most is 100"),
        (army_file(battles=[{}] * 51), "the most is 50"),
        (army_file(characters=[character("a"), character("a")]), 'characters[1].id: "a" is used already'),
        (army_file(characters=[character("a", "shogun")]), "characters[0].office"),
        (army_file(characters=[character("a", raises={"luck": 1})]), "characters[0].raises.luck"),
        (
            army_file(characters=[character("a", rolled={"characteristics": {}})]),
            "characteristics.command: This is req",
        ),
        (army_file(characters=[character("a", rolled=rolled(luck=1))]), "These fit: characteristics, modifiers"),
        (army_file(works={"core": {"moat": 1}}), "works.core.moat"),
        (army_file(works={"base": {}}), "works.base"),
        (army_file(rulings={"upgrade_price": "cheap"}), "These fit: rate, example."),
        (army_file(adjustments={"core": "5"}), 'A number is needed, not "5".'),
        (army_file(adjustments={"core": 1e9}), "is too large"),
        (army_file(adjustments={"core": 1e-9}), "too many decimal places"),
        (played(army_file(characters=[character("a", "reserve")]), ["a"]), "battles[0].fallen[0]"),
        (played(played(army_file(characters=[character("a")]), ["a"]), ["a"]), "battles[1].fallen[0]"),
        (with_rules(lambda rules: rules["troops"].pop(0)), "ruleset.base[0].troops[0]"),
        (with_rules(lambda rules: rules["characteristics"].pop()), "ruleset.characters.modifiers"),
        (with_rules(lambda rules: rules["offices"][0].update(key="reserve")), "ruleset.offices[0].key"),
        ({"clan": "uchida"}, "format: This is required"),
        ([], "An object is needed"),
        (b"", "it is empty"),
        (b'{"format": ', "stops before it is complete"),
        (b'{\n"a": oops}', '2:6: This is not valid JSON, near "oops}"'),
        (b'{"clan": "a", "clan": "b"}', '"clan" is given twice'),
        (b'{"name": NaN}', "A number is needed, not NaN"),
        (b'{"name": 1e999999999}', "too long to read"),
        pytest.param(b'{"name": ' + b"9" * 5000 + b"}", "too long to read", id="digits"),
        ('{"name": "Яри"}'.encode("cp1251"), "Save the file as UTF-8"),
        (b"[" * 21 + b"]" * 21, "nested too deeply; the most is 20"),
        (b"[" * 20 + b"]" * 20, "An object is needed"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(b" " * (2 * 1024**2 + 1), "limit of 2 MB", id="large"),
    ],
)
def test_a_fault_names_its_place_and_cause(content, says):
    assert says in refusal(content)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(encoding):
    text = json.dumps(red_maple(), ensure_ascii=False, indent=1)
    assert load_army(text.replace("\n", "\r\n").encode(encoding)) == load_army(text.encode())


def test_a_whole_number_may_be_written_with_a_point():
    assert load_army(json.dumps(army_file(unit(5, figures=12.0))).encode()).units[-1].figures == 12


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


JUNK = [None, True, -1, 0, 999, 10**30, 0.5, "", "x", "{x}", "$", "\0", "\ud800", [], [[]], {}, {"": {}}, {"a\0": 1}]


@settings(max_examples=400)
@given(st.randoms(), st.sampled_from(JUNK))
def test_junk_anywhere_is_read_or_refused_in_words(chance, junk):
    file = {**red_maple(), "ruleset": standard_rules()}
    container, key = chance.choice(list(places(file)))
    container[key] = junk
    try:
        army = load_army(json.dumps(file).encode())
        said = report_on(army).model_dump_json() + str(rulebook(army))
    except Unreadable as error:
        said = unreadable_message(error)
    assert said.encode()
