"""Reports, dispatches, the story that they make, and its book."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.accounts import throttling
from armybuilder.accounts.models import User
from armybuilder.armies.api.files import PAPER
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import PAGE, answer, body_of, described, paged_items
from armybuilder.web.downloads import file_responses
from armybuilder.web.errors import not_found
from battles import battle_states, reports
from battles.reports import ReportPage

from ...api.campaigns import show_campaign
from ...api.rounds import show_round
from ...board import Board, as_member, as_organiser, public_board
from ...rounds import find_round
from ...schemas import CampaignShape, RoundShape
from .. import book, front, telling
from ..ending import SeasonEnding, ending_of
from ..telling import StoryPage


def show_reports(user: User, battle_id: UUID) -> ReportPage:
    battle_state, viewer = battle_states.find_battle(user, battle_id)
    return ReportPage(results=reports.serialize_reports([battle_state], viewer)[battle_id])


class Reports(Endpoint):
    @described("list_reports", "The players' accounts of a battle", gives={200: ReportPage}, errors=[404])
    def get(self, request: Request, battle_id: UUID) -> HttpResponse:
        return answer(show_reports(self.user, battle_id))


class OneReport(Endpoint):
    @described("write_report", "Write your own", body=reports.WrittenReport, gives={200: ReportPage}, errors=[404, 409])
    def put(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        reports.as_author(self.user, battle_id, army_id, lock=False)
        reports.write(self.user, battle_id, army_id, read(reports.WrittenReport, body_of(request)))
        return answer(show_reports(self.user, battle_id))

    @described("remove_report", "Remove it, with its honour", gives={204: None}, errors=[404])
    def delete(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        reports.remove(self.user, battle_id, army_id)
        return HttpResponse(status=204)


class CampaignFront(Endpoint):
    @described(
        "change_front",
        "Set the introduction, and what is public",
        body=front.Front,
        gives={200: CampaignShape},
        errors=[404],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False, ended_too=True)
        front.change_front(self.user, campaign_id, read(front.Front, body_of(request)))
        return answer(show_campaign(self.user, campaign_id))


class RoundDispatch(Endpoint):
    @described("write_dispatch", "Write a round's dispatch", body=front.Dispatch, gives={200: RoundShape}, errors=[404])
    def post(self, request: Request, round_id: UUID) -> HttpResponse:
        find_round(self.user, round_id)[0].viewer.require_organiser()
        front.write_dispatch(self.user, round_id, read(front.Dispatch, body_of(request)))
        return answer(show_round(self.user, round_id))


def _story(request: Request, board: Board) -> HttpResponse:
    return paged_items(request, telling.passages(board), StoryPage, partial(telling.tell, board, board.viewer))


class Story(Endpoint):
    @described(
        "read_story", "What happened, newest round first", gives={200: StoryPage}, errors=[404], parameters=[PAGE]
    )
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_member(self.user, campaign_id)
        return _story(request, board)


class PublicStory(Endpoint):
    public = ("GET", "HEAD")

    @described(
        "read_public_story",
        "A story that is public",
        gives={200: StoryPage},
        errors=[404],
        parameters=[PAGE],
        public=True,
    )
    def get(self, request: Request, token: str) -> HttpResponse:
        throttling.spend(request, throttling.PUBLIC_CAMPAIGNS)
        board = public_board(token)
        if not board.tells_the_story:
            raise not_found()
        return _story(request, board)


class Ending(Endpoint):
    @described("read_ending", "The podium and the season's records", gives={200: SeasonEnding}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(ending_of(as_member(self.user, campaign_id)))


class Book(Endpoint):
    @described("book", "The season's book, as PDF", gives=file_responses("pdf"), errors=[404], parameters=[PAPER])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return book.book_pdf(request, campaign_id)
