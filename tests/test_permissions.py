"""Every route and method, as everyone. A route that is not in the table fails the suite."""

import re

import pytest
from django.db import connection, reset_queries, transaction
from django.test.utils import CaptureQueriesContext

from armybuilder.armies.models import Circle

from .clients import readable
from .permissions import ANYONE, MATRIX, PEOPLE, SIGNED_IN
from .world import ROUTES, SECRET, World

pytestmark = pytest.mark.slow
OUTSIDERS = ("stranger", "signed out")
LOCKING = re.compile(r'UPDATE "armies_circle" SET "stamp" = \S+ WHERE')


@pytest.fixture(autouse=True)
def _with_mail(settings):
    settings.SENDS_MAIL = True


def stamps():
    return dict(Circle.objects.values_list("pk", "stamp"))


def letter(response):
    if response.status_code == 401 or response.get("Location", "").startswith("/sign-in/"):
        return "s"
    return {403: "f", 404: "-"}.get(
        response.status_code, "y" if response.status_code < 400 or response.status_code == 409 else "?"
    )


def test_every_route_is_in_the_table():
    assert {name for name, _method in MATRIX} == set(ROUTES)


def test_no_other_method_works(owner, stranger):
    world = World(owner, stranger, started=False)
    methods = ("GET", "POST", "PUT", "PATCH", "DELETE")
    # Django's language view only redirects unless it is posted to.
    others = [(n, m) for n in ROUTES for m in methods if (n, m) not in MATRIX and n != "set_language"]
    assert [route for route in others if world.visit(world.people["owner"], *route)().status_code != 405] == []


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize(
    "who", [who if who in OUTSIDERS else pytest.param(who, marks=pytest.mark.thorough) for who in PEOPLE]
)
def test_who_may_and_what_they_see(who, started, owner, stranger):
    world, faults = World(owner, stranger, started), []
    stamps_before = stamps()
    for (name, method), (allowed, body) in MATRIX.items():
        if started and allowed in (ANYONE, SIGNED_IN) and method != "GET":
            continue
        reset_queries()
        with transaction.atomic():
            send = world.visit(world.people[who], name, method, body)
            with CaptureQueriesContext(connection) as queries:
                response = send()
            stamped = stamps() != stamps_before
            transaction.set_rollback(True)
        assert "default-src 'none'" in response["Content-Security-Policy"]
        assert "unsafe" not in response["Content-Security-Policy"]
        if letter(response) != allowed[PEOPLE.index(who)]:
            faults.append((name, method, response.status_code))
        # The address itself names a character, and comes back in the language form.
        said = readable(response).replace(f"character={SECRET}", "")
        # Opening a plan is how an organiser who plays comes to see it.
        opens_it = (who, name) == ("playing organiser", "api:plan_open")
        if who not in ("owner", "organiser") and not opens_it and SECRET in said + str(response.cookies):
            faults.append((name, method, "shows a hidden name"))
        writes = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
        # A circle is locked by renewing its stamp, which a refusal must roll back.
        writes = [sql for sql in writes if '"accounts_' not in sql and not LOCKING.match(sql)]
        # Opening one's notices brings them up to date, and marks them as read.
        if name in ("notices", "api:notices", "api:unread_notices"):
            writes = [sql for sql in writes if '"notices_' not in sql]
        if (letter(response) != "y" or method == "GET") and (writes or stamped):
            faults.append((name, method, "writes"))
    assert faults == []
