import os

import pytest

from ..postgres import INSTALLED, Postgres


@pytest.fixture(scope="session")
def postgres():
    if not INSTALLED:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need Debian's postgresql package.")
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def site(request, environment):
    """The environment of an empty site, on each database in turn."""
    if request.param == "postgres":
        environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    return environment
