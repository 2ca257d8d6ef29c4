"""The campaigns that the site's front page lists, and one player's record across seasons."""

from collections import Counter
from collections.abc import Iterable
from uuid import UUID

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils.text import Truncator
from django.utils.translation import get_language
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.models import Army
from armybuilder.rules.looks import WithLook
from armybuilder.rules.values import Points, Value
from armybuilder.web.api import Page
from armybuilder.web.markdown import plain_text
from battles.models import Side, State

from ..board import Board, my_campaigns
from ..models import Campaign
from ..standings import outcome
from ..story.ending import PodiumPlace, podium

_MOST_LISTED = 12
_LETTERS = 160
_KEPT_SECONDS = 60


class ListedCampaign(Value):
    name: str
    public: str = Field(description="The token of its read-only page.")
    introduction: str = Field(description="How it begins, as plain text.")
    armies: int
    round: int | None
    ended: bool
    champions: list[PodiumPlace] = Field(description="Once it has ended.")


class ListedPage(Page[ListedCampaign]):
    pass


def _listed(campaign: Campaign) -> ListedCampaign:
    board = Board(campaign, None)
    text = plain_text(campaign.introduction)
    return ListedCampaign(
        name=board.circle.name,
        public=campaign.public_token or "",
        introduction=Truncator(text).chars(_LETTERS),
        armies=len(board.armies),
        round=board.open_round.number if board.open_round else None,
        ended=board.circle.ended,
        champions=[one for one in podium(board) if one.place == 1] if board.circle.ended else [],
    )


def listed_campaigns() -> list[ListedCampaign]:
    """The newest. Every visitor reads them, so each is kept until its campaign changes."""
    campaigns = Campaign.objects.filter(listed=True).select_related("circle__rules__ruleset").order_by("-created")
    found = []
    for campaign in campaigns[:_MOST_LISTED]:
        key = f"listed:{campaign.pk}:{campaign.circle.stamp}:{get_language()}"
        if not (listed := cache.get(key)):
            listed = _listed(campaign)
            cache.set(key, listed, _KEPT_SECONDS)
        found.append(listed)
    return found


class SeasonPlayed(WithLook):
    campaign: UUID
    name: str
    ended: bool
    army: UUID
    army_name: str
    rank: int
    of: int = Field(description="How many armies took part.")
    champion: bool
    points: Points
    wins: int
    draws: int
    losses: int


class SeasonPage(Page[SeasonPlayed]):
    pass


def played_campaigns(user: User) -> QuerySet[Campaign]:
    played = Army.objects.filter(owner=user, kept_for="").values("circle")
    return my_campaigns(user).filter(circle__in=played).order_by("-created")


def seasons_of(user: User, campaigns: Iterable[Campaign]) -> list[SeasonPlayed]:
    seasons = []
    for campaign in campaigns:
        board = Board(campaign, user)
        own = board.viewer.own
        for row in board.standings:
            if own and row.army == own.id:
                seasons.append(
                    SeasonPlayed(
                        campaign=board.id,
                        name=board.circle.name,
                        ended=board.circle.ended,
                        army_name=own.name,
                        of=len(board.standings),
                        champion=board.circle.ended and own in board.leaders,
                        **row.model_dump(include={"army", "rank", "points", "wins", "draws", "losses"}),
                        **own.look._asdict(),
                    )
                )
    return seasons


def outcomes_of(user: User) -> Counter[str]:
    """Over all their campaigns."""
    sides = Side.objects.filter(army__owner=user, army__kept_for="", battle__state=State.FINISHED)
    rows = sides.exclude(battle__circle=None).values_list("side", "battle__result__winner", "battle__forfeit")
    return Counter(outcome(side, winner, both_lost=forfeit and winner is None) for side, winner, forfeit in rows)
