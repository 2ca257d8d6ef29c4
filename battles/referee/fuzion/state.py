"""A fight as it stands, and what can be done in it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..engine import Place
from . import numbers
from .sheets import Dose, Injury, Location, Score
from .travel import Ground, Weather

Blow = Literal[
    "strike", "draw_and_attack", "charge", "mighty_blow", "haymaker", "club", "move_through", "entangle", "pin",
    "punch", "kick", "grab", "choke", "sweep", "disarm", "basic_strike", "defensive_strike", "offensive_strike",
    "killing_strike", "nerve_strike", "martial_throw", "sacrifice_throw",
]  # fmt: skip
Shot = Literal["shoot", "load_and_shoot", "air_burst", "throw_weapon"]
Grapple = Literal["escape", "break_pin", "squeeze", "throttle", "shove", "hurl", "seize"]
Movement = Literal["walk", "run", "sprint", "retreat"]
# Taken out of turn, these are an Abort.
Guard = Literal["block", "dodge", "dive", "roll_with_blow"]
Deed = Literal[
    "stand_up", "draw", "pick_up", "reload", "double_charge", "aim", "recover", "inspect_barrel", "mount", "dismount",
    "focus", "wait", "other_action", "give_up",
]  # fmt: skip
# These take no turn.
Free = Literal["spend_ki", "good_karma", "bad_karma", "push", "release", "interrupt"]
KiUse = Literal[
    "ki_roll", "ki_strength", "ki_reflexes", "ki_dexterity", "ki_constitution", "ki_body", "ki_move", "ki_defence",
    "ki_hits", "ki_endurance", "ki_fight_on", "ki_limb",
]  # fmt: skip
BLOWS, SHOTS, GRAPPLES, MOVEMENTS, GUARDS, DEEDS, FREE, KI_USES = (
    get_args(kind) for kind in (Blow, Shot, Grapple, Movement, Guard, Deed, Free, KiUse)
)


class Action(Value):
    do: Literal[Blow, Shot, Grapple, Movement, Guard, Deed, Free, "stabilise", "next_phase", "bleed"]
    who: Place | None = None
    target: Place | None = None
    location: Location | None = Field(None, description="For a called shot.")
    effort: Score | None = Field(None, description="The STR put into a blow, if not all of it.")
    ki_use: KiUse = "ki_roll"
    points: Score = Field(1, description="Of ki.")


class Footing(Value):
    """How one side begins."""

    cover_taken: Literal["no_cover", "half_cover", "shoulders_showing", "head_showing"] = "no_cover"
    surprised: Flag = False
    sheathed: Flag = False
    mounted: Flag = False
    unseen: Flag = False


class Conditions(Value):
    distance: Annotated[int, Field(strict=True, ge=0, le=numbers.FARTHEST)] = 2
    turn_order: Literal["by_numbers", "by_reflexes", "by_dice"] = "by_numbers"
    ground: Ground = "plain"
    weather: Weather = "fair"
    hot_day: Flag = False
    horse_move: Score = 8
    first_side: Footing = Footing()
    second_side: Footing = Footing()

    def footing(self, side: int) -> Footing:
        return self.second_side if side else self.first_side


@dataclass
class Combatant:
    hits: int
    stun: int
    endurance: int
    ki: int
    # Metres along the one line on which everybody stands, and from there to the nearest enemy.
    position: int = 0
    distance: int = 0
    cover: int = 0
    # "ready", "sheathed", "dropped" or "lost".
    weapon: str = "ready"
    weapon_damage: int = 0
    blade_coated: bool = False
    ammunition: int = 0
    # The actions that it will take to load.
    loading: int = 0
    double_charged: bool = False
    cracked: bool = False
    crack_known: bool = False

    prone: bool = False
    # Unlike one who merely fell, he cannot attack until he has stood up.
    thrown: bool = False
    mounted: bool = False
    surprised: bool = False
    yielded: bool = False
    dead: bool = False
    stabilised: bool = False
    held_by: int | None = None
    pinned_with: int | None = None
    # Enemies whose longer weapons he has got inside.
    inside: list[int] = field(default_factory=list)
    injuries: list[Injury] = field(default_factory=list)
    doses: list[Dose] = field(default_factory=list)
    # Whether ki can still undo the last injury.
    fresh_injury: bool = False

    # Left by his last action, until his next.
    last_action: str = ""
    dexterity_shift: int = 0
    aims: int = 0
    next_attack: int = 0

    # For this phase only.
    guard: str = ""
    waits: bool = False
    was_hurt: bool = False
    blindness: int = 0
    pushed: int = 0
    boosts: dict[str, int] = field(default_factory=dict)

    # For the next phase's order.
    tie_break: list[int] = field(default_factory=list)
    goes_first: bool = False
    goes_after: int | None = None
    aborted: bool = False
    # The last phase in which each holds.
    stunned_until: int = -1
    focused_until: int = -1

    good_karma: int = 0
    bad_karma: int = 0
    # What karma will make of his next roll, and whether it is his own bad karma.
    fate: int = 0
    cursed: bool = False


@dataclass
class State:
    fighters: list[Combatant]
    # Counted through the whole fight, and 0 before it starts.
    phase: int = 0
    # Who is yet to act in this phase, the next first.
    waiting: list[int] = field(default_factory=list)
    # The referee has ended the fighting.
    stopped: bool = False
