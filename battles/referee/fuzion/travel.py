"""F3 to F7: movement and travel."""

import math
from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..umpire import Umpire
from . import dice, numbers
from .dice import Check
from .numbers import PHASES_A_ROUND
from .sheets import Amount, Level, Score
from .tables import Tables

Ground = Literal["plain", "rough", "sand", "forest", "swimming", "very_rough", "marsh", "ford", "mountain"]
Weather = Literal["fair", "light_rain", "light_snow", "heavy_rain", "heavy_snow", "typhoon", "blizzard"]


def factor(ground: str, weather: str) -> float:
    """F5."""
    return numbers.WEATHER_FACTORS.get(weather, 1) / numbers.COST_PER_HEX[ground]


class Stretch(Value):
    ground: Ground = "plain"
    metres: Amount = 10


class March(Value):
    ground: Ground
    speed_factor: float
    cost_per_hex: float
    walk_metres: float
    run_metres: float
    sprint_metres: float
    metres_a_round: float
    sprint_kmh: float
    ri_a_day: float
    days: float


def march(
    move: Score = 4,
    stretches: Annotated[tuple[Stretch, ...], Field(min_length=1, max_length=6)] = (Stretch(),),
    good_road: Flag = False,
    weather: Weather = "fair",
    ri: Amount = 10,
) -> March:
    """F4 and F5. Of grounds that share the way equally, the worse counts."""
    lengths: Counter[Ground] = Counter()
    for stretch in stretches:
        lengths[stretch.ground] += stretch.metres
    ground = max(lengths, key=lambda name: (lengths[name], numbers.COST_PER_HEX[name]))
    road = numbers.GOOD_ROAD_FACTOR if good_road else 1
    times = factor(ground, weather) * road
    walk, run, sprint = (move * times * numbers.PACES[pace] for pace in ("walk", "run", "sprint"))
    ri_a_day = move * times * numbers.RI_A_DAY_PER_MOVE
    return March(
        ground=ground,
        speed_factor=times,
        cost_per_hex=numbers.COST_PER_HEX[ground] / road,
        walk_metres=walk,
        run_metres=run,
        sprint_metres=sprint,
        metres_a_round=walk * PHASES_A_ROUND,
        sprint_kmh=round(sprint * numbers.KMH_PER_METRE_A_PHASE, 2),
        ri_a_day=ri_a_day,
        days=round(ri / ri_a_day, 1),
    )


class Voyage(Value):
    speed_factor: float
    metres_a_phase: float
    ken_a_phase: float
    phases_to_full_speed: int
    ri_a_day: float
    days: float | None


def sea_travel(
    tables: Tables,
    move: Annotated[int, Field(strict=True, ge=1, le=100)] = 4,
    waters: Literal["river_or_coast", "ocean"] = "river_or_coast",
    sea: Literal["calm", "rough_sea", "typhoon"] = "calm",
    ri: Amount = 10,
) -> Voyage:
    """F3, F4 and F6."""
    times = numbers.WATER_FACTORS[waters].get(sea, tables.sundries.calm_ocean)
    speed = move * times
    ri_a_day = speed * numbers.RI_A_DAY_PER_MOVE
    return Voyage(
        speed_factor=times,
        metres_a_phase=speed,
        ken_a_phase=speed / numbers.METRES_A_KEN,
        phases_to_full_speed=math.ceil(speed / numbers.MOVE_GAINED_A_PHASE),
        ri_a_day=ri_a_day,
        days=round(ri / ri_a_day, 1) if speed >= numbers.SLOWEST_VOYAGE else None,
    )


class Crossing(Value):
    success: bool
    chance: float
    unhorsed: bool


def fording(
    umpire: Umpire,
    tables: Tables,
    dexterity: Score = 4,
    riding: Level = 2,
    swimming: Level = 2,
    horse_swims: Flag = False,
) -> Crossing:
    """F7."""
    ride = Check(tables, "riding", [("dexterity", dexterity), ("riding", riding)], numbers.FORD_RIDING_DIFFICULTY)
    swim = Check(
        tables, "swimming", [("dexterity", dexterity), ("swimming", swimming)], numbers.FORD_SWIMMING_DIFFICULTY
    )
    afloat = not horse_swims or swim.passed(umpire)
    made = ride.make(umpire)
    unhorsed = not made.success and dice.critical(tables, sum(made.faces)) < 0 and not ride.passed(umpire)
    success = afloat and bool(made.success)
    umpire.say("crosses" if success else "balks")
    return Crossing(success=success, chance=ride.chance() * (swim.chance() if horse_swims else 1), unhorsed=unhorsed)


ALL = (march, sea_travel, fording)
