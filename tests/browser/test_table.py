import json
from types import SimpleNamespace
from uuid import UUID

import pytest
from playwright.sync_api import expect

from battles.battle_states import find_battle
from battles.results import Casualties, casualties_in

from ..armies import army_file, character, unit
from ..clients import ok
from ..club import Club
from .driving import assert_well_made, new_tab, settled

pytestmark = [pytest.mark.browser, pytest.mark.thorough, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def fight(visit, network):
    club = Club()
    player = club.join(file=army_file(unit(5), characters=[character("aki")]))
    battle = club.start(player, club.join())
    page = visit("/", player.user, through=network, expected=("409",))
    page.get_by_role("link", name="Table view").click()
    expect(page.locator("#table[data-kept]")).to_be_visible()
    expect(page.locator("#signal")).to_have_text("✓ saved")
    return SimpleNamespace(
        club=club, player=player, battle=battle, page=page, path=f"battles/{battle}/table/{player.id}/"
    )


def counter(page, name):
    return page.get_by_role("group", name=f"{name}, #5")


def count_three_losses_and_a_death(page):
    counter(page, "Figures").get_by_label("One fewer").click(click_count=3)
    page.get_by_label("Fell: Aki").click()
    expect(page.locator("#signal")).to_contain_text("No signal")


def end_the_battle(fight):
    ok(fight.club.organiser.post(f"battles/{fight.battle}/result/", {"winner": 0}))


def test_the_table_view_works_with_no_signal_and_catches_up(fight, network):
    page = fight.page
    assert_well_made(page)
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    figures, fatigue = counter(page, "Figures"), counter(page, "Fatigue")

    network.cut()
    count_three_losses_and_a_death(page)
    fatigue.get_by_label("One more").click(click_count=6)
    page.get_by_role("button", name="5 a U5").click()
    fatigue.get_by_label("One fewer").click()
    for come_back in (page.reload, lambda: page.goto("/")):
        come_back()
        expect(page.locator("#signal")).to_contain_text("No signal")
        expect(figures.get_by_role("textbox")).to_have_value("7")
    page.get_by_role("button", name="5 a U5", expanded=False).click()
    expect(page.get_by_role("button", name="the bonus is gone")).to_have_attribute("aria-pressed", "true")
    later = ok(fight.player.post(fight.path, {"counters": {"fatigue:5": {"value": 2}}}))
    assert later["counters"]["figures:5"]["value"] == 10

    network.mend(page)
    expect(page.locator("#signal")).to_have_text("✓ saved")
    expect(fatigue.get_by_role("textbox")).to_have_value("2")
    page.get_by_role("link", name="Enter the result").click()
    expect(page.get_by_role("checkbox", name="Aki")).to_be_checked()
    expect(page.get_by_label("#5 U5")).to_have_value("3")

    page.goto("/account/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Build an army")).to_be_visible()
    page.wait_for_load_state()
    assert page.evaluate("async () => [Object.keys(localStorage), await caches.keys()]") == [["user"], []]


def test_counters_are_typed_and_a_slip_changes_nothing(fight, network):
    page = fight.page
    figures, fatigue = (counter(page, name).get_by_role("textbox") for name in ("Figures", "Fatigue"))
    figures.click()
    page.keyboard.type("25")
    expect(page.locator("#signal")).to_have_text("Type a whole number from 0 to 10.")
    fatigue.click()
    expect(figures).to_have_value("10")
    expect(page.locator("#signal")).to_have_text("Type a whole number from 0 to 10.")
    page.keyboard.type("7")
    page.keyboard.press("Backspace")
    page.keyboard.type("4\n")
    network.cut()
    figures.click()
    page.keyboard.type("8")
    page.reload()
    expect(figures).to_have_value("8")
    network.mend(page)
    expect(page.locator("#signal")).to_have_text("✓ saved")
    stored = ok(fight.player.get(fight.path))["counters"]
    assert [stored[f"{key}:5"]["value"] for key in ("figures", "fatigue", "exhausted")] == [8, 4, 0]


def test_fourteen_units_fit_two_screens(visit):
    club = Club()
    player = club.join(file=army_file(*(unit(n, "samurai_bow", 6, name="Охотники") for n in range(5, 15))))
    page = visit(f"/battles/{club.start(player, club.join())}/table/{player.id}/", player.user, language="ru")
    last = page.locator("#unit-14").bounding_box()
    assert last["y"] + last["height"] <= 2 * 640


