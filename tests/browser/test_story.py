"""Writing a report and sending photos from a phone, and what a visitor sees."""

import pytest
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from armybuilder.site.demo.campaign import load_demo
from campaigns.models import Campaign

from ..clients import ok
from ..pictures import jpeg
from ..story.conftest import Told
from .driving import assert_well_made

pytestmark = [pytest.mark.browser, pytest.mark.thorough, pytest.mark.django_db(transaction=True)]


def test_a_report_survives_a_reload_and_is_forgotten_once_saved(club, visit):
    one, two = club.join(), club.join()
    path = f"battles/{club.fight(one, two)}/reports/{one.id}/"
    page = visit(f"/{path}", one.user)
    text = page.get_by_label("Your account of the battle")
    text.fill("We crossed at dawn")
    ok(one.put(path, {"text": "From the laptop"}))
    page.reload()
    expect(text).to_have_value("We crossed at dawn")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("meanwhile to “From the laptop”")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#reports")).to_contain_text("We crossed at dawn")
    ok(one.put(path, {"text": "Second thoughts"}))
    page.get_by_role("link", name="Your report").click()
    expect(text).to_have_value("Second thoughts")


def test_a_report_and_its_honour_wait_for_the_network(club, visit):
    one, two = club.join(), club.join()
    page = visit(f"/battles/{club.fight(one, two)}/reports/{one.id}/", one.user, expected=["DISCONNECTED"])
    page.get_by_label("Your account of the battle").fill("We crossed at dawn")
    [honoured] = page.get_by_label("Who distinguished themselves").select_option(index=1)
    page.context.set_offline(True)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("nothing was sent")).to_be_visible()
    page.context.set_offline(False)
    page.reload()
    expect(page.get_by_label("Who distinguished themselves")).to_have_value(honoured)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#reports")).to_contain_text("Distinguished")


def test_several_photos_go_at_once_and_those_that_fail_stay(club, visit, network):
    one, two = club.join(), club.join()
    path = f"battles/{club.fight(one, two)}/photos/"
    page = visit(f"/{path}", one.user, through=network, expected=["400"])
    files = [("a.jpg", jpeg()), ("b.svg", b"<svg/>"), ("c.jpg", jpeg(colour="red"))]
    page.set_input_files(
        "[name=file]", [{"name": name, "mimeType": "image/jpeg", "buffer": data} for name, data in files]
    )
    page.get_by_label("c.jpg").fill("The ford")
    send = page.get_by_role("button", name="Send")
    network.cut()
    send.click()
    expect(page.get_by_text("It did not arrive")).to_have_count(3)
    network.mend()
    send.click()
    expect(page.locator("#album figure")).to_have_count(2)
    expect(page.locator("#chosen li")).to_contain_text("JPEG, PNG or WebP")
    assert [photo["caption"] for photo in ok(two.get(path))["results"]] == ["", "The ford"]
    assert_well_made(page)


@pytest.mark.parametrize(("language", "width", "dark"), [("ru", 360, False), ("fr", 1280, True)])
def test_the_front_and_the_ending_are_well_made(visit, language, width, dark):
    load_demo()
    campaign = Campaign.objects.get()
    campaign.circle.ended = True
    campaign.circle.save()
    page = visit("/", None, width, language, dark)
    page.get_by_role("link", name="The Kiso Valley War").click()
    expect(page.locator(".podium li")).to_have_count(3)
    assert page.locator(".cover").evaluate("async (image) => (await image.decode(), image.naturalWidth)") == 1600
    assert_well_made(page)
    page = visit(f"/campaigns/{campaign.pk}/story/", User.objects.get(username="demo-player"), width, language, dark)
    assert_well_made(page)


def test_the_veterans_cost_follows_the_ticks(club, visit):
    told = Told(club)
    ok(club.post("end"))
    invite = ok(club.post("next", {"name": "Ina", "veterans": True}))["invite"]
    page = visit(f"/join/{invite}/", told.one.user)
    first, second = (int(text.split()[-1]) for text in page.locator("#veterans .tight").all_inner_texts())
    total = page.locator("#veterans output")
    expect(total).to_be_visible()
    expect(total).to_have_text(str(first + second))
    page.get_by_role("checkbox").first.uncheck()
    expect(total).to_have_text(str(second))
    assert_well_made(page)
