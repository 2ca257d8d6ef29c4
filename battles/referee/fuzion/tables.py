"""The optional rules, and the house tables (†) of F60 to F66."""

from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from .sheets import Level, Location, Manoeuvres, Martial, Score, Sheet, Shift, Small

Factor = Annotated[float, Field(ge=0, le=10)]
Step = Annotated[int, Field(strict=True, ge=1, le=1000)]
InSix = Annotated[int, Field(strict=True, ge=0, le=6)]
Difficulty = Literal["challenged", "everyday", "competent", "heroic", "incredible", "legendary"]
ShipPart = Literal["helm", "mast", "sail", "cabin", "deck", "hull", "cargo", "passenger", "rudder", "oars"]


class Difficulties(Value):
    """F60."""

    challenged: Small = 10
    everyday: Small = 14
    competent: Small = 18
    heroic: Small = 22
    incredible: Small = 26
    legendary: Small = 30
    critical_success: Small = 18
    critical_failure: Small = 3
    d10_shift: Shift = -5
    d10_critical_success: Small = 10
    d10_critical_failure: Small = 1


class Derived(Value):
    """F61."""

    hits_per_body: Score = 5
    stun_per_point: Score = 5
    stun_from: Literal["body", "constitution"] = "body"
    defence_per_constitution: Level = 2
    recovery_per_strength: Level = 1
    recovery_per_constitution: Score = 1
    endurance_per_constitution: Score = 10
    resistance_per_will: Level = 3


class Spot(Value):
    """F62."""

    location: Location = "chest"
    up_to: Annotated[int, Field(strict=True, ge=3, le=18)] = 18
    multiplier: Factor = 1
    called_shot: Shift = 0


def _spot(location: Location, up_to: int, multiplier: float, called_shot: int) -> Spot:
    return Spot(location=location, up_to=up_to, multiplier=multiplier, called_shot=called_shot)


class Ranges(Value):
    """F63."""

    close_metres: Step = 10
    close_modifier: Shift = 0
    medium_metres: Step = 50
    medium_modifier: Shift = -2
    long_modifier: Shift = -4
    extreme_modifier: Shift = -6
    further_metres: Step = 50
    further_modifier: Shift = -1


class Waking(Value):
    """F64: how far below 0 Stun each pace of recovery reaches."""

    each_phase_to: Small = 10
    each_round_to: Small = 20
    each_minute_to: Small = 30


class Weapon(Value):
    """F65."""

    damage_class: Score = 4
    least_strength: Level = 3
    reach: Literal["short", "medium", "long"] = "medium"
    accuracy: Shift = 0
    lethal: Flag = True
    metal: Flag = True
    two_handed: Flag = False


class Missile(Value):
    damage_class: Score = 1
    listed_range: Step = 15
    shots_a_phase: Score = 1
    accuracy: Shift = 0


class Bow(Value):
    accuracy: Shift = 0
    dexterity_modifier: Shift = -1


class Armour(Value):
    killing_defence: Small = 0
    least_strength: Level = 0


class Grades(Value):
    mild: Small = 2
    intense: Small = 6
    deadly: Small = 12


class Campaign(Value):
    knockback_metres: Factor = 1
    starting_x: Small = 20


class Loads(Value):
    kg_per_strength: Step = 25
    kg_per_modifier: Step = 2
    metres_per_score: Step = 2


class ShipSpot(Value):
    part: ShipPart = "hull"


class School(Value):
    basic_manoeuvres: Manoeuvres = tuple(
        name for name in get_args(Martial) if name not in ("killing_strike", "nerve_strike", "sacrifice_throw")
    )
    advanced_manoeuvres: Manoeuvres = ("killing_strike", "nerve_strike", "sacrifice_throw")


class Sundries(Value):
    """F66, and the house figures scattered through the other rules."""

    metres_per_falling_class: Step = 3
    most_falling_class: Small = 20
    healing_without_care: Factor = 0.5
    calm_ocean: Factor = 1
    swimming_difficulty: Small = 14
    unseen_difficulty: Small = 14
    roll_with_blow_base: Small = 10
    killing_strike_share: Factor = 0.5
    martial_grab_modifier: Shift = 0
    burst_in_six: InSix = 1
    long_scatter_face: Annotated[int, Field(strict=True, ge=1, le=6)] = 1
    least_weapon_hits: Score = 1
    fugu_minutes: Score = 1
    han_myo_minutes: Score = 5
    master_teacher_bonus: Level = 1
    least_award: Small = 1
    most_award: Small = 3
    most_rounds: Annotated[int, Field(strict=True, ge=1, le=40)] = 20


class Vitals(NamedTuple):
    """F61. Neither wounds nor ki change these."""

    hits: int
    stun: int
    stun_defence: int
    recovery: int
    endurance: int
    resistance: int


