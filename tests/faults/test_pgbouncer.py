from pathlib import Path

import pytest

from ..servers import Server
from .programs import free_port, require_program, running

SHOW_LOCK_TIMEOUT = (
    "from django.db import connection; cursor = connection.cursor(); "
    "cursor.execute('SHOW lock_timeout'); print(cursor.fetchone()[0])"
)


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_the_site_runs_through_pgbouncer(postgres, environment, run, mode):
    name, port = postgres.new_database().rpartition("/")[2], free_port()
    config = Path(postgres.folder, "pgbouncer.ini")
    config.write_text(
        f"[databases]\n{name} = host={postgres.folder} user=postgres\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = {mode}\n"
    )
    environment["DATABASE_URL"] = f"postgres://postgres@127.0.0.1:{port}/{name}"
    with running([require_program("pgbouncer"), "-q", config], port, user=postgres.user), Server(environment) as server:
        assert server.ok("armies/new/", {"clan": "uchida"}, server.sign_up("kenji"))["report"]["legal"]
        assert run("shell", "-v0", "-c", SHOW_LOCK_TIMEOUT).stdout == "10s\n"


@pytest.mark.parametrize(("option", "limit"), [("work_mem%3D8MB", "10s"), ("lock_timeout%3D3s", "3s")])
def test_an_address_with_options_of_its_own_keeps_a_limit_on_waiting(postgres, environment, run, option, limit):
    environment["DATABASE_URL"] = f"{postgres.new_database()}?options=-c%20{option}"
    assert run("shell", "-v0", "-c", SHOW_LOCK_TIMEOUT).stdout == f"{limit}\n"
