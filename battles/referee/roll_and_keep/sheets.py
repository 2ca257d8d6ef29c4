"""A fighter's sheet."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Value

from . import numbers
from .numbers import MOST_SKILL, ORDINARY_SKILL, ORDINARY_TRAIT

Trait = Annotated[int, Field(strict=True, ge=1, le=10)]
Skill = Annotated[int, Field(strict=True, ge=0, le=MOST_SKILL)]
WeaponKey = Literal["sword", "spear", "bow", "great_weapon", "knife", "unarmed"]


class Sheet(Value):
    agility: Trait = ORDINARY_TRAIT
    reflexes: Trait = ORDINARY_TRAIT
    strength: Trait = ORDINARY_TRAIT
    perception: Trait = ORDINARY_TRAIT
    awareness: Trait = ORDINARY_TRAIT
    earth: Trait = ORDINARY_TRAIT
    water: Trait = ORDINARY_TRAIT
    void: Trait = ORDINARY_TRAIT
    rank: Trait = numbers.ORDINARY_RANK
    honour: Skill = numbers.ORDINARY_HONOUR
    weapon_skill: Skill = ORDINARY_SKILL
    jiujutsu: Skill = ORDINARY_SKILL
    defence: Skill = ORDINARY_SKILL
    battle: Skill = ORDINARY_SKILL
    athletics: Skill = ORDINARY_SKILL
    stealth: Skill = ORDINARY_SKILL
    deceit: Skill = ORDINARY_SKILL
    investigation: Skill = ORDINARY_SKILL
    weapon: WeaponKey = "sword"
    armour: Literal["light", "heavy", "unarmoured"] = "light"


def rated(rating: int) -> Sheet:
    """Every rating the same, with a sword and light armour."""
    return Sheet.model_validate(
        {name: rating for name, value in Sheet() if isinstance(value, int) and name != "honour"}
    )


def sheet_from(characteristics: Mapping[str, int]) -> Sheet:
    """C18."""

    def points(key: str) -> int:
        return max(characteristics.get(key, 0), 0)

    def trait(key: str) -> int:
        return min(ORDINARY_TRAIT + points(key) // numbers.POINTS_TO_RAISE_A_TRAIT, numbers.MOST_TRAIT_FROM_POINTS)

    def skill(key: str) -> int:
        return min(ORDINARY_SKILL + numbers.SKILL_PER_POINT * points(key), MOST_SKILL)

    return Sheet(
        awareness=trait("command"),
        battle=skill("command"),
        perception=trait("tactics"),
        water=trait("tactics"),
        agility=trait("swordsmanship"),
        weapon_skill=skill("swordsmanship"),
        void=trait("valour"),
        reflexes=trait("cunning"),
        strength=trait("vigour"),
        earth=trait("vigour"),
    )
