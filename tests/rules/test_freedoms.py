"""What the builder may still offer, after rolls and battles."""

from random import Random

import pytest

from armybuilder.rules.draft import draft_of
from armybuilder.rules.freedoms import bonds_of, hiring_bar, kin, locked_units, may_return
from armybuilder.rules.history import past_of
from armybuilder.rules.references import read_army

from ..armies import army_file, character, played, unit

STAFF = [
    character("core", skills=["archery"]),
    character("hired", part="reinforcement"),
    character("free", part="clan"),
]
FIRST = army_file(unit(5), unit(6), unit(7, part="reinforcement"), clan="maruyama", characters=STAFF)
SECOND = played(FIRST)


def draft(file, **changes):
    return draft_of(read_army({**file, **changes}), Random(1))


def test_only_the_units_of_the_lock_are_locked():
    now = draft(SECOND, units=[*SECOND["units"], unit(8)])
    assert [one.number for one in now.units if one.key in locked_units(now)] == [1, 2, 3, 4, 5, 6]
    assert locked_units(draft(FIRST)) == set()


def test_figures_move_only_between_standing_units_of_one_troop():
    now = draft(SECOND)
    assert {one.number: [other.number for other in kin(now, one)] for one in now.units[3:]} == {
        4: [],
        5: [6],
        6: [5],
        7: [],
    }


@pytest.mark.parametrize(
    ("file", "staff", "returning"),
    [
        (SECOND, [], ["core", "hired", "free"]),
        (SECOND, [character("next", part="clan")], ["core", "hired"]),
        (played({**SECOND, "characters": STAFF[:1]}), STAFF[:1], ["hired"]),
    ],
)
def test_a_free_character_returns_only_from_the_last_roster_to_an_empty_place(file, staff, returning):
    now = draft(file, characters=staff)
    assert [one.id for one in may_return(now, past_of(now))] == returning


def test_only_a_campaign_bars_a_hire_for_want_of_points():
    poor = draft(SECOND, adjustments={"reinforcement": -44})
    assert hiring_bar(poor, "reinforcement", in_campaign=True).code == "cannot_afford"
    assert hiring_bar(poor, "reinforcement", in_campaign=False) is None
    assert hiring_bar(poor, "core", in_campaign=False).code == "core_closed"


@pytest.mark.parametrize(
    ("file", "in_campaign", "who", "holding"),
    [
        (FIRST, False, 0, ""),
        (FIRST, True, 1, "final stays"),
        (SECOND, False, 0, "veteran final frozen stays kept_purchases"),
        ({**SECOND, "corrections": {"lock": 2}}, True, 0, "veteran final stays kept_purchases"),
        (SECOND, True, 1, "veteran final leaving_is_dismissal"),
        (SECOND, True, 2, "veteran final replaceable"),
    ],
)
def test_what_binds_a_character(file, in_campaign, who, holding):
    now = draft(file)
    bonds = bonds_of(now, past_of(now), now.characters[who], in_campaign)
    assert [name for name, holds in vars(bonds).items() if holds] == holding.split()
