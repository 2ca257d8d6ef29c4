"""The map on a phone and at the organiser's desk."""

import pytest
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from armybuilder.armies.models import Army
from armybuilder.site.demo.campaign import load_demo

from ..clients import ok
from ..pictures import jpeg, upload
from ..war.scenes import War, order, orders_of
from .driving import assert_well_made

pytestmark = [pytest.mark.browser, pytest.mark.thorough, pytest.mark.django_db(transaction=True)]

COLLIDING_NAMES = """() => {
  const texts = [...document.querySelectorAll(".war-map text")];
  const names = texts.map((name) => [name.textContent, name.getBoundingClientRect()]);
  // A box is as high as its font, which is more than its letters are.
  const meet = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 0.7 * a.height;
  return names.flatMap(([one, a], n) => names.slice(n + 1).filter(([, b]) => meet(a, b)).map(([other]) => one + other));
}"""


def tap(page, key):
    """On its name, as a finger would."""
    name = page.locator(f"[data-name-of={key}]")
    name.scroll_into_view_if_needed()
    box = name.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def view_of(page):
    return [float(number) for number in page.locator(".war-map").get_attribute("viewBox").split()]


def test_from_switching_it_on_to_a_conquest(club, visit):
    one, _two = club.join("One"), club.join("Two")
    desk = visit(f"/campaigns/{club.id}/manage/", club.organiser.user, width=1200)
    desk.get_by_role("link", name="Switch the map on").click()
    with desk.expect_navigation():
        tap(desk, "mino")
    desk.get_by_role("button", name="Accept").click()
    expect(desk.locator("#orders-given")).to_contain_text("not yet")

    phone = visit(f"/campaigns/{club.id}/", one.user)
    phone.get_by_role("link", name="Give orders").click()
    provinces = ok(club.get("map"))["provinces"]
    wish = ok(orders_of(one))["may_order"][-1]
    tap(phone, next(province["key"] for province in provinces if province["home"]))
    expect(phone.locator("#order-hint")).to_contain_text("is a home")
    tap(phone, wish)
    expect(phone.locator(".wish")).to_have_text("1")
    phone.get_by_role("button", name="Save the orders").click()
    expect(phone.locator(".own-orders .number")).to_have_text("1")

    desk.goto(f"/campaigns/{club.id}/rounds/new/")
    desk.get_by_role("button", name="Propose the round").click()
    with desk.expect_navigation():
        desk.get_by_role("button", name="Publish").click()
    [battle] = ok(club.get("battles"))["results"]
    side = [side[0]["army"] for side in battle["sides"]].index(one.id)
    ok(club.organiser.post(f"battles/{battle['id']}/forfeit/", {"winner": side}))
    phone.reload()
    tap(phone, wish)
    expect(phone.locator("#province")).to_contain_text("Taken by One")


def test_replay_zoom_and_the_keyboard_and_no_signal(club, visit, network):
    war = War(club)
    ok(order(war.a, "ise"))
    war.win(war.publish()["battles"][0]["id"], war.a)
    page = visit(f"/campaigns/{club.id}/map/", war.a.user, through=network)
    ise = page.locator("[data-province=ise]")

    whole = view_of(page)
    page.get_by_role("button", name="Zoom in").click()
    zoomed = view_of(page)
    assert zoomed[2] == pytest.approx(whole[2] / 1.6)
    box = page.locator(".war-map").bounding_box()
    page.mouse.move(box["x"] + 150, box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 190, box["y"] + 100, steps=4)
    page.mouse.up()
    dragged = view_of(page)
    assert (dragged[0] < zoomed[0], page.locator("#province").count()) == (True, 0)

    page.get_by_role("slider").press("Home")
    expect(ise).to_have_attribute("aria-label", "Ise, 2 koku, neutral")
    assert view_of(page) == dragged
    page.get_by_role("button", name="Replay").click()
    expect(ise).to_have_attribute("aria-label", "Ise, 2 koku, A")

    ise.press("Enter")
    expect(page.locator("#province")).to_contain_text("Taken by A")
    network.cut()
    page.locator("[data-province=iga]").press("Enter")
    expect(page.locator("#map-failed")).to_be_visible()
    expect(page.locator("#province")).to_have_count(0)


