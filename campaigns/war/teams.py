"""W1 and W3: teams, and what an army shows to its own."""

from collections.abc import Collection
from typing import Annotated
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access, storage
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.services import Switch
from armybuilder.rules import limits
from armybuilder.rules.looks import COLOURS, Colour
from armybuilder.rules.names import folded
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import PARTIAL, Title, Value
from armybuilder.web.errors import not_found
from armybuilder.wording.terms import label

from ..board import Board, as_organiser
from ..models import Team
from . import claims

ArmyIds = Annotated[tuple[UUID, ...], Field(max_length=limits.ARMIES_PER_CAMPAIGN, fail_fast=True)]


class NewTeam(Value):
    name: Title
    colour: Colour | None = Field(None, description="By default its first army's, or else one that is free.")
    armies: ArmyIds = ()


class TeamChange(Value):
    """What is left out stays as it is."""

    model_config = PARTIAL

    name: Title | None = None
    colour: Colour | None = None
    armies: ArmyIds | None = None


def find_team(board: Board, team_id: UUID) -> Team:
    if team_id not in board.teams:
        raise not_found()
    return board.teams[team_id]


def armies_of(board: Board, team: Team) -> list[UUID]:
    return [army_state.id for army_state in board.armies.values() if army_state.army.team_id == team.pk]


def _named(board: Board, name: str) -> Team | None:
    return next((team for team in board.teams.values() if folded(team.name) == folded(name)), None)


def _free_colour(board: Board, wanted: Colour | None) -> Colour:
    taken = {team.colour for team in board.teams.values()}
    if wanted and wanted not in taken:
        return wanted
    return next((colour for colour in COLOURS if colour not in taken), wanted or "grey")


def _add_team(board: Board, name: str, colour: Colour) -> Team:
    if len(board.teams) >= limits.TEAMS:
        raise Refused("too_many_teams", limit=limits.TEAMS)
    team = board.campaign.teams.create(name=name, colour=colour)
    board.teams[team.pk] = team
    return team


def _set_armies(board: Board, team: Team, army_ids: Collection[UUID]) -> None:
    for army_state in map(board.army, army_ids):
        present = army_state.army.team_id
        if present and present != team.pk:
            raise Refused("army_in_a_team", name=army_state.name, team=board.teams[present].name)
    for army_state in board.armies.values():
        # A player chose to show their draft to one team, and must choose again for another.
        if army_state.id in army_ids and not army_state.army.team_id:
            storage.update(army_state, team_id=team.pk, shows_team=False)
        elif army_state.id not in army_ids and army_state.army.team_id == team.pk:
            storage.update(army_state, team_id=None, shows_team=False)


def _log_team(board: Board, team: Team) -> None:
    army_states = [board.armies[army_id] for army_id in armies_of(board, team)]
    names = [army_state.name for army_state in army_states]
    log(board.viewer, "team", involves=army_states, name=team.name, names=names or "—")


@transaction.atomic
def create(user: User, campaign_id: UUID, data: NewTeam) -> Team:
    board = as_organiser(user, campaign_id)
    if _named(board, data.name):
        raise Refused("team_name_taken", name=data.name)
    first_colour = board.army(data.armies[0]).look.colour if data.armies else None
    team = _add_team(board, data.name, data.colour or _free_colour(board, first_colour))
    _set_armies(board, team, data.armies)
    _log_team(board, team)
    claims.follow_proposals(campaign_id)
    return team


@transaction.atomic
def change(user: User, campaign_id: UUID, team_id: UUID, data: TeamChange) -> None:
    board = as_organiser(user, campaign_id)
    team = find_team(board, team_id)
    if data.name and _named(board, data.name) not in (None, team):
        raise Refused("team_name_taken", name=data.name)
    was = team.name, armies_of(board, team)
    team.name = data.name or team.name
    team.colour = data.colour or team.colour
    team.save()
    if data.armies is not None:
        _set_armies(board, team, data.armies)
    if was != (team.name, armies_of(board, team)):
        _log_team(board, team)
        claims.follow_proposals(campaign_id)


@transaction.atomic
def remove(user: User, campaign_id: UUID, team_id: UUID) -> None:
    board = as_organiser(user, campaign_id)
    team = find_team(board, team_id)
    _set_armies(board, team, ())
    log(board.viewer, "team_removed", name=team.name)
    team.delete()
    claims.follow_proposals(campaign_id)


@transaction.atomic
def make_by_clan(user: User, campaign_id: UUID) -> None:
    """Each army that has no team goes into the one that is named after its clan."""
    board = as_organiser(user, campaign_id)
    grown = {}
    for army_state in board.armies.values():
        if not army_state.army.team_id:
            clan = board.rules.rules.clan[army_state.heading.clan]
            name = label(clan)[: limits.NAME]
            # Another organiser may have made it, in another language.
            team = next(filter(None, (_named(board, text) for _language, text in clan.label if text)), None)
            team = team or _named(board, name) or _add_team(board, name, _free_colour(board, clan.look.colour))
            storage.update(army_state, team_id=team.pk, shows_team=False)
            grown[team.pk] = team
    if not grown:
        raise Refused("nothing_changes")
    for team in grown.values():
        _log_team(board, team)
    claims.follow_proposals(campaign_id)


@transaction.atomic
def show_to_team(user: User, army_id: UUID, data: Switch) -> None:
    army_state, _viewer = access.as_owner(user, army_id)
    if data.on and not army_state.army.team_id:
        raise Refused("no_team", name=army_state.name)
    storage.update(army_state, shows_team=data.on)
