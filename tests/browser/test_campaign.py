import re
from random import Random

import pytest
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from armybuilder.accounts.services import issue_token
from armybuilder.armies import saving
from armybuilder.site.demo.campaign import load_demo
from battles.models import Battle

from ..armies import red_maple
from ..factories import PASSWORD, UserFactory, store
from .driving import assert_well_made, enter, opened, row, settled

pytestmark = [pytest.mark.browser, pytest.mark.thorough, pytest.mark.django_db(transaction=True)]


def tap(page, name, confirm=False):
    page.locator("main").get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()
    if confirm:
        page.get_by_role("button", name="Go ahead").click()
    page.wait_for_load_state()


def buy(page, troop, figures):
    part = page.locator("#reinforcement")
    settled(page)
    # The picker stays open after a purchase.
    if not part.locator(".troops").is_visible():
        part.get_by_role("button", name="Add a unit").click()
    part.locator(f".troops button:has(b:text-is('{troop}'))").click()
    settled(page)
    enter(page, part.get_by_role("textbox", name="Figures").last, figures)


def assert_totals(page, core, reinforcement):
    expect(page.locator("#total-core")).to_contain_text(core)
    expect(page.locator("#total-reinforcement")).to_contain_text(reinforcement)
    expect(page.locator("#problems")).to_contain_text("The army is legal")


def test_the_red_maple_hosts_three_battles_as_organiser_and_player(visit, owner, monkeypatch):
    monkeypatch.setattr(saving, "CHANCE", Random(11))
    store(
        owner, {**red_maple(), **{k: v for k, v in red_maple()["battles"][0].items() if k != "fallen"}, "battles": []}
    )
    master = visit("/campaigns/", UserFactory(), width=1280)
    tap(master, "Found a campaign")
    master.get_by_label("Name of the campaign").fill("Kiso")
    tap(master, "Found it")
    board = master.url
    tap(master, "Manage")
    player = visit(master.locator("#invite code").inner_text())
    tap(master, "Keep an army for a player")
    master.get_by_label("The player’s name").fill("Jun")
    master.get_by_label("Uchida").check()
    tap(master, "Start the army")
    rival = master.url

    tap(player, "Sign in")
    player.get_by_label("Your name").fill("kenji")
    player.get_by_label("Password").fill(PASSWORD)
    player.get_by_label("Password").press("Enter")
    tap(player, "Join with this army")
    builder = player.url
    for name in ("Akira", "Bunzo", "Chiyo", "Daisuke", "Eiji"):
        tap(player, f"Roll {name}", confirm=True)
        expect(row(player, name).locator(".values")).to_have_text(re.compile(r"\d"))
    # This seed gives Eiji the trait that he bought, or its opposite.
    tap(player, "Give back “Loyal”")
    eiji = opened(player, row(player, "Eiji"))
    eiji.get_by_role("button", name="Buy a trait").click()
    eiji.locator(".proposal:enabled").first.click()

    def fight(fallen):
        master.goto(board)
        for name in ("New round", "Propose the round", "Publish"):
            tap(master, name)
        for page, url in ((player, builder), (master, rival)):
            page.goto(url)
            with page.expect_navigation():
                page.click("#submit")
            if page.url.endswith("/submit/"):
                page.get_by_role("button", name="Submit").click()
            expect(page.get_by_role("status")).to_contain_text("submitted")
        master.goto(board)
        with master.expect_navigation():
            tap(master, "Start the battle", confirm=True)
        expect(master.locator(".main")).to_contain_text("being fought")
        player.goto("/")
        tap(player, "Enter the result")
        player.get_by_role("radio", name="Red Maple Host").check()
        player.get_by_role("checkbox", name=fallen).check()
        tap(player, "Save the result")
        master.goto(board)
        for name in ("Enter the result", "Save the result"):
            tap(master, name)
        player.goto(builder)

    assert_totals(player, "198/200", "50/50")
    fight("Akira")
    assert_totals(player, "182/184", "50/66")
    opened(player, row(player, "Bunzo")).get_by_role("combobox", name="Office").select_option("karo")
    yari = opened(player, row(player, "Yari"))
    yari.get_by_role("textbox", name="Figures").fill("5")
    yari.locator("form button").click()
    opened(player, row(player, "Guard")).get_by_role("button", name="Mastery").click()
    opened(player, row(player, "Хатамото"))
    for upgrade in ("Equipment", "Morale"):
        row(player, "Хатамото").get_by_role("button", name=upgrade).click()
    tap(player, "Start afresh")
    buy(player, "Cavalry", 18)
    enter(player, player.get_by_label("Tate shields, Reinforcement"), 4)
    opened(player, row(player, "Daisuke"))
    tap(player, "Let go, and roll another", confirm=True)
    expect(row(player, "Daisuke")).to_have_count(0)
    assert_totals(player, "183/184", "66/66")
    assert_well_made(player)

    gift = player.locator("#staff .opener", has_text="Gift of the clan")
    fight(gift.locator(".names").inner_text())
    opened(player, row(player, "Eiji")).get_by_role("button", name="Dismiss").click()
    expect(player.locator("#ask")).to_contain_text("bans hiring")
    tap(player, "Go ahead")
    tap(player, "Start afresh")
    buy(player, "Samurai, bows", 20)
    buy(player, "Sohei", 9)
    enter(player, player.get_by_label("Saku fences, Reinforcement"), 6)
    tap(player, "The clan’s gift, free", confirm=True)
    expect(player.locator("#staff .roll .die")).to_have_count(6)
    player.get_by_label("Office for now").select_option("konida_bugyo")
    assert_totals(player, "183/184", "66/66")

    fight("Chiyo")
    assert_totals(player, "178/179", "66/71")
    tap(player, "History")
    expect(player.locator("#fallen li")).to_have_count(3)
    master.goto(board)
    tap(master, "Manage")
    tap(master, "End the campaign", confirm=True)
    expect(master.locator(".podium")).to_be_visible()
    player.goto(board)
    expect(player.locator(".winners")).to_contain_text("First place: Red Maple Host")


