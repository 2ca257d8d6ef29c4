"""Starting with no account, signing up and signing in."""

import re

import pytest

from armybuilder.accounts.models import User
from armybuilder.armies.models import Army

from ..clients import Api, Pages, text_of
from ..factories import PASSWORD

pytestmark = pytest.mark.django_db


def start(visitor, **fields):
    return visitor.post("/armies/new/", {"clan": "hayashi", **fields}).url


def test_looking_around_stores_nothing():
    visitor = Pages()
    assert "Forest warriors" in visitor.text("/")
    assert "Pick a clan to start one" in visitor.text("/armies/")
    assert visitor.post("/armies/new/", {"clan": "oda"}).status_code == 400
    assert not User.objects.exists()


def test_one_tap_gives_a_legal_army_in_the_browsers_language():
    visitor = Pages(headers={"Accept-Language": "ru"})
    text = visitor.text(start(visitor))
    assert all(word in text for word in ("База", "Ядро", "Усиление", "Яри", "Асигару 40/40"))


def test_a_double_tap_makes_one_army_that_both_answers_open():
    first, second = Pages(), Pages()
    first.get("/")
    second.cookies["csrftoken"] = first.cookies["csrftoken"].value
    assert start(first, idempotency_key="k") == (url := start(second, idempotency_key="k"))
    assert (second.get(url).status_code, Army.objects.count()) == (200, 1)


def test_signing_up_keeps_what_was_built():
    visitor = Pages()
    url = start(visitor)
    assert visitor.post("/sign-up/", {"username": "Ёри", "password": PASSWORD, "next": url}).url == url
    assert "Sign up to keep" not in visitor.text(url)
    other_device = Pages()
    other_device.post("/sign-in/", {"username": "ёри", "password": PASSWORD})
    assert (other_device.get(url).status_code, User.objects.count()) == (200, 1)


def test_signing_in_brings_the_guests_armies_along(owner):
    visitor = Pages()
    url = start(visitor)
    visitor.post("/sign-in/", {"username": "kenji", "password": PASSWORD})
    assert Pages(owner).get(url).status_code == 200


@pytest.mark.parametrize(
    ("name", "password", "says"),
    [("KENJI", PASSWORD, "That name is taken"), ("new", "abc", "too short"), ("<b>", PASSWORD, "letters, digits")],
)
def test_a_refused_sign_up_says_why_and_loses_nothing(owner, name, password, says):
    visitor = Pages()
    url = start(visitor)
    response = visitor.post("/sign-up/", {"username": name, "password": password})
    assert says in text_of(response)
    assert f'value="{name.replace("<", "&lt;").replace(">", "&gt;")}"' in response.text
    assert visitor.get(url).status_code == 200


@pytest.mark.parametrize(
    "onward", ["https://example.org/", "//example.org/", "/\\example.org", "/a\nb", "javascript:1"]
)
def test_signing_in_never_leads_off_the_site(owner, onward):
    assert Pages().post("/sign-in/", {"username": "kenji", "password": PASSWORD, "next": onward}).url == "/armies/"


def test_a_token_is_shown_once_and_can_be_revoked(pages, owner):
    secret = re.search(r"sab_[\w-]+", pages.post("/account/", {"name": "laptop", "idempotency_key": "k"}).text)[0]
    assert "shown only once" in text_of(pages.post("/account/", {"name": "laptop", "idempotency_key": "k"}))
    assert secret not in pages.text("/account/")
    assert Api(token=secret).get("armies/").status_code == 200
    pages.post(f"/account/tokens/{owner.tokens.get().pk}/revoke/")
    assert Api(token=secret).get("armies/").status_code == 401


def test_the_menus_language_is_for_pages_only(pages):
    pages.post("/language/", {"language": "fr"})
    assert "Noyau" in pages.text("/rules/")
    assert (
        "Noyau"
        not in pages.get("/api/v1/rules/", headers={"Accept-Language": "en"}).json()["chapters"][0]["articles"][0][
            "passages"
        ][0]["text"]
    )


def test_a_form_without_its_csrf_token_gets_an_explanation():
    response = Pages(enforce_csrf_checks=True).post("/armies/new/", {"clan": "uchida"})
    assert (response.status_code, "Reload it" in response.text) == (403, True)
