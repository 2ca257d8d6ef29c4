import re
import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from ..clients import Api, Pages, error, ok, text_of
from .scenes import publish, unread, work


class Mailbox:
    def __init__(self):
        self.mails, self.refusals = [], []

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.pop(0) if self.refusals else "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def link(self, kind):
        return re.search(rf"http://club.example(/notices/{kind}/\w+/)", self.mails[-1].get_content())[1]


@pytest.fixture
def mailbox(settings):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port)
    server.start()
    settings.SENDS_MAIL, settings.SITE_URL = True, "http://club.example"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    yield server.handler
    server.stop()


@pytest.fixture
def player(club, mailbox):
    """Whose address has been sent its link."""
    player = club.join("Maple")
    club.join("Клён <b>")
    assert player.pages.fill("/notices/email/", email="kenji@club.example").status_code == 302
    work()
    return player


def states(player):
    return [one["state"] for one in ok(player.get("accounts/me/channels/"))["results"]]


def confirm(mailbox):
    assert "is confirmed" in text_of(Pages(enforce_csrf_checks=True).post(mailbox.link("confirm")))


def test_only_a_confirmed_address_gets_notices(club, mailbox, player):
    assert "Should notices go to kenji@club.example?" in Pages().text(mailbox.link("confirm"))
    round_ = publish(club)
    work()
    assert len(mailbox.mails) == 1
    confirm(mailbox)
    ok(club.organiser.post(f"rounds/{round_['id']}/take-back/"))
    work()
    mail = mailbox.mails[1]
    assert (mail["To"], mail["Subject"].strip()) == ("kenji@club.example", "Kiso: Your battle against Клён <b> is off.")
    assert mail.get_content_type() == "text/plain"
    assert f"http://club.example/campaigns/{club.id}/" in mail.get_content()


def test_one_click_unsubscribes_and_opening_the_link_does_not(club, mailbox, player):
    confirm(mailbox)
    mail, link = mailbox.mails[0], mailbox.link("unsubscribe")
    assert mail["List-Unsubscribe"].strip() == f"<http://club.example{link}>"
    assert "Stop the notices" in Pages().text(link)
    assert states(player) == ["on"]
    for _ in range(2):
        clicked = Pages(enforce_csrf_checks=True).post(link, dict([mail["List-Unsubscribe-Post"].split("=")]))
        assert "You are unsubscribed" in text_of(clicked)
    publish(club)
    work()
    assert (states(player), len(mailbox.mails)) == ([], 1)


def test_the_api_confirms_and_unsubscribes(mailbox, player):
    token = {"token": mailbox.link("confirm").split("/")[-2]}
    for route, then in (("confirm", ["on"]), ("unsubscribe", [])):
        assert Api().post(f"channels/{route}/", token).status_code == 204
        assert states(player) == then
    assert error(Api().post("channels/confirm/", token)) == (409, "link_used")


def test_a_link_confirms_only_its_own_address_and_only_for_three_days(mailbox, player, later):
    first = mailbox.link("confirm")
    ok(player.post("accounts/me/channels/", {"kind": "email", "email": "other@club.example"}))
    work()
    assert Pages().post(first).status_code == 404
    later(days=4)
    assert Pages().post(mailbox.link("confirm")).status_code == 404


def test_an_address_cannot_be_flooded(mailbox, player):
    asked = [player.post("accounts/me/channels/", {"kind": "email", "email": "Kenji@club.example"}) for _ in range(3)]
    assert [response.status_code for response in asked] == [201, 201, 429]


def test_an_address_that_bounced_before_it_was_confirmed_cannot_be_switched_on(club, mailbox):
    mailbox.refusals = ["550 No such user"]
    added = ok(club.organiser.post("accounts/me/channels/", {"kind": "email", "email": "x@club.example"}))
    work()
    assert error(club.organiser.post(f"channels/{added['id']}/test/")) == (409, "channel_unconfirmed")
    assert "(550)" in club.organiser.pages.text("/notices/channels/")


@pytest.mark.parametrize(("refusal", "state", "mails"), [("451 Later", "on", 2), ("550 No such user", "off", 1)])
def test_a_refusal_for_now_is_tried_again_and_one_for_good_is_not(club, mailbox, player, later, refusal, state, mails):
    confirm(mailbox)
    mailbox.refusals = [refusal]
    publish(club)
    work()
    later(seconds=14)
    work()
    assert (states(player), len(mailbox.mails)) == ([state], mails)
    assert ("channel_off" in unread(player)) == (state == "off")
