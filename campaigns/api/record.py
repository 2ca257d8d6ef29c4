"""What there is to read of a campaign: standings, chronicle, posts and files."""

from uuid import UUID

from django.core.cache import cache
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import get_language
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from armybuilder.accounts import throttling
from armybuilder.armies.api.files import PAPER
from armybuilder.rules.values import Value
from armybuilder.views.api import Endpoint
from armybuilder.web.addresses import full_url
from armybuilder.web.api import PAGE, answer, described, paged
from armybuilder.web.downloads import file_responses
from armybuilder.wording.posts import Post

from .. import announcements, downloads, round_papers, schemas
from ..board import as_member, public_board


class Standings(Endpoint):
    @described("read_standings", "The standings", gives={200: schemas.StandingPage}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(schemas.StandingPage(results=schemas.serialize_standings(as_member(self.user, campaign_id))))


class Chronicle(Endpoint):
    @described(
        "read_chronicle",
        "The chronicle, newest first",
        gives={200: schemas.ChroniclePage},
        errors=[404],
        parameters=[PAGE],
    )
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        chronicle = as_member(self.user, campaign_id).chronicle
        return paged(request, chronicle.events(), schemas.ChroniclePage, lambda rows: list(map(chronicle.entry, rows)))


class RoundPosts(Value):
    round: int
    pairings: Post
    results: Post | None
    waiting: Post | None


class Posts(Value):
    standings: Post
    rounds: list[RoundPosts]
    changes: dict[UUID, Post]


class Announcements(Endpoint):
    @described("read_posts", "Texts for telling the club, plain and as BBCode", gives={200: Posts}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_member(self.user, campaign_id)
        url = full_url(request, reverse("campaign", args=[campaign_id]))
        board.read_all_battles()
        by_round = [
            RoundPosts(
                round=round_.number,
                pairings=announcements.pairings(board, round_, url),
                results=announcements.results(board, round_, url),
                waiting=announcements.waiting(board, round_, url),
            )
            for round_ in board.rounds
            if round_.published
        ]
        changes = announcements.changes(board, board.armies.values(), url)
        return answer(Posts(standings=announcements.standings(board, url), rounds=by_round, changes=changes))


class Public(Endpoint):
    public = ("GET", "HEAD")

    @described(
        "read_public_campaign", "A published campaign", gives={200: schemas.PublicCampaign}, errors=[404], public=True
    )
    def get(self, request: Request, token: str) -> HttpResponse:
        throttling.spend(request, throttling.PUBLIC_CAMPAIGNS)
        board = public_board(token)
        # It holds every battle, so it is kept. Only an army's new name or look waits for the minute to pass.
        key = f"public:{board.id}:{board.circle.stamp}:{get_language()}"
        content = cache.get_or_set(key, lambda: schemas.serialize_public(board).model_dump_json(), timeout=60)
        return HttpResponse(content, content_type="application/json")


class RoundPdf(Endpoint):
    @described(
        "round_papers",
        "Pairings, rosters and result slips, as PDF",
        gives=file_responses("pdf"),
        errors=[404],
        parameters=[PAPER],
    )
    def get(self, request: Request, round_id: UUID) -> HttpResponse:
        return round_papers.round_pdf(request, round_id)


class ChroniclePdf(Endpoint):
    _VERSION = OpenApiParameter(
        "version", str, enum=["own", "members"], description="`members` holds only what every member may see."
    )

    @described(
        "chronicle_papers",
        "The campaign's story, as PDF",
        gives=file_responses("pdf"),
        errors=[404],
        parameters=[PAPER, _VERSION],
    )
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return downloads.chronicle_pdf(request, campaign_id)


class StandingsFile(Endpoint):
    _ENDING = OpenApiParameter("ending", str, "path", enum=["csv", "xlsx"])

    @described(
        "standings_file",
        "The standings, as a spreadsheet",
        gives=file_responses("csv", "xlsx"),
        errors=[404],
        parameters=[_ENDING],
    )
    def get(self, request: Request, campaign_id: UUID, ending: str) -> HttpResponse:
        return downloads.standings_file(request, campaign_id, ending)


class ArmiesArchive(Endpoint):
    @described("armies_archive", "Every army's file, in one archive", gives=file_responses("zip"), errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return downloads.armies_archive(request, campaign_id)
