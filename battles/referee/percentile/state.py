"""A fight as it stands, and what can be done in it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..engine import Place
from .wounds import Wounds

Blow = Literal["attack", "special_attack"]
Shot = Literal["shoot", "burst", "full_automatic"]
Defence = Literal["parry", "dodge"]
Declaration = Literal[Blow, Shot, Defence, "reload", "stand_up"]
Treatment = Literal["first_aid", "let_time_pass", "tend_everyone"]
Situation = Literal["awkward", "favourable", "prone", "surprised", "in_cover"]
BLOWS, SHOTS, DEFENCES = get_args(Blow), get_args(Shot), get_args(Defence)
DECLARATIONS, TREATMENTS, SITUATIONS = get_args(Declaration), get_args(Treatment), get_args(Situation)


class Target(Value):
    target: Place = 0


class Action(Value):
    do: Literal[
        "draw_lots",
        "resist_pain",
        Declaration,
        "resolve",
        "plain_pass",
        "give_up",
        "set_situation",
        "clear_situation",
        Treatment,
    ]
    who: Place | None = Field(None, description="For first aid, the healer; the attendant if left out.")
    target: Place | None = None
    more_targets: Annotated[tuple[Target, ...], Field(max_length=9, description="Of full automatic fire.")] = ()
    defence: Defence = Field("parry", description="Against whoever attacks during another action.")
    situation: Situation | None = None
    patient: Place | None = None

    @property
    def targets(self) -> list[int]:
        return [] if self.target is None else [self.target, *(more.target for more in self.more_targets)]


class Conditions(Value):
    taken_by_surprise: Literal["nobody", "first_side", "second_side"] = "nobody"
    behind_cover: Literal["nobody", "first_side", "second_side", "both_sides"] = "nobody"
    attended: Flag = True


@dataclass
class Combatant(Wounds):
    situations: list[str] = field(default_factory=list)
    yielded: bool = False
    # The passes of reloading still to do.
    reloading: int = 0
    # Those over whom he has won Advantage, whatever the opening order.
    turned: list[int] = field(default_factory=list)
    # For this pass only.
    pain: int = 0
    declared: str = ""
    targets: list[int] = field(default_factory=list)
    defence: str = "parry"
    # In passes since the fight ended: when his own treatment takes effect, when he can next be treated,
    # and when he is free to treat another.
    treated_at: int | None = None
    next_attempt: int = 0
    busy_until: int = 0

    def leave(self, situation: Situation) -> None:
        if situation in self.situations:
            self.situations.remove(situation)


@dataclass
class State:
    fighters: list[Combatant]
    pass_number: int = 1
    # P4: each begins with Advantage over those after him. It is empty while a lot is to be drawn.
    precedence: list[int] = field(default_factory=list)
    # A pass empties these three in turn.
    in_pain: list[int] = field(default_factory=list)
    undeclared: list[int] = field(default_factory=list)
    to_act: list[int] = field(default_factory=list)
    ordered: bool = False
    # Kept, since a winner who then bleeds to death has still won.
    over: bool = False
    winner: int | None = None
    minute: int = 0
    attendant_busy_until: int = 0
    # The referee has ended the fighting.
    stopped: bool = False
