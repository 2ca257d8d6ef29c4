"""Campaigns as a whole, and their organisers."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.accounts.models import User
from armybuilder.armies.services import Switch
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import PAGE, answer, body_of, described, paged

from .. import schemas, services
from ..board import as_member, as_organiser, my_campaigns, summary_board
from ..schemas import CampaignShape, serialize_campaign


def show_campaign(user: User, campaign_id: UUID) -> CampaignShape:
    return serialize_campaign(as_member(user, campaign_id))


class Campaigns(Endpoint):
    @described("list_campaigns", "Your campaigns", gives={200: schemas.CampaignPage}, errors=[404], parameters=[PAGE])
    def get(self, request: Request) -> HttpResponse:
        return paged(
            request,
            my_campaigns(self.user),
            schemas.CampaignPage,
            lambda rows: [serialize_campaign(summary_board(row, self.user)) for row in rows],
        )

    @described(
        "found_campaign", "Found a campaign", body=services.NewCampaign, gives={201: CampaignShape}, errors=[409]
    )
    def post(self, request: Request) -> HttpResponse:
        campaign_id = services.found(self.user, read(services.NewCampaign, body_of(request)))
        return answer(show_campaign(self.user, campaign_id), 201)


class OneCampaign(Endpoint):
    @described("read_campaign", "Read a campaign", gives={200: CampaignShape}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(show_campaign(self.user, campaign_id))


class Settings(Endpoint):
    @described(
        "change_settings", "Change the settings", body=services.Settings, gives={200: CampaignShape}, errors=[404, 409]
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_member(self.user, campaign_id)
        services.change_settings(self.user, campaign_id, read(services.Settings, body_of(request)))
        return answer(show_campaign(self.user, campaign_id))


class Invite(Endpoint):
    @described(
        "switch_invite", "Make or revoke the invitation", body=Switch, gives={200: CampaignShape}, errors=[404, 409]
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_member(self.user, campaign_id)
        services.invite(self.user, campaign_id, read(Switch, body_of(request)))
        return answer(show_campaign(self.user, campaign_id))


class PublicPage(Endpoint):
    @described(
        "switch_public",
        "Publish or revoke the read-only page",
        body=Switch,
        gives={200: CampaignShape},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_member(self.user, campaign_id)
        services.publish_page(self.user, campaign_id, read(Switch, body_of(request)))
        return answer(show_campaign(self.user, campaign_id))


class Awards(Endpoint):
    @described(
        "award",
        "Add points to an army's standing",
        body=services.NewAward,
        gives={200: CampaignShape},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_member(self.user, campaign_id)
        services.award(self.user, campaign_id, read(services.NewAward, body_of(request)))
        return answer(show_campaign(self.user, campaign_id))


class End(Endpoint):
    @described(
        "end_campaign", "End the campaign, or resume it", body=Switch, gives={200: CampaignShape}, errors=[404, 409]
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_member(self.user, campaign_id)
        services.end(self.user, campaign_id, read(Switch, body_of(request)))
        return answer(show_campaign(self.user, campaign_id))


class Organisers(Endpoint):
    @described(
        "set_organiser",
        "Add or remove an organiser, or hand over",
        body=services.Organiser,
        gives={204: None},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False, ended_too=True)
        services.set_organiser(self.user, campaign_id, read(services.Organiser, body_of(request)))
        return HttpResponse(status=204)
