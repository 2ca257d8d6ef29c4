"""The builder's edits stay on the device until the server has them."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from ..armies import army_file, character, unit
from ..clients import ok
from ..club import Club
from ..factories import UserFactory, draft_of, store
from .driving import assert_well_made, back, enter, new_tab, opened, row, settled, sign_in

pytestmark = [pytest.mark.browser, pytest.mark.thorough, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def army(owner):
    return store(owner, army_file(unit(5), characters=[character("aki", "karo")], name="Maple"))


@pytest.fixture
def page(visit, network, owner, army):
    page = visit(f"/armies/{army}/", owner, through=network, expected=("401", "404"))
    opened(page, row(page, "U5"))
    page.saved = lambda tab=page: settled(tab) or draft_of(owner, army)
    return page


def one_more(page):
    row(page, "U5").get_by_label("One more").click()


def figures(page):
    return row(page, "U5").get_by_role("textbox", name="Figures")


def type_in(page, label, text):
    field = row(page, "U5").get_by_label(label)
    field.fill(text)
    field.blur()


def expect_heading(page, state):
    expect(page.locator(".heading").get_by_text(state, exact=True)).to_be_visible()


def test_half_typed_text_is_not_called_saved_and_outlives_its_tab(page, network):
    network.cut()
    row(page, "U5").get_by_label("Notes").press_sequentially("Hold the ford")
    expect_heading(page, "not saved")
    page.close()
    network.mend()
    assert page.saved(new_tab(page, "/rules/")).units[4].notes == "Hold the ford"


def test_text_typed_before_back_is_there_on_coming_forward(page, network, army):
    page.goto("/armies/")
    page.get_by_role("link", name="Maple").click()
    notes = opened(page, row(page, "U5")).get_by_label("Notes")
    network.cut_posts()
    notes.press_sequentially("Hold the ford")
    back(page)
    expect(page.get_by_role("heading", name="My armies")).to_be_visible()
    expect(page.locator("#notice")).to_contain_text("Not saved yet: 1")
    page.evaluate("history.forward()")
    expect(notes).to_have_value("Hold the ford")
    expect_heading(page, "not saved")
    network.mend(page)
    expect_heading(page, "saved")
    assert page.saved().units[4].notes == "Hold the ford"


def test_taps_with_no_signal_keep_their_meaning(page, network):
    network.cut()
    for _ in range(3):
        page.locator("#hire-core").press("Enter")
    expect(page.locator("#hire-core")).to_have_attribute("data-taps", "3")
    mastery = row(page, "U5").get_by_role("button", name="Mastery")
    for pressed in ("true", "false"):
        mastery.press("Enter")
        expect(mastery).to_have_attribute("aria-pressed", pressed)
    one_more(page)
    expect(figures(page)).to_have_value("11")
    row(page, "U5").get_by_role("button", name="Split").click()
    figures(page).fill("15")
    one_more(page)
    one_more(page)
    page.click("#undo")
    expect(page.locator("#notice")).to_contain_text("Not saved yet: 11")
    expect_heading(page, "not saved")

    network.mend(page)
    draft = page.saved()
    assert (len(draft.characters), draft.units[4].upgrades) == (4, ())
    assert [one.figures for one in draft.units[4:]] == [16, 5]
    expect(page.locator("#notice")).to_be_hidden()
    expect_heading(page, "saved")


def test_an_edit_whose_answer_was_lost_is_sent_again_by_itself_and_acts_once(page, network):
    network.lose_next_answer()
    one_more(page)
    expect(page.locator("#notice")).to_contain_text("Not saved yet")
    one_more(page)
    page.click("#undo")
    one_more(page)
    network.mend()
    assert page.saved().units[4].figures == 12
    expect(page.locator("#notice")).to_be_hidden()


def test_a_reload_keeps_the_open_row_and_the_waiting_edits(page, network):
    network.cut_posts()
    one_more(page)
    type_in(page, "Longer title", "Red riders")
    page.reload()
    expect(figures(page)).to_have_value("11")
    expect(page.get_by_label("Longer title")).to_have_value("Red riders")
    network.mend(page)
    saved = page.saved().units[4]
    assert (saved.figures, saved.title) == (11, "Red riders")


def test_two_tabs_send_each_change_once(page, network):
    other = new_tab(page, page.url)
    network.cut()
    for tab in (page, other, page, other):
        tab.locator("#hire-core").press("Enter")
        one_more(tab)
    expect(figures(page)).to_have_value("14")
    network.mend()
    for tab in (page, other):
        tab.evaluate("void sender.send()")
    settled(other)
    draft = page.saved()
    assert (len(draft.characters), draft.units[4].figures) == (5, 14)
    for tab in (page, other):
        expect(tab.locator("#staff .opener")).to_have_count(5)
        expect(tab.locator("#notice")).to_be_hidden()


def test_every_conflicting_field_is_offered(page, network, pages, owner, army):
    network.cut()
    type_in(page, "Longer title", "My title")
    type_in(page, "Notes", "My first notes")
    type_in(page, "Notes", "My notes")
    one_more(page)
    figures(page).fill("15")
    figures(page).blur()
    theirs = {"title": "Their title", "notes": "Their notes"}
    pages.edit(army, {"op": "change_unit", "unit": draft_of(owner, army).units[4].key, "set": theirs})
    network.mend(page)
    expect(page.locator("[data-part=news]")).to_be_hidden()
    page.reload()
    offers = page.locator("#notice li")
    expect(offers.locator("span")).to_have_text(["U5 · Longer title: My title", "U5 · Notes: My notes"])
    expect(page.get_by_label("Longer title")).to_have_value("Their title")
    expect_heading(page, "not saved")
    assert_well_made(page)
    offers.first.get_by_role("button", name="Use mine").click()
    expect(offers).to_have_count(1)
    page.get_by_role("button", name="Close").click()
    saved = page.saved().units[4]
    assert (saved.title, saved.notes, saved.figures) == ("My title", "Their notes", 15)
    expect_heading(page, "saved")


def test_a_redraw_under_half_typed_text_hides_no_conflict(page, pages, owner, army):
    page.get_by_label("Notes").press_sequentially("Mine")
    pages.edit(army, {"op": "change_unit", "unit": draft_of(owner, army).units[4].key, "set": {"notes": "Theirs"}})
    page.evaluate("sender.look()")
    settled(page)
    page.keyboard.type(" too")
    page.get_by_label("Notes").blur()
    expect(page.locator("#notice li span")).to_have_text("U5 · Notes: Mine too")
    assert page.saved().units[4].notes == "Theirs"


def test_edits_of_an_army_that_has_gone_into_battle_are_named_on_any_page(visit, network):
    club = Club()
    player = club.join("Maple", army_file(unit(5)))
    page = visit(f"/armies/{player.id}/", player.user, through=network)
    opened(page, row(page, "U5"))
    network.cut()
    type_in(page, "Notes", "Hold the ford")
    one_more(page)
    club.start(player, club.join())
    page.close()
    network.mend()
    front = new_tab(page, "/")
    expect(front.locator("#notice")).to_contain_text("Maple is in a battle")
    expect(front.locator("#notice li span")).to_have_text(["U5 · Notes: Hold the ford", "One more, #5 U5"])


def test_a_page_that_sends_an_edit_on_says_that_it_withdrew_the_roster(visit, network):
    player = Club().join("Maple", army_file(unit(5)))
    ok(player.act("submit"))
    page = visit(f"/armies/{player.id}/", player.user, through=network)
    network.cut()
    one_more(page)
    page.close()
    network.mend()
    expect(new_tab(page, "/").get_by_text("Maple. This change withdrew your roster")).to_be_visible()


def test_the_builder_works_where_the_browser_keeps_nothing(page, network):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    network.cut()
    one_more(page)
    expect(page.get_by_text("Keep this page open.")).to_be_visible()
    network.mend(page)
    assert page.saved().units[4].figures == 11


def test_an_ended_sign_in_keeps_the_changes_and_leads_back(page, owner):
    address = page.url
    Session.objects.all().delete()
    one_more(page)
    page.locator("#notice").get_by_role("link", name="Sign in").click()
    sign_in(page, owner)
    expect(figures(page)).to_have_value("11")
    assert (page.saved().units[4].figures, page.url) == (11, address)


def test_the_next_person_neither_sends_nor_sees_the_changes(page, network, owner, army):
    network.cut()
    type_in(page, "Notes", "Hold the ford")
    Session.objects.all().delete()
    network.mend()
    other = new_tab(page, "/")
    other.locator("#notice").get_by_role("link", name="Sign in").click()
    sign_in(other, UserFactory())
    expect(other.get_by_role("heading", name="Build an army")).to_be_visible()
    expect(other.locator("#notice")).to_be_hidden()
    expect(page.get_by_label("Notes")).to_have_count(0)
    assert draft_of(owner, army).units[4].notes == ""

    other.goto("/account/")
    with other.expect_navigation():
        other.get_by_role("button", name="Sign out").click()
    other.goto("/sign-in/?next=/rules/")
    with other.expect_navigation():
        sign_in(other, owner)
    other.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('change'))")
    assert draft_of(owner, army).units[4].notes == "Hold the ford"


def test_a_guests_changes_follow_them_into_their_account(visit, network, owner):
    page = visit("/", through=network)
    page.get_by_role("button", name="Maruyama").click()
    page.click("#open-settings")
    army = page.url.split("/")[4]
    # Only the edits fail, since signing in needs the network.
    page.route("**/edit/", lambda route: route.abort() if "edit=" in route.request.post_data else route.continue_())
    page.get_by_label("Name of the army").fill("Cedar")
    page.goto("/sign-in/")
    sign_in(page, owner)
    expect(page.get_by_role("heading", name="My armies")).to_be_visible()
    page.unroute("**/edit/")
    page.reload()
    expect(page.locator(".army-name")).to_have_text(["Cedar"])
    assert draft_of(owner, army).name == "Cedar"


def test_signing_out_warns_before_it_loses_changes(page, network):
    network.cut_posts()
    one_more(page)
    page.goto("/account/")
    page.route("**/edit/", lambda route: route.abort())
    network.mend()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("dialog")).to_contain_text("Signing out loses them")
    page.get_by_role("button", name="Cancel").click()
    assert page.evaluate("queue.all().length") == 1
    page.get_by_role("button", name="Sign out").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Go ahead").click()
    assert page.evaluate("queue.everyones()") == []


def test_back_shows_todays_totals(page):
    page.goto("/armies/")
    expect(page.get_by_role("main")).to_contain_text("Core 39/200")
    page.get_by_role("link", name="Maple").click()
    enter(page, figures(page), 11)
    figures(page).fill("12")
    back(page)
    expect(page.get_by_role("heading", name="My armies")).to_be_visible()
    expect(page.get_by_role("main")).to_contain_text("Core 45/200")


def test_back_shows_no_private_page_after_signing_out(visit, network):
    club = Club()
    page = visit(f"/campaigns/{club.id}/manage/", club.organiser.user, through=network)
    assert club.invite in page.content()
    page.goto("/account/")
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    for address in ("/account/", f"/campaigns/{club.id}/manage/"):
        back(page)
        page.wait_for_url(f"{network.url}/sign-in/?next={address}")
    assert club.invite not in page.content()
