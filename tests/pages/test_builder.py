import json
import re

import pytest
from hypothesis import given, settings

from armybuilder.armies.views.builder_context import row_id

from ..armies import army_file, character, large_army, red_maple, unit
from ..clients import Pages, count_queries, error, notice_of, ok, text_of
from ..factories import draft_of, store
from ..rules.strategies import army_files

HIRE = {"op": "hire", "part": "core"}


def everything_open(owner, army):
    rows = [row_id(entry) for entry in draft_of(owner, army).entries]
    under_rows = [f"{row}-trait {row}-skill roll-{row}" for row in rows]
    return " ".join([*rows, *under_rows, "settings receipt add-base add-core fill-core vacant"])


def test_a_problem_stands_beside_its_cause_with_its_rule_and_fix(pages, owner):
    army = store(owner, army_file(unit(5, "heavy_cavalry", 11), unit(6)))
    page = pages.get(f"/armies/{army}/").text
    row = page[page.index("<b>U5</b>") : page.index("<b>U6</b>")]
    assert "Heavy cavalry: 11 in the army, which may have 10." in row
    assert f"/armies/{army}/rules/#A6" in row
    assert "#5 U5: make it 10" in row
    assert 'id="A6"' in pages.get(f"/armies/{army}/rules/").text


def test_a_repeated_edit_acts_once_and_is_no_news(pages, owner, army):
    answers = [pages.edit(army, HIRE, revision=1, once="k") for _ in range(2)]
    assert [notice_of(answer) for answer in answers] == [("", "")] * 2
    assert len(draft_of(owner, army).characters) == 1


def test_a_stale_tab_keeps_both_changes_and_is_told(pages, owner, army):
    pages.edit(army, HIRE, revision=1)
    assert notice_of(pages.edit(army, HIRE, revision=1))[0] == "also_changed"
    assert notice_of(pages.edit(army, {"op": "undo"}, revision=2))[0] == "undo_is_stale"
    assert len(draft_of(owner, army).characters) == 2


def test_a_typed_value_conflicts_only_with_a_change_that_the_device_has_not_seen(pages, owner, army):
    key = draft_of(owner, army).units[0].key
    typed = {"op": "change_unit", "unit": key, "set": {"name": "Mine"}, "was": {"name": "Long ago"}}
    pages.edit(army, HIRE, revision=1)
    assert notice_of(pages.edit(army, typed, revision=1))[0] == "changed_elsewhere"
    assert notice_of(pages.edit(army, typed, revision=2)) == ("", "")
    assert draft_of(owner, army).units[0].name == "Mine"


def test_a_repeat_of_an_edit_that_changed_nothing_vouches_for_no_other(pages, owner, army):
    idle = {"op": "resize_unit", "unit": draft_of(owner, army).units[0].key, "by": 0}
    pages.edit(army, idle, revision=1, once="k")
    pages.edit(army, HIRE, revision=1)
    assert 'data-seen="1"' in pages.edit(army, idle, revision=1, once="k").text


def test_a_change_queued_by_another_user_is_not_taken(pages, owner, army):
    fields = {"edit": json.dumps(HIRE), "revision": 1}
    answer = pages.post(f"/armies/{army}/edit/", fields, headers={"X-Queued-By": str(owner.pk + 1)})
    assert error(answer) == (401, "not_signed_in")
    assert draft_of(owner, army).characters == ()


def test_bad_typing_is_named_and_changes_nothing(pages, owner, army):
    before = draft_of(owner, army)
    answer = pages.edit(army, {"op": "change_unit", "unit": before.units[0].key, "set": {"figures": "lots"}})
    assert notice_of(answer) == ("unreadable", 'A whole number is needed, not "lots".')
    assert draft_of(owner, army) == before


def test_a_choice_that_is_not_allowed_says_why(pages, owner):
    staff = [character("a", "ashigaru_daisho", onna_bugeisha=True, traits=["calm"]), character("b", "gunshi")]
    army = store(owner, army_file(characters=staff))
    text = text_of(pages.opened(army, everything_open(owner, army)))
    for reason in (
        "Karo — not for an onna-bugeisha",
        "#3 U3 — not in this office",
        "Hot-tempered — opposite of “Calm”",
        "Cavalry — not for the Base",
        "Gunshi, 3 ⇄ B",
    ):
        assert reason in text


def test_a_reminder_is_a_badge_on_each_of_its_units_and_is_said_once(pages, owner):
    army = store(owner, army_file(unit(5), unit(6, "heavy_cavalry"), unit(7, part="reinforcement")))
    text = pages.text(f"/armies/{army}/")
    assert text.count("No fatigue penalties until") == 1
    assert re.findall(r"(U\d) [\w ,*]+? a \d", text) == ["U5", "U7"]


