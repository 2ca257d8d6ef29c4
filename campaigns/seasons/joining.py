"""Asking to join a published campaign, and invitations by name."""

from typing import Literal
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Caption, Flag, Value
from armybuilder.web.api import Page
from armybuilder.web.errors import not_found

from ..board import Board, as_organiser, public_board
from ..models import Applicant
from ..services import require_account

ASKED, INVITED, DECLINED = Applicant.State.ASKED, Applicant.State.INVITED, Applicant.State.DECLINED


def takes_requests(board: Board) -> bool:
    """An organiser who revokes the invitation has closed the door."""
    return bool(board.campaign.invite_token) and not board.circle.ended


class JoinStanding(Value):
    state: Literal["member", "asked", "invited", "declined"]
    invite: str | None = Field(None, description="Once you are invited.")


def request_state_of(user: User, board: Board) -> JoinStanding | None:
    if board.circle.members.filter(user=user).exists():
        return JoinStanding(state="member")
    state = board.campaign.applicants.filter(user=user).values_list("state", flat=True).first()
    if not state:
        return None
    invite = board.campaign.invite_token if state == INVITED else None
    return JoinStanding.model_validate({"state": state, "invite": invite})


class JoinWish(Value):
    message: Caption = ""


@transaction.atomic
def ask(user: User, token: str, data: JoinWish) -> JoinStanding:
    """Asking again changes nothing."""
    require_account(user)
    access.lock_circle(public_board(token).id)
    board = public_board(token)
    if standing := request_state_of(user, board):
        return standing
    if not takes_requests(board):
        raise Refused("takes_no_requests")
    if board.campaign.applicants.filter(state=ASKED).count() >= limits.REQUESTS_TO_JOIN:
        raise Refused("too_many_requests", limit=limits.REQUESTS_TO_JOIN)
    board.campaign.applicants.create(user=user, state=ASKED, message=data.message.strip())
    return JoinStanding(state="asked")


class ApplicantShape(Value):
    id: UUID
    name: str
    state: Literal["asked", "invited", "declined"]
    message: str


class ApplicantPage(Page[ApplicantShape]):
    pass


def applicants_of(board: Board, *states: str) -> list[ApplicantShape]:
    shapes = []
    for row in board.campaign.applicants.filter(state__in=states).select_related("user").order_by("created"):
        fields = {"id": row.pk, "name": row.user.username, "state": row.state, "message": row.message}
        shapes.append(ApplicantShape.model_validate(fields))
    return shapes


class JoinAnswer(Value):
    accept: Flag


@transaction.atomic
def answer(user: User, campaign_id: UUID, applicant_id: UUID, data: JoinAnswer) -> None:
    board = as_organiser(user, campaign_id)
    if data.accept and not board.campaign.invite_token:
        raise Refused("no_invitation")
    applicant = board.campaign.applicants.filter(pk=applicant_id).first()
    if not applicant:
        raise not_found()
    state = INVITED if data.accept else DECLINED
    if applicant.state not in (ASKED, state):
        raise Refused("request_answered")
    applicant.state = state
    applicant.save(update_fields=["state"])


class OwnInvitation(Value):
    campaign: UUID
    name: str
    invite: str


class OwnInvitationPage(Page[OwnInvitation]):
    pass


def invitations_of(user: User) -> list[OwnInvitation]:
    rows = Applicant.objects.filter(user=user, state=INVITED, campaign__circle__ended=False).order_by("-created")
    invitations = []
    for campaign_id, name, token in rows.values_list("campaign", "campaign__circle__name", "campaign__invite_token"):
        if token:
            invitations.append(OwnInvitation(campaign=campaign_id, name=name, invite=token))
    return invitations


@transaction.atomic
def turn_down(user: User, campaign_id: UUID) -> None:
    invitation = Applicant.objects.filter(user=user, campaign=campaign_id, state=INVITED)
    if invitation.exists():
        access.lock_circle(campaign_id)
        invitation.delete()
