"""The numbers of the rules, other than the house tables. Some are repeated in the texts of words.py."""

from typing import NamedTuple

# P1
PASSES_A_MINUTE = 10

# P2
DIE_SIDES = 100

# P6
SPECIAL_ATTACK_DIVISOR = 2
LEAST_SPECIAL_CHANCE = 5

# P7
MELEE_MODIFIERS = {
    "attack": {"awkward": -20, "favourable": 20, "prone": -50},
    "parry": {"awkward": -20, "favourable": 20, "prone": -20, "surprised": -30},
    "dodge": {"awkward": -20, "favourable": 20, "prone": -50},
}

# P11
BURST_LEVELS = 1
BURST_SEVERITY = 3

# P13
LEVELS_FOR_DAMAGE_ROLL = {"critical": 2, "success": 1, "failure": 0, "fumble": -1}

# P16
STURDY_ABOVE_CONSTITUTION = 20
EXTRA_BOXES_IF_STURDY = 1

# P19
MINUTES_TO_BLEED = 10
LEVELS_BLED = 1

# P22
CRITICAL_AID_DIVISOR = 2
LEVELS_FOR_FUMBLED_AID = 1

# P23
MOST_BOXES_FOR_FIRST_AID = 3
LEVELS_HEALED_BY_FIRST_AID = 1
HEALING_MINUTES_DICE = 1
HEALING_MINUTES_SIDES = 6


# C18
class Formula(NamedTuple):
    characteristic: str
    base: int
    per_point: int


TRAIT_FORMULAS = {
    "dexterity": Formula("cunning", base=10, per_point=2),
    "constitution": Formula("vigour", base=10, per_point=2),
}
PERCENT_FORMULAS = {
    "confrontation": Formula("tactics", base=30, per_point=10),
    "combat_skill": Formula("swordsmanship", base=40, per_point=10),
    "resistance": Formula("valour", base=40, per_point=10),
    "dodge": Formula("cunning", base=30, per_point=10),
    "vigilance": Formula("cunning", base=30, per_point=10),
}
ORDINARY_PERCENT = 30

# Not rules: the most that can be entered or is shown.
MOST_PERCENT = 200
MOST_TRAIT = 50
MOST_BOXES = 99
MOST_ADVANTAGES_SHOWN = 3
