"""A fighter's sheet, and the house tables (†)."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Flag, Value

MOST_SKILL = 20
Trait = Annotated[int, Field(strict=True, ge=1, le=10)]
Skill = Annotated[int, Field(strict=True, ge=0, le=MOST_SKILL)]
Small = Annotated[int, Field(strict=True, ge=0, le=50)]
Shift = Annotated[int, Field(strict=True, ge=-50, le=50)]
WeaponKey = Literal["sword", "spear", "bow", "great_weapon", "knife", "unarmed"]


class Sheet(Value):
    agility: Trait = 2
    reflexes: Trait = 2
    strength: Trait = 2
    perception: Trait = 2
    awareness: Trait = 2
    earth: Trait = 2
    water: Trait = 2
    void: Trait = 2
    rank: Trait = 1
    honour: Skill = 5
    weapon_skill: Skill = 1
    jiujutsu: Skill = 1
    defence: Skill = 1
    battle: Skill = 1
    athletics: Skill = 1
    stealth: Skill = 1
    deceit: Skill = 1
    investigation: Skill = 1
    weapon: WeaponKey = "sword"
    armour: Literal["light", "heavy", "unarmoured"] = "light"


def rated(rating: int) -> Sheet:
    """Every rating the same, with a sword and light armour."""
    return Sheet.model_validate(
        {name: rating for name, value in Sheet() if isinstance(value, int) and name != "honour"}
    )


def sheet_from(characteristics: Mapping[str, int]) -> Sheet:
    """C18."""

    def ring(key: str) -> int:
        return min(2 + max(characteristics.get(key, 0), 0) // 2, 5)

    def skill(key: str) -> int:
        return min(1 + max(characteristics.get(key, 0), 0), MOST_SKILL)

    return Sheet(
        awareness=ring("command"),
        battle=skill("command"),
        perception=ring("tactics"),
        water=ring("tactics"),
        agility=ring("swordsmanship"),
        weapon_skill=skill("swordsmanship"),
        void=ring("valour"),
        reflexes=ring("cunning"),
        strength=ring("vigour"),
        earth=ring("vigour"),
    )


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


BANDS = ("fresh", "scratched", "hurt", "maimed", "out", "dead")
OUT, DEAD = BANDS.index("out"), BANDS.index("dead")
# K16: what a point of Void takes off a blow.
ABSORBED = 10


def band(tables: Tables, sheet: Sheet, wounds: int) -> int:
    """K14."""
    return min(wounds // (tables.wound_table.per_earth * sheet.earth), DEAD)


def penalty(tables: Tables, sheet: Sheet, wounds: int) -> list[tuple[str, int]]:
    name = BANDS[band(tables, sheet, wounds)]
    return [(name, shift)] if (shift := getattr(tables.wound_table, name, 0)) else []


def void_would_save(tables: Tables, sheet: Sheet, wounds: int, blow: int) -> bool:
    """K15: whether Void on this blow would improve an Out or Dead result."""
    now = band(tables, sheet, wounds)
    return now >= OUT and band(tables, sheet, wounds - min(blow, ABSORBED)) < now
