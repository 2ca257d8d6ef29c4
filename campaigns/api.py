from typing import Annotated
from uuid import UUID

from django.http import HttpResponse
from django.urls import path, reverse
from drf_spectacular.utils import OpenApiParameter
from pydantic import Field, RootModel
from rest_framework.request import Request

from armybuilder.accounts.endpoint import Endpoint, Resource
from armybuilder.accounts.models import User
from armybuilder.armies.api.files import FILE, PAPER
from armybuilder.armies.api.shapes import Rulebook
from armybuilder.armies.api.status import STATUS
from armybuilder.armies.services import Switch
from armybuilder.rules.reading import read, read_one_of
from armybuilder.rules.values import Value
from armybuilder.web.api import PAGE, answer, body_of, described, paged
from armybuilder.wording.posts import Post
from armybuilder.wording.rulebook import rulebook
from battles import bouts
from battles.api import show_battle
from battles.shapes import BattlePage, BattleShape, battle_shape

from . import announcements, corrections, entries, papers, rounds, services, shapes
from .board import Board, as_member, as_organiser, my_campaigns, public_board, read_board
from .corrections import Consequences
from .shapes import CampaignShape, EntryShape, RoundShape, campaign_shape, entry_shape, round_shape
from .versions import Version, versions_of

CAMPAIGN = Resource(CampaignShape, lambda user, campaign_id: campaign_shape(as_member(user, campaign_id)))
ROUND = Resource(RoundShape, lambda user, round_id: round_shape(*rounds.find_round(user, round_id)))


def _entry(user: User, campaign_id: UUID, army_id: UUID) -> HttpResponse:
    board = as_member(user, campaign_id)
    return answer(entry_shape(board, board.army(army_id)), 201)


class Campaigns(Endpoint):
    @described("list_campaigns", "Your campaigns", gives={200: shapes.CampaignPage}, errors=[404], parameters=[PAGE])
    def get(self, request: Request) -> HttpResponse:
        return paged(
            request,
            my_campaigns(self.user),
            shapes.CampaignPage,
            lambda rows: [campaign_shape(Board(row, self.user)) for row in rows],
        )

    @described(
        "found_campaign", "Found a campaign", body=services.NewCampaign, gives={201: CampaignShape}, errors=[409]
    )
    def post(self, request: Request) -> HttpResponse:
        return answer(
            CAMPAIGN.show(self.user, services.found(self.user, read(services.NewCampaign, body_of(request)))), 201
        )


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


class Invitation(Value):
    campaign: UUID
    name: str
    army: UUID | None = Field(description="The kept army that it hands over.")


class Invitations(Endpoint):
    @described("read_invitation", "Where an invitation leads", gives={200: Invitation}, errors=[404])
    def get(self, request: Request, token: str) -> HttpResponse:
        campaign_id, army_id = entries.invited_to(token)
        return answer(Invitation(campaign=campaign_id, name=read_board(campaign_id, None).circle.name, army=army_id))