def test_a_problem_and_its_fix_stay_with_the_unit_that_was_touched(pages, owner):
    army = store(owner, army_file(unit(5, "sohei", 15), unit(6, "sohei", 15, "reinforcement")))
    touched = draft_of(owner, army).units[4]
    answer = pages.edit(army, {"op": "resize_unit", "unit": touched.key, "by": 1})
    assert f'data-touched="{row_id(touched)}"' in answer.text
    for text in (text_of(answer), pages.text(f"/armies/{army}/?touched={row_id(touched)}")):
        assert "#5 U5: make it 15" in text[text.index("U5") : text.index("U6")]


def test_edits_sent_together_are_each_a_step_and_stop_at_a_refusal(pages, api, owner, army):
    more = {"op": "add_works", "part": "core", "work": "saku", "by": 1}
    edits = [more, more, {"op": "remove_unit", "unit": "gone"}, more]
    fields = {"edit": list(map(json.dumps, edits)), "idempotency_key": list("abcd"), "revision": 1}
    for _repeat in range(2):
        answer = pages.post(f"/armies/{army}/edit/", fields)
        assert notice_of(answer)[0] == "unit_gone"
        assert 'data-done="3"' in answer.text
        assert draft_of(owner, army).works.core == {"saku": 2}
    assert ok(api.post(f"armies/{army}/undo/"))["army"]["works"]["core"] == {"saku": 1}


@pytest.mark.parametrize(
    ("name", "becomes"),
    [("Uchida army", "Hayashi army"), ("Армия клана Учида", "Армия клана Хаяси"), ("Uchida riders", "Uchida riders")],
)
def test_only_a_made_up_name_follows_the_clan(api, owner, name, becomes):
    army = store(owner, army_file(name=name))
    assert ok(api.edit(army, "change_army", set={"clan": "hayashi"}))["army"]["name"] == becomes


def test_a_made_up_name_that_a_rival_has_gets_a_number(club):
    club.join("Hayashi army")
    assert ok(club.join("Uchida army").do("change_army", set={"clan": "hayashi"}))["army"]["name"] == "Hayashi army 2"


@pytest.mark.parametrize("path", ["/armies/{}/", "/armies/{}/print/", "/armies/{}/rules/", "/armies/"])
def test_a_switched_ruling_and_an_adjustment_show_wherever_the_list_does(pages, owner, path):
    army = store(owner, army_file(rulings={"base_unit_fee": True}, adjustments={"core": -0.5}))
    text = pages.text(path.format(army))
    assert "Each Base unit costs the Core 1" in text
    assert "Core limit adjusted by −0.5" in text


def test_the_receipt_explains_a_changed_limit(pages, owner):
    text = text_of(pages.opened(store(owner, red_maple()), "receipt"))
    assert "Budget 50 Akira fell: these points pass from the Core to the Reinforcement 16 Limit 66" in text


def test_users_text_stays_text(pages, owner):
    markup = "<x-x a='\">{name}%s"
    texts = {"name": markup, "notes": markup}
    file = army_file(unit(5, title=markup, **texts), characters=[character(markup, leads=5, **texts)], name=markup)
    army = store(owner, {**file, "general": markup})
    paths = ("/", "/armies/", f"/armies/{army}/", f"/armies/{army}/print/", f"/armies/{army}/rules/")
    for response in (*map(pages.get, paths), pages.opened(army, everything_open(owner, army))):
        assert "<x-x" not in response.text
        assert markup in text_of(response)


@settings(max_examples=25)
@given(file=army_files())
def test_any_readable_army_can_be_shown_and_printed(owner, file):
    army, pages = store(owner, file), Pages(owner, headers={"Accept-Language": "ru"})
    assert pages.opened(army, everything_open(owner, army)).status_code == 200
    assert pages.get(f"/armies/{army}/print/").status_code == 200


def test_queries_do_not_grow_with_the_army(pages, owner):
    def counts(file):
        army = store(owner, file)
        return count_queries(lambda: pages.get(f"/armies/{army}/")), count_queries(lambda: pages.edit(army, HIRE))

    page, edit = counts(large_army())
    assert page <= 8
    assert edit <= 12
    assert counts(large_army(190, 80)) == counts(army_file()) == counts(red_maple()) == (page, edit)


@pytest.mark.parametrize("language", ["en", "ru", "fr"])
def test_the_page_of_a_large_army_is_small(pages, owner, language):
    response = pages.get(f"/armies/{store(owner, large_army())}/", headers={"Accept-Language": language})
    assert "Нобунага 7" in response.text
    assert len(response.content) <= 60_000


def test_a_page_of_the_first_release_is_told_to_reload(pages, army):
    assert pages.post(f"/armies/{army}/edit/", {"once": "a", "open": ""})["HX-Refresh"] == "true"
    assert "HX-Refresh" not in pages.edit(army, HIRE)
