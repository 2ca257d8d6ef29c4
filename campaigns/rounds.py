"""C7 and C8: rounds, and who meets whom in them."""

import datetime
from collections import Counter
from typing import Annotated, Literal
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import PARTIAL, Flag, Key, Name, Positive, Value
from armybuilder.web.errors import not_found
from battles import battle_states
from battles import services as battles
from battles.models import Battle, Side, State
from battles.scenarios import catalogue, choosing
from battles.times import Moment

from . import club_night, pairing
from .board import Board, as_member, as_organiser
from .models import Bye, Round
from .war import claims
from .war.rules.map_pairing import by_the_map


class RoundDetails(Value):
    """What is left out stays as it is."""

    model_config = PARTIAL

    name: Name = ""
    date: datetime.date | None = None
    deadline: Moment | None = Field(None, description="For rosters. The late are reminded, but nothing closes.")
    scenario: Key | None = Field(None, description="Its id, for all the battles that have not started.")
    starts: Moment | None = Field(None, description="The club night, for each battle that has no time of its own.")
    tables: Flag = Field(False, description="Its battles get table numbers.")
    last: Flag = Field(False, description="It is the campaign's last, so nobody is asked for further orders.")


Method = Literal["hand", "round_robin", "swiss", "map"]


class NewRound(RoundDetails):
    pairing: Method = "hand"


class NewPairing(Value):
    pairing: Method


def find_round(user: User, round_id: UUID, write: bool = False) -> tuple[Board, Round]:
    if not (row := Round.objects.filter(pk=round_id).first()):
        raise not_found()
    board = as_member(user, row.campaign_id)
    board.round(row.number)
    if write:
        board = as_organiser(user, row.campaign_id)
    round_ = board.round(row.number)
    # While we waited for the lock, it may have been discarded and its number taken by another.
    if round_.pk != row.pk:
        raise not_found()
    return board, round_


def _field(board: Board) -> pairing.Field[UUID]:
    games = board.games([State.PLANNED, State.STARTED, State.FINISHED])
    table = [row for row in board.standings_with(games) if not board.armies[row.army].army.dropped_out]
    met = Counter(frozenset((one, other)) for game in games for one in game.sides[0] for other in game.sides[1])
    points, byes = {row.army: row.points for row in table}, Counter({row.army: row.byes for row in table})
    team_of = {one.id: one.army.team_id for one in board.active if one.army.team_id}
    return pairing.Field([row.army for row in table], points, met, byes, team_of)


def _pair_by_the_map(board: Board, round_: Round, field: pairing.Field[UUID]) -> list[tuple[UUID, UUID]]:
    last_opponents: dict[UUID, list[UUID]] = {}
    for battle in sorted(board.war.battles, key=lambda battle: battle.round):
        one, other = battle.sides
        last_opponents.update(dict.fromkeys(one, other))
        last_opponents.update(dict.fromkeys(other, one))
    return by_the_map(field, board.war.situation(), claims.orders_for(board.id, round_.number), last_opponents)


def _new_round(board: Board, **fields: object) -> Round:
    if board.rounds and board.rounds[-1].number >= limits.COUNT:
        raise Refused("too_many_rounds", limit=limits.COUNT)
    last = board.rounds[-1].number if board.rounds else 0
    return board.campaign.rounds.create(number=last + 1, **fields)


def _give_rounds_scenario(round_: Round, new_battles: list[Battle]) -> None:
    # It may have been removed from the list since.
    version = catalogue.find_scenario(round_.campaign_id, round_.scenario) if round_.scenario else None
    if version:
        choosing.give(round_.campaign_id, [battle.pk for battle in new_battles], version)


def _pair(board: Board, round_: Round, method: Method) -> None:
    if method == "map":
        board.war.require_map()
    if method == "hand":
        return
    field = _field(board)
    if len(field.ranked) < 2:
        raise Refused("too_few_armies")
    if method == "swiss":
        pairs = pairing.swiss(field)
    elif method == "map":
        pairs = _pair_by_the_map(board, round_, field)
    else:
        pairs = pairing.round_robin(field, [army_state.id for army_state in board.active])
    pairings = [([one], [other]) for one, other in pairs]
    proposed = battles.create_many(pairings, circle=board.circle, round=round_.number, state=State.PROPOSED)
    _give_rounds_scenario(round_, proposed)
    club_night.apply(round_)
    for army_id in field.left_out(pairs):
        round_.byes.create(army_id=army_id)


