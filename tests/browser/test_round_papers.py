"""The PDF of a large round, which is fetched with its progress."""

from threading import Event

import pytest
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from armybuilder.formats import pdf
from armybuilder.rules.refusals import Refused
from armybuilder.site.demo.campaign import load_demo
from campaigns.models import Round

from ..clients import pdf_pages

pytestmark = [pytest.mark.browser, pytest.mark.thorough, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def round_page(visit, monkeypatch):
    """The demo's first round counts as large here, and is set one roster at a time."""
    monkeypatch.setattr("campaigns.views.pages.BATTLES_PRINTED_AT_ONCE", 0)
    monkeypatch.setattr("campaigns.round_papers._SHEETS_IN_A_PART", 1)
    load_demo()
    first = Round.objects.earliest("number")
    return visit(f"/rounds/{first.pk}/", User.objects.get(username="demo-organiser"), expected=("net::ERR",))


def test_the_progress_shows_until_the_file_is_offered(round_page, monkeypatch):
    typeset, may_finish = pdf.typeset, Event()

    def hold_the_last_part(*arguments, round):
        if round["last"]:
            may_finish.wait(20)
        return typeset(*arguments, round=round)

    monkeypatch.setattr(pdf, "typeset", hold_the_last_part)
    button = round_page.get_by_role("button", name="Open the PDF")
    button.click()
    expect(round_page.locator("#papers-progress progress")).to_have_attribute("value", "8", timeout=15_000)
    expect(button).to_be_disabled()
    may_finish.set()
    with round_page.expect_download() as download:
        round_page.get_by_role("link", name="Save the PDF").click()
    text = " ".join(pdf_pages(download.value.path().read_bytes()))
    assert (text.count("Pairings"), text.count("Result slips")) == (1, 1)


def test_a_cut_network_and_a_busy_site_each_get_their_message(round_page, monkeypatch):
    def busy(*arguments, **content):
        raise Refused("pdf_busy")

    monkeypatch.setattr(pdf, "typeset", busy)
    round_page.route("**/papers/?*", lambda route: route.abort(), times=1)
    for message in ("The PDF did not arrive", "busy making other PDFs"):
        round_page.get_by_role("button", name="Open the PDF").click()
        expect(round_page.locator("#papers-progress [role=alert]")).to_contain_text(message)
