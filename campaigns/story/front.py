"""The campaign's introduction and dispatches, and how much of it is public. All can be changed after its end."""

from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.services import new_token
from armybuilder.rules.values import PARTIAL, Flag, Markdown, Value
from armybuilder.web.errors import not_found

from ..board import as_organiser
from ..models import Round
from ..rounds import find_round


class Front(Value):
    """What is left out stays as it is. Switching either flag on publishes the read-only page."""

    model_config = PARTIAL

    introduction: Markdown = Field("", description="In Markdown. The read-only page shows it.")
    public_story: Flag = Field(False, description="Reports, dispatches, photos and players' names are public too.")
    listed: Flag = Field(False, description="The site's front page links to it, and later names its champion.")


@transaction.atomic
def change_front(user: User, campaign_id: UUID, data: Front) -> None:
    board = as_organiser(user, campaign_id, ended_too=True)
    campaign, changes = board.campaign, data.model_dump(exclude_unset=True)
    if changes.get("public_story", campaign.public_story) != campaign.public_story:
        log(board.viewer, "story_public" if data.public_story else "story_private")
    if changes.get("listed", campaign.listed) != campaign.listed:
        log(board.viewer, "listed" if data.listed else "unlisted")
    for name, value in changes.items():
        setattr(campaign, name, value)
    if campaign.public_story or campaign.listed:
        campaign.public_token = campaign.public_token or new_token()
    campaign.save()


class Dispatch(Value):
    text: Markdown = Field(description="In Markdown.")


@transaction.atomic
def write_dispatch(user: User, round_id: UUID, data: Dispatch) -> None:
    board, round_ = find_round(user, round_id)
    as_organiser(user, board.id, ended_too=True).round(round_.number)
    if not Round.objects.filter(pk=round_id).update(dispatch=data.text):
        raise not_found()
