"""What happened, round by round, as one viewer may read it: for the tab, the public page, the book and the API."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.armies import listing
from armybuilder.armies.access import Viewer
from armybuilder.armies.storage import ArmyState
from armybuilder.pictures.api import PhotoShape, serialize_photo
from armybuilder.pictures.services import listed
from armybuilder.rules.looks import WithLook
from armybuilder.rules.values import Value
from armybuilder.web.api import Page
from battles import battle_states, sight
from battles.battle_states import BattleState
from battles.models import State
from battles.reports import ReportShape, serialize_reports
from battles.results import casualties_in, roster_of

from .. import announcements
from ..board import Board, round_name
from ..models import Round
from ..war.provinces import name_of
from ..war.rules.holdings import Cession, Episode, Result
from ..war.schemas import army_name


class ArmyInStory(WithLook):
    army: UUID
    name: str
    player: str
    won: bool


class BattleInStory(Value):
    id: UUID
    name: str
    date: datetime.date | None
    scenario: str
    sides: list[list[ArmyInStory]]
    claims: list[str]
    outcome: str
    conquests: list[str]
    deaths: list[str] = Field(description="By name where you may see the roster, and otherwise by number.")
    summary: str
    reports: list[ReportShape]
    photos: list[PhotoShape]


class RoundInStory(Value):
    id: UUID
    number: int
    name: str
    date: datetime.date | None
    begins: bool = Field(description="False where it goes on from the page before.")
    dispatch: str
    cessions: list[str]
    battles: list[BattleInStory]


class StoryPage(Page[RoundInStory]):
    pass


class Passage(NamedTuple):
    """What pages are counted in: a round's opening, or one of its battles."""

    round: Round
    battle_id: UUID | None = None


def passages(board: Board, newest_first: bool = True) -> list[Passage]:
    fought = defaultdict(list)
    for battle_id, number in board.battles.filter(state__in=(State.STARTED, State.FINISHED)).values_list("pk", "round"):
        fought[number or 1].append(battle_id)
    found = []
    for round_ in reversed(board.rounds) if newest_first else board.rounds:
        if round_.published:
            found += [Passage(round_), *(Passage(round_, battle_id) for battle_id in fought[round_.number])]
    return found


def _land_changed(board: Board, episode: Episode) -> str:
    values = {"province": name_of(board.war.theatre.provinces[episode.province])}
    values |= {"name": army_name(board, episode.army), "holder": army_name(board, episode.holder)}
    if episode.what == "freed":
        return _("{province} becomes neutral").format(**values)
    if episode.what == "ceded":
        return _("{name} gets {province}").format(**values)
    if episode.holder:
        return _("{name} takes {province} from {holder}").format(**values)
    return _("{name} takes {province}").format(**values)


def _deaths(battle_state: BattleState, viewer: Viewer, army_state: ArmyState) -> list[str]:
    casualties = casualties_in(battle_state.battle.result, army_state.id)
    if not battle_state.seal_of(army_state):
        return []
    if not sight.sees_roster(viewer, battle_state, army_state):
        count = len(casualties.fallen)
        return [_("{name}: characters who fell: {count}").format(name=army_state.name, count=count)] if count else []
    names = []
    if casualties.general_fell:
        names.append(_("The general fell"))
    if casualties.fallen:
        names += [one.tag for one in roster_of(battle_state, army_state).characters if one.id in casualties.fallen]
    return [f"{name} ({army_state.name})" for name in names]


def _battle(battle_state: BattleState, viewer: Viewer) -> BattleInStory:
    battle, sides, deaths = battle_state.battle, [], []
    for number, side in enumerate(battle_state.sides):
        won = battle.result is not None and battle.result.winner == number
        sides.append(
            [ArmyInStory(army=one.id, name=one.name, player=one.player, won=won, **one.look._asdict()) for one in side]
        )
    for army_state in battle_state.armies:
        deaths += _deaths(battle_state, viewer, army_state)
    return BattleInStory(
        id=battle.pk,
        name=battle_states.name_of(battle_state),
        date=battle.date,
        scenario=battle.scenario.scenario.name if battle.scenario else "",
        sides=sides,
        claims=announcements.claims_of(battle_state),
        outcome=announcements.outcome_of(battle_state) if battle.result else _("The battle is being fought."),
        conquests=[],
        deaths=deaths,
        summary=battle.report,
        reports=[],
        photos=[],
    )


def _battles(board: Board, viewer: Viewer, battle_ids: list[UUID]) -> dict[UUID, BattleInStory]:
    shown = battle_states.load(board.battles.filter(pk__in=battle_ids), board.armies)
    listing.read_seals(army_state for battle_state in shown for army_state in battle_state.armies)
    reports = serialize_reports(shown, viewer)
    token = "" if board.member else board.campaign.public_token or ""
    photos, conquests = defaultdict(list), defaultdict(list)
    for picture in listed(battle_id__in=battle_ids):
        photos[picture.battle_id].append(serialize_photo(picture, token))
    for episode in board.war.history.episodes if board.on_the_map else ():
        if episode.what == "taken" and isinstance(episode.cause, Result) and episode.cause.battle in battle_ids:
            conquests[episode.cause.battle].append(_land_changed(board, episode))
    told = {}
    for one in shown:
        told[one.id] = _battle(one, viewer).but(
            conquests=conquests[one.id], reports=reports[one.id], photos=photos[one.id]
        )
    return told


def _cessions(board: Board, round_: Round) -> list[str]:
    lines = []
    for episode in board.war.history.episodes if board.on_the_map else ():
        if isinstance(episode.cause, Cession) and max(episode.cause.round, 1) == round_.number:
            lines.append(f"{_land_changed(board, episode)} ({episode.cause.reason})")
    return lines


def tell(board: Board, viewer: Viewer, shown: Iterable[Passage]) -> list[RoundInStory]:
    """`viewer` says whose rosters may be named. The caller has checked that the board tells the story."""
    shown = list(shown)
    battles = _battles(board, viewer, [passage.battle_id for passage in shown if passage.battle_id])
    rounds: dict[UUID, RoundInStory] = {}
    for round_, battle_id in shown:
        if round_.pk not in rounds:
            begins = battle_id is None
            rounds[round_.pk] = RoundInStory(
                id=round_.pk,
                number=round_.number,
                name=round_name(round_),
                date=round_.date,
                begins=begins,
                dispatch=round_.dispatch if begins else "",
                cessions=_cessions(board, round_) if begins else [],
                battles=[],
            )
        if battle_id in battles:
            rounds[round_.pk].battles.append(battles[battle_id])
    return list(rounds.values())
