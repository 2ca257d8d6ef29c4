"""A campaign as one viewer may see it. Pages and API both show these, so neither can show more."""

import datetime
from uuid import UUID

from pydantic import Field

from armybuilder.armies.in_campaign.chronicle import ChronicleEntry
from armybuilder.armies.storage import ArmyState, Status
from armybuilder.rules.army import Rulings
from armybuilder.rules.values import Points, Value
from armybuilder.web.api import Page
from battles.schemas import BattleShape, serialize_battle

from .advice import Need, NextStep, needs, next_steps
from .board import Board, round_name
from .models import Round
from .standings import Scoring, Standing


class EntryShape(Value):
    army: UUID
    name: str
    clan: str
    player: str
    kept: bool
    yours: bool
    status: Status
    battles: int
    errors: int | None = Field(description="How many its draft has: for its player and the organisers.")
    claim: str | None = Field(description="The invitation that hands a kept army over: for the organiser who keeps it.")


class EntryPage(Page[EntryShape]):
    pass


def serialize_entry(board: Board, army_state: ArmyState) -> EntryShape:
    army, viewer = army_state.army, board.viewer
    return EntryShape(
        army=army.pk,
        name=army_state.name,
        clan=army_state.draft.clan,
        player=army_state.player,
        kept=bool(army.kept_for),
        yours=viewer.owns(army_state),
        status=army_state.status,
        battles=len(army_state.draft.battles),
        errors=viewer.errors_of(army_state),
        claim=army.claim_token if viewer.owns(army_state) else None,
    )


class RoundShape(Value):
    id: UUID
    number: int
    name: str
    date: datetime.date | None
    deadline: datetime.datetime | None
    published: bool
    battles: list[BattleShape]
    byes: list[UUID]


class RoundPage(Page[RoundShape]):
    pass


def serialize_round(board: Board, round_: Round) -> RoundShape:
    return RoundShape(
        id=round_.pk,
        number=round_.number,
        name=round_name(round_),
        date=round_.date,
        deadline=round_.deadline,
        published=round_.published,
        battles=[serialize_battle(battle_state, board.viewer) for battle_state in board.battles_in(round_)],
        byes=[army_state.id for army_state in board.byes_in(round_)],
    )


class AwardShape(Value):
    points: Points
    reason: str


class StandingShape(Standing):
    name: str
    clan: str
    dropped_out: bool
    fallen: int
    awards: list[AwardShape]


class StandingPage(Page[StandingShape]):
    pass


def serialize_standings(board: Board) -> list[StandingShape]:
    return [
        StandingShape(
            **dict(row),
            name=(army_state := board.armies[row.army]).name,
            clan=army_state.draft.clan,
            dropped_out=army_state.army.dropped_out,
            fallen=sum(len(battle.fallen) for battle in army_state.draft.battles),
            awards=[AwardShape(points=a.points, reason=a.reason) for a in board.awards if a.army_id == row.army],
        )
        for row in board.standings
    ]


class CampaignShape(Value):
    id: UUID
    name: str
    organiser: bool
    organisers: list[str]
    organisers_roll: bool
    reveal: str
    scoring: Scoring
    rulings: Rulings
    system: str | None = Field(description="The combat system at its referee's table.")
    round: int | None
    ended: bool
    winners: list[UUID]
    army: UUID | None = Field(description="The one that you play.")
    next_steps: list[NextStep] = Field(description="For your army, and those that you keep.")
    needs: list[Need] = Field(description="What waits for an organiser.")
    invite: str | None = Field(description="For organisers.")
    public: str | None = Field(description="The token of the read-only page.")


class CampaignPage(Page[CampaignShape]):
    pass


def serialize_campaign(board: Board) -> CampaignShape:
    circle, viewer = board.circle, board.viewer
    return CampaignShape(
        id=board.id,
        name=circle.name,
        organiser=viewer.organiser,
        organisers=[member.user.username for member in board.members if member.organiser],
        organisers_roll=circle.organisers_roll,
        reveal=str(circle.reveal),
        scoring=board.scoring,
        rulings=board.rules.rulings,
        system=circle.system or None,
        round=board.open_round.number if board.open_round else None,
        ended=circle.ended,
        winners=[army_state.id for army_state in board.leaders] if circle.ended else [],
        army=viewer.own.id if viewer.own else None,
        next_steps=next_steps(board),
        needs=list(needs(board)),
        invite=board.campaign.invite_token if viewer.organiser else None,
        public=board.campaign.public_token,
    )


class PublicCampaign(Value):
    name: str
    ended: bool
    rounds: list[RoundShape]
    standings: list[StandingShape]


class ChroniclePage(Page[ChronicleEntry]):
    pass
