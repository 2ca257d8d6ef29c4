"""Finds the two rosters of a comparison, each only as far as the user may see its army (C11)."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any
from uuid import UUID

from pydantic import BeforeValidator, Field

from armybuilder.accounts.models import User
from armybuilder.rules.changes import Change
from armybuilder.rules.comparing import differences, rules_of_both
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.reading import read
from armybuilder.rules.values import Notes, Positive, Value
from armybuilder.wording.changes import worded_changes

from . import access
from .in_campaign import seals
from .in_campaign.seals import Roster
from .storage import ArmyState

_Battle = Annotated[Positive | None, BeforeValidator(typed_number)]


class Query(Value):
    battle: _Battle = None
    other: Notes | None = Field(None, alias="with")
    with_battle: _Battle = None


def read_query(parameters: Mapping[str, Any]) -> Query:
    return read(Query, {key: parameters[key] for key in ("battle", "with", "with_battle") if key in parameters})


@dataclass(frozen=True)
class ComparedRoster:
    """`army_state` holds the draft, which may be hidden: show only the roster."""

    army_state: ArmyState
    roster: Roster
    # The number of the army's last roster that the user may see.
    through: int
    # It was found by its share link, which opens neither its campaign nor its pages.
    shared: bool = False


def _side(army_state: ArmyState, through: int, battle: int | None, shared: bool = False) -> ComparedRoster:
    return ComparedRoster(army_state, seals.roster_numbered(army_state, through, battle or through), through, shared)


def find_roster(user: User, army_id: UUID, battle: int | None) -> ComparedRoster:
    """Without a battle, the newest roster that the user may see."""
    army_state, viewer = access.find_army(user, army_id)
    return _side(army_state, viewer.sees_through(army_state), battle)


def find_other_roster(user: User, named: str, battle: int | None) -> ComparedRoster:
    """`named` is an army's id, or the link by which its owner shares it."""
    army_id = None
    # A share link's token would read as an id too, but for the hyphens.
    if "/" not in named and "-" in named:
        with suppress(ValueError):
            army_id = UUID(named)
    if army_id:
        return find_roster(user, army_id, battle)
    token = named.strip().rpartition("/shared/")[2].partition("/")[0]
    army_state = access.shared_army(token)
    return _side(army_state, army_state.draft.battle, battle, shared=True)


def changes_of(one: ComparedRoster, other: ComparedRoster) -> list[Change]:
    first, second = one.roster.army, other.roster.army
    return worded_changes(differences(first, second), rules_of_both(first, second))