_UNARMOURED = Armour()


class Tables(Value):
    campaign_level: Literal["historic", "chanbara", "anime"] = "chanbara"
    one_d10: Flag = False
    sure_successes: Flag = False
    general_knowledge_helps: Flag = False
    shifting_reach: Flag = False
    one_die_damage: Flag = False
    one_handed_cap: Flag = False
    hit_locations: Flag = False
    crushing_blows: Flag = False
    dying_penalty: Flag = False
    costly_effort: Flag = False
    waking_roll: Flag = False
    training_takes_time: Flag = False

    difficulties: Difficulties = Difficulties()
    derived: Derived = Derived()
    locations: Annotated[tuple[Spot, ...], Field(min_length=1, max_length=16)] = (
        _spot("head", 4, 2, -4),
        _spot("neck", 5, 1.5, -6),
        _spot("hand", 6, 0.5, -3),
        _spot("arm", 9, 0.5, -2),
        _spot("chest", 11, 1, -1),
        _spot("stomach", 12, 1, -4),
        _spot("vitals", 13, 1.5, -6),
        _spot("thigh", 15, 0.5, -2),
        _spot("calf", 17, 0.5, -4),
        _spot("foot", 18, 0.5, -3),
    )
    ranges: Ranges = Ranges()
    waking: Waking = Waking()

    tanto: Weapon = Weapon(damage_class=1, least_strength=1, reach="short")
    wakizashi: Weapon = Weapon(damage_class=3, least_strength=2)
    katana: Weapon = Weapon()
    ono: Weapon = Weapon(damage_class=6, least_strength=5, two_handed=True)
    yari: Weapon = Weapon(reach="long", two_handed=True)
    naginata: Weapon = Weapon(damage_class=5, least_strength=4, reach="long", two_handed=True)
    staff: Weapon = Weapon(damage_class=3, least_strength=2, reach="long", lethal=False, metal=False, two_handed=True)
    daikyu: Bow = Bow()
    hankyu: Bow = Bow()
    shuriken: Missile = Missile(shots_a_phase=4)
    teppo: Missile = Missile(damage_class=6, listed_range=100)
    tedan: Missile = Missile(damage_class=4, listed_range=20)
    bakudan: Missile = Missile(damage_class=5, listed_range=100)
    light_armour: Armour = Armour(killing_defence=4, least_strength=2)
    ashigaru_armour: Armour = Armour(killing_defence=8, least_strength=3)
    samurai_armour: Armour = Armour(killing_defence=12, least_strength=4)

    atemi_waza: School = School()
    jujutsu: School = School()
    sumai: School = School()
    ninpo_taijutsu: School = School()
    historic: Campaign = Campaign(knockback_metres=0.3, starting_x=16)
    chanbara: Campaign = Campaign()
    anime: Campaign = Campaign(knockback_metres=2, starting_x=24)
    cold: Grades = Grades()
    fire: Grades = Grades()
    loads: Loads = Loads()
    ship_locations: Annotated[tuple[ShipSpot, ...], Field(min_length=2, max_length=20)] = tuple(
        ShipSpot(part=part) for part in get_args(ShipPart)
    )
    sundries: Sundries = Sundries()

    @property
    def campaign(self) -> Campaign:
        campaign: Campaign = getattr(self, self.campaign_level)
        return campaign

    def vitals(self, sheet: Sheet) -> Vitals:
        per, constitution = self.derived, sheet.constitution
        return Vitals(
            hits=sheet.body * per.hits_per_body,
            stun=getattr(sheet, per.stun_from) * per.stun_per_point,
            stun_defence=constitution * per.defence_per_constitution,
            recovery=sheet.strength * per.recovery_per_strength + constitution * per.recovery_per_constitution,
            endurance=constitution * per.endurance_per_constitution,
            resistance=sheet.will * per.resistance_per_will,
        )

    def hits_left(self, sheet: Sheet) -> int:
        return self.vitals(sheet).hits - sheet.hits_lost

    def stun_left(self, sheet: Sheet) -> int:
        return self.vitals(sheet).stun + sheet.extra_stun - sheet.stun_lost

    def armour_of(self, sheet: Sheet) -> Armour:
        return getattr(self, sheet.armour) if sheet.armour else _UNARMOURED

    def knows(self, sheet: Sheet, manoeuvre: str) -> bool:
        """F13."""
        return sheet.style is not None and (
            manoeuvre in getattr(self, sheet.style).basic_manoeuvres or manoeuvre in sheet.manoeuvres_learnt
        )

    def spot_at(self, total: int) -> Spot:
        rows = sorted(self.locations, key=lambda row: row.up_to)
        return next((row for row in rows if total <= row.up_to), rows[-1])

    def spot_named(self, location: str | None) -> Spot | None:
        return next((row for row in self.locations if row.location == location), None)
