"""What a player does on the builder page, and what must hold for any page."""

from axe_playwright_python.sync_playwright import Axe

from ..clients import pdf_pages
from ..factories import PASSWORD

SMALL_TARGETS = """[...document.querySelectorAll("button, select, input, .button")]
  .map((control) => [control, (control.closest(".check") ?? control).getBoundingClientRect()])
  .filter(([, box]) => box.width && Math.min(box.width, box.height) < 43.5)
  .map(([control]) => control.outerHTML)"""
TOO_WIDE_IN_LARGE_TEXT = """() => {
  const root = document.documentElement;
  root.style.fontSize = innerWidth < 400 ? "200%" : "";
  const sticksOut = (element) => root.scrollWidth > innerWidth && element.getBoundingClientRect().right > innerWidth;
  const found = [...document.body.querySelectorAll("*")].filter(sticksOut).map((one) => one.outerHTML.slice(0, 90));
  if (root.scrollWidth > innerWidth) found.push(location.pathname);
  root.style.fontSize = "";
  return found.slice(-4);
}"""
SETTLED = "() => typeof sender === 'undefined' || !(sender.busy || queue.withStatus('waiting').length)"


def settled(page):
    page.wait_for_function(SETTLED, polling=15)


def assert_well_made(page):
    settled(page)
    violations = Axe().run(page).response["violations"]
    assert [(v["id"], [node["html"] for node in v["nodes"][:3]]) for v in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate(TOO_WIDE_IN_LARGE_TEXT) == []


def row(page, name):
    return page.locator(f".entry:has(.opener b:text-is('{name}'))")


def opened(page, entry):
    entry.locator(".opener").click()
    settled(page)
    return entry


def enter(page, field, text):
    field.fill(str(text))
    field.blur()
    settled(page)


def new_tab(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


def back(page):
    """A page that the browser has kept alive fires no load event for `go_back` to wait for."""
    page.evaluate("history.back()")


def sign_in(page, user):
    page.get_by_label("Your name").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("main").get_by_role("button", name="Sign in").click()


def sheets(page, paper):
    return pdf_pages(page.pdf(format=paper))
