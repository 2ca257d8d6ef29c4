"""F29 and F30: damage to objects and ships."""

from typing import Annotated

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..umpire import Barred, Term, Umpire
from . import dice
from .sheets import Amount, Small
from .tables import ShipPart, Tables

Structure = Annotated[int, Field(strict=True, ge=1, le=9999)]
# The percentage of the ship's SDP that a part bears, and what follows beyond it.
_THRESHOLDS = {
    "helm": (10, "tiller_destroyed"),
    "mast": (10, "no_sailing"),
    "sail": (10, "sail_useless"),
    "cabin": (50, "inoperable"),
    "deck": (50, "ship_sinks"),
    "hull": (20, "ship_leaks"),
    "cargo": (40, "ship_leaks"),
    "passenger": (40, "ship_leaks"),
    "rudder": (10, "no_steering"),
    "oars": (10, "oars_broken"),
}
_HULL_SINKS_AT, _LEAK = 40, 5


class Wreckage(Value):
    structure_left: int
    destroyed: bool


def object_damage(structure: Structure = 20, damage: Amount = 10, killing_defence: Small = 0) -> Wreckage:
    """F29."""
    left = max(structure - max(damage - killing_defence, 0), 0)
    return Wreckage(structure_left=left, destroyed=not left)


class ShipHit(Value):
    part: ShipPart
    percent_of_structure: float
    structure_left: int
    damage_to_those_aboard: int
    rowing_factor: float
    sinks: bool
    rounds_afloat: int | None


def _part(umpire: Umpire, tables: Tables, absent: tuple[ShipPart, ...]) -> ShipPart:
    parts = [spot.part for spot in tables.ship_locations]
    if set(parts) <= set(absent):
        raise Barred("no_parts_left")
    while True:
        made = umpire.plain(1, len(parts), "location")
        umpire.say("roll", roll=made, what=Term(part := parts[made.total - 1]))
        if part not in absent:
            return part


def ship_damage(
    umpire: Umpire,
    tables: Tables,
    structure: Structure = 80,
    damage: Amount = 10,
    part: ShipPart | None = None,
    earlier_damage_there: Amount = 0,
    earlier_damage_elsewhere: Amount = 0,
    below_waterline: Flag = False,
    piercing: Flag = False,
    absent_parts: Annotated[tuple[ShipPart, ...], Field(max_length=10)] = (),
) -> ShipHit:
    """F30."""
    part = part or _part(umpire, tables, absent_parts)
    aboard = {"cargo": damage // 4, "passenger": damage // 2}.get(part, 0)
    if part in ("helm", "deck") and dice.six_sided(umpire, 1, part) <= (3 if part == "helm" else 2):
        umpire.say("pilot_hit" if part == "helm" else "someone_hit")
        aboard, damage = damage, 0
    there = damage + earlier_damage_there
    left = max(structure - there - earlier_damage_elsewhere, 0)

    def exceeds(percent: int) -> bool:
        return there * 100 > percent * structure

    bears, effect = _THRESHOLDS[part]
    if part == "sail" and piercing:
        bears = 20
    elif part == "hull" and below_waterline:
        bears = 10
    if not left or (part == "hull" and exceeds(_HULL_SINKS_AT)):
        effect = "ship_sinks"
    elif not exceeds(bears):
        effect = "ship_holds"
    umpire.say(effect)
    return ShipHit(
        part=part,
        percent_of_structure=round(there * 100 / structure, 1),
        structure_left=left,
        damage_to_those_aboard=aboard,
        rowing_factor=1 - sum(exceeds(10 * n) for n in range(1, 5)) / 4 if part == "oars" else 1,
        sinks=effect == "ship_sinks",
        rounds_afloat=-(-left // _LEAK) if effect == "ship_leaks" else None,
    )


ALL = (object_damage, ship_damage)
