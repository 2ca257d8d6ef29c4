"""The house tables (†)."""

from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from .sheets import Percent

Shift = Annotated[int, Field(strict=True, ge=-100, le=100)]
Small = Annotated[int, Field(strict=True, ge=0, le=50)]
Some = Annotated[int, Field(strict=True, ge=1, le=50)]
WoundKind = Literal["bleeding", "shock"]


class Odds(Value):
    """P2."""

    least_chance: Some = 5
    most_chance: Annotated[int, Field(strict=True, ge=50, le=100)] = 95
    critical_divisor: Annotated[int, Field(strict=True, ge=2, le=100)] = 10
    fumble_from: Annotated[int, Field(strict=True, ge=51, le=100)] = 99
    resistance_per_constitution: Some = 5


class Fighting(Value):
    """P8, P12 and P21."""

    parry_takes_off: Small = 2
    reload_passes: Small = 5
    most_targets: Annotated[int, Field(strict=True, ge=1, le=10)] = 3
    full_automatic: Shift = -20
    most_passes: Annotated[int, Field(strict=True, ge=1, le=200)] = 60


class Damage(Value):
    """P14."""

    base_chance: Percent = 40
    per_severity: Small = 3
    unarmoured: Small = 0
    armoured: Small = 1


class Weapon(Value):
    """P14."""

    level: Small = 2
    severity: Small = 12
    wound_kind: WoundKind = "bleeding"


class Track(Value):
    """P17: the number of boxes at which each state begins."""

    lightly_wounded: Some = 3
    badly_wounded: Some = 5
    down: Some = 7
    mortally_wounded: Some = 9
    dead: Some = 11
    light_pain: Shift = -10
    bad_pain: Shift = -20


class Care(Value):
    """P24, and the skills of whoever tends the wounded when no character does."""

    healed_by_success: Small = 1
    healed_by_critical: Small = 2
    hours_per_stroke: Some = 1
    attendant_first_aid: Percent = 30
    attendant_medicine: Percent = 30


class Tables(Value):
    earth_ka_resists_pain: Flag = True
    odds: Odds = Odds()
    fighting: Fighting = Fighting()
    damage_table: Damage = Damage()
    track: Track = Track()
    care: Care = Care()
    unarmed: Weapon = Weapon(level=0, severity=8, wound_kind="shock")
    staff: Weapon = Weapon(level=1, severity=12, wound_kind="shock")
    club: Weapon = Weapon(level=1, severity=12, wound_kind="shock")
    knife: Weapon = Weapon(level=1, severity=10)
    bow: Weapon = Weapon(level=2, severity=10)
    sword: Weapon = Weapon(level=2, severity=12)
    spear: Weapon = Weapon(level=2, severity=12)
    firearm: Weapon = Weapon(level=3, severity=14)
