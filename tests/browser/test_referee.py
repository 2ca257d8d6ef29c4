import pytest
from playwright.sync_api import expect

from ..referee.encounters import Field
from .driving import assert_well_made

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_a_duel_starts_in_three_taps_and_is_fought_on_two_phones(visit):
    field = Field()
    referee = visit(f"/battles/{field.battle}/", field.referee.user)
    referee.get_by_label("Taro").check()
    referee.get_by_label("Kenshin").check()
    referee.get_by_role("button", name="Start the duel").click()
    expect(referee.locator("h1")).to_have_text("Taro against Kenshin")
    player = visit(referee.url, field.red.user)
    expect(player.locator("h1")).to_have_text("Taro against Fighter 2 (White)")

    referee.get_by_label("Dice from the table").check()
    referee.get_by_role("button", name="Roll initiative").click()
    for name, face in (("Taro", "9 "), ("Kenshin", "1 ")):
        box = referee.get_by_label(f"{name}: initiative")
        box.fill(face * int(referee.locator("label[for=dice]").inner_text().partition("d")[0]))
        box.press("Enter")

    strike = player.locator(".offer[value*='\"strike\"'] b")
    plain = strike.inner_text()
    player.get_by_label("Raises").select_option("2")
    expect(strike).not_to_have_text(plain)
    assert_well_made(player)
    strike.click()
    expect(referee.locator(".latest")).to_contain_text("raises: 2")
    assert_well_made(referee)

    referee.get_by_role("button", name="Run to the end").click()
    referee.get_by_role("button", name="Accept as the battle’s result").click()
    referee.get_by_role("button", name="Go ahead").click()
    expect(referee.locator("#now")).to_contain_text("has accepted")
    assert field.now()["state"] == "finished"


def test_a_keyboards_user_stays_on_his_control_when_the_page_comes_back(visit):
    field = Field()
    table = field.set_up("taro", "ken")
    page = visit(f"/encounters/{table.id}/", field.referee.user, 1280)
    page.keyboard.press("Tab")
    button = page.get_by_role("button", name="One step by itself")
    with page.expect_navigation():
        button.press("Enter")
    expect(button).to_be_focused()
    page.goto("/referee/odds/?roll=abc")
    expect(page.locator("#roll")).to_be_focused()
