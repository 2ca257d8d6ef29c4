from random import Random
from unittest import mock

import pytest

from armybuilder.armies import saving
from armybuilder.rules.character_names import drawn_name

from ..armies import army_file, character
from ..clients import count_queries, ok
from ..club import Club


def hired_name(player, language="en"):
    """With the same dice each time."""
    with mock.patch.object(saving, "CHANCE", Random(1)):
        return ok(player.act("characters", {"part": "reinforcement"}, Accept_Language=language))["character"]["name"]


@pytest.fixture
def first(db):
    """The name that those dice give when nothing stands in the way."""
    return drawn_name(hired_name(Club().join()))


def test_another_campaign_takes_no_name(club, first):
    assert drawn_name(hired_name(club.join())) == first


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_name_comes_twice_in_a_campaign_in_any_spelling(club, language):
    one, other = club.join("One"), club.join("Other")
    assert drawn_name(hired_name(one)) != drawn_name(hired_name(other, language))


def test_nor_that_of_a_rivals_dead_onna_bugeisha(club, first):
    her = character("her", name=first.written(cyrillic=True, woman=True), onna_bugeisha=True)
    one, other = club.join("One", army_file(characters=[her])), club.join("Other")
    club.fight(one, other, fallen=["her"])
    assert one.read()["army"]["characters"] == []
    assert drawn_name(hired_name(other)) != first


def test_a_hire_takes_no_more_queries_in_a_larger_campaign(db):
    def queries(rivals):
        club = Club()
        players = [club.join(f"Army {number}") for number in range(rivals + 1)]
        return count_queries(lambda: players[0].edit(players[0].id, "hire", part="core"))

    assert queries(0) == queries(4)
