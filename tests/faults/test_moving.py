"""Backups under load, and between the databases."""

from concurrent.futures import ThreadPoolExecutor
from time import sleep

from ..armies import army_file
from ..releases.test_releases import RELEASES, assert_whole
from ..servers import Server
from .test_outages import write_until_it_dies


def test_a_backup_made_under_load_is_of_one_moment_and_opens_on_the_other_database(site, run, postgres, tmp_path):
    with ThreadPoolExecutor(4) as pool, Server(site) as server:
        token = server.sign_up("kenji")
        acknowledged = {server.ok("armies/", army_file(name="0"), token)["id"]: 0 for _ in range(4)}
        writers = [pool.submit(write_until_it_dies, server, token, army, acknowledged) for army in acknowledged]
        while min(acknowledged.values()) == 0 and not any(writer.done() for writer in writers):
            sleep(0.01)
        before = dict(acknowledged)
        assert run("backup", "site.zip").returncode == 0
        assert not any(writer.done() for writer in writers)
        server.process.kill()
    if not site.pop("DATABASE_URL", None):
        site["DATABASE_URL"] = postgres.new_database()
    site["ARMYBUILDER_DATA"] = str(tmp_path / "elsewhere")
    assert run("restore", "site.zip").stderr == ""
    with Server(site) as server:
        armies = server.ok("armies/", token=token)["results"]
        assert {army["id"] for army in armies} == set(before)
        for army in armies:
            assert int(army["army"]["name"]) == army["revision"] - 1 >= before[army["id"]]
        assert server.ok("armies/new/", {"clan": "uchida"}, server.sign_up("new"))["revision"] == 1


def test_every_releases_backup_opens_whole_on_postgresql(environment, run, postgres):
    environment["DATABASE_URL"] = postgres.new_database()
    for release in RELEASES * 2:
        assert run("restore", release / "backup.zip", "--force").stderr == ""
        assert_whole(release, environment)
