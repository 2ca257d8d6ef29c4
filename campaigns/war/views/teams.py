from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.armies.services import Switch
from armybuilder.views.forms import ButtonForm, SwitchForm
from armybuilder.views.pages import ButtonView
from battles.battle_states import BattleState, title_of

from ...board import Board, as_organiser
from ...views.organising import CampaignFormView
from .. import forms, teams
from ..schemas import TeamShape, serialize_teams


def team_rows(board: Board) -> list[tuple[TeamShape, list[str]]]:
    rows = []
    for team in serialize_teams(board):
        rounded = team.but(mean_points=round(team.mean_points, 2), mean_koku=round(team.mean_koku, 2))
        rows.append((rounded, [board.armies[army_id].name for army_id in team.armies]))
    return rows


def team_mates_meeting(shown: list[BattleState]) -> list[str]:
    """The titles of such battles, while they can still be changed."""
    titles = []
    for battle_state in shown:
        one, other = ({army_state.army.team_id for army_state in side} for side in battle_state.sides)
        if (one & other) - {None} and not battle_state.battle.has_started:
            titles.append(title_of(battle_state))
    return titles


def own_team(board: Board) -> dict[str, Any] | None:
    own = board.viewer.own
    if not own or not own.army.team_id or own.army.team_id not in board.teams:
        return None
    mates = [one for one in board.armies.values() if one.army.team_id == own.army.team_id and one != own]
    return {
        "team": board.teams[own.army.team_id],
        "mates": [(mate, board.viewer.is_shown(mate)) for mate in mates],
        "shows": own.army.shows_team,
    }


@require_safe
def teams_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_organiser(user_of(request), campaign_id, lock=False)
    context = {
        "campaign": board.circle,
        "teams": [(team, names, (board.id, team.id)) for team, names in team_rows(board)],
        "without": [army_state.name for army_state in board.armies.values() if not army_state.army.team_id],
    }
    return render(request, "war/teams.html", context)


class NewTeamView(CampaignFormView):
    form_class = forms.TeamForm
    title = _("New team")
    button = _("Save")

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        self.form_kwargs = {"board": self.board}
        self.back_label = gettext("Teams")
        self.back_url = reverse("teams", args=[campaign_id])

    def form_valid(self, form: forms.TeamForm) -> HttpResponse:
        teams.create(self.user, self.board.id, form.data_for(teams.NewTeam))
        return super().form_valid(form)


class EditTeamView(CampaignFormView):
    form_class = forms.TeamForm
    title = _("Edit the team")
    button = _("Save")

    def load(self, campaign_id: UUID, team_id: UUID) -> None:  # type: ignore[override]
        super().load(campaign_id)
        team = teams.find_team(self.board, team_id)
        self.guarded_by = [self.board.circle]
        self.initial = {"name": team.name, "colour": team.colour, "armies": teams.armies_of(self.board, team)}
        self.form_kwargs = {"board": self.board, "team_id": team_id}
        self.back_label = gettext("Teams")
        self.back_url = reverse("teams", args=[campaign_id])

    def form_valid(self, form: forms.TeamForm) -> HttpResponse:
        teams.change(self.user, self.board.id, self.kwargs["team_id"], form.data_for(teams.TeamChange))
        return super().form_valid(form)


class ClanTeamsView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        teams.make_by_clan(self.user, self.kwargs["campaign_id"])
        return super().form_valid(form)


class RemoveTeamView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        teams.remove(self.user, self.kwargs["campaign_id"], self.kwargs["team_id"])
        return super().form_valid(form)


class ShowTeamView(ButtonView):
    form_class = SwitchForm

    def form_valid(self, form: SwitchForm) -> HttpResponse:
        teams.show_to_team(self.user, self.kwargs["army_id"], form.data_for(Switch))
        return super().form_valid(form)
