"""A fight as it stands, and what can be done in it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..engine import Place

Manoeuvre = Literal[
    "strike",
    "extra_attack",
    "disarm",
    "knockdown",
    "grapple",
    "feint",
    "guard",
    "called_torso",
    "called_limb",
    "called_head",
]
Other = Literal["defend", "aim", "run", "complex_action", "stand_up", "pick_up", "struggle", "give_up"]
# These take no turn.
Free = Literal[
    "void_armour", "void_calm", "void_gift", "void_extra_action", "void_last_effort", "void_spell", "release"
]
Opening = Literal["ambush", "deceive", "prepare_defence", "void_initiative", "initiative", "swap_initiative"]
Move = Literal[Manoeuvre, Other, Free, Opening, "absorb", "bear"]
MANOEUVRES = get_args(Manoeuvre)
OTHERS = get_args(Other)
FREE = get_args(Free)
OPENING = get_args(Opening)
Stance = Literal["attack", "full_attack"]
VoidSpent = Literal["no_void", "void_dice", "void_raise", "void_skill"]
Raises = Annotated[int, Field(strict=True, ge=0, le=20)]


class Action(Value):
    do: Move
    who: Place | None = None
    target: Place | None = None
    ally: Place | None = Field(None, description="Whom a guard covers, or a gift goes to.")
    stance: Stance = "attack"
    moves: Flag = Field(False, description="A whole move before the attack, rather than half.")
    raises: Raises = Field(0, description="Beyond those that it needs anyway.")
    void_spent: VoidSpent = "no_void"


class Conditions(Value):
    pass


@dataclass
class Guard:
    by: int
    foe: int
    raises: int


@dataclass
class Combatant:
    void: int
    wounds: int = 0
    initiative: int = 0
    stance: str = "attack"
    surprised: bool = False
    void_on_initiative: bool = False
    prone: bool = False
    disarmed: bool = False
    held_by: int | None = None
    yielded: bool = False
    aims: int = 0
    feint: int = 0
    # His Defence roll, and the attackers whom it has been used against.
    defence: int = 0
    defended: list[int] = field(default_factory=list)
    guards: list[Guard] = field(default_factory=list)
    void_armour: bool = False
    # The last round in which his wounds cost him nothing.
    calm_until: int = 0


@dataclass
class State:
    fighters: list[Combatant]
    # 0 until initiative is rolled.
    round: int = 0
    order: list[int] = field(default_factory=list)
    # Who is yet to act in this round, the next first.
    waiting: list[int] = field(default_factory=list)
    # Whether anyone has taken a turn or bought one, which ends the time for changing the order.
    joined: bool = False
    ambushed: bool = False
    # Who is making a last effort while Out.
    effort: int | None = None
    # The blows just taken, which Void can still lessen.
    struck: int | None = None
    blows: list[int] = field(default_factory=list)
