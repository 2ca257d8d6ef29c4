import gc
import os
import subprocess
import sys

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from .clients import Api, Pages
from .club import Club
from .factories import UserFactory, store

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# In these folders, a test with a database first plays a campaign up to its subject.
LONG_SCENES = ("notices", "plans", "scenarios", "story", "times", "war")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks all that use the database, so that `-m django_db` finds them for the run on PostgreSQL."""
    for item in items:
        if "db" in item.fixturenames and not item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.django_db)
        if "db" in item.fixturenames and item.path.parent.name in LONG_SCENES:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    # Collecting garbage would go through all the code and every test again and again.
    gc.freeze()


@pytest.fixture(autouse=True)
def _english():
    with translation.override("en"):
        yield


@pytest.fixture
def owner(db):
    return UserFactory(username="kenji")


@pytest.fixture
def stranger(db):
    return UserFactory(username="stranger")


@pytest.fixture
def army(owner):
    """The id of the owner's army: a Base and nothing else."""
    return store(owner)


@pytest.fixture
def api(owner):
    return Api(owner)


@pytest.fixture
def pages(owner):
    return Pages(owner)


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def environment(tmp_path):
    outside = ("DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE", "DATABASE_URL")
    return {**{k: v for k, v in os.environ.items() if k not in outside}, "ARMYBUILDER_DATA": str(tmp_path / "data")}


@pytest.fixture
def run(environment, tmp_path):
    def command(*arguments):
        words = [sys.executable, "-m", "armybuilder", *map(str, arguments)]
        return subprocess.run(words, env=environment, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=60)

    return command
