import pytest

from armybuilder.accounts.digests import digest
from armybuilder.notices import following
from armybuilder.notices.models import Bot

from ..clients import ok
from ..notices.scenes import from_now, publish
from ..stand_in import BOT_TOKEN, StandIn
from .driving import assert_well_made

pytestmark = [pytest.mark.browser, pytest.mark.thorough, pytest.mark.django_db(transaction=True)]


@pytest.mark.parametrize(("language", "width", "dark"), [("ru", 360, False), ("fr", 1280, True)])
def test_the_pages_of_notices_are_well_made(visit, club, settings, language, width, dark):
    with StandIn() as far_end:
        settings.WEBHOOK_HOSTS, settings.OFFERS_WEBHOOKS, settings.SENDS_MAIL = [far_end.url], True, True
        settings.TELEGRAM_TOKEN, settings.TELEGRAM_API = BOT_TOKEN, far_end.url
        Bot.objects.create(token_digest=digest(BOT_TOKEN), username="kiso_bot")
        club.join("Maple", player=club.organiser), club.join("Crane")
        publish(club, deadline=from_now(hours=-1))
        following.follow_changed()
        ok(club.post("channels", {"kind": "webhook", "url": far_end.url}))
        ok(club.organiser.post("accounts/me/channels/", {"kind": "telegram"}))
        board = f"/campaigns/{club.id}/"
        page = visit(board, club.organiser.user, width, language, dark)
        for path in (board, f"{board}channels/", f"{board}channels/new/discord/", "/notices/channels/", "/notices/"):
            assert page.goto(path).ok
            assert_well_made(page)
