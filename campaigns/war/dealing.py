"""W5 and W6: switching the map on with a theatre and homes, widening it, and switching it off."""

from dataclasses import replace
from math import dist
from typing import Annotated, NamedTuple
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.pictures.models import Picture, Use
from armybuilder.rules import limits
from armybuilder.rules.changes import Change
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Count, Flag, Key, Value
from battles.models import Battle, State

from ..board import Board, as_organiser
from ..models import Campaign, DealtProvince, Drawing
from . import claims
from .rules.dealing import own_deal, propose_deal, propose_late_home, propose_theatre
from .rules.holdings import Holdings
from .rules.maps import MOST_PROVINCES, Theatre, check_connected, check_redrawn, theatre_of, whole
from .rules.situation import Situation
from .state import War, latest_result

Keys = Annotated[tuple[Key, ...], Field(max_length=MOST_PROVINCES, fail_fast=True)]
# The road to the capital, and the middle of the shipped map.
_USUAL_CENTRE = "omi"
# A campaign that nobody has joined yet still gets a theatre worth looking at.
_FEWEST_ARMIES = 2


class Setup(Value):
    """The site proposes whatever is left out. `provinces` alone changes the theatre, and keeps a deal that fits it."""

    provinces: Keys | None = Field(None, description="The theatre.")
    centre: Key | None = Field(None, description="Or the province round which the site proposes one.")
    homes: Annotated[dict[UUID, Key], Field(max_length=limits.ARMIES_PER_CAMPAIGN)] | None = Field(
        None, description="By army. Given these, nothing else is dealt."
    )
    holders: Annotated[dict[Key, UUID], Field(max_length=MOST_PROVINCES)] | None = None
    seed: Count | None = Field(None, description="Another number gives another deal.")
    preview: Flag = Field(False, description="Only show what it would be.")

    @property
    def only_provinces(self) -> bool:
        return self.provinces is not None and (self.centre, self.homes, self.holders, self.seed) == (None,) * 4


class Proposal(NamedTuple):
    theatre: Theatre
    deal: Holdings


def usual_centre(war: War) -> str:
    if not war.own_map:
        return _USUAL_CENTRE
    if not war.map.provinces:
        raise Refused("theatre_empty")
    left, top, width, height = war.map.view
    return min(war.map.provinces, key=lambda one: dist(one.at, (left + width / 2, top + height / 2))).key


def _theatre(board: Board, data: Setup) -> Theatre:
    war = board.war
    if data.provinces is not None:
        return theatre_of(war.map, data.provinces)
    named = [*(data.homes or {}).values(), *(data.holders or ())]
    just_founded = not (war.deal.holders or board.campaign.previous_id) and war.theatre == whole(war.map)
    if not data.centre and war.theatre.provinces and not just_founded:
        return war.theatre
    if not data.centre and (war.own_map or named):
        return whole(war.map)
    return propose_theatre(war.map, data.centre or usual_centre(war), max(len(board.active), _FEWEST_ARMIES))


def _homes_beside(board: Board, theatre: Theatre, holders: dict[str, UUID]) -> Holdings:
    """For an organiser who gave land but no homes."""
    deal = own_deal(theatre, {}, holders)
    for army_state in board.active:
        if plot := propose_late_home(Situation(theatre, deal, board.war.team_of), army_state.id):
            deal = Holdings({**deal.holders, plot[0]: army_state.id}, {**deal.homes, army_state.id: plot[0]})
    return deal


