import pytest
from playwright.sync_api import expect

from ..armies import army_file, character, large_army, red_maple, unit
from ..factories import PASSWORD, draft_of, store
from .driving import assert_well_made, enter, opened, row, settled, sheets

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
TROOPS = {
    "ashigaru_spear": "Ashigaru, spears",
    "ashigaru_bow": "Ashigaru, bows",
    "ashigaru_arquebus": "Ashigaru, arquebuses",
    "samurai_spear": "Samurai, spears",
    "sohei": "Sohei",
    "cavalry": "Cavalry",
    "heavy_cavalry": "Heavy cavalry",
}


def add_unit(page, wanted):
    part = page.locator(f"#{wanted['part']}")
    if not part.locator(".troops").count():
        part.get_by_role("button", name="Add a unit").click()
    part.locator(f".troops button:has(b:text-is('{TROOPS[wanted['troop']]}'))").click()
    settled(page)
    entry = opened(page, part.locator(".entry:has(.opener)").last)
    enter(page, entry.get_by_role("textbox", name="Figures"), wanted["figures"])
    enter(page, entry.get_by_label("Name, up to 8"), wanted["name"])
    for upgrade in wanted.get("upgrades", []):
        entry.get_by_role("button", name=upgrade).click()
    opened(page, entry)


def hire(page, wanted):
    page.click(f"#hire-{wanted['part']}")
    settled(page)
    expect(page.locator(".roll .die")).to_have_count(6)
    made_up = page.locator(".roll h3").inner_text()
    page.locator(".roll select[name=office]").select_option(wanted["office"])
    page.locator(".roll").get_by_label("Close").click()
    settled(page)
    enter(page, opened(page, row(page, made_up)).get_by_label("Name", exact=True), wanted["name"])
    entry = row(page, wanted["name"])
    for key in wanted.get("raises", {}):
        entry.get_by_role("button", name=f"Raise: {key.title()}", exact=True).click()
    for skill in wanted.get("skills", []):
        entry.get_by_role("button", name="Buy a skill").click()
        entry.get_by_role("button", name=skill).click()
    for _ in wanted.get("traits", []):
        # The dice may have given this very trait, or its opposite.
        entry.get_by_role("button", name="Buy a trait").click()
        entry.locator(".proposal:enabled").first.click()
    if wanted.get("onna_bugeisha"):
        entry.get_by_role("button", name="Onna-bugeisha, free").click()
    if "leads" in wanted:
        settled(page)
        entry.locator("select[name=leads]").select_option(str(wanted["leads"]))
    settled(page)


@pytest.mark.parametrize("width", [360, pytest.param(1280, marks=pytest.mark.thorough)])
def test_a_visitor_builds_the_red_maple_host_and_prints_it(visit, width):
    roster = red_maple()["battles"][0]
    page = visit(width=width)
    assert_well_made(page)
    page.get_by_role("button", name="Maruyama").click()
    opened(page, row(page, "Guard")).get_by_role("button", name="Mastery").click()
    for wanted in roster["units"][4:]:
        add_unit(page, wanted)
    enter(page, page.get_by_label("Saku fences, Core"), 8)
    enter(page, page.get_by_label("Tate shields, Reinforcement"), 4)
    for wanted in roster["characters"]:
        hire(page, wanted)
    row(page, "Daisuke").get_by_label("Re-roll, and keep the higher").select_option("valour")
    expect(row(page, "Daisuke")).to_contain_text("Valour re-rolled")
    expect(page.locator("#total-core")).to_contain_text("198/200")
    expect(page.locator("#total-reinforcement")).to_contain_text("50/50")
    expect(page.locator("#problems")).to_contain_text("The army is legal")
    assert_well_made(page)

    page.get_by_role("link", name="Sign up to keep them").click()
    page.get_by_label("Your name").fill("new player")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()
    page.get_by_role("link", name="Print").click()
    expect(page.locator("#sheet")).to_contain_text("198/200")
    [sheet] = sheets(page, "A4")
    assert all(words in sheet for words in ("Хатамото", "3-2/3-3/0", "Clan elder", "Gifted commanders"))


@pytest.fixture
def page(visit, owner):
    file = army_file(
        unit(5), unit(6, "heavy_cavalry"), characters=[character("aki", "karo"), character("ben", "gunshi")]
    )
    army = store(owner, file)
    page = visit(f"/armies/{army}/", owner)
    page.saved = lambda: settled(page) or draft_of(owner, army)
    return page


def test_ten_quick_taps_add_ten_figures(page):
    row(page, "U5").get_by_label("One more").evaluate("button => { for (let n = 0; n < 10; n++) button.click() }")
    assert page.saved().units[4].figures == 20
    expect(row(page, "U5").locator(".cost")).to_have_text("61")
    page.click("#undo")
    assert page.saved().units[4].figures == 19
    page.keyboard.press("Control+Shift+Z")
    assert page.saved().units[4].figures == 20


