import pytest

from ..clients import ok
from .encounters import set_up


@pytest.fixture
def duel(owner):
    """Every rating is 3, and Aka is to act."""
    table = set_up(owner)
    ok(table.step({"do": "initiative"}, dice=[9, 9, 9, 1, 2, 2, 2, 1]))
    return table
