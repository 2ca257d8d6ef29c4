"""An army's standing in its campaign: submitting, the organiser's tools, and sharing."""

from uuid import UUID

from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request

from armybuilder.accounts.models import User
from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.views.api import Endpoint, Resource
from armybuilder.web.api import body_of, described
from armybuilder.web.errors import not_found
from armybuilder.wording.submitting import before_submitting

from .. import access, storage
from ..in_campaign import corrections, rolls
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


STATUS = Resource(Status, show_status)


class WorkingCopy(Endpoint):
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