class Entries(Endpoint):
    @described("list_entries", "The campaign's armies", gives={200: shapes.EntryPage}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_member(self.user, campaign_id)
        return answer(shapes.EntryPage(results=[entry_shape(board, current) for current in board.armies.values()]))

    @described(
        "join",
        "Join, take over a kept army, or come back",
        body=entries.NewEntry,
        gives={201: EntryShape},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        current = entries.join(self.user, campaign_id, read(entries.NewEntry, body_of(request)))
        return _entry(self.user, campaign_id, current.army.pk)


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
        current = entries.keep(self.user, campaign_id, read(entries.KeptArmy, body_of(request)))
        return _entry(self.user, campaign_id, current.army.pk)


class Leave(Endpoint):
    @described(
        "leave_campaign", "Leave or, after the first roll or battle, drop out", gives={204: None}, errors=[404, 409]
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        entries.leave(self.user, army_id)
        return HttpResponse(status=204)


class Rounds(Endpoint):
    @described("list_rounds", "The rounds, with their battles", gives={200: shapes.RoundPage}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_member(self.user, campaign_id)
        return answer(shapes.RoundPage(results=[round_shape(board, round_) for round_ in board.rounds]))

    @described(
        "propose_round", "Propose the next round", body=rounds.NewRound, gives={201: RoundShape}, errors=[404, 409]
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        round_ = rounds.propose(self.user, campaign_id, read(rounds.NewRound, body_of(request)))
        return answer(ROUND.show(self.user, round_.pk), 201)


class OneRound(Endpoint):
    @described("read_round", "Read a round", gives={200: RoundShape}, errors=[404])
    def get(self, request: Request, round_id: UUID) -> HttpResponse:
        return answer(ROUND.show(self.user, round_id))

    @described("discard_round", "Discard a round that is not published", gives={204: None}, errors=[404, 409])
    def delete(self, request: Request, round_id: UUID) -> HttpResponse:
        rounds.discard(self.user, round_id)
        return HttpResponse(status=204)


class Battles(Endpoint):
    @described("list_battles", "The campaign's battles", gives={200: BattlePage}, errors=[404], parameters=[PAGE])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_member(self.user, campaign_id)
        return paged(
            request,
            board.battles,
            BattlePage,
            lambda rows: [battle_shape(bout, board.viewer) for bout in bouts.load(rows, board.armies)],
        )

    @described("plan_battle", "Plan a battle", body=rounds.NewBattle, gives={201: BattleShape}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        battle = rounds.plan(self.user, campaign_id, read(rounds.NewBattle, body_of(request)))
        return answer(show_battle(self.user, battle.pk), 201)


class Standings(Endpoint):
    @described("read_standings", "The standings", gives={200: shapes.StandingPage}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(shapes.StandingPage(results=shapes.standing_shapes(as_member(self.user, campaign_id))))


class Chronicle(Endpoint):
    @described(
        "read_chronicle",
        "The chronicle, newest first",
        gives={200: shapes.ChroniclePage},
        errors=[404],
        parameters=[PAGE],
    )
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        chronicle = as_member(self.user, campaign_id).chronicle
        return paged(request, chronicle.events(), shapes.ChroniclePage, lambda rows: list(map(chronicle.entry, rows)))


class Correction(RootModel[Annotated[corrections.AnyCorrection, Field(discriminator="kind")]]):
    pass


class Corrections(Endpoint):
    @described("correct", "Preview or make a correction", body=Correction, gives={200: Consequences}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        wish = read_one_of("kind", corrections.CORRECTIONS, body_of(request))
        return answer(corrections.correct(self.user, campaign_id, wish))


class CampaignRules(Rulebook):
    versions: list[Version] = Field(description="Newest first.")


class Rules(Endpoint):
    @described(
        "read_campaign_rules", "The campaign's rules and their versions", gives={200: CampaignRules}, errors=[404]
    )
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_member(self.user, campaign_id)
        return answer(
            CampaignRules(ruleset=board.rules.rules, chapters=rulebook(board.rules), versions=versions_of(board))
        )

    @described(
        "change_rules",
        "Preview or make a rule change",
        body=corrections.RuleChange,
        gives={200: Consequences},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        return answer(corrections.change_rules(self.user, campaign_id, read(corrections.RuleChange, body_of(request))))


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
        url = request.build_absolute_uri(reverse("campaign", args=[campaign_id]))
        texts = {army: announcements.changes(board, current, url) for army, current in board.armies.items()}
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
        changes = {army: text for army, text in texts.items() if text}
        return answer(Posts(standings=announcements.standings(board, url), rounds=by_round, changes=changes))


class Public(Endpoint):
    public = ("GET", "HEAD")

    @described(
        "read_public_campaign", "A published campaign", gives={200: shapes.PublicCampaign}, errors=[404], public=True
    )
    def get(self, request: Request, token: str) -> HttpResponse:
        board = public_board(token)
        played = [round_shape(board, round_) for round_ in board.rounds]
        standings = shapes.standing_shapes(board)
        return answer(
            shapes.PublicCampaign(name=board.circle.name, ended=board.circle.ended, rounds=played, standings=standings)
        )


class RoundPapers(Endpoint):
    @described(
        "round_papers", "Pairings, rosters and result slips, as PDF", gives=FILE, errors=[404], parameters=[PAPER]
    )
    def get(self, request: Request, round_id: UUID) -> HttpResponse:
        return papers.round_papers(request, round_id)


class ChroniclePapers(Endpoint):
    @described("chronicle_papers", "The campaign's story, as PDF", gives=FILE, errors=[404], parameters=[PAPER])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return papers.chronicle(request, campaign_id)


class StandingsFile(Endpoint):
    _ENDING = OpenApiParameter("ending", str, "path", enum=["csv", "xlsx"])

    @described("standings_file", "The standings, as a spreadsheet", gives=FILE, errors=[404], parameters=[_ENDING])
    def get(self, request: Request, campaign_id: UUID, ending: str) -> HttpResponse:
        return papers.standings(request, campaign_id, ending)


class ArmiesArchive(Endpoint):
    @described("armies_archive", "Every army's file, in one archive", gives=FILE, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return papers.armies(request, campaign_id)


_OF_CAMPAIGN = {
    "entries": Entries.as_view(),
    "kept": Kept.as_view(),
    "organisers": Organisers.as_view(),
    "rounds": Rounds.as_view(),
    "battles": Battles.as_view(),
    "standings": Standings.as_view(),
    "chronicle": Chronicle.as_view(),
    "corrections": Corrections.as_view(),
    "rules": Rules.as_view(),
    "posts": Announcements.as_view(),
    "settings": CAMPAIGN.action("change_settings", "Change the settings", services.change_settings, services.Settings),
    "invite": CAMPAIGN.action("switch_invite", "Make or revoke the invitation", services.invite, Switch),
    "public": CAMPAIGN.action("switch_public", "Publish or revoke the read-only page", services.publish_page, Switch),
    "awards": CAMPAIGN.action("award", "Add points to an army's standing", services.award, services.NewAward),
    "end": CAMPAIGN.action("end_campaign", "End the campaign, or resume it", services.end, Switch),
}
_OF_ROUND = {
    "details": ROUND.action("describe_round", "Set the name, date or deadline", rounds.describe, rounds.RoundDetails),
    "swap": ROUND.action("swap_armies", "Let two armies trade places", rounds.swap, rounds.Swap),
    "bye": ROUND.action("set_bye", "Give or take back a bye", rounds.set_bye, rounds.ByeWish),
    "publish": ROUND.action("publish_round", "Publish the round", rounds.publish),
}
urlpatterns = [
    path("campaigns/", Campaigns.as_view(), name="campaigns"),
    path("campaigns/<uuid:campaign_id>/", CAMPAIGN.reading("read_campaign", "Read a campaign"), name="campaign"),
    *(
        path(f"campaigns/<uuid:campaign_id>/{name}/", view, name=f"campaign_{name}")
        for name, view in _OF_CAMPAIGN.items()
    ),
    path("rounds/<uuid:round_id>/", OneRound.as_view(), name="round"),
    *(path(f"rounds/<uuid:round_id>/{name}/", view, name=f"round_{name}") for name, view in _OF_ROUND.items()),
    path("rounds/<uuid:round_id>/papers.pdf", RoundPapers.as_view(), name="round_papers"),
    path("campaigns/<uuid:campaign_id>/chronicle.pdf", ChroniclePapers.as_view(), name="chronicle_papers"),
    path("campaigns/<uuid:campaign_id>/standings.<slug:ending>", StandingsFile.as_view(), name="standings_file"),
    path("campaigns/<uuid:campaign_id>/armies.zip", ArmiesArchive.as_view(), name="armies_archive"),
    path("armies/<uuid:army_id>/leave/", Leave.as_view(), name="leave"),
    path(
        "armies/<uuid:army_id>/resume/",
        STATUS.action("resume_army", "Come back after dropping out", entries.resume),
        name="resume",
    ),
    path("invitations/<slug:token>/", Invitations.as_view(), name="invitation"),
    path("public/<slug:token>/", Public.as_view(), name="public"),
]
