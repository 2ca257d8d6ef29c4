"""Backups under load, and between the databases."""

from concurrent.futures import ThreadPoolExecutor
from time import sleep
from urllib.request import Request, urlopen

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from ..armies import army_file
from ..pictures import as_file, jpeg
from ..releases.test_releases import RELEASES, assert_whole
from ..servers import Server
from .test_outages import write_until_it_dies


def restore_on_the_other_database(site, run, postgres, tmp_path):
    if not site.pop("DATABASE_URL", None):
        site["DATABASE_URL"] = postgres.new_database()
    site["ARMYBUILDER_DATA"] = str(tmp_path / "elsewhere")
    assert run("restore", "site.zip").stderr == ""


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
    restore_on_the_other_database(site, run, postgres, tmp_path)
    with Server(site) as server:
        armies = server.ok("armies/", token=token)["results"]
        assert {army["id"] for army in armies} == set(before)
        for army in armies:
            assert int(army["army"]["name"]) == army["revision"] - 1 >= before[army["id"]]
        assert server.ok("armies/new/", {"clan": "uchida"}, server.sign_up("new"))["revision"] == 1


def test_a_picture_moves_to_the_other_database_byte_for_byte(site, run, postgres, tmp_path):
    def fetch(server, path, body=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": MULTIPART_CONTENT}
        with urlopen(Request(server.url + path.lstrip("/"), body, headers)) as response:
            return response.read()

    with Server(site) as server:
        token = server.sign_up("kenji")
        campaign = server.ok("campaigns/", {"name": "Kiso"}, token)["id"]
        scenario = server.ok(f"campaigns/{campaign}/scenarios/", {"name": "Ford"}, token)["id"]
        path = f"campaigns/{campaign}/scenarios/{scenario}/"
        fetch(server, f"api/v1/{path}picture/", encode_multipart(BOUNDARY, {"file": as_file(jpeg())}))
        url = server.ok(path, token=token)["picture"]
        picture = fetch(server, url)
    assert run("backup", "site.zip").returncode == 0
    restore_on_the_other_database(site, run, postgres, tmp_path)
    with Server(site) as server:
        assert fetch(server, url) == picture


def test_every_releases_backup_opens_whole_on_postgresql(environment, run, postgres):
    environment["DATABASE_URL"] = postgres.new_database()
    for release in RELEASES * 2:
        assert run("restore", release / "backup.zip", "--force").stderr == ""
        assert_whole(release, environment)
