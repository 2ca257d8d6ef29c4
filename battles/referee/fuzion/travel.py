"""F3 to F7: movement and travel."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..umpire import Umpire
from . import dice
from .dice import Check
from .sheets import PHASE, PHASES_A_ROUND, Amount, Level, Score
from .tables import Tables

Ground = Literal["plain", "rough", "sand", "forest", "swimming", "very_rough", "marsh", "ford", "mountain"]
Weather = Literal["fair", "light_rain", "light_snow", "heavy_rain", "heavy_snow", "typhoon", "blizzard"]
_COSTS = {
    "plain": 1,
    "rough": 2,
    "sand": 2,
    "forest": 2,
    "swimming": 2,
    "very_rough": 4,
    "marsh": 4,
    "ford": 4,
    "mountain": 4,
}
_WEATHER = {"heavy_rain": 0.5, "heavy_snow": 0.5, "typhoon": 0.25, "blizzard": 0.25}
_KM_AN_HOUR = 3.6 / PHASE
_METRES_A_KEN, _MOVE_A_PHASE = 2, 10


def factor(ground: str, weather: str) -> float:
    """F5."""
    return _WEATHER.get(weather, 1) / _COSTS[ground]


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
    ground = max(lengths, key=lambda name: (lengths[name], _COSTS[name]))
    times = factor(ground, weather) * (1 + good_road)
    walk = move * times
    return March(
        ground=ground,
        speed_factor=times,
        cost_per_hex=_COSTS[ground] / (1 + good_road),
        walk_metres=walk,
        run_metres=walk * 2,
        sprint_metres=walk * 3,
        metres_a_round=walk * PHASES_A_ROUND,
        sprint_kmh=round(walk * 3 * _KM_AN_HOUR, 2),
        ri_a_day=walk * 2,
        days=round(ri / (walk * 2), 1),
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
    calm, rough, typhoon = (tables.sundries.calm_ocean, 0.25, 0.125) if waters == "ocean" else (1, 0.5, 0.25)
    times = {"calm": calm, "rough_sea": rough, "typhoon": typhoon}[sea]
    speed = move * times
    return Voyage(
        speed_factor=times,
        metres_a_phase=speed,
        ken_a_phase=speed / _METRES_A_KEN,
        phases_to_full_speed=-int(-speed // _MOVE_A_PHASE),
        ri_a_day=speed * 2,
        days=round(ri / (speed * 2), 1) if speed >= 0.001 else None,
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
    ride = Check(tables, "riding", [("dexterity", dexterity), ("riding", riding)], 18)
    swim = Check(tables, "swimming", [("dexterity", dexterity), ("swimming", swimming)], 14)
    afloat = not horse_swims or swim.passed(umpire)
    made = ride.make(umpire)
    unhorsed = not made.success and dice.critical(tables, sum(made.faces)) < 0 and not ride.passed(umpire)
    success = afloat and bool(made.success)
    umpire.say("crosses" if success else "balks")
    return Crossing(success=success, chance=ride.chance() * (swim.chance() if horse_swims else 1), unhorsed=unhorsed)


ALL = (march, sea_travel, fording)
