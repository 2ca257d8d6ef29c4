"""A new campaign from the last one: its rules, scenarios, teams, map and settings, with its players invited."""

from uuid import UUID

from django.db import transaction
from django.forms.models import model_to_dict
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.models import Circle, RuleVersion
from armybuilder.pictures import services as pictures
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Flag, Title, Value
from battles.models import HouseTables, ScenarioVersion
from battles.scenarios.catalogue import own_scenarios

from .. import services
from ..board import Board, as_organiser
from ..models import Applicant, Campaign, Drawing, Team

_CIRCLE_SETTINGS = ["organisers_roll", "reveal", "system", "scenarios", "plans", "scouting", "has_rewards"]
# What is public is not among them: the new season's players have yet to be told.
_CAMPAIGN_SETTINGS = ["introduction", "scoring", "rewards", "rank_by_koku", "theatre"]


class NextSeason(Value):
    name: Title
    veterans: Flag = Field(False, description="Players may bring their surviving characters.")


def _copy_rules(board: Board, new_id: UUID) -> None:
    rules = board.circle.rules
    assert rules
    # Nothing has been sealed under the new campaign's first version yet.
    RuleVersion.objects.filter(circle=new_id).update(ruleset=rules.ruleset_id, rulings=rules.rulings)
    for tables in HouseTables.objects.filter(circle=board.id):
        HouseTables.objects.create(circle_id=new_id, system=tables.system, changes=tables.changes)
    for version in own_scenarios(board.id):
        texts = model_to_dict(version, ["key", "content", "briefings", "listed"])
        ScenarioVersion.objects.create(circle_id=new_id, picture_id=pictures.copy(version.picture_id, new_id), **texts)


def _copy_map(board: Board, new_id: UUID) -> None:
    if drawing := Drawing.objects.filter(pk=board.id).first():
        picture_id = pictures.copy(drawing.picture_id, new_id)
        Drawing.objects.create(
            campaign_id=new_id, picture_id=picture_id, view=drawing.view, provinces=drawing.provinces
        )


def _invite_players(board: Board, new_id: UUID) -> None:
    teams = {}
    for team in board.teams.values():
        teams[team.pk] = Team.objects.create(campaign_id=new_id, name=team.name, colour=team.colour)
    for army_state in board.armies.values():
        army = army_state.army
        if not army.kept_for:
            team_now = teams[army.team_id] if army.team_id else None
            Applicant.objects.create(campaign_id=new_id, user=army.owner, state=Applicant.State.INVITED, team=team_now)


@transaction.atomic
def begin(user: User, campaign_id: UUID, data: NextSeason) -> UUID:
    board = as_organiser(user, campaign_id, ended_too=True)
    if existing := Campaign.objects.filter(previous=campaign_id).first():
        raise Refused("next_season_exists", name=existing.circle.name)
    new_id = services.found(user, services.NewCampaign(name=data.name))
    Circle.objects.filter(pk=new_id).update(**model_to_dict(board.circle, _CIRCLE_SETTINGS))
    settings = model_to_dict(board.campaign, _CAMPAIGN_SETTINGS)
    Campaign.objects.filter(pk=new_id).update(previous=campaign_id, veterans=data.veterans, **settings)
    circle = Circle.objects.get(pk=new_id)
    for member in board.organisers:
        circle.members.get_or_create(user=member.user, organiser=True)
    _copy_rules(board, new_id)
    _copy_map(board, new_id)
    _invite_players(board, new_id)
    log(board.viewer, "next_season", name=data.name)
    return new_id


def suggested_name(name: str) -> str:
    """After "Kiso" comes "Kiso 2", and after "Kiso 2026" comes "Kiso 2027"."""
    stem, _space, last = name.rpartition(" ")
    if stem and last.isdecimal():
        return f"{stem} {int(last) + 1}"
    return f"{name} 2"
