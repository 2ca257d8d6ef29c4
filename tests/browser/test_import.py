"""The import's editor."""

import pytest
from playwright.sync_api import expect

from .driving import assert_well_made

pytestmark = [pytest.mark.browser, pytest.mark.thorough, pytest.mark.django_db(transaction=True)]

TEXT = "Клан: Учида\nБаза\n20 асигару\n20 асигару\nЯдро\n10 конницы"


def test_answers_and_changes_outlive_a_reload_a_cut_network_and_back(visit):
    page = visit("/armies/import/", language="ru", expected=["ERR_INTERNET_DISCONNECTED"])
    page.locator("textarea").fill(TEXT)
    page.get_by_role("button", name="Предпросмотр").click()
    page.get_by_label("Асигару, копья").first.check()
    page.reload()
    expect(page.locator(".question")).to_have_count(1)
    page.get_by_label("Асигару, луки").check()
    page.context.set_offline(True)
    page.locator("#doubts button").click()
    expect(page.locator("#unsent")).to_contain_text("Сервер не ответил")
    page.context.set_offline(False)
    page.locator("#doubts button").click()
    expect(page.locator(".question")).to_have_count(0)
    page.locator(".edit").last.click()
    page.get_by_label("Сколько").fill("12")
    page.get_by_label("Боевой дух").check()
    assert_well_made(page)
    page.locator(".line-form .primary").click()
    expect(page.locator(".import-bar")).to_contain_text("43/200")
    page.goto(page.url.replace("armies/import/", "armies/"))
    page.go_back()
    expect(page.locator(".import-bar")).to_contain_text("43/200")
    expect(page.locator("textarea")).to_have_value(TEXT)
    expect(page.locator(".made").nth(2)).to_contain_text("Асигару, копья")
    expect(page.locator(".made").nth(3)).to_contain_text("Асигару, луки")


def test_the_list_and_its_answers_outlive_a_change_of_language(visit):
    page = visit("/armies/import/", language="ru")
    page.locator("textarea").fill(TEXT)
    page.get_by_role("button", name="Предпросмотр").click()
    page.get_by_label("Асигару, копья").first.check()
    page.locator(".languages [value=en]").dispatch_event("click")
    expect(page.locator(".made").nth(2)).to_contain_text("Ashigaru, spears")
    expect(page.locator("textarea")).to_have_value(TEXT)