def test_an_own_map_is_drawn_by_tapping_and_survives_a_reload(club, visit):
    club.join(), club.join()
    page = visit(f"/campaigns/{club.id}/map/picture/", club.organiser.user)
    page.set_input_files("[name=file]", {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": jpeg((800, 600))})
    page.get_by_role("button", name="Save").click()
    drawing, places = page.locator(".war-map"), [{"x": 40 + 70 * n, "y": 60 + 50 * (n % 2)} for n in range(4)]
    for place in places:
        drawing.click(position=place)
    page.get_by_label("Name of the province").fill("Ford")
    expect(page.locator("#cut-off")).to_contain_text("Ford")
    page.reload()
    expect(page.locator("#restored")).to_be_visible()
    page.get_by_role("button", name="Roads").click()
    for number in (0, 1, 1, 2, 2, 3):
        drawing.click(position=places[number])
    expect(page.locator("#cut-off")).to_be_hidden()
    assert_well_made(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Accept").click()
    expect(page.locator("#map-table")).to_contain_text("Ford")
    assert [len(one["neighbours"]) for one in ok(club.get("map"))["provinces"]] == [1, 2, 2, 1]


@pytest.mark.parametrize(("language", "width", "dark"), [("ru", 360, False), ("fr", 1280, True)])
def test_every_page_of_the_war_is_well_made(visit, language, width, dark):
    load_demo()
    army = Army.objects.get(owner__username="demo-player")
    page = visit(f"/armies/{army.pk}/orders/", army.owner, width, language, dark)
    assert_well_made(page)
    page = visit("/", User.objects.get(username="demo-organiser"), width, language, dark)
    for end in ("standings/", "teams/", "rewards/", "map/set-up/", "map/cede/", "map/provinces/omi/", "map/"):
        page.goto(f"/campaigns/{army.circle_id}/{end}")
        assert_well_made(page)
    assert page.evaluate(COLLIDING_NAMES) == []


def test_two_who_draw_at_once_both_keep_their_work(club, visit):
    path = f"campaigns/{club.id}/map/"
    ok(upload(club.organiser, f"{path}picture/", jpeg((800, 600))))
    towns = [{"key": f"p{n}", "name": f"Town {n}", "at": [200 * n, 300]} for n in (1, 2)]
    ok(club.organiser.put(f"{path}drawing/", {"provinces": towns}))
    page = visit(f"/{path}drawing/", club.organiser.user)
    page.get_by_role("button", name="Town 1").press("Enter")
    page.get_by_label("Name of the province").fill("Ford")
    ok(club.organiser.put(f"{path}drawing/", {"provinces": [towns[0] | {"roads": ["p2"], "koku": 4}, towns[1]]}))
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#merged")).to_be_visible()
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    first = ok(club.get("map/drawing"))["provinces"][0]
    assert (first["name"], first["koku"], first["roads"]) == ("Ford", 4, ["p2"])


def test_orders_that_were_not_saved_are_still_there(club, visit):
    war = War(club)
    page = visit(f"/armies/{war.a.id}/orders/", war.a.user, expected=["DISCONNECTED"])
    page.locator("[data-province=ise]").press("Space")
    page.context.set_offline(True)
    page.locator("#unsaved-orders button").click()
    expect(page.get_by_text("nothing was sent")).to_be_visible()
    page.context.set_offline(False)
    # It redirects, as a saved form does.
    page.goto(f"/armies/{war.a.id}/orders")
    page.goto(f"/armies/{war.a.id}/orders/")
    page.locator("#unsaved-orders button").click()
    expect(page.locator(".own-orders")).to_contain_text("Ise")


@pytest.mark.parametrize("another_saves", [True, False])
def test_a_form_that_back_refills_overwrites_nobody_unseen(club, visit, another_saves):
    War(club)
    page = visit(f"/campaigns/{club.id}/orders/deadline/", club.organiser.user)
    field, save = page.get_by_label("Deadline for orders"), page.get_by_role("button", name="Save")
    field.fill("2999-01-06T20:00")
    save.click()
    expect(page.get_by_text("The deadline is saved.")).to_be_visible()
    if another_saves:
        ok(club.post("orders/deadline", {"deadline": "2999-01-10T20:00:00Z"}))
    page.go_back()
    expect(field).to_have_value("2999-01-06T20:00")
    field.fill("2999-01-07T20:00")
    save.click()
    expect(page.get_by_text("changed this meanwhile" if another_saves else "The deadline is saved.")).to_be_visible()


def test_a_field_that_back_did_not_refill_can_be_changed_back(club, visit):
    round_ = War(club).publish()["id"]
    page = visit(f"/rounds/{round_}/details/", club.organiser.user)
    name, save = page.get_by_label("Name of the round"), page.get_by_role("button", name="Save")
    page.get_by_label("Date (optional)").fill("2999-01-06")
    with page.expect_navigation():
        save.click()
    ok(club.organiser.post(f"rounds/{round_}/details/", {"name": "Summer", "date": "2999-01-10"}))
    page.go_back()
    expect(name).to_have_value("Summer")
    name.fill("")
    save.click()
    expect(page.get_by_text("changed this meanwhile")).to_be_visible()
    expect(name).to_have_value("")