@pytest.mark.parametrize(("language", "width", "dark"), [("ru", 360, False), ("fr", 1280, True)])
def test_every_campaign_page_is_well_made(visit, language, width, dark):
    load_demo()
    fought = Battle.objects.filter(state="finished").earliest("created")
    page = visit(f"/battles/{fought.pk}/", User.objects.get(username="demo-organiser"), width, language, dark)
    army = page.locator(".first a").first.get_attribute("href")
    campaign = ("", "manage/", "posts/", "chronicle/", "rules/troops/", "settings/", "rounds/new/")
    for path in (page.url, f"{page.url}correct/", army, *(f"/campaigns/{fought.circle_id}/{end}" for end in campaign)):
        page.goto(path)
        assert_well_made(page)


def test_submit_waits_for_the_edits_on_their_way(visit, club):
    one = club.join()
    club.fight(one, club.join())
    one.do("add_unit", part="reinforcement", troop="cavalry")
    page, held = visit(f"/armies/{one.id}/", one.user), []
    page.route("**/edit/", lambda route: held.append(route), times=1)
    page.locator("#reinforcement .stepper").first.get_by_role("button", name="One more").click()
    page.click("#submit")
    assert one.status == "draft"
    with page.expect_navigation():
        held[0].continue_()
    assert (one.status, one.read()["army"]["units"][-1]["figures"]) == ("submitted", 11)


def test_submit_waits_for_an_edit_that_is_to_be_sent_again_and_never_takes_the_focus(visit, club):
    one = club.join()
    club.fight(one, club.join())
    one.do("add_unit", part="reinforcement", troop="cavalry", figures=20)
    page = visit(f"/armies/{one.id}/", one.user, expected=("net::",))
    page.locator("#problems button").press("Enter")
    expect(page.locator("#problems h2")).to_be_focused()
    page.route("**/edit/", lambda route: route.abort(), times=1)
    page.locator("#reinforcement .stepper").first.get_by_role("button", name="One fewer").click()
    expect(page.locator("#notice")).to_contain_text("Not saved yet")
    with page.expect_navigation():
        page.click("#submit")
    assert (one.status, one.read()["army"]["units"][-1]["figures"]) == ("submitted", 15)


def test_a_waiting_page_does_not_reload_under_a_question(visit, club):
    one, two = club.join(), club.join()
    battle = club.plan(one, two)
    page = visit("/", one.user)
    page.clock.install()
    for player in (one, two):
        player.act("submit")
    page.goto(f"/battles/{battle}/")
    tap(page, "I am ready")
    two.post(f"battles/{battle}/start/")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(9000)
    with page.expect_navigation():
        page.get_by_role("button", name="Go ahead").click()
    assert (asked[0].endswith("/start/"), one.status) == (True, "in_battle")


def test_the_focus_never_comes_back_on_another_rows_button(visit, owner):
    for name in "ab":
        issue_token(owner, name)
    page = visit("/account/", owner)
    page.keyboard.press("Tab")
    with page.expect_navigation():
        page.get_by_role("button", name="Revoke").last.press("Enter")
    expect(page.get_by_role("button", name="Revoke")).not_to_be_focused()


def test_a_form_that_is_sent_with_no_network_keeps_what_was_entered(visit, club):
    one = club.join("One")
    page = visit(f"/battles/{club.start(one, club.join())}/result/", one.user, expected=["net::ERR"])
    winner, save = page.locator("[name=winner]").first, page.get_by_role("button", name="Save the result")
    winner.check()
    page.context.set_offline(True)
    save.click()
    expect(page.locator("#notice")).to_contain_text("nothing was sent")
    expect(winner).to_be_checked()
    page.context.set_offline(False)
    save.click()
    expect(page.get_by_role("main")).to_contain_text("Your result is saved")
