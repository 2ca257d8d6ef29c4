"""F29 and F30: damage to objects and ships."""

import math
from typing import Annotated

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..umpire import Barred, Umpire
from . import dice, numbers
from .sheets import Amount, Small
from .tables import ShipPart, Tables

Structure = Annotated[int, Field(strict=True, ge=1, le=9999)]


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
        part = parts[made.total - 1]
        dice.report(umpire, made, part)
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
    aboard = int(damage * numbers.SHARE_TO_THOSE_ABOARD.get(part, 0))
    if part in numbers.SOMEONE_HIT_IN_SIX and dice.one_die(umpire, part) <= numbers.SOMEONE_HIT_IN_SIX[part]:
        umpire.say("pilot_hit" if part == "helm" else "someone_hit")
        aboard, damage = damage, 0
    there = damage + earlier_damage_there
    left = max(structure - there - earlier_damage_elsewhere, 0)

    def exceeds(percent: int) -> bool:
        return there * 100 > percent * structure

    bears, effect = numbers.SHIP_THRESHOLDS[part]
    if part == "sail" and piercing:
        bears = numbers.PIERCED_SAIL_PERCENT
    elif part == "hull" and below_waterline:
        bears = numbers.BELOW_WATERLINE_PERCENT
    if not left or (part == "hull" and exceeds(numbers.HULL_SINKS_PERCENT)):
        effect = "ship_sinks"
    elif not exceeds(bears):
        effect = "ship_holds"
    umpire.say(effect)
    steps = numbers.STEPS_TO_LOSE_ALL_OARS
    oars_lost = sum(exceeds(bears * n) for n in range(1, steps + 1)) / steps if part == "oars" else 0
    return ShipHit(
        part=part,
        percent_of_structure=round(there * 100 / structure, 1),
        structure_left=left,
        damage_to_those_aboard=aboard,
        rowing_factor=1 - oars_lost,
        sinks=effect == "ship_sinks",
        rounds_afloat=math.ceil(left / numbers.LEAK_A_ROUND) if effect == "ship_leaks" else None,
    )


ALL = (object_damage, ship_damage)
