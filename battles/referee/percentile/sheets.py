"""A fighter's sheet."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from . import numbers
from .numbers import MOST_BOXES, MOST_PERCENT, MOST_TRAIT

Percent = Annotated[int, Field(strict=True, ge=0, le=MOST_PERCENT)]
Trait = Annotated[int, Field(strict=True, ge=1, le=MOST_TRAIT)]
Boxes = Annotated[int, Field(strict=True, ge=0, le=MOST_BOXES)]
MeleeWeapon = Literal["sword", "spear", "knife", "staff", "club", "unarmed"]
Armour = Literal["armoured", "unarmoured"]


class Sheet(Value):
    """P1, with the wound track of P15."""

    constitution: Trait = 10
    dexterity: Trait = 10
    confrontation: Percent = 30
    combat_skill: Percent = 40
    dodge: Percent = 30
    vigilance: Percent = 30
    resistance: Percent | None = None
    earth_ka: Percent | None = None
    first_aid: Percent = numbers.ORDINARY_PERCENT
    medicine: Percent = numbers.ORDINARY_PERCENT
    weapon: MeleeWeapon = "sword"
    missile_weapon: Literal["no_missile", "bow", "arquebus", "firearm", "automatic_firearm"] = "no_missile"
    armour: Armour = "armoured"
    strokes: Boxes = 0
    crosses: Boxes = 0
    stabilised: Flag = False
    first_aid_failed: Flag = False


def sheet_from(characteristics: Mapping[str, int]) -> Sheet:
    """C18."""

    def worked_out(formulas: Mapping[str, numbers.Formula], most: int) -> dict[str, int]:
        return {
            name: min(base + per_point * max(characteristics.get(characteristic, 0), 0), most)
            for name, (characteristic, base, per_point) in formulas.items()
        }

    return Sheet.model_validate(
        worked_out(numbers.TRAIT_FORMULAS, MOST_TRAIT) | worked_out(numbers.PERCENT_FORMULAS, MOST_PERCENT)
    )
