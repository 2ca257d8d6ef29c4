"""What a site's owner sets, and what the passing of time does to a visitor."""

import re
from datetime import timedelta
from importlib.resources import files

import pytest
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.armies.models import Army
from armybuilder.site import environment
from armybuilder.site.database.pruning import prune

from .clients import Pages, ok


@pytest.mark.parametrize(
    ("given", "url", "host"),
    [
        ("http://Клуб.example/", "http://xn--90ard6a.example", "xn--90ard6a.example"),
        ("http://[::0001]:8000", "http://[::1]:8000", "[::1]"),
        ("http://Club.Example:80", "http://club.example", "club.example"),
    ],
)
def test_the_address_is_taken_as_a_browser_sends_it(monkeypatch, settings, db, given, url, host):
    monkeypatch.setenv("ARMYBUILDER_URL", given)
    address = environment.address()
    assert (address.url, address.host) == (url, host)
    settings.ALLOWED_HOSTS = [address.host]
    assert Pages().get("/", headers={"Host": address.netloc}).status_code == 200


@pytest.mark.parametrize(
    ("server", "sender"),
    [("smtp://host", "a@b.example, c@d.example"), ("smtp://host", "club@"), ("smtp://я:пароль@host", "a@b.example")],
)
def test_mail_settings_that_could_not_send_stop_the_start(monkeypatch, server, sender):
    for name, value in (("URL", "http://club.example"), ("MAIL", server), ("MAIL_FROM", sender)):
        monkeypatch.setenv(f"ARMYBUILDER_{name}", value)
    with pytest.raises(environment.WrongSetting, match="ARMYBUILDER_MAIL"):
        environment.mail_server()


@pytest.mark.parametrize(
    ("site", "network", "host", "link"),
    [
        ("https://club.example", "", "localhost", "https://club.example"),
        ("", "http://192.168.1.7:8000", "127.0.0.1:8000", "http://192.168.1.7:8000"),
        ("", "http://192.168.1.7:8000", "laptop.local:8000", "http://laptop.local:8000"),
        ("", "", "[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_links_use_the_address_that_phones_can_open(club, settings, site, network, host, link):
    settings.SITE_URL, settings.NETWORK_URL = site, network
    page = club.organiser.pages.text(f"/campaigns/{club.id}/manage/", headers={"Host": host})
    assert f"{link}/join/{club.invite}/" in page
    assert ("on this computer only" in page) == (not site and not network)
    assert f"{link}/campaigns/" in str(ok(club.organiser.get(f"campaigns/{club.id}/posts/", Host=host)))


def test_a_form_refused_for_its_origin_is_logged(db, caplog):
    browser = Pages(enforce_csrf_checks=True)
    assert browser.post("/armies/new/", headers={"Origin": "https://club.example"}).status_code == 403
    assert re.search(r"club\.example.*check ARMYBUILDER_URL", caplog.text)


def test_a_refused_host_is_logged_with_a_remedy_that_the_owner_can_follow(db, settings, caplog):
    settings.ALLOWED_HOSTS = ["club.example"]
    assert Pages().get("/", headers={"Host": "www.club.example"}).status_code == 400
    assert re.search(r"www\.club\.example.*Check ARMYBUILDER_URL", caplog.text)
    assert "ALLOWED_HOSTS" not in caplog.text


@pytest.mark.parametrize(("scheme", "logged"), [({}, True), ({"X-Forwarded-Proto": "http"}, False)])
def test_a_proxy_that_names_no_scheme_is_logged(client, settings, caplog, scheme, logged):
    settings.PROXIES, settings.SECURE_SSL_REDIRECT = 1, True
    assert client.get("/", headers={"X-Forwarded-For": "10.0.0.1", **scheme}).status_code == 301
    assert ("X-Forwarded-Proto" in caplog.text) == logged


def test_old_names_of_time_zones_come_with_the_site():
    assert "Europe/Kiev" in (files("tzdata") / "zones").read_text().split()


def test_a_guest_who_keeps_coming_keeps_their_armies(db, monkeypatch):
    guest = Pages()
    page = guest.post("/armies/new/", {"clan": "uchida"}).url
    assert "sessionid" not in guest.get(page).cookies
    today = timezone.now()
    for days in (170, 340, 510):
        monkeypatch.setattr(timezone, "now", lambda days=days: today + timedelta(days=days))
        prune()
        response = guest.get(page)
        assert (response.status_code, response.cookies["sessionid"]["max-age"]) == (200, 365 * 24 * 60 * 60)
    monkeypatch.setattr(timezone, "now", lambda: today + timedelta(days=700))
    prune()
    assert (User.objects.count(), Army.objects.count()) == (0, 0)
