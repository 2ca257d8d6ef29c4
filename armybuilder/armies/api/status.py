"""An army's standing in its campaign: submitting, the organiser's tools, and sharing."""

from uuid import UUID

from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request

from armybuilder.accounts.models import User
from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described
from armybuilder.web.errors import not_found
from armybuilder.wording.submitting import before_submitting

from .. import access, services, storage
from ..in_campaign import corrections, rolls, submissions
from ..in_campaign.rolls import RollRequest
from .armies import army_answer
from .schemas import StoredArmy


class Status(Value):
    """An organiser who also plays gets only `status`, `legal` and the requests' ids until they open the roster."""

    army: UUID
    campaign: UUID | None
    battle: int
    status: storage.Status
    legal: bool
    returned_with: str
    notes: list[str] = Field(description="What to know before submitting: what will lock, and what is unused.")
    requests: list[RollRequest]
    share: str | None = Field(description="The token of the read-only link, for its owner.")


def show_status(user: User, army_id: UUID) -> Status:
    army_state, viewer = access.find_army(user, army_id)
    if not (viewer.owns(army_state) or viewer.organiser):
        raise not_found()
    sight, requests = viewer.sees_draft(army_state), rolls.requests_of(army_state)
    return Status(
        army=army_id,
        campaign=army_state.army.circle_id,
        battle=army_state.draft.battle,
        status=army_state.status,
        legal=army_state.report.legal,
        returned_with=army_state.army.returned_with if sight else "",
        notes=before_submitting(army_state.draft, army_state.report) if sight else [],
        requests=requests if sight else [RollRequest(id=request.id, character="") for request in requests],
        share=army_state.army.share_token if viewer.owns(army_state) else None,
    )


class ArmyStatus(Endpoint):
    @described("read_status", "Where the army stands in its campaign", gives={200: Status}, errors=[404])
    def get(self, request: Request, army_id: UUID) -> HttpResponse:
        return answer(show_status(self.user, army_id))


class Submit(Endpoint):
    @described("submit", "Submit a legal roster", gives={200: Status}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        submissions.submit(self.user, army_id)
        return answer(show_status(self.user, army_id))


class Withdraw(Endpoint):
    @described("withdraw", "Withdraw the roster", gives={200: Status}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        submissions.withdraw(self.user, army_id)
        return answer(show_status(self.user, army_id))


class Return(Endpoint):
    @described(
        "return_roster",
        "Return a roster to its player",
        body=submissions.Return,
        gives={200: Status},
        errors=[404, 409],
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        access.find_army(self.user, army_id)
        submissions.send_back(self.user, army_id, read(submissions.Return, body_of(request)))
        return answer(show_status(self.user, army_id))


class Waive(Endpoint):
    @described("waive", "Let a problem stand", body=submissions.NewWaiver, gives={200: Status}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        access.find_army(self.user, army_id)
        submissions.waive(self.user, army_id, read(submissions.NewWaiver, body_of(request)))
        return answer(show_status(self.user, army_id))


class RevokeWaiver(Endpoint):
    @described(
        "revoke_waiver", "Revoke a waiver", body=submissions.WhichProblem, gives={200: Status}, errors=[404, 409]
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        access.find_army(self.user, army_id)
        submissions.revoke_waiver(self.user, army_id, read(submissions.WhichProblem, body_of(request)))
        return answer(show_status(self.user, army_id))


class OpenRoster(Endpoint):
    @described(
        "open_roster", "As an organiser who also plays, open a rival's roster", gives={200: Status}, errors=[404, 409]
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        submissions.open_roster(self.user, army_id)
        return answer(show_status(self.user, army_id))


class Roll(Endpoint):
    @described(
        "roll_for_player",
        "Roll, or enter table dice",
        body=rolls.OrganisersRoll,
        gives={200: Status},
        errors=[404, 409],
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        access.find_army(self.user, army_id)
        rolls.roll_as_organiser(self.user, army_id, read(rolls.OrganisersRoll, body_of(request)))
        return answer(show_status(self.user, army_id))


class Share(Endpoint):
    @described(
        "share", "Make or revoke the read-only link", body=services.Switch, gives={200: Status}, errors=[404, 409]
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        access.find_army(self.user, army_id)
        services.share(self.user, army_id, read(services.Switch, body_of(request)))
        return answer(show_status(self.user, army_id))


class WorkingCopy(Endpoint):
    sends_etag = ("POST",)

    @described(
        "working_copy",
        "Copy a player's draft or sealed roster, to prepare a correction",
        body=corrections.WorkingCopy,
        gives={201: StoredArmy},
        errors=[404, 409],
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        show_status(self.user, army_id)
        return army_answer(
            corrections.working_copy(self.user, army_id, read(corrections.WorkingCopy, body_of(request))), 201
        )