def test_the_result_form_waits_for_the_counters_of_a_closed_tab(fight, network):
    network.cut()
    count_three_losses_and_a_death(fight.page)
    fight.page.close()

    network.cut_posts()
    page = new_tab(fight.page, f"/battles/{fight.battle}/result/")
    save = page.get_by_role("button", name="Save the result")
    expect(save).to_be_disabled()
    expect(page.locator("#counters-waiting")).to_be_visible()
    page.get_by_label("(you)").check()
    page.get_by_label("The general fell").check()
    page.get_by_text("Figures lost").click()
    page.get_by_label("#1 U1").fill("2")

    network.mend(page)
    expect(page.get_by_role("checkbox", name="Aki")).to_be_checked()
    expect(page.get_by_label("#5 U5")).to_have_value("3")
    expect(page.get_by_label("#1 U1")).to_be_focused()
    with page.expect_navigation():
        save.click()
    army = UUID(fight.player.id)
    claim = find_battle(fight.player.user, fight.battle)[0].claims[army]
    assert claim.winner == 0
    assert casualties_in(claim, army) == Casualties(fallen=("aki",), losses={"1": 2, "5": 3}, general_fell=True)


def test_counters_that_another_page_sent_are_there_with_no_signal(fight, network):
    page, table = fight.page, fight.page.url
    network.cut_posts()
    count_three_losses_and_a_death(page)
    page.goto("/armies/")
    network.mend(page)
    settled(page)
    network.cut()
    page.goto(table)
    expect(counter(page, "Figures").get_by_role("textbox")).to_have_value("7")


def test_taps_after_the_battle_has_closed_are_named_once_and_not_sent_again(fight, network):
    page = fight.page
    network.cut()
    count_three_losses_and_a_death(page)
    end_the_battle(fight)
    network.mend(page)
    page.wait_for_url(f"**/battles/{fight.battle}/")
    page.goto("/campaigns/")
    expect(page.locator("#notice")).to_contain_text("This battle is not being fought now.")
    expect(page.locator("#notice li span")).to_have_text(["Figures, #5 U5: 7", "Fell: Aki ✓"])
    assert_well_made(page)
    assert len(network.posts) == 2
    page.get_by_role("button", name="Close").click()
    page.reload()
    expect(page.locator("#notice")).to_be_hidden()


def test_a_tap_that_arrived_in_time_is_not_called_late(fight, network):
    page = fight.page
    network.lose_next_answer()
    page.get_by_label("Fell: Aki").click()
    expect(page.locator("#signal")).to_contain_text("No signal")
    end_the_battle(fight)
    network.mend()
    page.goto("/campaigns/")
    settled(page)
    assert page.evaluate("queue.all()") == []


def test_a_list_is_pasted_settled_saved_and_copied_out(visit):
    page = visit("/armies/import/", language="ru")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator("textarea").fill("Клан: Учида\nЯдро\nЯри: 20 асигару")
    page.get_by_role("button", name="Предпросмотр").click()
    page.get_by_label("Асигару, луки").check()
    assert_well_made(page)
    page.locator("#doubts button").click()
    page.get_by_role("button", name="Сохранить").click()
    page.get_by_role("link", name="PDF, файлы").click()
    page.locator("#texts button").first.click()
    assert '#1 "Яри": 20 × Асигару, луки' in page.evaluate("navigator.clipboard.readText()")
    assert_well_made(page)


def test_taps_that_the_last_release_had_not_sent_are_taken_over(fight):
    now = ok(fight.player.get(fight.path))["now"]
    counters = {"figures:5": {"value": 4, "at": now, "unsent": True}, "fell:aki": {"value": 1, "at": 1, "unsent": True}}
    old = [f"table /api/v1/{fight.path} 1798217059.918591", json.dumps({"counters": counters, "clockShift": 0})]
    fight.page.evaluate("([key, value]) => localStorage.setItem(key, value)", old)
    fight.page.reload()
    expect(fight.page.locator("#signal")).to_have_text("✓ saved")
    stored = ok(fight.player.get(fight.path))["counters"]
    # The death was marked before this start, in a battle that was cancelled.
    assert (stored["figures:5"]["value"], stored["fell:aki"]["value"]) == (4, 0)
