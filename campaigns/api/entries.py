"""How armies come into a campaign, and leave it."""

from uuid import UUID

from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.armies.api.status import Status, show_status
from armybuilder.armies.services import Switch
from armybuilder.rules.army import Character
from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.rules.veterans import survivors
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described

from .. import entries, schemas
from ..board import as_member, as_organiser, read_board
from ..schemas import EntryShape, serialize_entries
from ..seasons import veterans


def _entry(user: User, campaign_id: UUID, army_id: UUID) -> EntryShape:
    board = as_member(user, campaign_id)
    return serialize_entries(board, [board.army(army_id)])[0]


class Invitation(Value):
    campaign: UUID
    name: str
    army: UUID | None = Field(description="The kept army that it hands over.")
    veterans: list[Character] = Field(description="Those whom you may bring from the previous season.")


class Invitations(Endpoint):
    @described("read_invitation", "Where an invitation leads", gives={200: Invitation}, errors=[404])
    def get(self, request: Request, token: str) -> HttpResponse:
        campaign_id, army_id = entries.invited_to(token)
        board = read_board(campaign_id, None)
        old = veterans.last_seasons_army(board, self.user)
        living = survivors(old.draft) if old else []
        return answer(Invitation(campaign=campaign_id, name=board.circle.name, army=army_id, veterans=living))


class Entries(Endpoint):
    @described("list_entries", "The campaign's armies", gives={200: schemas.EntryPage}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_member(self.user, campaign_id)
        return answer(schemas.EntryPage(results=serialize_entries(board, board.armies.values())))

    @described(
        "join",
        "Join, take over a kept army, or come back",
        body=entries.NewEntry,
        gives={201: EntryShape},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        army_state = entries.join(self.user, campaign_id, read(entries.NewEntry, body_of(request)))
        return answer(_entry(self.user, campaign_id, army_state.id), 201)


class Kept(Endpoint):
    @described(
        "keep_army",
        "Keep an army for someone, or adopt one as it is",
        body=entries.KeptArmy,
        gives={201: EntryShape},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        army_state = entries.keep(self.user, campaign_id, read(entries.KeptArmy, body_of(request)))
        return answer(_entry(self.user, campaign_id, army_state.id), 201)


class HandOverLink(Endpoint):
    @described(
        "switch_hand_over",
        "Revoke the link that hands a kept army over, or make a new one",
        body=Switch,
        gives={200: EntryShape},
        errors=[404, 409],
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        army_state, _viewer = access.as_organiser(self.user, army_id, lock=False)
        assert army_state.army.circle_id
        entries.switch_hand_over(self.user, army_id, read(Switch, body_of(request)))
        return answer(_entry(self.user, army_state.army.circle_id, army_id))


class Leave(Endpoint):
    @described(
        "leave_campaign", "Leave or, after the first roll or battle, drop out", gives={204: None}, errors=[404, 409]
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        entries.leave(self.user, army_id)
        return HttpResponse(status=204)


class Resume(Endpoint):
    @described("resume_army", "Come back after dropping out", gives={200: Status}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        entries.resume(self.user, army_id)
        return answer(show_status(self.user, army_id))
