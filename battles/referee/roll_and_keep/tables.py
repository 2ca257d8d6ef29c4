"""The house tables (†)."""

from typing import Annotated

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from .sheets import Trait

Small = Annotated[int, Field(strict=True, ge=0, le=50)]
Shift = Annotated[int, Field(strict=True, ge=-50, le=50)]


class Pools(Value):
    """K7."""

    most_dice: Annotated[int, Field(strict=True, ge=1, le=20)] = 10
    per_die_removed: Small = 2


class Targets(Value):
    """K12."""

    base: Small = 5
    per_reflexes: Small = 4
    unarmoured: Small = 0
    light: Small = 3
    heavy: Small = 6
    prone: Shift = -5
    move_over_water: Small = 3


class Weapon(Value):
    """K13."""

    rolled_over_strength: Small
    kept: Trait
    to_hit: Shift = 0


class Wounds(Value):
    """K14 and K15."""

    per_earth: Annotated[int, Field(strict=True, ge=1, le=50)] = 5
    scratched: Shift = 0
    hurt: Shift = -5
    maimed: Shift = -10
    most_rounds: Annotated[int, Field(strict=True, ge=1, le=50)] = 20


class Tables(Value):
    honour_may_substitute: Flag = False
    pools: Pools = Pools()
    targets: Targets = Targets()
    wound_table: Wounds = Wounds()
    unarmed: Weapon = Weapon(rolled_over_strength=0, kept=1)
    knife: Weapon = Weapon(rolled_over_strength=0, kept=2)
    sword: Weapon = Weapon(rolled_over_strength=2, kept=2)
    spear: Weapon = Weapon(rolled_over_strength=2, kept=2)
    bow: Weapon = Weapon(rolled_over_strength=2, kept=2)
    great_weapon: Weapon = Weapon(rolled_over_strength=2, kept=3, to_hit=-5)
