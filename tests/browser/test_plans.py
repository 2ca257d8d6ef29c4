"""A raid from pairing to result, on two phones and the organiser's desk."""

import pytest
from playwright.sync_api import expect

from ..clients import ok
from ..club import Club
from ..plans.scenes import CAMP, STAFFED, planners, throw
from .driving import assert_well_made, back, settled

pytestmark = [pytest.mark.browser, pytest.mark.thorough, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def club():
    return Club(plans=True)


def move(page, number, place):
    page.locator(f"#unit-{number}").click()
    page.locator(f"#put-{place}").click()


def agree(page, button):
    page.get_by_role("button", name=button, exact=True).click()
    with page.expect_navigation():
        page.locator("#ask .primary").click()


def test_two_players_and_an_organiser_play_a_raid(club, visit):
    one, two = club.join("One", STAFFED), club.join("Two")
    ok(club.post("settings", {"scenarios": True}))
    desk = visit(f"/campaigns/{club.id}/rounds/new/", club.organiser.user, width=1200)
    desk.get_by_label("Scenario for all its battles").select_option("raid")
    desk.get_by_role("button", name="Propose the round").click()
    desk.get_by_role("button", name="Publish").click()
    expect(desk.get_by_text("The round is published.")).to_be_visible()
    battle = ok(club.get("battles"))["results"][0]["id"]
    for player in (one, two):
        ok(player.act("submit"))

    first = visit(f"/battles/{battle}/", one.user)
    assert_well_made(first)
    first.get_by_role("link", name="Your plan").click()
    move(first, 5, "first-left")
    move(first, 3, "camp")
    expect(first.locator("#field-value")).to_have_text("108/175")
    first.get_by_label("For the army").fill("Ambush at the mill")
    ok(club.organiser.post(f"battles/{battle}/start/"))
    ok(club.organiser.post(f"battles/{battle}/plans/{two.id}/die/", {"die": 5}))
    expect(first.get_by_role("button", name="Deploy")).to_be_visible()
    assert_well_made(first)
    agree(first, "Deploy")

    second = visit(f"/campaigns/{club.id}/", two.user, language="ru", dark=True)
    second.get_by_role("link", name="Ваш план").click()
    agree(second, "Построить войска")
    expect(second.locator("#scouts")).to_contain_text("выпало 5, нужно 5")
    expect(second.locator("#scouts .place").last).to_contain_text("Конница")
    assert [secret for secret in ("Shadow", "Aki", "mill") if secret in second.content()] == []
    assert_well_made(second)
    agree(second, "Запечатать план")
    expect(first.locator("#scouts")).to_be_visible()
    agree(first, "Seal the plan")

    desk.goto(f"/battles/{battle}/plans/")
    expect(desk.get_by_text("Ambush at the mill")).to_be_visible()
    assert_well_made(desk)
    first.goto(f"/battles/{battle}/result/")
    first.get_by_label("Burn at least one storehouse").check()
    expect(first.get_by_label("One (you)")).to_be_checked()
    assert_well_made(first)
    first.get_by_role("button", name="Save the result").click()
    expect(first.get_by_text("Your result is saved.")).to_be_visible()
    second.goto(f"/battles/{battle}/result/")
    second.get_by_role("button", name="Сохранить результат").click()
    expect(second.locator("#scenario .pill.good")).to_have_text("✓ One")
    assert ok(one.get(f"battles/{battle}/"))["victory_points"] == [2, 0]


def test_by_keyboard(club, visit):
    plan, _other = planners(club, start=False)
    ok(plan.put(units={"1": {"place": "first"}}))
    page = visit(f"/{plan.path}", plan.player.user, width=1200)
    page.locator("#unit-1").focus()
    for key in ("Enter", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#plan-problems")).to_contain_text("first line")
    expect(page.locator("#unit-1")).to_be_focused()
    assert plan.read()["units"] == {"1": CAMP}


def test_with_no_signal_taps_and_orders_wait_and_go_from_another_page(club, visit, network):
    plan, _other = planners(club, start=False)
    page = visit(f"/{plan.path}", plan.player.user, through=network)
    network.cut()
    move(page, 5, "camp")
    page.get_by_role("group", name="Ben").get_by_label("In camp").check()
    page.get_by_label("For the army").fill("Hold")
    expect(page.locator("#field-value")).to_have_text("112")
    expect(page.locator(".unsaved")).to_be_visible()
    page.goto("about:blank")
    network.mend()
    page.goto("/campaigns/")
    settled(page)
    saved = plan.read()
    assert (saved["units"]["5"], saved["camp_characters"], saved["orders"]) == (CAMP, ["ben"], "Hold")


def test_a_stale_page_loses_nothing_and_moves_nothing_that_is_fixed(club, visit):
    plan, other = planners(club)
    page = visit(f"/{plan.path}", plan.player.user, expected=["409"])
    page.evaluate("document.getElementById('seen').remove()")
    ok(plan.do("edits", orders="From the laptop"))
    page.get_by_label("For the army").fill("From the phone")
    expect(page.locator("#notice")).to_contain_text("From the laptop")
    expect(page.get_by_label("For the army")).to_have_value("From the phone")
    page.get_by_role("button", name="Use mine").click()
    expect(page.locator(".saved")).to_be_visible()
    assert plan.read()["orders"] == "From the phone"

    throw(club, plan, 1)
    ok(plan.seen_by(club.organiser).do("deploy"))
    move(page, 5, "camp")
    expect(page.locator("#notice")).to_contain_text("its first line and its camp are fixed")
    expect(page.locator("#place-camp .piece")).to_have_count(0)
    page.get_by_role("link", name="← One against Two").click()
    other.deploy()
    back(page)
    expect(page.locator("#scouts")).to_contain_text("The scouts saw nothing.")
