"""C7 and C8: rounds, and who meets whom in them."""

import datetime
from collections import Counter
from typing import Annotated, Literal
from uuid import UUID

from django.db import transaction
from pydantic import AwareDatetime, Field

from armybuilder.accounts.models import User
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Flag, Name, Positive, Value
from armybuilder.web.errors import not_found
from battles import battle_states
from battles import services as battles
from battles.models import Battle, Side, State

from . import pairing
from .board import Board, as_member, as_organiser
from .models import Bye, Round

# Far enough from the ends of the calendar to be shown in any time zone.
_EARLIEST, _LATEST = (datetime.datetime(year, 1, 1, tzinfo=datetime.UTC) for year in (1900, 9000))
Moment = Annotated[AwareDatetime, Field(ge=_EARLIEST, le=_LATEST)]


class RoundDetails(Value):
    """What is left out stays as it is."""

    name: Name = ""
    date: datetime.date | None = None
    deadline: Moment | None = Field(None, description="For rosters. Nothing happens by itself when it passes.")


class NewRound(RoundDetails):
    pairing: Literal["hand", "round_robin", "swiss"] = "hand"


def find_round(user: User, round_id: UUID, write: bool = False) -> tuple[Board, Round]:
    if not (row := Round.objects.filter(pk=round_id).first()):
        raise not_found()
    board = as_member(user, row.campaign_id)
    board.round(row.number)
    if write:
        board = as_organiser(user, row.campaign_id)
    return board, board.round(row.number)


def _field(board: Board) -> pairing.Field[UUID]:
    games = board.games([State.PLANNED, State.STARTED, State.FINISHED])
    table = [row for row in board.standings_with(games) if not board.armies[row.army].army.dropped_out]
    met = Counter(frozenset((one, other)) for game in games for one in game.sides[0] for other in game.sides[1])
    points, byes = {row.army: row.points for row in table}, Counter({row.army: row.byes for row in table})
    return pairing.Field([row.army for row in table], points, met, byes)


def _new_round(board: Board, **fields: object) -> Round:
    if len(board.rounds) >= limits.COUNT:
        raise Refused("too_many_rounds", limit=limits.COUNT)
    return board.campaign.rounds.create(number=len(board.rounds) + 1, **fields)


@transaction.atomic
def propose(user: User, campaign_id: UUID, data: NewRound) -> Round:
    """Only organisers see the new round until it is published."""
    board = as_organiser(user, campaign_id)
    if any(not round_.published for round_ in board.rounds):
        raise Refused("round_unpublished")
    round_ = _new_round(board, **data.model_dump(exclude={"pairing"}))
    if data.pairing != "hand":
        field = _field(board)
        if len(field.ranked) < 2:
            raise Refused("too_few_armies")
        seating = [army_state.id for army_state in board.active]
        for one, other in pairing.swiss(field) if data.pairing == "swiss" else pairing.round_robin(field, seating):
            battles.create([[one], [other]], circle=board.circle, round=round_.number, state=State.PROPOSED)
        if field.bye:
            round_.byes.create(army_id=field.bye)
    return round_


@transaction.atomic
def describe(user: User, round_id: UUID, data: RoundDetails) -> None:
    _board, round_ = find_round(user, round_id, write=True)
    Round.objects.filter(pk=round_.pk).update(**data.model_dump(exclude_unset=True))


@transaction.atomic
def publish(user: User, round_id: UUID) -> None:
    board, round_ = find_round(user, round_id, write=True)
    if not round_.published:
        Round.objects.filter(pk=round_.pk).update(published=True)
        Battle.objects.filter(circle=board.circle, round=round_.number, state=State.PROPOSED).update(
            state=State.PLANNED
        )
        log(board.viewer, "round_published", number=round_.number)


