from uuid import UUID

from django.http import HttpResponse
from django.urls import path
from rest_framework.request import Request

from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import PAGE, answer, body_of, described, paged

from ..api.campaigns import show_campaign
from ..board import as_organiser, public_board
from ..models import Applicant
from ..schemas import CampaignShape
from . import club, joining, next_season
from .joining import ApplicantPage


class Next(Endpoint):
    @described(
        "begin_next_season",
        "Found the next season, and invite the same players",
        body=next_season.NextSeason,
        gives={201: CampaignShape},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False, ended_too=True)
        new_id = next_season.begin(self.user, campaign_id, read(next_season.NextSeason, body_of(request)))
        return answer(show_campaign(self.user, new_id), 201)


class Ask(Endpoint):
    @described(
        "ask_to_join",
        "Ask to join a published campaign, or learn the answer",
        body=joining.JoinWish,
        gives={200: joining.JoinStanding},
        errors=[404, 409],
    )
    def post(self, request: Request, token: str) -> HttpResponse:
        public_board(token)
        return answer(joining.ask(self.user, token, read(joining.JoinWish, body_of(request))))


class Applicants(Endpoint):
    @described("list_applicants", "Who has asked to join, or is invited", gives={200: ApplicantPage}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_organiser(self.user, campaign_id, lock=False, ended_too=True)
        return answer(ApplicantPage(results=joining.applicants_of(board, *Applicant.State.values)))


class OneApplicant(Endpoint):
    @described(
        "answer_applicant", "Invite them, or decline", body=joining.JoinAnswer, gives={204: None}, errors=[404, 409]
    )
    def post(self, request: Request, campaign_id: UUID, applicant_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        joining.answer(self.user, campaign_id, applicant_id, read(joining.JoinAnswer, body_of(request)))
        return HttpResponse(status=204)


class OwnInvitations(Endpoint):
    @described("list_own_invitations", "The campaigns that have invited you", gives={200: joining.OwnInvitationPage})
    def get(self, request: Request) -> HttpResponse:
        return answer(joining.OwnInvitationPage(results=joining.invitations_of(self.user)))


class OwnInvitation(Endpoint):
    @described("turn_invitation_down", "Turn one down", gives={204: None}, errors=[404])
    def delete(self, request: Request, campaign_id: UUID) -> HttpResponse:
        joining.turn_down(self.user, campaign_id)
        return HttpResponse(status=204)


class Seasons(Endpoint):
    @described(
        "list_own_seasons", "Your record, newest first", gives={200: club.SeasonPage}, errors=[404], parameters=[PAGE]
    )
    def get(self, request: Request) -> HttpResponse:
        campaigns = club.played_campaigns(self.user)
        return paged(request, campaigns, club.SeasonPage, lambda rows: club.seasons_of(self.user, rows))


class Club(Endpoint):
    public = ("GET", "HEAD")

    @described("list_club", "The listed campaigns, and their champions", gives={200: club.ListedPage}, public=True)
    def get(self, request: Request) -> HttpResponse:
        return answer(club.ListedPage(results=club.listed_campaigns()))


urlpatterns = [
    path("club/", Club.as_view(), name="club"),
    path("accounts/me/seasons/", Seasons.as_view(), name="seasons"),
    path("accounts/me/invitations/", OwnInvitations.as_view(), name="own_invitations"),
    path("accounts/me/invitations/<uuid:campaign_id>/", OwnInvitation.as_view(), name="own_invitation"),
    path("public/<slug:token>/ask/", Ask.as_view(), name="public_ask"),
    path("campaigns/<uuid:campaign_id>/next/", Next.as_view(), name="next_season"),
    path("campaigns/<uuid:campaign_id>/applicants/", Applicants.as_view(), name="applicants"),
    path("campaigns/<uuid:campaign_id>/applicants/<uuid:applicant_id>/", OneApplicant.as_view(), name="applicant"),
]