def _clear(board: Board, round_: Round) -> None:
    if round_.published:
        raise Refused("round_published")
    round_.byes.all().delete()
    for battle_state in board.battles_in(round_):
        battles.remove_proposed(battle_state.battle)


@transaction.atomic
def propose(user: User, campaign_id: UUID, data: NewRound) -> Round:
    """Only organisers see the new round until it is published."""
    board = as_organiser(user, campaign_id)
    if any(not round_.published for round_ in board.rounds):
        raise Refused("round_unpublished")
    if data.scenario:
        choosing.named_scenario(campaign_id, data.scenario)
    round_ = _new_round(board, **data.model_dump(exclude={"pairing"}))
    _pair(board, round_, data.pairing)
    claims.follow_proposals(board.id)
    return round_


@transaction.atomic
def pair_again(user: User, round_id: UUID, data: NewPairing) -> None:
    """Replaces the battles and byes of a round that is not published. Its name and dates stay."""
    board, round_ = find_round(user, round_id, write=True)
    _clear(board, round_)
    _pair(board, round_, data.pairing)
    claims.follow_proposals(board.id)


def leave_out_drop_outs(board: Board) -> None:
    """From the rounds that are not published. A battle that loses a whole side goes, and frees the other side."""
    Bye.objects.filter(round__campaign=board.campaign, round__published=False, army__dropped_out=True).delete()
    proposed = Battle.objects.filter(circle=board.circle, state=State.PROPOSED)
    for battle in proposed.filter(sides__army__dropped_out=True).distinct():
        sides_left = set(battle.sides.filter(army__dropped_out=False).values_list("side", flat=True))
        if sides_left == {0, 1}:
            battle.sides.filter(army__dropped_out=True).delete()
        else:
            battles.remove_proposed(battle)
    claims.follow_proposals(board.id)


def _set_scenario(board: Board, round_: Round, key: str | None) -> None:
    version = choosing.named_scenario(board.id, key) if key else None
    changing = []
    for battle_state in board.battles_in(round_):
        if not battle_state.battle.has_started and battle_state.battle.scenario_key != key:
            changing.append(battle_state.id)
    choosing.give(board.id, changing, version)
    if changing and round_.published and version:
        log(board.viewer, "round_scenario", number=round_.number, scenario=version.names)
    elif changing and round_.published:
        log(board.viewer, "round_scenario_dropped", number=round_.number)


@transaction.atomic
def describe(user: User, round_id: UUID, data: RoundDetails) -> None:
    board, round_ = find_round(user, round_id, write=True)
    if "scenario" in data.model_fields_set:
        _set_scenario(board, round_, data.scenario)
    if round_.tables and "tables" in data.model_fields_set and not data.tables:
        club_night.clear_tables(round_)
    dates = round_.date, round_.starts, round_.deadline
    Round.objects.filter(pk=round_.pk).update(**data.model_dump(exclude_unset=True))
    round_.refresh_from_db()
    if round_.published and dates != (round_.date, round_.starts, round_.deadline):
        log(board.viewer, "round_moved", number=round_.number)
    club_night.apply(round_)


@transaction.atomic
def suit_scenarios(user: User, round_id: UUID) -> None:
    """Gives each battle that has no scenario the one that its terrain suggests."""
    board, round_ = find_round(user, round_id, write=True)
    suited, given = catalogue.suited_to(board.id), 0
    for battle_state in board.battles_in(round_):
        battle = battle_state.battle
        ground = battle.stake_of(battle.attacker)
        if ground and not battle.scenario and not battle.has_started:
            choosing.give(board.id, [battle.pk], suited[ground.terrain])
            given += 1
    if not given:
        raise Refused("nothing_changes")
    if round_.published:
        log(board.viewer, "terrain_scenarios", number=round_.number)


@transaction.atomic
def publish(user: User, round_id: UUID) -> None:
    board, round_ = find_round(user, round_id, write=True)
    if not round_.published:
        # This also chooses the claims for the last time.
        leave_out_drop_outs(board)
        Round.objects.filter(pk=round_.pk).update(published=True)
        Battle.objects.filter(circle=board.circle, round=round_.number, state=State.PROPOSED).update(
            state=State.PLANNED
        )
        log(board.viewer, "round_published", number=round_.number)


