import pytest
from playwright.sync_api import expect

from ..clients import ok
from ..referee.encounters import FIGHTERS, Field, set_up
from .driving import assert_well_made

pytestmark = [pytest.mark.browser, pytest.mark.thorough, pytest.mark.django_db(transaction=True)]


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


def test_players_take_positions_while_the_referees_page_follows_in_place(visit):
    field = Field()
    battle = field.set_up(system="mass_battle")
    referee = visit(f"/encounters/{battle.id}/", field.referee.user)
    referee.get_by_text("Other actions").click()
    referee.get_by_label("Modifier").fill("3")
    player = visit(referee.url, field.red.user, language="ru")
    assert_well_made(player)
    player.get_by_role("link", name="Позиции и их риск").click()
    expect(player.locator("#meaning")).to_contain_text("В поддержке безопаснее всего")
    player.get_by_role("button", name="Понятно").click()

    ok(battle.step({"do": "done", "who": 3}, field.white))
    player.get_by_role("group", name="Taro").get_by_role("button", name="Передовая").click()
    expect(player.locator(".your-move")).to_have_text("Ваш ход: Lord Red, Jiro")
    player.get_by_role("button", name="Готово").click()
    expect(referee.locator("#now")).to_contain_text("Everyone is ready.")
    expect(referee.get_by_label("Modifier")).to_have_value("3")
    expect(referee.locator("#other-actions")).to_have_attribute("open", "")
    assert_well_made(referee)

    player.get_by_text("Другие действия").click()
    player.locator(".danger").click()
    expect(player.locator("#ask")).to_contain_text("сражение проиграно")
    assert battle.read()["ending"] is None
    player.locator("#ask .primary").click()
    expect(referee.locator("#now h2")).to_have_text("Victory for White.")


def test_a_change_of_target_that_fails_attacks_nobody(visit, network, owner):
    table = set_up(owner, fighters=[*FIGHTERS, {"name": "Kuro", "side": 1}])
    ok(table.step({"do": "initiative"}, dice=[9] * 4 + [2] * 4 + [1] * 4))
    page = visit(f"/encounters/{table.id}/", owner, through=network)
    attack = page.locator(".offer[value*='\"strike\"']")
    page.get_by_label("Stance").select_option("full_attack")
    page.get_by_label("Raises").select_option("5")
    page.get_by_label("Stance").select_option("attack")
    expect(page.get_by_label("Raises")).to_have_value("3")

    network.cut()
    page.get_by_label("Target").select_option(label="Kuro")
    expect(page.locator("#unanswered")).to_be_visible()
    expect(attack).to_be_disabled()
    network.mend()
    page.get_by_role("button", name="Show the chances").click()
    attack.click()
    expect(page.locator(".latest")).to_contain_text("Aka → Kuro: attack (raises: 3)")
