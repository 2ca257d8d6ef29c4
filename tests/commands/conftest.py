import os
import subprocess
import sys

import pytest


@pytest.fixture
def environment(tmp_path):
    outside = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
    return {**{k: v for k, v in os.environ.items() if k not in outside}, "ARMYBUILDER_DATA": str(tmp_path / "data")}


@pytest.fixture
def run(environment, tmp_path):
    def command(*arguments):
        words = [sys.executable, "-m", "armybuilder", *map(str, arguments)]
        return subprocess.run(words, env=environment, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=60)

    return command
