import pytest

from ..club import Club


@pytest.fixture
def club(db):
    return Club(plans=True)
