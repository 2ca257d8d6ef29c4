"""A character's sheet, with all that lasts on it between fights."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from . import numbers

Score = Annotated[int, Field(strict=True, ge=1, le=numbers.MOST_LEVEL)]
Level = Annotated[int, Field(strict=True, ge=0, le=numbers.MOST_LEVEL)]
Small = Annotated[int, Field(strict=True, ge=0, le=100)]
Shift = Annotated[int, Field(strict=True, ge=-50, le=50)]
Amount = Annotated[int, Field(strict=True, ge=0, le=numbers.MOST_POINTS)]
Seconds = Annotated[int, Field(strict=True, ge=0, le=10**8)]

Characteristic = Literal[
    "intelligence", "will", "technique", "reflexes", "dexterity", "constitution", "strength", "body", "move", "piety"
]
Skill = Literal[
    "weapon_skill", "unarmed_skill", "evade", "athletics", "archery", "firearms", "throwing", "iaijutsu", "riding",
    "perception", "concentration", "physician", "focus_ki",
]  # fmt: skip
CHARACTERISTICS: tuple[str, ...] = get_args(Characteristic)
WeaponKey = Literal["katana", "wakizashi", "tanto", "ono", "yari", "naginata", "staff"]
MissileKey = Literal["daikyu", "hankyu", "shuriken", "teppo", "tedan", "bakudan"]
Style = Literal["atemi_waza", "jujutsu", "sumai", "ninpo_taijutsu"]
Martial = Literal[
    "basic_strike", "defensive_strike", "offensive_strike", "killing_strike", "nerve_strike", "martial_block",
    "martial_dodge", "martial_disarm", "martial_escape", "martial_grab", "breakfall", "martial_throw",
    "sacrifice_throw",
]  # fmt: skip
Manoeuvres = Annotated[tuple[Martial, ...], Field(max_length=len(get_args(Martial)))]
Location = Literal["head", "neck", "hand", "arm", "chest", "stomach", "vitals", "thigh", "calf", "foot"]
Faith = Literal["shinto", "buddhist", "catholic", "protestant"]
Venom = Literal["horse_dung", "iwami_ginzan", "mukade", "nuri", "sea_snake"]
Poison = Literal[
    "wolfsbane", "sleeping_powder", "chin_doku", "dream_mushroom", "fugu", "han_myo", "poison_mushroom", Venom
]
SubstanceKey = Literal[Poison, "sake", "amazake", "shochu", "healing_salve", "healing_herbs", "stimulant"]
DRINKS = ("sake", "amazake", "shochu")
DRINK_DULLS = ("dexterity", "reflexes", "will")


class Dose(Value):
    """F44."""

    substance: SubstanceKey = "wolfsbane"
    damage_class: Score = 2
    seconds_run: Seconds = 0
    running_total: Amount = 0
    resisted: Flag = False
    quickened: Flag = False

    @property
    def effect(self) -> int:
        return self.felt(self.running_total)

    def felt(self, rolled: int) -> int:
        return int(rolled * numbers.RESISTED_SHARE) if self.resisted else rolled


class Injury(Value):
    """F27."""

    location: Location = "arm"
    harm: Literal["crushed", "severed", "crippled"] = "crushed"
    hits_to_mend: Amount = 0


class Drained(Value):
    reflexes: Level = 0
    dexterity: Level = 0
    constitution: Level = 0
    strength: Level = 0


class Tied(Value):
    """F56: experience that only one skill can use."""

    skill: Skill = "weapon_skill"
    experience: Small = 0
    earned_this_meeting: Flag = False


class Sheet(Value):
    intelligence: Score = 4
    will: Score = 4
    technique: Score = 4
    reflexes: Score = 4
    dexterity: Score = 4
    constitution: Score = 4
    strength: Score = 4
    body: Score = 4
    move: Score = 4
    piety: Score = 4

    weapon_skill: Level = 2
    unarmed_skill: Level = 2
    evade: Level = 2
    athletics: Level = 2
    archery: Level = 2
    firearms: Level = 2
    throwing: Level = 2
    iaijutsu: Level = 2
    riding: Level = 2
    perception: Level = 2
    concentration: Level = 2
    physician: Level = 2
    focus_ki: Level = 0
    style: Style | None = None
    manoeuvres_learnt: Manoeuvres = ()

    weapon: WeaponKey | None = "katana"
    blade_poison: Venom | None = None
    armour: Literal["light_armour", "ashigaru_armour", "samurai_armour"] | None = "light_armour"
    missile: MissileKey | None = None
    man_rating: Score = 3
    ammunition: Annotated[int, Field(strict=True, ge=0, le=numbers.MOST_AMMUNITION)] = 12

    hits_lost: Amount = 0
    stun_lost: Amount = 0
    stabilised: Flag = False
    dead: Flag = False
    injuries: Annotated[tuple[Injury, ...], Field(max_length=numbers.MOST_INJURIES)] = ()
    doses: Annotated[tuple[Dose, ...], Field(max_length=numbers.MOST_DOSES)] = ()
    drained: Drained = Drained()
    sleep_minutes: Amount = 0
    # What is gathered towards the next recovery period, and towards the next drained point.
    minutes_rested: Seconds = 0
    recovery_gathered: Small = 0

    minor_character: Flag = False
    ki_spent: Level = 0
    good_karma: Annotated[int, Field(strict=True, ge=0, le=numbers.MOST_GOOD_KARMA)] = 0
    bad_karma: Annotated[int, Field(strict=True, ge=0, le=numbers.MOST_BAD_KARMA)] = 0
    faith: Faith = "buddhist"
    priest: Flag = False
    piety_lost: Level = 0
    major_sin: Flag = False
    caste: Literal["buke", "kuge", "bonge", "hinin"] = "buke"
    experience: Amount = 0
    tied_experience: Annotated[tuple[Tied, ...], Field(max_length=len(get_args(Skill)))] = ()

    def current(self, name: str) -> int:
        """A characteristic after poison, drink and stimulants, but before wounds."""
        score: int = getattr(self, name) - vars(self.drained).get(name, 0)
        for dose in self.doses:
            if dose.substance in DRINKS and name in DRINK_DULLS:
                score -= dose.effect // numbers.EFFECT_A_POINT
            elif dose.substance == "stimulant" and name == "dexterity":
                score += dose.effect // numbers.EFFECT_A_POINT
        return max(score, 0)

    @property
    def paralysed(self) -> bool:
        return self.drained.reflexes >= self.reflexes and self.drained.dexterity >= self.dexterity

    @property
    def extra_stun(self) -> int:
        return sum(dose.effect for dose in self.doses if dose.substance == "stimulant")

    @property
    def ki(self) -> int:
        """F51."""
        return 0 if self.minor_character else max(self.focus_ki - self.ki_spent, 0)

    @property
    def dead_at(self) -> int:
        """F28."""
        return numbers.DEATH_AT_TIMES_BODY * self.body


def sheet_from(characteristics: Mapping[str, int]) -> Sheet:
    """C18."""
    scores: dict[str, Any] = {
        name: min(row.base + max(characteristics.get(row.source, 0), 0) // row.source_a_point, numbers.MOST_PREFILLED)
        for name, row in numbers.PREFILLS.items()
    }
    return Sheet(**scores)
