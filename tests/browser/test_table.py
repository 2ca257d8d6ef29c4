import pytest
from django.core.servers.basehttp import WSGIRequestHandler
from playwright.sync_api import expect

from ..armies import army_file, character, unit
from ..clients import ok
from ..club import Club
from .driving import assert_well_made

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_the_table_view_works_with_no_signal_and_catches_up(visit, monkeypatch):
    def lose_the_signal(lost):
        # The browser's own offline mode does not reach a service worker, so the server hangs up too.
        monkeypatch.setattr(WSGIRequestHandler, "parse_request", hang_up) if lost else monkeypatch.undo()
        page.context.set_offline(lost)

    def hang_up(handler):
        handler.close_connection = True

    club = Club()
    player = club.join(file=army_file(unit(5), characters=[character("aki")]))
    battle = club.start(player, club.join())
    page = visit("/", player.user, expected=("net::ERR",))
    page.get_by_role("link", name="Table view").click()
    expect(page.locator("#table[data-kept]")).to_be_visible()
    assert_well_made(page)
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    figures, fatigue = (page.get_by_role("group", name=f"{name}, #5") for name in ("Figures", "Fatigue"))

    lose_the_signal(True)
    figures.get_by_label("One fewer").click(click_count=3)
    fatigue.get_by_label("One more").click(click_count=6)
    fatigue.get_by_label("One fewer").click()
    page.get_by_label("Fell: Aki").click()
    for come_back in (page.reload, lambda: page.goto("/")):
        come_back()
        expect(page.locator("#signal")).to_contain_text("No signal")
        expect(figures.locator("output")).to_have_text("7")
    expect(page.get_by_role("button", name="the bonus is gone")).to_have_attribute("aria-pressed", "true")
    path = f"battles/{battle}/table/{player.id}/"
    assert ok(player.post(path, {"counters": {"fatigue:5": {"value": 2}}}))["counters"]["figures:5"]["value"] == 10

    lose_the_signal(False)
    expect(page.locator("#signal")).to_contain_text("saved")
    expect(fatigue.locator("output")).to_have_text("2")
    page.get_by_role("link", name="Enter the result").click()
    expect(page.get_by_role("checkbox", name="Aki")).to_be_checked()
    expect(page.get_by_label("#5 U5")).to_have_value("3")

    page.goto("/account/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Build an army")).to_be_visible()
    assert page.evaluate("async () => localStorage.length + (await (await caches.open('table')).keys()).length") == 0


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
