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

from django.conf import settings

from ..servers import Server
from ..stand_in import BOT_TOKEN, StandIn
from .contents import populate


def main():
    folder = Path(__file__).with_name(version("sengoku-army-builder"))
    if folder.exists():
        sys.exit(f"{folder} is kept already. A release's files never change: raise the version first.")
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data, StandIn() as far_end:
        environment = {**os.environ, "ARMYBUILDER_DATA": data, "ARMYBUILDER_WEBHOOK_HOSTS": far_end.url}
        environment |= {"ARMYBUILDER_TELEGRAM": BOT_TOKEN, "ARMYBUILDER_TELEGRAM_API": far_end.url}
        # For the helpers that encode a form.
        settings.configure()
        with Server(environment, "--demo") as server:
            asked, army = populate(server, far_end)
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
