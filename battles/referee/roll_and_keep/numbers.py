"""The numbers of the rules, other than the house tables. Some are repeated in the texts of words.py."""

from typing import NamedTuple

# K1
DIE_SIDES = 10

# K5
TN_PER_RAISE = 5
BONUS_PER_FREE_RAISE = 5

# K6
TN_FOR_ASSISTING = 5
FREE_RAISES_PER_ASSISTANT = 1

# K8
INITIATIVE_WHEN_SURPRISED = -20

# K10
RAISES_TO_MOVE_AND_ATTACK = 1
RAISES_TO_STAND_AND_ATTACK = 2
FREE_RAISES_PER_AIM = 1
FREE_RAISES_IN_FULL_ATTACK = 2
FREE_RAISES_AGAINST_FULL_ATTACK = 3

# K11
RAISES_FOR = {
    "strike": 0,
    "extra_attack": 4,
    "disarm": 3,
    "knockdown": 3,
    "grapple": 0,
    "feint": 1,
    "guard": 1,
    "called_torso": 1,
    "called_limb": 2,
    "called_head": 3,
}
FREE_RAISES_FOR_A_FEINT = 1
FREE_RAISES_PER_FEINT_RAISE = 2
ARMOUR_TN_PER_GUARD_RAISE = 5
MOST_GUARD_RAISES = 4
FREE_RAISES_PER_KNOCKDOWN_RAISE = 1
FEET_THROWN_PER_JIUJUTSU = 2
DICE_PER_GRAPPLE_RAISE = 1


# K16
class VoidOnARoll(NamedTuple):
    cost: int = 0
    kept_dice: int = 0
    free_raises: int = 0
    skill_ranks: int = 0


VOID_ON_A_ROLL = {
    "no_void": VoidOnARoll(),
    "void_dice": VoidOnARoll(cost=1, kept_dice=1),
    "void_raise": VoidOnARoll(cost=1, free_raises=1),
    "void_skill": VoidOnARoll(cost=1, skill_ranks=1),
}
VOID_COST = {
    "absorb": 1,
    "void_armour": 1,
    "void_calm": 1,
    "void_spell": 1,
    "swap_initiative": 1,
    "void_initiative": 2,
    "void_gift": 2,
    "void_extra_action": 2,
    "void_last_effort": 3,
}
WOUNDS_ABSORBED = 10
VOID_ARMOUR_TN = 10
VOID_INITIATIVE_DICE = 1
VOID_GIVEN = 1
TN_WHILE_OUT = 30
TN_TO_RECOVER_VOID = 20
VOID_RECOVERED = {"meditation": 2, "tea_ceremony": 1}

# K17 and K20
HONOUR_POINTS_A_RANK = 10
HONOUR_FOR_SUCCESS = {"to_undo": 2, "as_substitute": 0}
HONOUR_FOR_FAILURE = -10

# K18
TN_TO_GAUGE_HONOUR = 30

# K19
BONUS_PER_HONOUR_RANK = 2

# C18
ORDINARY_TRAIT = 2
ORDINARY_SKILL = 1
ORDINARY_RANK = 1
ORDINARY_HONOUR = 5
POINTS_TO_RAISE_A_TRAIT = 2
MOST_TRAIT_FROM_POINTS = 5
SKILL_PER_POINT = 1

# Not rules: the most that can be entered or is offered.
MOST_SKILL = 20
MOST_WOUNDS = 999
MOST_VOID = 20
MOST_RAISES_OFFERED = 20
MOST_GIFTS_OFFERED = 4

# Not rules: where a calculation stops.
MOST_INITIATIVE_REROLLS = 10
# No pool reaches this with a chance that a float would notice.
UNREACHABLE_TOTAL = 600
NEGLIGIBLE_CHANCE = 1e-9
