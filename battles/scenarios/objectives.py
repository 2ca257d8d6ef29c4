"""B8: the objectives that a result names."""

from typing import Annotated

from pydantic import Field

from armybuilder.rules import limits
from armybuilder.rules.changes import Change
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Count

from ..battle_states import BattleState, names
from ..models import Battle, Result

_Places = Annotated[tuple[Count, ...], Field(max_length=limits.OBJECTIVES, fail_fast=True)]
Achieved = Annotated[tuple[_Places, ...], Field(min_length=2, max_length=2, fail_fast=True)]


def checked(battle: Battle, achieved: Achieved | None) -> list[list[int]] | None:
    """As a result stores them."""
    if achieved is None:
        return None
    objectives = battle.scenario.scenario.objectives if battle.scenario and not battle.forfeit else ()
    for side, places in enumerate(achieved):
        for place in places:
            if place >= len(objectives):
                raise Refused("no_such_objective", number=place)
            if not objectives[place].is_open_to(battle.role_of(side)):
                raise Refused("objective_of_other_side", name=objectives[place].text)
    return [sorted(set(places)) for places in achieved] if objectives else None


def open_to(battle: Battle, side: int | None) -> list[tuple[int, str]]:
    """Each objective that the side can achieve: its place, and its text with its points."""
    if not battle.scenario or battle.forfeit:
        return []
    choices = []
    for place, objective in enumerate(battle.scenario.scenario.objectives):
        if objective.is_open_to(battle.role_of(side)):
            choices.append((place, f"{objective.text}\N{NO-BREAK SPACE}(+{objective.points})"))
    return choices


def claimed(battle_state: BattleState) -> list[list[int]] | None:
    """What the players who named any agree on."""
    named = [claim.objectives for claim in battle_state.claims.values() if claim.objectives is not None]
    return named[0] if named and all(one == named[0] for one in named) else None


def objective_names(battle: Battle, result: Result) -> list[list[str]] | None:
    if not battle.scenario or result.objectives is None:
        return None
    objectives = battle.scenario.scenario.objectives
    return [[objectives[place].text for place in places] for places in result.objectives]


def victory_points(battle: Battle, result: Result | None) -> list[int] | None:
    if not battle.scenario or not result or result.objectives is None:
        return None
    return battle.scenario.scenario.victory_points(result.objectives)


def chronicle_details(battle_state: BattleState) -> list[Change]:
    """The final result's victory points, for the chronicle."""
    points = victory_points(battle_state.battle, battle_state.battle.result)
    if not points:
        return []
    one, other = map(names, battle_state.sides)
    return [Change(code="victory_points", values={"one": one, "ones": points[0], "other": other, "others": points[1]})]


def winner_warnings(battle_state: BattleState) -> list[Change]:
    """The points only propose a winner. But a correction of the one that forgets the other is more often a slip."""
    battle = battle_state.battle
    points = victory_points(battle, battle.result)
    if not points or not battle.result or points[0] == points[1]:
        return []
    ahead = points.index(max(points))
    if battle.result.winner == ahead:
        return []
    return [Change(code="against_the_points", values={"name": names(battle_state.sides[ahead])})]