def test_a_number_typed_behind_waiting_taps_is_no_conflict(page):
    row(page, "U5").evaluate("""entry => {
        const field = entry.querySelector("input");
        field.nextElementSibling.click();
        field.value = "15";
        for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, {bubbles: true}));
    }""")
    assert page.saved().units[4].figures == 15
    expect(page.locator("#notice")).to_be_hidden()


def test_scroll_focus_open_rows_and_half_typed_text_survive_an_edit(page):
    title = opened(page, row(page, "U6")).get_by_label("Longer title")
    title.press_sequentially("Red ri")
    top = title.bounding_box()["y"]
    page.evaluate("tap(document.querySelector('#undo'), {op: 'add_unit', part: 'base', troop: 'samurai_bow'})")
    settled(page)
    assert abs(title.bounding_box()["y"] - top) < 2
    page.keyboard.type("ders")
    page.keyboard.press("Enter")
    assert page.saved().units[5].title == "Red riders"


def test_two_tabs_never_overwrite_each_other_in_silence(page, visit, owner):
    other = visit(page.url, owner)
    enter(other, row(other, "U5").get_by_role("textbox", name="Figures"), 14)
    enter(page, row(page, "U5").get_by_role("textbox", name="Figures"), 17)
    expect(page.locator("#notice")).to_contain_text("changed in another tab")
    expect(page.locator("#notice")).to_contain_text("Saved now: 14")
    expect(row(page, "U5").get_by_role("textbox", name="Figures")).to_have_value("14")
    page.get_by_role("button", name="Use mine").click()
    assert page.saved().units[4].figures == 17


def test_a_fix_a_swap_and_a_decimal_comma(page):
    row(page, "U6").get_by_label("One more").click()
    row(page, "U6").get_by_role("button", name="make it 10").click()
    opened(page, row(page, "Ben")).get_by_label("Office").select_option("karo")
    expect(row(page, "Aki").locator(".office")).to_have_text("Gunshi")
    expect(page.locator("#notice")).to_contain_text("Aki has given up the office")
    page.get_by_role("button", name="Name and rulings").click()
    enter(page, page.locator("#adjust-core"), "lots")
    expect(page.locator("#notice")).to_contain_text('A number is needed, not "lots"')
    enter(page, page.locator("#adjust-core"), "0,5")
    expect(page.locator("#total-core")).to_contain_text("87/200.5")
    expect(page.locator("#notice")).to_be_hidden()


def test_removing_a_row_by_keyboard_keeps_the_focus_nearby(page):
    opened(page, row(page, "U5")).get_by_role("button", name="Remove").press("Enter")
    assert len(page.saved().units) == 5
    assert page.evaluate("document.activeElement.closest('section').id") == "core"


def test_the_undo_keys_work_in_a_field_once_its_text_is_saved(page):
    figures = row(page, "U5").get_by_role("textbox", name="Figures")
    figures.fill("12")
    figures.press("Enter")
    assert page.saved().units[4].figures == 12
    figures.press("Control+Z")
    assert page.saved().units[4].figures == 10
    expect(figures).to_have_value("10")


def test_undoing_a_copy_returns_the_focus_to_its_original(page):
    opened(page, row(page, "U5")).get_by_role("button", name="Duplicate").press("Enter")
    settled(page)
    page.keyboard.press("Control+Z")
    expect(row(page, "U5").locator(".opener")).to_be_focused()


def test_typing_on_a_closed_list_appoints_nobody(page):
    page.get_by_label("Appoint… Monomi-banto").press("b")
    assert page.saved().characters[-1].office == "gunshi"


def test_buying_from_the_foot_of_a_long_list_leaves_the_player_at_his_character(page):
    opened(page, row(page, "Aki")).get_by_role("button", name="Buy a trait").click()
    page.get_by_role("button", name="Suspicious").click()
    settled(page)
    expect(row(page, "Aki").get_by_label("Give back “Suspicious”")).to_be_in_viewport()


def test_a_vacant_office_is_filled_from_the_chart(page):
    page.get_by_label("Appoint… Monomi-banto").select_option("ben")
    assert page.saved().characters[-1].office == "monomi_banto"


