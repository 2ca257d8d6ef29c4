"""W10: the organiser gives provinces to an army, or frees them."""

from uuid import UUID

from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.rules.changes import Change
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Flag, Key, Reason, Value

from ..board import Board
from ..consequences import Consequences
from ..corrections import with_consequences
from .dealing import Keys
from .state import latest_result


class NewCession(Value):
    army: UUID | None = Field(description="Null frees the provinces.")
    provinces: Keys = ()
    home: Key | None = Field(None, description="A province that it gets as its home. It keeps an earlier one as land.")
    reason: Reason
    adjust_limits: Flag = Field(False, description="Raise each limit that even the cheapest roster would exceed.")
    preview: Flag = Field(False, description="Only show what it would change.")


def _cede(board: Board, data: NewCession) -> list[Change]:
    war = board.war
    war.require_map()
    army_state = board.army(data.army) if data.army else None
    if data.home and not army_state:
        raise Refused("home_for_nobody")
    number = board.open_round.number if board.open_round else 0
    after_result = latest_result(board.id)
    changes = []
    for key in dict.fromkeys(filter(None, (data.home, *data.provinces))):
        values: dict[str, object] = {"province": war.theatre.find(key).label}
        home = key == data.home
        if (war.holdings.holders.get(key), war.holdings.is_home(key)) == (data.army, home):
            continue
        board.campaign.cessions.create(
            province=key, army_id=data.army, home=home, reason=data.reason, round=number, after_result=after_result
        )
        if war.holdings.is_home(key):
            loser = board.armies[war.holdings.holders[key]].name
            changes.append(Change(code="loses_home", values=values | {"name": loser}))
        if army_state:
            values["name"] = army_state.name
            changes.append(Change(code="gets_home" if home else "gets_province", values=values))
        else:
            changes.append(Change(code="province_freed", values=values))
    if not changes:
        raise Refused("nothing_changes")
    log(board.viewer, "ceded" if army_state else "freed", army_state, details=changes, reason=data.reason)
    return changes


def cede(user: User, campaign_id: UUID, data: NewCession) -> Consequences:
    return with_consequences(user, campaign_id, data, lambda board: _cede(board, data))