@transaction.atomic
def discard(user: User, round_id: UUID) -> UUID:
    """Returns its campaign's id."""
    board, round_ = find_round(user, round_id, write=True)
    if round_.published:
        raise Refused("round_published")
    Battle.objects.filter(circle=board.circle, round=round_.number).delete()
    round_.delete()
    return board.id


def _playing(board: Board, armies: list[UUID]) -> None:
    for army_id, count in Counter(armies).items():
        army_state = board.army(army_id)
        if count > 1:
            raise Refused("army_twice", name=army_state.name)
        if army_state.army.dropped_out:
            raise Refused("army_dropped_out", name=army_state.name)


Armies = Annotated[tuple[UUID, ...], Field(min_length=1, max_length=limits.ARMIES_PER_CAMPAIGN, fail_fast=True)]


class NewBattle(Value):
    sides: Annotated[tuple[Armies, ...], Field(min_length=2, max_length=2, fail_fast=True)]
    round: Positive | None = Field(None, description="The last published round by default. Round 1 opens by itself.")
    name: Name = ""
    place: Name = ""
    date: datetime.date | None = None


@transaction.atomic
def plan(user: User, campaign_id: UUID, data: NewBattle) -> Battle:
    board = as_organiser(user, campaign_id)
    armies = [army for side in data.sides for army in side]
    _playing(board, armies)
    if data.round:
        round_ = board.round(data.round)
    else:
        round_ = board.open_round or next(iter(board.rounds), None) or _new_round(board, published=True)
    round_.byes.filter(army__in=armies).delete()
    state = State.PLANNED if round_.published else State.PROPOSED
    details = data.model_dump(include={"name", "place", "date"})
    battle = battles.create(data.sides, circle=board.circle, round=round_.number, state=state, **details)
    battle_states.load(Battle.objects.filter(pk=battle.pk), board.armies)[0].log(board.viewer, "planned")
    return battle


class Swap(Value):
    one: UUID
    other: UUID


@transaction.atomic
def swap(user: User, round_id: UUID, data: Swap) -> None:
    """Two armies trade places in the round's battles that have not started, and in its byes."""
    board, round_ = find_round(user, round_id, write=True)
    if data.one == data.other:
        raise Refused("army_twice", name=board.army(data.one).name)
    trade = {data.one: board.army(data.other), data.other: board.army(data.one)}
    waiting = {"battle__circle": board.circle, "battle__round": round_.number}
    sides = list(Side.objects.filter(**waiting, battle__state__in=[State.PROPOSED, State.PLANNED], army__in=trade))
    byes = list(round_.byes.filter(army__in=trade))
    if not sides and not byes:
        raise Refused("nothing_changes")
    _playing(board, list({trade[army].army.pk for army in {s.army_id for s in sides} | {b.army_id for b in byes}}))
    Side.objects.filter(pk__in=[side.pk for side in sides]).delete()
    Bye.objects.filter(pk__in=[bye.pk for bye in byes]).delete()
    Side.objects.bulk_create(Side(battle_id=s.battle_id, side=s.side, army=trade[s.army_id].army) for s in sides)
    Bye.objects.bulk_create(Bye(round=round_, army=trade[bye.army_id].army) for bye in byes)
    if round_.published:
        one, other = (army_state.name for army_state in trade.values())
        log(board.viewer, "swapped", involves=trade.values(), one=one, other=other, number=round_.number)


class ByeWish(Value):
    army: UUID
    on: Flag = True


@transaction.atomic
def set_bye(user: User, round_id: UUID, data: ByeWish) -> None:
    board, round_ = find_round(user, round_id, write=True)
    army_state = board.army(data.army)
    if data.on == (army_state in board.byes_in(round_)):
        return
    if not data.on:
        round_.byes.filter(army=army_state.army).delete()
    elif army_state in board.unpaired_in(round_):
        round_.byes.create(army=army_state.army)
    else:
        raise Refused("no_bye_for", name=army_state.name)
    if round_.published:
        log(board.viewer, "bye" if data.on else "bye_revoked", army_state, number=round_.number)
