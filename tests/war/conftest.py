import pytest

from .scenes import War


@pytest.fixture
def war(club):
    return War(club)


@pytest.fixture
def four(club):
    """C's home is Yamato, and D's Kii."""
    return War(club, ["yamato", "kii"])
