import gzip
import json
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from ..armies import report_of
from ..servers import Server

pytestmark = pytest.mark.slow

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/backup.zip"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
OUR_TABLES = ("accounts_", "armies_", "battles_", "campaigns_", "pictures_", "notices_")
# Wording may change, and these follow the clock or the server's address.
MAY_DIFFER = {"message", "chapters", "notes", "needs", "now", "next", "previous"}
MAY_DIFFER |= {"text", "label", "headline", "system_name"}


def with_the_same_choices(then, now):
    """An encounter may offer more actions than it did, and no longer lists the raises that its rules refuse."""
    by_action = {json.dumps(offer["action"]): offer for offer in now["offers"]}
    offers = [by_action.get(json.dumps(offer["action"])) for offer in then["offers"]]
    for old, new in zip(then["options"], now["options"], strict=True):
        if old["name"] == "raises":
            del old["choices"][len(new["choices"]) :]
    return now | {"offers": offers}


def differences(then, now, place=""):
    """A later release may add keys, and give a standard trait or skill the effect that it lacked."""
    if then == "" and re.search(r"ruleset\.(traits|skills)\[\d+]\.effect\.", place):
        return []
    if isinstance(then, dict) and isinstance(now, dict):
        keys = [key for key in then if key not in MAY_DIFFER or (key == "notes" and isinstance(then[key], str))]
        # An encounter's `status` is a list of sentences.
        keys = [key for key in keys if key != "status" or not isinstance(then[key], list)]
        return [found for key in keys for found in differences(then[key], now.get(key, "missing"), f"{place}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [
            found for n, pair in enumerate(zip(then, now, strict=True)) for found in differences(*pair, f"{place}[{n}]")
        ]
    return [] if then == now else [place]


def assert_whole(release, site):
    with Server(site) as server:
        for token, path, then in json.loads(gzip.decompress((release / "answers.json.gz").read_bytes())):
            now = server.ok(path, token=token)
            if "offers" in then:
                now = with_the_same_choices(then, now)
            assert differences(then, now, path) == []


def put_in_place(release, site):
    file = Path(site["ARMYBUILDER_DATA"], "armybuilder.sqlite3")
    file.parent.mkdir()
    file.write_bytes(gzip.decompress((release / "armybuilder.sqlite3.gz").read_bytes()))
    return file


@each_release
def test_its_database_opens_whole(release, environment):
    put_in_place(release, environment)
    assert_whole(release, environment)


@each_release
@pytest.mark.thorough
def test_its_encounters_play_on(release, environment):
    put_in_place(release, environment)
    systems = set()
    with Server(environment) as server:
        for token, path, then in json.loads(gzip.decompress((release / "answers.json.gz").read_bytes())):
            if then.get("can_run") and server.ok(path, token=token)["can_run"]:
                server.ok(f"{path}steps/", {"action": then["offers"][0]["action"], "version": then["version"]}, token)
                assert server.ok(f"{path}declare/", {"winner": 1}, token)["ending"]["winner"] == 1
                server.ok(f"{path}back/", {}, token)
                systems.add(then["system"])
    assert systems == {"mass_battle", "roll_and_keep", "fuzion", "percentile"}


@pytest.mark.thorough
def test_armies_of_one_clan_from_before_looks_are_told_apart(environment):
    put_in_place(RELEASES[0], environment)
    answers = json.loads(gzip.decompress((RELEASES[0] / "answers.json.gz").read_bytes()))
    with Server(environment) as server:
        lists = [server.ok(path, token=token)["results"] for token, path, _then in answers if path.endswith("entries/")]
    assert [len({entry["colour"] for entry in entries}) for entries in lists] == [len(entries) for entries in lists]


@each_release
@pytest.mark.thorough
def test_its_backup_opens_whole(release, environment, run):
    assert run("restore", release / "backup.zip").stderr == ""
    assert_whole(release, environment)


@each_release
def test_its_army_files_have_the_same_reports(release):
    file, report = (json.loads((release / f"{name}.json").read_bytes()) for name in ("army", "report"))
    answers = json.loads(gzip.decompress((release / "answers.json.gz").read_bytes()))
    stored = [(then["army"], then["report"]) for _token, _path, then in answers if "unit_keys" in then]
    assert {"ruleset", "waivers", "corrections"} <= {key for army, _report in stored for key in army}
    for army, then in [(file, report), *stored]:
        assert differences(then, report_of(army).model_dump(mode="json")) == []


def test_the_latest_holds_something_in_every_column_of_ours(environment):
    blank = []
    with closing(sqlite3.connect(put_in_place(RELEASES[-1], environment))) as database:
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if table.startswith(OUR_TABLES) and "_user_" not in table:
                rows = database.execute(f"SELECT * FROM {table}")
                columns, values = [column[0] for column in rows.description], rows.fetchall()
                blank += [
                    f"{table}.{c}"
                    for n, c in enumerate(columns)
                    if {row[n] for row in values} <= {None, 0, "", "[]", "{}"}
                ]
    # A running site empties the first at once, and only an upgrade or a restore sets the second.
    blank = [name for name in blank if not name.startswith(("notices_pendingchange.", "notices_notice.hidden"))]
    # Django's own flags, which only the `owner` command sets.
    assert sorted(blank) == ["accounts_user.is_staff", "accounts_user.is_superuser"], " ".join(blank)


@pytest.mark.thorough
def test_restore_replaces_data_only_by_force_and_a_damaged_backup_changes_nothing(environment, run, tmp_path):
    release = RELEASES[-1]
    file = put_in_place(release, environment)
    assert "--force" in run("restore", release / "backup.zip").stderr
    with zipfile.ZipFile(release / "backup.zip") as whole, zipfile.ZipFile(tmp_path / "damaged.zip", "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, b"" if name == "armies_seal.jsonl" else whole.read(name))
    assert "Nothing was changed" in run("restore", "damaged.zip", "--force").stderr
    assert list(file.parent.glob("backups/before-restore-*.zip"))
    assert_whole(release, environment)


@pytest.mark.thorough
def test_a_migration_is_preceded_by_a_backup_that_a_later_release_restores(environment, run):
    file = put_in_place(RELEASES[-1], environment)
    run("migrate", "sessions", "zero")
    with Server(environment) as server:
        saved = server.said.partition("saved in ")[2].partition("\n")[0]
    assert run("restore", saved, "--force").stderr == ""
    assert_whole(RELEASES[-1], environment)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('armies', '9999', '2040-01-01')")
    assert "later release" in run("serve", "--port", "0").stderr


@pytest.mark.thorough
def test_an_upgrade_tells_nobody_of_what_is_old(environment):
    put_in_place(RELEASES[0], environment)
    tokens = {
        token for token, _path, _then in json.loads(gzip.decompress((RELEASES[0] / "answers.json.gz").read_bytes()))
    }
    with Server(environment) as server:
        assert [server.ok("notices/", token=token)["results"] for token in tokens] == [[]] * len(tokens)