@transaction.atomic
def take_back(user: User, round_id: UUID) -> None:
    """Makes a published round a proposal again. Submitted rosters stay submitted."""
    board, round_ = find_round(user, round_id, write=True)
    if not round_.published:
        return
    for battle_state in board.battles_in(round_):
        if battle_state.battle.state != State.PLANNED:
            raise Refused("round_under_way", name=battle_states.title_of(battle_state))
    planned = Battle.objects.filter(circle=board.circle, round=round_.number, state=State.PLANNED)
    Side.objects.filter(battle__in=planned).update(ready=None)
    planned.update(state=State.PROPOSED)
    Round.objects.filter(pk=round_.pk).update(published=False)
    leave_out_drop_outs(board)
    log(board.viewer, "round_taken_back", number=round_.number)


@transaction.atomic
def discard(user: User, round_id: UUID) -> UUID:
    """Returns its campaign's id."""
    board, round_ = find_round(user, round_id, write=True)
    _clear(board, round_)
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
    for army_state in board.byes_in(round_):
        if army_state.id in armies:
            round_.byes.filter(army=army_state.army).delete()
            if round_.published:
                log(board.viewer, "bye_revoked", army_state, number=round_.number)
    state = State.PLANNED if round_.published else State.PROPOSED
    details = data.model_dump(include={"name", "place", "date"})
    battle = battles.create(data.sides, circle=board.circle, round=round_.number, state=state, **details)
    _give_rounds_scenario(round_, [battle])
    club_night.apply(round_)
    claims.choose_again(board.id, [battle.pk])
    battle_states.load(Battle.objects.filter(pk=battle.pk), board.armies)[0].log(board.viewer, "planned")
    return battle


class Swap(Value):
    one: UUID
    other: UUID


def _place_of(board: Board, round_: Round, army_state: ArmyState) -> Side | Bye | None:
    """The one place in the round that the army can trade, if it has any."""
    in_round = board.battles.filter(round=round_.number)
    sides = list(Side.objects.filter(battle__in=in_round, army=army_state.army).select_related("battle"))
    if any(side.battle.has_started for side in sides):
        raise Refused("swap_after_start", name=army_state.name)
    places: list[Side | Bye] = [*sides, *round_.byes.filter(army=army_state.army)]
    if len(places) > 1:
        raise Refused("swap_of_several", name=army_state.name)
    return places[0] if places else None


def _seat(army_state: ArmyState, place: Side | Bye | None, old_place: Side | Bye | None) -> None:
    """It brings its draft of a plan along. An army that has dropped out gives up its place, and takes none."""
    if isinstance(place, Side):
        if army_state.army.dropped_out:
            raise Refused("army_dropped_out", name=army_state.name)
        plan = {"plan": old_place.plan, "unit_keys": old_place.unit_keys} if isinstance(old_place, Side) else {}
        Side.objects.create(battle=place.battle, side=place.side, army=army_state.army, **plan)
    elif place and not army_state.army.dropped_out:
        Bye.objects.create(round=place.round, army=army_state.army)


@transaction.atomic
def swap(user: User, round_id: UUID, data: Swap) -> None:
    """Two armies trade places in the round: a battle that has not started, a bye, or none."""
    board, round_ = find_round(user, round_id, write=True)
    one, other = board.army(data.one), board.army(data.other)
    if one is other:
        raise Refused("army_twice", name=one.name)
    ones_place, others_place = _place_of(board, round_, one), _place_of(board, round_, other)
    if not ones_place and not others_place:
        raise Refused("nothing_changes")
    for place in filter(None, (ones_place, others_place)):
        place.delete()
    _seat(one, others_place, ones_place)
    _seat(other, ones_place, others_place)
    changed = [place.battle_id for place in (ones_place, others_place) if isinstance(place, Side)]
    claims.choose_again(board.id, changed)
    # Its time, and who was ready, concerned those who were paired then.
    Battle.objects.filter(pk__in=changed).update(own_time=None)
    Side.objects.filter(battle__in=changed).update(ready=None, times=[])
    if round_.published:
        log(board.viewer, "swapped", involves=[one, other], one=one.name, other=other.name, number=round_.number)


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
