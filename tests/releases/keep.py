"""Keeps this release's files: python -m tests.releases.keep"""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from ..servers import Server
from .contents import populate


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
