import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

import psycopg

INSTALLED = sorted(Path("/usr/lib/postgresql").glob("*/bin"))


class Postgres:
    """A throwaway server from Debian's package, reached by a socket in a folder of its own."""

    def __init__(self):
        self.programs, self.folder = INSTALLED[-1], tempfile.mkdtemp()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, check=True, user=self.user, cwd="/", stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "-l", f"{self.folder}/log", "-w", "start", "-o", f"-c listen_addresses='' -k {self.folder}")

    def stop(self):
        self._run("pg_ctl", "-m", "immediate", "stop")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self):
        name, url = f"site_{secrets.token_hex(4)}", f"postgres://postgres@{quote(self.folder, safe='')}/"
        with psycopg.connect(f"{url}postgres", autocommit=True) as link:
            link.execute(f"CREATE DATABASE {name}")
        return url + name
