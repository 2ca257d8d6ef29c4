"""A page that waits reads one row until something moves, and is reloaded only for what it shows."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ..clients import Pages, ok

pytestmark = pytest.mark.slow


def asking(pages, path):
    return f"{path}?seen=" + re.search(r'name="seen"\s+value="(\w+)"', pages.get(path).text)[1]


def poll(pages, url):
    """Whether the page is sent to reload, and how many queries that took."""
    with CaptureQueriesContext(connection) as queries:
        response = pages.get(url)
    assert response.status_code == 204
    return "HX-Redirect" in response, len(queries)


@pytest.fixture
def players(club):
    return [club.join(name) for name in ("Red", "White", "Blue", "Green")]


@pytest.fixture(params=["board", "battle"])
def path(request, club, players):
    """Where the first player waits, having said that they are ready."""
    battle = club.plan(*players[:2])
    ok(players[0].act("submit"))
    ok(players[0].post(f"battles/{battle}/start/"))
    return f"/campaigns/{club.id}/" if request.param == "board" else f"/battles/{battle}/"


def test_a_poll_reads_the_session_the_user_and_the_stamp(players, path):
    pages = players[0].pages
    url = asking(pages, path)
    ok(players[2].do("add_unit", part="core", troop="cavalry", figures=5))
    assert poll(pages, url) == (False, 3)


def test_news_from_another_table_renews_the_stamp_and_reloads_nothing(club, players, path):
    pages = players[0].pages
    url = asking(pages, path)
    club.fight(*players[2:])
    response = pages.get(url)
    assert "HX-Redirect" not in response
    renewed = json.loads(response["HX-Trigger"])["stamped"]["seen"]
    assert poll(pages, f"{path}?seen={renewed}") == (False, 3)


def test_the_start_of_ones_own_battle_reloads_the_page(club, players, path):
    pages = players[0].pages
    url = asking(pages, path)
    ok(players[1].act("submit"))
    (battle,) = ok(club.get("battles"))["results"]
    ok(players[1].post(f"battles/{battle['id']}/start/"))
    assert poll(pages, url)[0]


def test_a_returned_roster_reloads_the_page(club, players, path):
    pages = players[0].pages
    url = asking(pages, path)
    ok(club.tool(players[0], "return", {"comment": "Too many horses"}))
    assert poll(pages, url)[0]


def test_a_members_stamp_tells_a_stranger_nothing(players, path, stranger):
    assert Pages(stranger).get(asking(players[0].pages, path)).status_code == 404
