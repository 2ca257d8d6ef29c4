from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.armies.services import Switch
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described

from ...board import as_member, as_organiser
from .. import teams
from ..schemas import TeamPage, TeamShape, serialize_teams


def show_teams(user: User, campaign_id: UUID) -> TeamPage:
    return TeamPage(results=serialize_teams(as_member(user, campaign_id)))


def show_team(user: User, campaign_id: UUID, team_id: UUID) -> TeamShape:
    return next(team for team in show_teams(user, campaign_id).results if team.id == team_id)


class Teams(Endpoint):
    @described("list_teams", "The teams' standings", gives={200: TeamPage}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(show_teams(self.user, campaign_id))

    @described("add_team", "Add a team", body=teams.NewTeam, gives={201: TeamShape}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        team = teams.create(self.user, campaign_id, read(teams.NewTeam, body_of(request)))
        return answer(show_team(self.user, campaign_id, team.pk), 201)


class ClanTeams(Endpoint):
    @described("make_clan_teams", "Put each army with no team in its clan's", gives={200: TeamPage}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        teams.make_by_clan(self.user, campaign_id)
        return answer(show_teams(self.user, campaign_id))


class OneTeam(Endpoint):
    @described("change_team", "Change a team", body=teams.TeamChange, gives={200: TeamShape}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID, team_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        teams.change(self.user, campaign_id, team_id, read(teams.TeamChange, body_of(request)))
        return answer(show_team(self.user, campaign_id, team_id))

    @described("remove_team", "Disband it", gives={204: None}, errors=[404, 409])
    def delete(self, request: Request, campaign_id: UUID, team_id: UUID) -> HttpResponse:
        teams.remove(self.user, campaign_id, team_id)
        return HttpResponse(status=204)


class ShowTeam(Endpoint):
    @described(
        "show_to_team",
        "Show an army's rosters, orders and plans to its team, or stop",
        body=Switch,
        gives={204: None},
        errors=[404, 409],
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        access.as_owner(self.user, army_id, lock=False)
        teams.show_to_team(self.user, army_id, read(Switch, body_of(request)))
        return HttpResponse(status=204)
