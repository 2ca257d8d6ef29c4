"""A server that is killed, and a database that is locked, full or gone."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from random import Random
from time import sleep

import psutil
import psycopg
import pytest

from ..armies import army_file
from ..servers import Server


def write_until_it_dies(server, token, army, acknowledged):
    with suppress(OSError, HTTPException):
        while True:
            name = str(acknowledged[army] + 1)
            server.ok(f"armies/{army}/edits/", {"op": "change_army", "set": {"name": name}}, token)
            acknowledged[army] += 1


def test_every_acknowledged_write_survives_a_kill(site):
    chance = Random(5)
    with Server(site) as server:
        token = server.sign_up("kenji")
        acknowledged = {server.ok("armies/", army_file(name="0"), token)["id"]: 0 for _ in range(4)}
    for kills in range(21):
        with Server(site) as server, ThreadPoolExecutor(4) as pool:
            for army, count in acknowledged.items():
                stored = server.ok(f"armies/{army}/", token=token)
                # The one write in flight may have landed unacknowledged, but never in part.
                assert int(stored["army"]["name"]) == stored["revision"] - 1
                assert stored["revision"] - 1 in (count, count + 1)
                acknowledged[army] = stored["revision"] - 1
            if kills < 20:
                writers = [pool.submit(write_until_it_dies, server, token, army, acknowledged) for army in acknowledged]
                sleep(chance.uniform(0.1, 0.4))
                server.process.kill()
                assert [writer.result() for writer in writers] == [None] * 4
    assert sum(acknowledged.values()) > 40


def sqlite_file(site):
    return Path(site["ARMYBUILDER_DATA"], "armybuilder.sqlite3")


@contextmanager
def locked(site, server, request):
    url = site.get("DATABASE_URL")
    with closing(psycopg.connect(url) if url else sqlite3.connect(sqlite_file(site))) as link:
        link.execute("LOCK TABLE armies_army" if url else "BEGIN IMMEDIATE")
        yield


@contextmanager
def full(site, server, request):
    """For SQLite no file may grow; PostgreSQL is made to raise its own error for a full disk."""
    if url := site.get("DATABASE_URL"):
        with psycopg.connect(url, autocommit=True) as link:
            link.execute("CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
            link.execute("CREATE TRIGGER no_room AFTER INSERT ON armies_revision EXECUTE FUNCTION no_room()")
            yield
            link.execute("DROP FUNCTION no_room CASCADE")
    else:
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, limits)


@contextmanager
def gone(site, server, request):
    if "DATABASE_URL" in site:
        (postgres := request.getfixturevalue("postgres")).stop()
        come_back = postgres.start
    else:
        away = sqlite_file(site).rename(sqlite_file(site).with_name("away"))
        come_back = lambda: away.rename(sqlite_file(site))  # noqa: E731
    try:
        assert server.send("/healthz")[0] == 503
        status, page = server.send("/armies/", Cookie=f"sessionid={'a' * 32}")
        assert (status, "What you saved before is safe" in page) == (503, True)
        yield
    finally:
        come_back()


@pytest.mark.parametrize("trouble", [locked, full, gone])
def test_a_database_in_trouble_gives_503_and_the_site_recovers_by_itself(site, trouble, request):
    with Server(site) as server:
        token = server.sign_up("kenji")
        start = "armies/new/", {"clan": "uchida"}, token
        server.ok(*start)
        with trouble(site, server, request):
            status, answer = server.send(*start, Idempotency_Key="k")
            assert (status, answer["error"]["code"]) == (503, "database_unavailable")
        for _ in range(10):
            if server.send(*start, Idempotency_Key="k")[0] == 201:
                break
        assert len(server.ok("armies/", token=token)["results"]) == 2
