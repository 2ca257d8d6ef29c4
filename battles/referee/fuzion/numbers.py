"""Every figure that the rules fix. Those that an organiser may edit are in `tables`.

A modifier carries its sign, and is added. A penalty or a cost is subtracted. A share of a whole number rounds down.
"""

from typing import NamedTuple

# F1, in seconds
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
PHASE = 3
PHASES_A_ROUND = 4
ROUND = PHASES_A_ROUND * PHASE
TOKI = 2 * HOUR

# F3
METRES_A_KEN = 2
DEGREES_A_HEXSIDE = 60

# F4. A pace is a multiple of MOVE.
PACES = {"walk": 1, "run": 2, "sprint": 3}
RI_A_DAY_PER_MOVE = 2
LEAST_PACE_METRES = 1
MOVE_GAINED_A_PHASE = 10
KMH_PER_METRE_A_PHASE = 3.6 / PHASE

# F5
COST_PER_HEX = {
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
GOOD_ROAD_FACTOR = 2
WEATHER_FACTORS = {"heavy_rain": 1 / 2, "heavy_snow": 1 / 2, "typhoon": 1 / 4, "blizzard": 1 / 4}

# F6. A calm ocean is in the house tables.
WATER_FACTORS = {
    "river_or_coast": {"calm": 1, "rough_sea": 1 / 2, "typhoon": 1 / 4},
    "ocean": {"rough_sea": 1 / 4, "typhoon": 1 / 8},
}

# F7
FORD_RIDING_DIFFICULTY = 18
FORD_SWIMMING_DIFFICULTY = 14

# F8
D6 = 6
# The dice, and their sides
TASK_ROLL = (3, D6)
ONE_D10_ROLL = (1, 10)
OPPONENTS_ROLL = 10
GENERAL_KNOWLEDGE_A_POINT = 3

# F9: the least and the most above the action value
IMPROVISED_DIFFICULTIES = {"very_easy": (6, 7), "easy": (8, 9), "hard": (12, 13), "very_hard": (14, 15)}

# F10
DODGE_DEFENCE = 3
GRABBED_DEXTERITY = -3
SPRINTING_DEXTERITY_SHARE = 1 / 2
SPRINTING_REFLEXES = 0
THROW_BY_ATHLETICS = -2
THROW_UNAERODYNAMIC = -4

# F11
AIM_A_PHASE = 1
MOST_AIM = 3
CHOKE_DICE = 2
DIVE_DIFFICULTY = 7
MOVE_THROUGH_METRES_A_PENALTY = 10
MOVE_THROUGH_METRES_A_DIE = 5
MOVE_THROUGH_RECOIL_SHARE = 1 / 2
RECOVERING_DEXTERITY = -5
SWEEPERS_NEXT_ATTACK = 2
SWEPT_NEXT_ATTACK = -2

# F12
SHOVE_METRES = 2
LEAST_RETREAT_METRES = 2
RETREAT_PACE = 1 / 2
ROLL_WITH_BLOW_MODIFIER = -1
ROLL_WITH_BLOW_DEFENCE = -2
ROLL_WITH_BLOW_DAMAGE_SHARE = 1 / 2
BOW_RELOADING_PHASES = 1
GUN_RELOADING_PHASES = 10
LOAD_AND_SHOOT = -3
CHARGE_EXTRA_DICE = 1
RUNNING_CHARGE_EXTRA_DICE = 2
CHARGE_ARMOUR_SHARE = 1 / 2

# F13
ADVANCED_MANOEUVRE_COST = 2
NERVE_STRIKE_DICE = 2
MARTIAL_BLOCK_REFLEXES = 2
MARTIAL_BLOCK_DEFENCE = 2
MARTIAL_DODGE_DEFENCE = 5
MARTIAL_DISARM_STRENGTH = 2
MARTIAL_ESCAPE_STRENGTH = 3


class Manoeuvre(NamedTuple):
    # "weapon", "body", "style" (a martial art's), or "either" for whatever is in hand.
    made_with: str
    attack: int = 0
    dexterity: int = 0
    extra_dice: int = 0


# F10 to F13, and F19
MANOEUVRES = {
    "strike": Manoeuvre("weapon"),
    "draw_and_attack": Manoeuvre("weapon", attack=-3),
    "charge": Manoeuvre("weapon"),
    "mighty_blow": Manoeuvre("weapon", attack=-1, dexterity=-1, extra_dice=1),
    "club": Manoeuvre("weapon"),
    "entangle": Manoeuvre("weapon"),
    "pin": Manoeuvre("weapon", attack=-1, dexterity=-1),
    "haymaker": Manoeuvre("either", attack=-3, extra_dice=3),
    "move_through": Manoeuvre("either", dexterity=-3),
    "disarm": Manoeuvre("either"),
    "punch": Manoeuvre("body"),
    "kick": Manoeuvre("body", attack=-1, extra_dice=1),
    "grab": Manoeuvre("body", attack=-2),
    "choke": Manoeuvre("body", attack=-2),
    "sweep": Manoeuvre("body"),
    "basic_strike": Manoeuvre("style", dexterity=2, extra_dice=1),
    "defensive_strike": Manoeuvre("style", attack=1, dexterity=3),
    "offensive_strike": Manoeuvre("style", attack=-2, dexterity=1, extra_dice=2),
    "killing_strike": Manoeuvre("style"),
    "nerve_strike": Manoeuvre("style", attack=-2),
    "martial_throw": Manoeuvre("style"),
    "sacrifice_throw": Manoeuvre("style", attack=2),
}

# F14
OVERHEAD_SHARE = 1 / 2
THROWING_SHARE = 1 / 4
THROW_SCORE_BASE = 4
THROW_SCORE_AERODYNAMIC = 1
THROW_SCORE_BALANCED = 1
FREE_PUSH = 2
PUSH_COST = 5
PUSH_DIFFICULTY = 18

# F16, the shortest first
REACH_METRES = {"short": 2, "medium": 4, "long": 6}
ARMS_LENGTH = REACH_METRES["short"]
OUTREACHED_PER_CLASS = -1
SHIFTING_REACH = -2

# F17
COVER_PENALTIES = {"no_cover": 0, "half_cover": 1, "shoulders_showing": 2, "head_showing": 4}
SENSED_ENEMY_PENALTY = 2
UNSENSED_ENEMY_PENALTY = 4

# F18
SURPRISE_ATTACK = 5

# F20
DICE_PER_STRENGTH = 1
REFLEXES_PER_STRENGTH_SHORT = -1
MOST_DAMAGE_FACTOR = 2
MOST_ONE_HANDED_FACTOR = 1.5

# F22
PADDED_ARMOUR = 6
PADDING_PER_DIE = 1
STUN_A_HIT = 5

# F23
STUNNING_SHARE = 1 / 2
STUNNED_PHASES = 1
STUNNED_PENALTY = 5

# F24
KNOCKBACK_DICE = 1

# F25: the share of Hits left, and its penalty, the worst first
WOUND_PENALTIES = ((1 / 4, 4), (1 / 2, 2))
LEAST_CHARACTERISTIC = 1

# F26: the dice, and what is added to them
LOCATION_ROLLS = {"level": (3, 0), "high": (2, 1), "low": (2, 6)}

# F27
CRUSHING_SHARE = 1 / 2
CRUSHED_HEALING_SHARE = 1 / 2
LIMB_MENDING_DIFFICULTY = 18
KI_TO_SAVE_A_LIMB = 1

# F28
HITS_BLED_A_ROUND = 1
DYING_PENALTY = 6
DEATH_AT_TIMES_BODY = -2

# F30: the percentage of a ship's SDP that a part bears, and what follows beyond it
SHIP_THRESHOLDS = {
    "helm": (10, "tiller_destroyed"),
    "mast": (10, "no_sailing"),
    "sail": (10, "sail_useless"),
    "cabin": (50, "inoperable"),
    "deck": (50, "ship_sinks"),
    "hull": (20, "ship_leaks"),
    "cargo": (40, "ship_leaks"),
    "passenger": (40, "ship_leaks"),
    "rudder": (10, "no_steering"),
    "oars": (10, "oars_broken"),
}
PIERCED_SAIL_PERCENT = 20
BELOW_WATERLINE_PERCENT = 10
HULL_SINKS_PERCENT = 40
SOMEONE_HIT_IN_SIX = {"helm": 3, "deck": 2}
SHARE_TO_THOSE_ABOARD = {"cargo": 1 / 4, "passenger": 1 / 2}
LEAK_A_ROUND = 5
STEPS_TO_LOSE_ALL_OARS = 4

# F32
MARGIN_A_MISSILE = 4

# F33
MOST_HANKYU_RATING = 3
METRES_PER_MAN_RATING = 20

# F34
QUENCHED_IN_SIX = 5
CRACKED_IN_SIX = 1
CRACK_DIFFICULTIES = {"firearms": 18, "perception": 24}

# F35
BOMB_DIFFICULTY = 10
BLAST_LOST_A_METRE = 2
BLAST_METRES_A_DIE = {"tedan": 2, "bakudan": 4}
SCATTER_METRES_A_POINT = 1
MOST_SCATTER_SHARE = 1 / 2

# F36
BAKUDAN_BANDS_LOST = 1
FUSE_DICE = 1
FUSE_REFEREES_DICE = 3
AIR_BURST_METRES_A_POINT = 2

# F37
HARD_ARMOUR = 10
METAL_DEFENCE_PER_STRENGTH = 2
WEAPON_HITS_SHARE = 1 / 2

# F38
STRENGTH_AN_ENDURANCE = 2
COSTLY_ENDURANCE_PER_STRENGTH = 1
LEAST_WEAPON_ENDURANCE = 1
LEAST_ARMOUR_ENDURANCE = 0
HOT_DAY_FACTOR = 2

# F40
MINOR_VIOLATION_COST = 1
CONVERTS_LEAST_SKILL = 1
PRAYER_DIFFICULTY = 18
WEEKDAY_SERVICE_DIFFICULTY = 22

# F41, in grades of cold
WINTER_CLOTHING_GRADES = 1
SHELTER_GRADES = {None: 0, "crude_shelter": 1, "solid_shelter": 2}
MOST_PRAYER_GRADES = 3

# F42
BREATH_COST = 2
ACTIVE_BREATH_COST = 4
SUFFOCATING_DICE = 1
DROWNING_DICE = 3
FAILURES_TO_DROWN = 2

# F44
RESISTING_DIFFICULTIES = {"blood": 16, "touch": 18, "inhaled": 20, "ingested": 22}
RESISTED_SHARE = 1 / 2
EFFECT_A_POINT = 5


class Substance(NamedTuple):
    route: str
    # In seconds. The house tables give the intervals of fugu and han-myo.
    interval: int
    dice: int
    duration: int
    # "hits", "stun", "mind", "nerves", or none.
    attacks: str = "hits"
    drains: tuple[str, ...] = ()


# F45
SUBSTANCES = {
    "amazake": Substance("ingested", 30 * MINUTE, 1, 30 * MINUTE, ""),
    "shochu": Substance("ingested", 30 * MINUTE, 2, 30 * MINUTE, ""),
    "sake": Substance("ingested", 10 * MINUTE, 1, 30 * MINUTE, ""),
    "sleeping_powder": Substance("inhaled", MINUTE, 2, 10 * MINUTE, "stun"),
    "chin_doku": Substance("ingested", MINUTE, 2, 10 * MINUTE, "mind"),
    "dream_mushroom": Substance("ingested", 10 * MINUTE, 1, TOKI, "mind"),
    "healing_salve": Substance("touch", 0, 1, 0, ""),
    "healing_herbs": Substance("ingested", 0, 1, 0, ""),
    "stimulant": Substance("ingested", 0, 1, 0, ""),
    "fugu": Substance("ingested", 0, 2, 10 * MINUTE, "nerves", drains=("reflexes", "dexterity")),
    "horse_dung": Substance("blood", TOKI, 1, 2 * DAY),
    "han_myo": Substance("ingested", 0, 1, TOKI, drains=("reflexes", "dexterity")),
    "iwami_ginzan": Substance("blood", MINUTE, 3, 10 * MINUTE),
    "mukade": Substance("blood", MINUTE, 2, 10 * MINUTE, drains=("constitution", "strength")),
    "poison_mushroom": Substance("ingested", 10 * MINUTE, 1, TOKI),
    "nuri": Substance("blood", 5 * MINUTE, 2, HOUR),
    "sea_snake": Substance("blood", ROUND, 3, MINUTE, drains=("reflexes", "dexterity")),
    "wolfsbane": Substance("ingested", MINUTE, 2, 10 * MINUTE),
}
SLEEP_TOKI_BASE = 10
LEAST_SLEEP_TOKI = 1
MOST_DOSES_OF = {"healing_salve": 1, "healing_herbs": 1, "stimulant": 3}
STIMULANT_LASTS = HOUR
STIMULANT_CRASH_DICE = 2
MUSHROOM_DIFFICULTIES = {"survival": 10, "local_expert": 14, "cooking": 18}

# F46
DIAGNOSIS_DIFFICULTIES = {"physician": 22, "herbalist": 18, "chemistry": 14}

# F47
BREWING_DIFFICULTY = 14
CRITICAL_DOSES = 2
INTERVAL_STEPS = (PHASE, ROUND, MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE, TOKI)

# F48
STUN_ON_WAKING = 1

# F49
PERIOD_DAYS = {"historic": 7, "chanbara": 5, "anime": 1}
RECOVERY_A_POINT = 5

# F50
STABILISING_DIFFICULTY_PER_HIT = 2

# F51
FOCUS_DIFFICULTY = 14
COMBAT_FOCUS_DIFFICULTY = 18
FOCUS_LASTS_PHASES = 1

# F52: what a point buys
KI_ROLL = 2
KI_CHARACTERISTIC = 1
KI_STUN_DEFENCE = 2
KI_HITS = 5
KI_ENDURANCE = 10

# F54 and F55: the change to good karma, and to bad
KARMA_CHANGES = {
    "earn_good": (1, 0),
    "earn_bad": (0, 1),
    "spend_good": (-1, 0),
    "spend_bad": (0, -1),
    "erase_bad": (-1, -1),
}
MOST_GOOD_KARMA = 10

# F56
SKILL_COST_A_LEVEL = 1
CHARACTERISTIC_COST_A_LEVEL = 5
DRAMATIC_USE_EXPERIENCE = 1

# F57
TRAINING_WEEKS_A_LEVEL = 2
TRAINING_WEEKS_BASE = 10
LEAST_TRAINING_WEEKS = 1
TEACHERS_LEAD = 2
SELF_TAUGHT_UP_TO = 3
SELF_TAUGHT_AGAIN_FROM = 9
WEEKS_A_MONTH = 4

# F58
SCHOOL_BONUS = 1
PROFESSIONAL_SKILL_BONUS = 1
SCHOLASTIC_GIFT_BONUS = 2
APTITUDE_FACTORS = {None: 1, "natural_talent": 2, "slow_learner": 1 / 2}
SOLE_PUPIL_BONUS = 5
MASTER_TEACHER_SKILL = 10
INJURY_FACTORS = {None: 1, "twice_as_long": 2, "thrice_as_long": 3}
INTERRUPTION_WEEKS_BASE = 10

# F59
FEWEST_GAMES_A_RAISE = 3
MOST_GAMES_A_RAISE = 4


class Prefill(NamedTuple):
    source: str
    base: int
    source_a_point: int = 1


# C18
PREFILLS = {
    "will": Prefill("command", 3),
    "intelligence": Prefill("tactics", 3),
    "reflexes": Prefill("swordsmanship", 4, source_a_point=2),
    "weapon_skill": Prefill("swordsmanship", 2),
    "focus_ki": Prefill("valour", 0),
    "dexterity": Prefill("cunning", 4, source_a_point=2),
    "evade": Prefill("cunning", 2),
    "strength": Prefill("vigour", 3),
    "constitution": Prefill("vigour", 3),
    "body": Prefill("vigour", 3),
}
MOST_PREFILLED = 10

# The site's own limits, which no rule states
MOST_LEVEL = 20
MOST_POINTS = 9999
MOST_DOSES = 12
MOST_INJURIES = 12
MOST_BAD_KARMA = 100
MOST_AMMUNITION = 100
FARTHEST = 1000
LOWEST_SETTING = -40
HIGHEST_SETTING = 400
SLOWEST_VOYAGE = 0.001
# After this many tied dice the fighters keep their places, so that typed dice cannot go on for ever.
MOST_TIES = 5
HEALERS_OFFERED = 2
# Holding back only matters to one who is tiring, so it is offered from this share of END down.
TIRING_SHARE = 1 / 2
