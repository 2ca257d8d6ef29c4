"""Keeps this release's files: python -m tests.releases.keep"""

import gzip
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from ..armies import army_file, red_maple, unit
from ..servers import Server

CHANGED_SHEETS = {
    "mass_battle": {"battle": 7},
    "roll_and_keep": {"weapon": "spear"},
    "fuzion": {"hits_lost": 3},
    "percentile": {"dodge": 75},
}


def referee(server, master, campaign, battle, army):
    """Returns the addresses of what it made: each system's encounters, ended and not, sheets and house values."""
    server.ok(f"{campaign}referee/tables/", {"system": "roll_and_keep", "set": {"targets": {"base": 6}}}, master)
    paths = [f"{campaign}referee/", f"{battle}encounters/", "encounters/"]
    for system, changes in CHANGED_SHEETS.items():
        server.ok(sheets := f"armies/{army}/sheets/{system}/", {"character": "bunzo", "set": changes}, master)
        fighters = [{"name": "Aka", "side": 0}, {"name": "白", "side": 1, "rating": 3}]
        own = server.ok("encounters/", {"system": system, "fighters": fighters}, master)
        server.ok(f"encounters/{own['id']}/steps/", {"action": own["offers"][0]["action"]}, master)
        ended = f"encounters/{server.ok(f'{battle}encounters/', {'system': system}, master)['id']}/"
        for route, body in [("run", {}), ("back", {}), ("run", {"to_the_end": False}), ("declare", {"winner": 0})]:
            server.ok(f"{ended}{route}/", body, master)
        paths += [sheets, f"encounters/{own['id']}/", ended]
    server.ok(f"{ended}accept/", {"as_result": False}, master)
    return paths


def populate(server):
    """Adds to the demo one of everything that it lacks."""
    sign_ins = re.findall(r"sign in as (\S+), password (\S+)", server.said)
    master, player = (server.ok("tokens/", {"username": n, "password": p})["token"] for n, p in sign_ins)
    campaign = f"campaigns/{server.ok('campaigns/', token=master)['results'][0]['id']}/"
    first, _, third = server.ok(f"{campaign}rounds/", token=master)["results"]
    maple, *others = (entry["army"] for entry in server.ok(f"{campaign}entries/", token=master)["results"])
    rules = server.ok(f"{campaign}rules/", token=master)["ruleset"]
    rules["troops"].append({**rules["troops"][6], "key": "ninja", "label": {"ru": "Ниндзя"}, "price": 1.5})
    server.ok(f"{campaign}rules/", {"ruleset": rules, "rulings": {"hiring_ban": "one_battle"}}, master)
    server.ok(f"{campaign}kept/", {"player": "Ёри", "file": red_maple()}, master)
    server.ok(f"{campaign}awards/", {"army": maple, "points": 0.5, "reason": "Best painted"}, master)
    server.ok(f"{campaign}public/", {}, master)
    for correction in (
        {"kind": "limits", "army": maple, "adjustments": {"reinforcement": 2.25}},
        {"kind": "result", "battle": first["battles"][1]["id"], "winner": None},
        {"kind": "reopen", "army": others[3]},
    ):
        server.ok(f"{campaign}corrections/", {**correction, "reason": "A slip"}, master)
    server.ok(
        f"armies/{others[1]}/waive/", {"code": "troop_cap", "subject": "troop:heavy_cavalry", "reason": "Once"}, master
    )
    battle = f"battles/{third['battles'][0]['id']}/"
    server.ok(f"armies/{maple}/submit/", {}, player)
    server.ok(f"{battle}start/", {}, master)
    server.ok(f"{battle}table/{maple}/", {"counters": {"figures:1": {"value": 9}}}, player)
    server.ok(f"{battle}details/", {"report": "# Dawn\n霧 and *rain*"}, player)
    server.ok(f"{battle}result/", {"winner": 0, "fallen": {maple: ["chiyo"]}}, player)
    refereed = referee(server, master, campaign, battle, maple)
    practice = server.ok("armies/", {**red_maple(), "ruleset": rules}, player)["id"]
    server.ok(f"armies/{practice}/share/", {}, player)
    friendly = server.ok(f"armies/{practice}/challenge/", {}, player)["challenge"]
    spare = server.ok("armies/", army_file(unit(5, notes="Two\nlines")), master)["id"]
    server.ok("friendlies/", {"challenge": friendly, "army": spare}, master)
    server.ok(f"armies/{spare}/archive/", {}, master)
    of_campaign = ("", "entries/", "rounds/", "standings/", "chronicle/", "chronicle/?page=2", "rules/")
    asked = [(master, campaign + part) for part in of_campaign]
    asked += [(master, f"armies/{army}/{part}") for army in (maple, *others) for part in ("", "history/", "status/")]
    asked += [
        (player, path) for path in ("armies/", "friendlies/", f"{battle}table/{maple}/", f"armies/{others[0]}/history/")
    ]
    asked += [(master, path) for path in refereed]
    return [*asked, (master, "armies/?shelf=archived")], server.ok(f"armies/{others[1]}/", token=master)


def main():
    folder = Path(__file__).with_name(version("sengoku-army-builder"))
    if folder.exists():
        sys.exit(f"{folder} is kept already. A release's files never change: raise the version first.")
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        environment = {**os.environ, "ARMYBUILDER_DATA": data}
        with Server(environment, "--demo") as server:
            asked, army = populate(server)
            answers = [(token, path, server.ok(path, token=token)) for token, path in asked]
        subprocess.run(
            [sys.executable, "-m", "armybuilder", "backup", folder / "backup.zip"], env=environment, check=True
        )
        with closing(sqlite3.connect(Path(data, "armybuilder.sqlite3"))) as database:
            database.execute("VACUUM INTO ?", [str(copy := Path(data, "copy"))])
        (folder / "armybuilder.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(answers).encode()))
    for name in ("army", "report"):
        (folder / f"{name}.json").write_text(json.dumps(army[name], ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main()
