import datetime

import pytest
from django.utils import timezone

from armybuilder.notices.bot import Poller

from ..stand_in import BOT_TOKEN, StandIn


@pytest.fixture(autouse=True)
def _keep_the_tests_connection(monkeypatch):
    """As Django's test client does: closing it would end the test's transaction."""
    for module in ("django_tasks_db.management.commands.db_worker", "armybuilder.notices.bot"):
        monkeypatch.setattr(f"{module}.close_old_connections", lambda: None)


@pytest.fixture
def far_end(settings):
    with StandIn() as stand_in:
        settings.WEBHOOK_HOSTS, settings.OFFERS_WEBHOOKS = [stand_in.url], True
        settings.TELEGRAM_TOKEN, settings.TELEGRAM_API = BOT_TOKEN, stand_in.url
        yield stand_in


@pytest.fixture
def poller(far_end, db):
    poller = Poller("one")
    poller.poll()
    return poller


@pytest.fixture
def later(monkeypatch):
    """Moves the site's clock on."""
    real, passed = timezone.now, [datetime.timedelta()]
    monkeypatch.setattr(timezone, "now", lambda: real() + sum(passed, datetime.timedelta()))
    return lambda **span: passed.append(datetime.timedelta(**span))