def propose(board: Board, data: Setup) -> Proposal:
    war, theatre = board.war, _theatre(board, data)
    if war.deal_is_fixed:
        if not data.only_provinces:
            raise Refused("deal_fixed")
        check_redrawn(war.theatre, theatre, war.ever_held_or_claimed)
        return Proposal(theatre, war.deal)

    check_connected(theatre)
    being_fought = [battle.claims for battle in war.battles if battle.state == State.STARTED]
    check_redrawn(war.theatre, theatre, {key for keys in being_fought for key in keys if key})
    for army_id in (*(data.homes or ()), *(data.holders or {}).values()):
        board.army(army_id)
    held = {episode.province for episode in war.history.episodes}
    if data.only_provinces and board.on_the_map and held <= theatre.provinces.keys():
        deal = war.deal
    elif data.homes is not None:
        deal = own_deal(theatre, data.homes, data.holders or {})
    elif data.holders:
        deal = _homes_beside(board, theatre, data.holders)
    else:
        deal = propose_deal(theatre, [army_state.id for army_state in board.active], war.team_of, data.seed or 0)
    return Proposal(theatre, deal)


def previewed(board: Board, proposal: Proposal) -> War:
    """The war as it would stand."""
    if proposal.deal is board.war.deal:
        return replace(board.war, theatre=proposal.theatre)
    return replace(board.war, theatre=proposal.theatre, deal=proposal.deal, cessions=(), battles=())


def _store_deal(board: Board, proposal: Proposal) -> None:
    board.campaign.deal.all().delete()
    board.campaign.cessions.all().delete()
    rows, details = [], []
    for key, army_id in proposal.deal.holders.items():
        home = proposal.deal.is_home(key)
        rows.append(DealtProvince(campaign=board.campaign, province=key, army_id=army_id, home=home))
        values = {"name": board.armies[army_id].name, "province": proposal.theatre.provinces[key].label}
        details.append(Change(code="gets_home" if home else "gets_province", values=values))
    DealtProvince.objects.bulk_create(rows)
    Campaign.objects.filter(pk=board.id).update(dealt_after=latest_result(board.id))
    log(board.viewer, "dealt", details=details)


def store_theatre(board: Board, theatre: Theatre) -> None:
    was = board.war.theatre
    Campaign.objects.filter(pk=board.id).update(theatre=list(theatre.provinces))
    details = []
    if added := theatre.labels(theatre.provinces.keys() - was.provinces.keys()):
        details.append(Change(code="provinces_added", values={"provinces": added}))
    if removed := was.labels(was.provinces.keys() - theatre.provinces.keys()):
        details.append(Change(code="provinces_removed", values={"provinces": removed}))
    if details and was.provinces:
        log(board.viewer, "theatre", details=details)


@transaction.atomic
def set_up(user: User, campaign_id: UUID, data: Setup) -> None:
    board = as_organiser(user, campaign_id)
    war, proposal = board.war, propose(board, data)
    store_theatre(board, proposal.theatre)
    planned = [battle for battle in war.battles if battle.state == State.PLANNED]
    if proposal.deal is war.deal:
        kept = {None, *proposal.theatre.provinces}
        planned = [battle for battle in planned if not kept.issuperset(battle.claims)]
    else:
        _store_deal(board, proposal)
    claims.choose_again(campaign_id, [battle.id for battle in planned], keep_by_hand=True)


def take_off_the_map(board: Board) -> None:
    """While nothing has been fought for."""
    war = board.war
    if war.deal_is_fixed or any(battle.state == State.STARTED and any(battle.claims) for battle in war.battles):
        raise Refused("map_in_use")
    board.campaign.deal.all().delete()
    board.campaign.cessions.all().delete()
    Campaign.objects.filter(pk=board.id).update(theatre=[], rank_by_koku=False)
    with_claims = Battle.objects.filter(circle=board.circle, stakes__isnull=False)
    with_claims.filter(scenario=None).update(attacker=None)
    with_claims.update(stakes=None, by_hand=False)
    if board.on_the_map:
        log(board.viewer, "map_off")


@transaction.atomic
def switch_off(user: User, campaign_id: UUID) -> None:
    """An own map goes too, and so do changes to the shipped one."""
    board = as_organiser(user, campaign_id)
    take_off_the_map(board)
    Drawing.objects.filter(pk=board.id).delete()
    Picture.objects.filter(circle=board.circle, use=Use.MAP).only("pk").delete()
