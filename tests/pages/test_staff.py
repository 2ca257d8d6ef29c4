"""The chart of offices, and the card of a roll."""

import re

import pytest

from armybuilder.armies.views.builder_context import row_id

from ..armies import army_file, character, rolled
from ..clients import notice_of, ok, text_of
from ..factories import draft_of, store
from .test_effects import CALM, MEDICINE

HIRE = {"op": "hire", "part": "core", "appoint": True}


def newcomer(id, values, office="ashigaru_daisho", **more):
    return character(id, office, rolled=rolled(values), **more)


def proposed(api, army):
    return {one["character"]: one["edit"]["set"]["office"] for one in ok(api.get(f"armies/{army}/advice/"))["offices"]}


def test_a_hire_shows_one_card_with_his_dice_and_the_next_takes_its_place(pages, owner, army):
    first = pages.edit(army, HIRE).text
    assert first.count('class="die"') == 6
    second = pages.edit(army, HIRE, open=re.search(r'data-toggle="(roll-\w+)"', first)[1]).text
    assert re.findall(r'data-toggle="roll-(\w+)"', second) == [row_id(draft_of(owner, army).characters[1])]


@pytest.mark.parametrize(
    ("staff", "adjustment", "office"),
    [
        ([newcomer("new", (4, 2, 3, 1, 0, 2))], 0, "karo"),
        ([newcomer("new", (2, 2, 3, 1, 4, 2))], 0, "monomi_banto"),
        ([newcomer("new", (4, 2, 3, 1, 0, 2)), character("old", "karo")], 0, "hatamoto_gashira"),
        ([newcomer("new", (4, 3, 2, 1, 0, 2), onna_bugeisha=True)], 0, "gunshi"),
        ([newcomer("new", (4, 3, 2, 1, 0, 2))], -194, "hatamoto_gashira"),
        ([newcomer("new", (4, 3, 2, 1, 0, 2), "gunshi")], 0, None),
    ],
    ids=["by command", "by cunning", "not a held one", "not a barred one", "one that can be paid", "he has one"],
)
def test_the_office_that_is_proposed(api, owner, staff, adjustment, office):
    army = store(owner, army_file(characters=staff, adjustments={"core": adjustment}))
    assert proposed(api, army).get("new") == office


def test_the_chart_is_in_order_of_rank_with_its_vacant_offices(pages, owner):
    staff = [character("ren", "reserve"), character("ben", "samurai_daisho"), character("aki", "gunshi")]
    army = store(owner, army_file(characters=staff))
    text = pages.text(f"/armies/{army}/")
    wanted = ["Karo Appoint…", "Gunshi Aki", "Monomi-banto Appoint…", "Samurai-daisho Ben", "In reserve Ren", "5 more"]
    places = [text.index(words) for words in wanted]
    assert places == sorted(places)
    assert text_of(pages.opened(army, "vacant")).count("Appoint…") == 8


def test_taking_a_held_office_or_a_led_unit_says_what_became_of_the_other(pages, owner):
    army = store(owner, army_file(characters=[character("aki", "karo", leads=3), character("ben", "ashigaru_daisho")]))
    taken = pages.edit(army, {"op": "change_character", "character": "ben", "set": {"office": "karo"}})
    assert (
        notice_of(taken)[1] == "Aki has given up the office, and is now: Ashigaru-daisho. Aki no longer leads a unit."
    )
    for leads in (1, None):
        own = pages.edit(army, {"op": "change_character", "character": "ben", "set": {"leads": leads}})
        assert notice_of(own) == ("", "")


def test_a_trait_and_a_skill_say_what_they_do_before_they_are_bought(pages, owner):
    army = store(owner, army_file(characters=[character("aki")]))
    row = row_id(draft_of(owner, army).characters[0])
    assert CALM in text_of(pages.opened(army, f"{row} {row}-trait"))
    assert MEDICINE in text_of(pages.opened(army, f"{row} {row}-skill"))


def test_a_swap_gives_nobody_an_office_that_is_barred_to_him(api, owner):
    staff = [character("aki", "karo"), character("ben", "gunshi", part="clan")]
    army = store(owner, army_file(clan="maruyama", characters=staff))
    after = ok(api.edit(army, "change_character", character="aki", set={"office": "gunshi"}))
    assert ([one["office"] for one in after["army"]["characters"]], after["report"]["legal"]) == (
        ["gunshi", "ashigaru_daisho"],
        True,
    )
