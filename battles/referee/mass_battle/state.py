"""A battle as it stands, and what can be done in it."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..engine import Place, Side
from ..roll_and_keep import state as fight
from ..roll_and_keep.tables import Small
from .conditions import Position
from .numbers import MOST_FOR_PLAN

Plan = Annotated[int, Field(strict=True, ge=0, le=MOST_FOR_PLAN)]

BetweenTurns = Literal["take_position", "stay", "done", "follow", "void_command", "appoint", "concede", "contest"]
OwnFate = Literal["fate", "fate_paused", "reroll", "let_stand", "accept", "refuse", "attempt", "absorb", "bear"]
Arranging = Literal["assist", "set_cost", "pick_officer", "open_duel"]
WholeTurn = Literal["all_fates", "finish_turn", "reckon"]
Punishment = Literal["penalise", "rout", "destroy"]
Reward = Literal["award_glory", "award_status", "confirm_status"]
BETWEEN_TURNS, WHOLE_TURN = get_args(BetweenTurns), get_args(WholeTurn)
PUNISHMENTS, REWARDS = get_args(Punishment), get_args(Reward)


class Action(Value):
    do: Literal[BetweenTurns, OwnFate, Arranging, WholeTurn, Punishment, Reward, "duel_move"]
    who: Place | None = Field(None, description="In a duel, null is the enemy officer.")
    other: Place | None = Field(None, description="The leader, assistant, opponent or confirming superior.")
    side: Side | None = None
    position: Position | None = None
    plan_first: Plan = 0
    plan_second: Plan = 0
    amount: Small = Field(1, description="Wound dice, an officer's ratings, a penalty, glory or status.")
    void_spent: fight.VoidSpent = "no_void"
    move: fight.Move | None = Field(None, description="In a duel fought blow by blow, as are stance, moves and raises.")
    stance: fight.Stance = "attack"
    moves: Flag = False
    raises: fight.Raises = 0


@dataclass
class Character:
    void: int
    position: Position
    # Where he stood last turn; None while the choice is free.
    held: Position | None = None
    # M2: whom he goes with, as an ordinary soldier.
    leader: int | None = None
    wounds: int = 0
    glory: int = 0
    status: int = 0
    pending_status: int = 0
    refusals: int = 0
    # How far his fate has come this turn.
    stage: Literal["due", "scored", "offered", "accepted", "done"] = "done"
    passed: bool = False
    score: int = 0
    # The d10 that chose his deed, and the wound dice for failing it if the referee has set them.
    deed: int = 0
    cost: int | None = None
    # His opponent in a duel, if the referee has picked one: a fighter, or an officer of these ratings.
    foe: int | None = None
    foe_rating: int | None = None
    free_raises: int = 0
    has_assisted: bool = False
    # The wounds just taken, which Void can still lessen.
    blow: int = 0
    # His position for the coming turn has been chosen.
    ready: bool = False


@dataclass
class Army:
    cohesion: int
    # None while a nameless deputy commands.
    general: int | None
    standing: Literal["winning", "even", "losing"] | None = None
    # For the next contest.
    deeds_bonus: int = 0
    refusal_penalty: int = 0
    void_on_contest: bool = False
    conceded: bool = False
    destroyed: bool = False


@dataclass
class Duel:
    who: int
    fight: fight.State


@dataclass
class State:
    fighters: list[Character]
    armies: list[Army]
    phase: Literal["positions", "fates", "over"] = "positions"
    # The turns begun, each by its contest.
    turn: int = 0
    duel: Duel | None = None
