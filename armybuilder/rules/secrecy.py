"""C11: notes on units and characters are for their owner and the organiser alone."""

from typing import TypeVar

from .army import Army, PlayedRoster

AnyRoster = TypeVar("AnyRoster", Army, PlayedRoster)


def _blank_notes(roster: AnyRoster) -> AnyRoster:
    units = tuple(unit.but(notes="") if unit.notes else unit for unit in roster.units)
    characters = tuple(one.but(notes="") if one.notes else one for one in roster.characters)
    return roster.but(units=units, characters=characters)


def without_notes(army: Army) -> Army:
    """Those of its earlier battles too."""
    return _blank_notes(army).but(battles=tuple(map(_blank_notes, army.battles)))
