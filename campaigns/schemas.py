"""A campaign as one viewer may see it. Pages and API both show these, so neither can show more."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from pydantic import Field

from armybuilder.armies import listing
from armybuilder.armies.in_campaign.chronicle import ChronicleEntry
from armybuilder.armies.storage import ArmyState, Status
from armybuilder.rules.army import Rulings
from armybuilder.rules.looks import WithLook
from armybuilder.rules.values import Points, Value
from armybuilder.web.api import Page
from battles.battle_states import BattleState
from battles.plans.rules.scouting import ScoutingValues
from battles.schemas import BattleShape, serialize_battle

from .advice import Need, NextStep, needs, next_steps
from .board import Board, round_name
from .models import Round
from .standings import Scoring, Standing
from .war.rules.rewards import RewardRates
from .war.schemas import MapShape, TeamShape, serialize_map, serialize_teams


class EntryShape(WithLook):
    army: UUID
    name: str
    clan: str
    player: str
    kept: bool
    yours: bool
    status: Status
    battles: int
    team: UUID | None
    shows_team: bool = Field(description="Its draft, orders and plans: for its player, and those who are shown them.")
    errors: int | None = Field(description="How many its draft has: for its player and the organisers.")
    claim: str | None = Field(description="The invitation that hands a kept army over: for the organiser who keeps it.")


class EntryPage(Page[EntryShape]):
    pass


def _entry(board: Board, army_state: ArmyState) -> EntryShape:
    army, viewer = army_state.army, board.viewer
    return EntryShape(
        army=army.pk,
        name=army_state.name,
        clan=army_state.heading.clan,
        **army_state.look._asdict(),
        player=army_state.player,
        kept=bool(army.kept_for),
        yours=viewer.owns(army_state),
        status=army_state.status,
        battles=army_state.battle - 1,
        team=army.team_id,
        shows_team=army.shows_team and (viewer.owns(army_state) or viewer.is_shown(army_state)),
        errors=viewer.errors_of(army_state),
        claim=army.claim_token if viewer.owns(army_state) else None,
    )


def serialize_entries(board: Board, army_states: Collection[ArmyState]) -> list[EntryShape]:
    if board.viewer.organiser:
        listing.prepare_verdicts(army_states)
    return [_entry(board, army_state) for army_state in army_states]


class RoundShape(Value):
    id: UUID
    number: int
    name: str
    date: datetime.date | None
    deadline: datetime.datetime | None
    starts: datetime.datetime | None = Field(description="The club night, for members.")
    tables: bool
    last: bool
    published: bool
    dispatch: str = Field(description="In Markdown.")
    scenario: str | None = Field(description="The id of the one that its battles get.")
    battles: list[BattleShape]
    byes: list[UUID]


class RoundPage(Page[RoundShape]):
    pass


def serialize_battles(board: Board, shown: Collection[BattleState]) -> list[BattleShape]:
    fought: list[ArmyState] = []
    coming: list[ArmyState] = []
    for battle_state in shown:
        if battle_state.battle.has_started:
            fought += battle_state.armies
        else:
            coming += battle_state.armies
    listing.read_seals(fought)
    if board.viewer.organiser:
        listing.prepare_verdicts(coming)
    return [serialize_battle(battle_state, board.viewer) for battle_state in shown]


def serialize_round(board: Board, round_: Round, shown: Collection[BattleState] | None = None) -> RoundShape:
    """A page names the battles that it has room for."""
    return RoundShape(
        id=round_.pk,
        number=round_.number,
        name=round_name(round_),
        date=round_.date,
        deadline=round_.deadline,
        starts=round_.starts if board.member else None,
        tables=round_.tables,
        last=round_.last,
        published=round_.published,
        dispatch=round_.dispatch if board.tells_the_story else "",
        scenario=round_.scenario,
        battles=serialize_battles(board, board.battles_in(round_) if shown is None else shown),
        byes=[army_state.id for army_state in board.byes_in(round_)],
    )


def serialize_rounds(board: Board) -> list[RoundShape]:
    board.read_all_battles()
    return [serialize_round(board, round_) for round_ in board.rounds]


class AwardShape(Value):
    points: Points
    reason: str


class StandingShape(Standing, WithLook):
    name: str
    clan: str
    player: str | None = Field(description="For members, and in a public story.")
    team: UUID | None
    dropped_out: bool
    fallen: int
    awards: list[AwardShape]


class StandingPage(Page[StandingShape]):
    pass


def serialize_standings(board: Board, shown: Iterable[Standing] | None = None) -> list[StandingShape]:
    """A page names the rows that it has room for."""
    awards = defaultdict(list)
    for award in board.awards:
        awards[award.army_id].append(AwardShape(points=award.points, reason=award.reason))
    rows = []
    for row in board.standings if shown is None else shown:
        army_state = board.armies[row.army]
        rows.append(
            StandingShape(
                **vars(row),
                name=army_state.name,
                clan=army_state.heading.clan,
                **army_state.look._asdict(),
                player=army_state.player if board.tells_the_story else None,
                team=army_state.army.team_id,
                dropped_out=army_state.army.dropped_out,
                fallen=board.scores.fallen[row.army],
                awards=awards[row.army],
            )
        )
    return rows


class CampaignShape(Value):
    id: UUID
    name: str
    introduction: str = Field(description="In Markdown.")
    organiser: bool
    organisers: list[str]
    organisers_roll: bool
    reveal: str
    scoring: Scoring
    scenarios: bool
    plans: bool
    scouting: ScoutingValues
    map: bool = Field(description="It is fought on the map.")
    rewards: RewardRates
    rank_by_koku: bool
    rulings: Rulings
    system: str | None = Field(description="The combat system at its referee's table.")
    round: int | None
    ended: bool
    winners: list[UUID]
    winning_teams: list[UUID]
    army: UUID | None = Field(description="The one that you play.")
    next_steps: list[NextStep] = Field(description="For your army, and those that you keep.")
    needs: list[Need] = Field(description="What waits for an organiser.")
    invite: str | None = Field(description="For organisers.")
    public: str | None = Field(description="The token of the read-only page.")
    public_story: bool = Field(description="That page also shows reports, dispatches, photos and players' names.")
    listed: bool = Field(description="On the site's front page.")
    previous: UUID | None = Field(description="The season before.")


class CampaignPage(Page[CampaignShape]):
    pass


def serialize_campaign(board: Board) -> CampaignShape:
    circle, viewer = board.circle, board.viewer
    return CampaignShape(
        id=board.id,
        name=circle.name,
        introduction=board.campaign.introduction,
        organiser=viewer.organiser,
        organisers=[member.user.username for member in board.organisers],
        organisers_roll=circle.organisers_roll,
        reveal=str(circle.reveal),
        scoring=board.scoring,
        scenarios=circle.scenarios,
        plans=circle.plans,
        scouting=ScoutingValues.model_validate(circle.scouting),
        map=board.on_the_map,
        rewards=RewardRates.model_validate(board.campaign.rewards),
        rank_by_koku=board.campaign.rank_by_koku,
        rulings=board.rules.rulings,
        system=circle.system or None,
        round=board.open_round.number if board.open_round else None,
        ended=circle.ended,
        winners=[army_state.id for army_state in board.leaders] if circle.ended else [],
        winning_teams=[team.pk for team in board.leading_teams] if circle.ended else [],
        army=viewer.own.id if viewer.own else None,
        next_steps=next_steps(board),
        needs=list(needs(board)),
        invite=board.campaign.invite_token if viewer.organiser else None,
        public=board.campaign.public_token,
        public_story=board.campaign.public_story,
        listed=board.campaign.listed,
        previous=board.campaign.previous_id,
    )


class PublicCampaign(Value):
    name: str
    introduction: str
    ended: bool
    public_story: bool
    rounds: list[RoundShape]
    standings: list[StandingShape]
    teams: list[TeamShape]
    map: MapShape | None


def serialize_public(board: Board) -> PublicCampaign:
    return PublicCampaign(
        name=board.circle.name,
        introduction=board.campaign.introduction,
        ended=board.circle.ended,
        public_story=board.campaign.public_story,
        rounds=serialize_rounds(board),
        standings=serialize_standings(board),
        teams=serialize_teams(board) if board.has_teams else [],
        map=serialize_map(board.war) if board.on_the_map else None,
    )


class ChroniclePage(Page[ChronicleEntry]):
    pass