def test_taps_show_before_the_server_answers_and_then_go_together(visit, network, owner):
    army = store(owner, army_file(unit(5)))
    page = visit(f"/armies/{army}/", owner, through=network)
    network.flowing.clear()
    entry = row(page, "U5")
    entry.locator(".opener b").click()
    entry.get_by_role("button", name="Morale").click()
    entry.get_by_label("One more").click(click_count=10)
    expect(entry.locator(".values")).to_have_text("2 2 3 4 –")
    expect(entry.locator(".cost")).to_have_text("69")
    page.click("#add-core")
    page.locator("#core .troops").get_by_role("button", name="Sohei").click()
    expect(page.locator("#total-core")).to_contain_text("95/200")
    assert network.posts == []
    network.flowing.set()
    settled(page)
    assert len(network.posts) == 2
    assert [(one.figures, one.upgrades) for one in draft_of(owner, army).units[4:]] == [(20, ("morale",)), (10, ())]
    expect(page.locator("#total-core")).to_contain_text("95/200")
    expect(page.locator("#core .troops")).to_be_visible()


def test_twelve_taps_make_a_full_army_with_three_officers_and_its_packing_list(visit):
    page = visit(language="ru")
    officer = ["#hire-core", ".roll .primary"]
    filling = ["#fill-core", "#core .proposal", "#fill-reinforcement", "#reinforcement .proposal"]
    taps = [".clan >> nth=2", *officer * 3, *filling, "a:text-is('Печать')"]
    assert len(taps) == 12
    for target in taps:
        # From the keyboard, since two clicks on one spot at this speed would be a double tap.
        page.locator(target).first.press("Enter")
        page.wait_for_load_state()
        settled(page)
    for words in ("200/200", "50/50", "По правилам", "Что взять с собой", "Персонажи: 3"):
        expect(page.locator("#sheet")).to_contain_text(words)


@pytest.mark.parametrize(("language", "width", "dark"), [("ru", 360, False), ("fr", 360, True), ("ru", 1280, True)])
@pytest.mark.thorough
def test_every_page_is_well_made(visit, owner, language, width, dark):
    long = "Щ" * 80
    file = army_file(unit(5, figures=70, name=long, title=long), characters=[character("a", None, name=long, leads=5)])
    army = store(owner, {**file, "name": long, "clan": "maruyama", "rulings": {"upgrade_price": "example"}})
    page = visit(f"/armies/{army}/", owner, width, language, dark, expected=("404",))
    for toggle in page.locator("#core [data-toggle], #staff [data-toggle], #open-settings, #receipt button").all():
        toggle.click()
        settled(page)
    assert_well_made(page)
    for path in ("/", "/armies/", "/rules/", "/account/", f"/armies/{army}/print/", "/nothing/"):
        page.goto(path)
        assert_well_made(page)
    assert_well_made(visit("/sign-up/", None, width, language, dark))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_large_army_prints_on_one_sheet(visit, owner, paper):
    file = large_army()
    for entry in file["units"]:
        entry.update(title="Красные всадники восточных ворот", upgrades=["mastery", "morale"])
    page = visit(f"/armies/{store(owner, file)}/print/", owner, language="ru", dark=True)
    [sheet] = sheets(page, paper)
    assert all(words in sheet for words in ("Отряд 20", "Нобунага 7", "2-1/1-3/0-8", "Старейшина клана", "по лесу"))


def test_search_follows_typing(visit, owner):
    for name in ("Maple", "Cedar"):
        store(owner, army_file(name=name))
    page = visit("/armies/", owner)
    page.get_by_role("searchbox").fill("ced")
    expect(page.locator(".army-name")).to_have_text(["Cedar"])


@pytest.mark.thorough
def test_the_api_page_works_under_the_csp(visit):
    page = visit("/api/v1/docs/", width=1280)
    # Of so many routes, the page draws only those in view.
    page.set_viewport_size({"width": 1280, "height": 16_000})
    page.get_by_text("The standard rule set").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("ashigaru_spear")


def test_filling_closes_the_troops_and_an_appointment_the_new_characters_card(visit, owner):
    page = visit(f"/armies/{store(owner)}/", owner)
    page.click("#add-core")
    page.click("#fill-core")
    settled(page)
    expect(page.locator("#core .troops")).to_be_hidden()
    page.click("#hire-core")
    settled(page)
    page.locator(".roll .primary").press("Enter")
    settled(page)
    expect(page.locator(".roll")).to_be_hidden()
    assert page.evaluate("document.activeElement.matches('main button')")


def test_a_page_that_outlives_an_upgrade_reloads_with_its_edit_saved(visit, owner, monkeypatch):
    army = store(owner)
    page = visit(f"/armies/{army}/", owner)
    monkeypatch.setattr("armybuilder.web.tags._RELEASE", "next")
    with page.expect_navigation():
        page.click("#hire-core")
    expect(page.locator("#builder")).to_have_attribute("data-release", "next")
    settled(page)
    assert len(draft_of(owner, army).characters) == 1
