"""The house tables (†) of a mass battle, beside those of a duel."""

from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..roll_and_keep import tables as duels
from ..roll_and_keep.sheets import Trait
from ..roll_and_keep.tables import Shift, Small
from .numbers import MOST_WOUND_DICE

# Never 0, so that every battle comes to an end.
Cohesion = Annotated[int, Field(strict=True, ge=1, le=30)]
Hundred = Annotated[int, Field(strict=True, ge=0, le=100)]
WoundDice = Annotated[int, Field(strict=True, ge=0, le=MOST_WOUND_DICE)]


class Outnumbering(Value):
    percent_of_enemy: Annotated[int, Field(strict=True, ge=100, le=10_000)] = 150
    contest_bonus: Small = 0


class Circumstances(Value):
    """M5."""

    outnumbering: Annotated[tuple[Outnumbering, ...], Field(max_length=6)] = (
        Outnumbering(percent_of_enemy=150, contest_bonus=3),
        Outnumbering(percent_of_enemy=200, contest_bonus=5),
        Outnumbering(percent_of_enemy=300, contest_bonus=8),
    )
    better_ground: Shift = 3
    fortified: Shift = 5
    better_troops: Shift = 3
    ambushed: Shift = -5
    most_for_deeds: Small = 5


class CohesionTable(Value):
    """M6."""

    starting_cohesion: Cohesion = 8
    lost_when_even: Cohesion = 1
    lost_when_losing: Cohesion = 2
    lost_when_crushed: Cohesion = 3
    crushing_lead: Hundred = 16


class Scores(Value):
    """M9."""

    check_passed: Shift = 2
    check_failed: Shift = -2
    army_winning: Shift = 2
    army_losing: Shift = -2


class Cell(Value):
    from_score: Hundred = 0
    wound_dice: WoundDice = 0
    glory: Small = 0
    heroic: Flag = False


class Column(Value):
    """M9, for one position."""

    target_number: Hundred = 15
    cells: Annotated[tuple[Cell, ...], Field(min_length=1, max_length=8)] = (Cell(),)


_SUPPORT = Column(
    target_number=10,
    cells=(
        Cell(from_score=0, wound_dice=1, glory=0),
        Cell(from_score=8, wound_dice=0, glory=0),
        Cell(from_score=12, wound_dice=0, glory=0),
        Cell(from_score=16, wound_dice=0, glory=0),
        Cell(from_score=20, wound_dice=0, glory=1),
    ),
)
_DISENGAGED = Column(
    target_number=15,
    cells=(
        Cell(from_score=0, wound_dice=1, glory=0),
        Cell(from_score=8, wound_dice=1, glory=0),
        Cell(from_score=12, wound_dice=0, glory=0),
        Cell(from_score=16, wound_dice=0, glory=1),
        Cell(from_score=20, wound_dice=0, glory=1, heroic=True),
    ),
)
_ENGAGED = Column(
    target_number=20,
    cells=(
        Cell(from_score=0, wound_dice=2, glory=0),
        Cell(from_score=8, wound_dice=2, glory=0),
        Cell(from_score=12, wound_dice=1, glory=1),
        Cell(from_score=16, wound_dice=1, glory=1, heroic=True),
        Cell(from_score=20, wound_dice=0, glory=2, heroic=True),
    ),
)
_FRONT_LINE = Column(
    target_number=25,
    cells=(
        Cell(from_score=0, wound_dice=3, glory=0),
        Cell(from_score=8, wound_dice=2, glory=1),
        Cell(from_score=12, wound_dice=1, glory=1, heroic=True),
        Cell(from_score=16, wound_dice=1, glory=2, heroic=True),
        Cell(from_score=20, wound_dice=0, glory=2, heroic=True),
    ),
)


class Deed(Value):
    """M12. A duel has no use for the skill, trait and target number."""

    from_face: Trait = 1
    deed: Literal["carry_orders", "steady_spearmen", "silence_guns", "breach_enclosure", "duel_officer"] = (
        "carry_orders"
    )
    skill: Literal["athletics", "battle", "weapon_skill", "defence", "stealth"] = "weapon_skill"
    trait: Literal["agility", "awareness", "perception", "reflexes", "strength"] = "agility"
    target_number: Hundred = 0
    glory: Small = 0
    contest_bonus: Small = 0

    @property
    def is_duel(self) -> bool:
        return self.deed == "duel_officer"


_DEEDS = (
    Deed(from_face=1, deed="carry_orders", skill="athletics", target_number=15, glory=1, contest_bonus=1),
    Deed(
        from_face=3,
        deed="steady_spearmen",
        skill="battle",
        trait="awareness",
        target_number=20,
        glory=2,
        contest_bonus=2,
    ),
    Deed(from_face=5, deed="silence_guns", target_number=25, glory=3, contest_bonus=3),
    Deed(from_face=7, deed="breach_enclosure", target_number=30, glory=4, contest_bonus=5),
    Deed(from_face=9, deed="duel_officer", glory=4, contest_bonus=5),
)


class Casualties(Value):
    """M17, in per cent."""

    per_turn: Hundred = 1
    per_cohesion: Hundred = 3
    if_broken: Hundred = 10
    if_destroyed: Hundred = 100


class Tables(duels.Tables):
    circumstances: Circumstances = Circumstances()
    cohesion_table: CohesionTable = CohesionTable()
    scores: Scores = Scores()
    support: Column = _SUPPORT
    disengaged: Column = _DISENGAGED
    engaged: Column = _ENGAGED
    front_line: Column = _FRONT_LINE
    deeds: Annotated[tuple[Deed, ...], Field(min_length=1, max_length=10)] = _DEEDS
    officer_rating: Trait = 2
    failed_deed_dice: WoundDice = 2
    deputy_rating: Trait = 2
    casualties: Casualties = Casualties()
    no_support_afloat: Flag = True
    against_shadowlands: Shift = 5
