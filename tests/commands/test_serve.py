import re
import socket
import sqlite3
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from json import dumps, loads
from pathlib import Path
from time import sleep
from urllib.request import ProxyHandler, Request, build_opener

import ifaddr
import pytest

from armybuilder.site.management.commands.serve import Command

from ..clients import pdf_pages
from ..servers import Server

pytestmark = pytest.mark.slow

fetch = build_opener(ProxyHandler({})).open


@contextmanager
def serving(environment):
    with Server(environment, "--demo") as server:
        yield server.url, re.findall(r"sign in as (\S+), password (\S+)", server.said)


def demo_armies(url, name, password):
    token = loads(fetch(f"{url}api/v1/tokens/", dumps({"username": name, "password": password}).encode()).read())
    listed = loads(fetch(Request(f"{url}api/v1/armies/", headers={"Authorization": f"Bearer {token['token']}"})).read())
    pdf = Request(f"{url}api/v1/armies/{listed['results'][0]['id']}/export.pdf")
    pdf.add_header("Authorization", f"Bearer {token['token']}")
    assert "Хатамото" in pdf_pages(fetch(pdf).read())[0]
    return [(army["id"], army["report"]["legal"]) for army in listed["results"]]


def test_serve_sets_itself_up_and_loads_the_demo_once(environment):
    with serving(environment) as (url, sign_ins):
        assert fetch(f"{url}healthz").status == 200
        page = fetch(Request(url, headers={"Accept-Language": "ru"})).read().decode()
        assert "Маруяма" in page
        style = fetch(Request(url + re.search(r"static/site\.\w+\.css", page)[0], headers={"Accept-Encoding": "gzip"}))
        assert (style.headers["Content-Encoding"], "immutable" in style.headers["Cache-Control"]) == ("gzip", True)
        armies = demo_armies(url, *sign_ins[-1])
        assert {legal for _id, legal in armies} == {True}
    with serving(environment) as (url, again):
        assert (again, demo_armies(url, *again[-1])) == (sign_ins, armies)


def test_a_taken_port_gets_a_remedy(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--port", taken.getsockname()[1])
    assert (done.returncode, "Choose another --host or --port" in done.stderr) == (1, True)


def test_a_folder_that_cannot_be_made_gets_a_remedy(run, tmp_path):
    (tmp_path / "data").touch()
    assert "Set ARMYBUILDER_DATA" in run("serve").stderr


def test_club_night_needs_no_setting_and_prints_a_qr_code(monkeypatch, capsys, settings):
    settings.NETWORK_URL = ""

    def adapters():
        return [ifaddr.Adapter("x", "x", [ifaddr.IP(ip, 24, "x")]) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.7")]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    Command().announce("0.0.0.0", 8000)
    said = capsys.readouterr().out
    assert ("Serving at http://192.168.1.7:8000/" in said, "█" in said, "127.0.0.1" in said) == (True, True, False)
    assert settings.NETWORK_URL == "http://192.168.1.7:8000"


HTTPS = {"ARMYBUILDER_URL": "https://club.example", "ARMYBUILDER_PROXIES": "1"}


def test_behind_a_proxy_the_deployment_check_is_clean(environment, run):
    environment.update(HTTPS)
    done = run("check", "--deploy", "--fail-level", "WARNING")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.thorough
def test_forwarded_headers_count_only_when_configured(environment, trusted):
    def guess(address):
        headers = {"X_Forwarded_For": address, "X_Forwarded_Proto": "https", "Host": "club.example"}
        return server.send("tokens/", {"username": "a", "password": "b"}, **headers)[0]

    with Server(environment | (HTTPS if trusted else {})) as server:
        assert [guess(f"10.0.0.{n}, 10.1.1.1:5000{n}") for n in range(6)] == [401] * 5 + [429]
        assert guess("10.2.2.2") == (401 if trusted else 429)
        assert (server.send("/")[0], server.send("/healthz")[0]) == (301 if trusted else 200, 200)


@pytest.mark.parametrize(
    ("name", "value", "remedy"),
    [
        ("ARMYBUILDER_URL", "club.example", "as https://club.example"),
        ("ARMYBUILDER_URL", "https://club.example", "Set ARMYBUILDER_PROXIES"),
        ("ARMYBUILDER_SIGNUP", "invite", "Did you mean ARMYBUILDER_SIGN_UP?"),
        ("ARMYBUILDER_THROTTLE", "no", "one of: on, off"),
        ("ARMYBUILDER_SECRET", "short", "50 random characters"),
        ("ARMYBUILDER_MAIL", "smtp://localhost", "ARMYBUILDER_MAIL_FROM"),
        ("ARMYBUILDER_MAIL", "smtp://a..b", "ARMYBUILDER_MAIL cannot be read"),
        ("ARMYBUILDER_MAIL", "smtp://me:pa#ss@host", "write # as %23"),
        ("ARMYBUILDER_WEBHOOK_HOSTS", "https://club.example/hook", "List hosts with no path"),
        ("ARMYBUILDER_TELEGRAM", "bot 1/x", "not a bot's token"),
        ("DATABASE_URL", "mysql://x/y", "postgres://user:password@host/name"),
    ],
)
def test_a_wrong_setting_gets_a_remedy(environment, run, name, value, remedy):
    environment[name] = value
    done = run("serve", "--port", "0")
    assert (done.returncode, remedy in done.stderr, "Traceback" in done.stderr) == (1, True, False)


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.thorough
def test_a_chunked_body_is_read_and_head_gets_no_body(environment, workers):
    with Server(environment, "--workers", workers) as server:
        token = server.sign_up("kenji")
        path = f"/api/v1/campaigns/{server.ok('campaigns/', {'name': 'Kiso'}, token)['id']}/end/"
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as link:
            link.request("POST", path, iter([b'{"on"', b": false}"]), {"Authorization": f"Bearer {token}"})
            assert loads(link.getresponse().read())["ended"] is False
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link, link.makefile("rb") as answer:
            link.sendall(b"HEAD /rules/ HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
            head, _blank, body = answer.read().partition(b"\r\n\r\n")
        assert (head.startswith(b"HTTP/1.1 200"), b"Content-Length: 0" in head, body) == (True, False, b"")


@pytest.mark.thorough
def test_the_site_prunes_by_itself(environment, run):
    run("migrate")
    with closing(sqlite3.connect(Path(environment["ARMYBUILDER_DATA"], "armybuilder.sqlite3"))) as database:
        with database:
            database.execute("INSERT INTO django_session VALUES ('old', '', '2020-01-01')")
        with Server(environment):
            for _ in range(600):
                if not (left := database.execute("SELECT * FROM django_session").fetchall()):
                    break
                sleep(0.1)
    assert left == []
