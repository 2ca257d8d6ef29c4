"""What each person should know of a campaign as it stands. It holds only what that person may see."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Exists, Max, OuterRef
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.digests import digest
from armybuilder.armies import listing
from armybuilder.armies.models import Event, Seal
from armybuilder.armies.storage import ArmyState
from battles import battle_states
from battles.battle_states import BattleState, names
from battles.models import State
from battles.plans.plan_states import PlanState
from battles.plans.wording import step_message
from battles.times import proposed_to
from campaigns import announcements
from campaigns.board import Board
from campaigns.seasons.joining import INVITED
from campaigns.standings import outcome
from campaigns.war.advice import deadline_to_meet, orders_due

from .wording import in_every_language

REMINDER_AHEAD = datetime.timedelta(days=1)
# From a battle's time. Without one it may have been started days ahead, for its plans.
_RESULT_DUE_AFTER = datetime.timedelta(days=1)
_RESULT_DUE_AFTER_START = datetime.timedelta(days=3)


@dataclass(frozen=True)
class Due:
    user_id: int
    code: str
    path: str
    # With the code, it says whether this is the same thing as before. If not, it is told anew.
    about: tuple[object, ...]
    values: dict[str, Any] = field(default_factory=dict)
    # Its reader may be seeing to it at this moment, so it leaves the site only if it still holds a little later.
    can_wait: bool = False
    # It follows from its reader's own step, so it is listed, but neither counted nor sent.
    known: bool = False

    @property
    def key(self) -> str:
        return digest(self.code, *map(str, self.about))


def _of_the_battle(battle_state: BattleState, army_state: ArmyState) -> Iterator[Due]:
    battle, opponents = battle_state.battle, battle_state.opponents_of(army_state)
    page = reverse("battle", args=[battle.pk])
    result_page = reverse("report_result", args=[battle.pk])

    def due(code: str, path: str, *about: object, **values: Any) -> Due:
        return Due(army_state.army.owner_id, code, path, (battle.pk, *about), {"names": names(opponents), **values})

    if battle.result:
        if battle_state.awaits_casualties(army_state):
            yield due("casualties", result_page)
        # Whoever made it final knows. A forfeit has its own notice.
        if not battle.forfeit and battle.result.by_id != army_state.army.owner_id:
            yield due(outcome(battle_state.side_of(army_state.id) or 0, battle.result.winner, both_lost=False), page)
        return
    pairing = {"number": battle.round or 1, "battle": str(battle.pk)}
    if battle.state == State.PLANNED and battle_state.dropped_out:
        yield due("dropped_out", page, name=names(battle_state.dropped_out), **pairing)
        return
    yield due("paired", page, *(one.id for one in opponents), **pairing)
    if battle.starts and battle.starts > timezone.now():
        where = in_every_language(partial(announcements.where, battle))
        yield due("time_set", page, battle.starts, where[""], times=[battle.starts.isoformat()], where=where)
    if proposed := proposed_to(battle_state, army_state):
        # As they were proposed, so that one which lapses makes no new notice.
        offers = [battle_state.row_of(one).times for one in opponents]
        yield due("time_proposed", f"{page}#times", offers, times=[time.isoformat() for time in proposed])

    if battle.state == State.PLANNED:
        if army_state.id not in battle_state.ready and all(one.id in battle_state.ready for one in opponents):
            yield due("opponent_ready", page)
    elif battle_state.claims:
        latest = max(battle_state.claims.values(), key=lambda claim: claim.pk)
        if army_state.id not in battle_state.claims:
            yield due("result_waits", page)
        elif battle_state.disputed and latest.army_id != army_state.id:
            yield due("disputed", page)
    elif (plan_state := PlanState(battle_state, army_state)).step in ("deploy", "seal"):
        text = in_every_language(partial(step_message, str(plan_state.step), plan_state.camp_only))
        yield due("plan_due", reverse("plan", args=[battle.pk, army_state.id]), plan_state.step, text=text)
    elif _result_is_overdue(battle_state):
        yield due("result_due", result_page)


def _result_is_overdue(battle_state: BattleState) -> bool:
    battle = battle_state.battle
    if battle.starts:
        return battle.starts + _RESULT_DUE_AFTER < timezone.now()
    return battle.started is not None and battle.started + _RESULT_DUE_AFTER_START < timezone.now()


def _of_the_roster(
    board: Board, army_state: ArmyState, coming: BattleState | None, withdrawal: Event | None
) -> Iterator[Due]:
    army = army_state.army
    due = partial(Due, army.owner_id, path=reverse("army", args=[army.pk]))
    if army.submitted:
        if army_state.verdict.errors:
            yield due("illegal", about=(army.pk,))
        return

    by_its_player = withdrawal is not None and withdrawal.actor_id == army.owner_id
    if withdrawal and withdrawal.code == "returned":
        yield due("returned", about=(withdrawal.pk,), values={"comment": withdrawal.reason})
    elif withdrawal:
        yield due("withdrawn", about=(withdrawal.pk,), can_wait=by_its_player)
    if not coming:
        return

    deadline = board.round(coming.battle.round).deadline
    if deadline:
        about, values = (coming.battle.round, deadline), {"deadline": deadline.isoformat()}
        if deadline - REMINDER_AHEAD <= timezone.now():
            yield due("reminder", about=about, values=values, can_wait=by_its_player)
        elif not withdrawal:
            yield due("roster_due_by", about=about, values=values)
    elif not withdrawal:
        yield due("roster_due", about=(coming.id,), values={"names": names(coming.opponents_of(army_state))})


def _of_the_orders(board: Board, army_state: ArmyState, still_fighting: bool) -> Iterator[Due]:
    """Without a deadline they wait for the army's battle, which may change the map."""
    number = board.next_round_number
    due = partial(Due, army_state.army.owner_id, path=reverse("orders", args=[army_state.id]))
    if deadline := deadline_to_meet(board, army_state):
        code = "orders_reminder" if deadline - REMINDER_AHEAD <= timezone.now() else "orders_due_by"
        yield due(code, about=(number, deadline), values={"number": number, "deadline": deadline.isoformat()})
    elif not still_fighting and orders_due(board, army_state):
        text = in_every_language(partial(orders_due, board, army_state))
        yield due("orders_due", about=(number, text[""]), values={"text": text})


def _withdrawals(board: Board) -> dict[UUID | None, Event]:
    """By army, where its roster has not been submitted since."""
    events = board.circle.events.filter(code__in=["submitted", "withdrawn", "returned", "dropped_out"])
    latest = events.values("army").annotate(last=Max("pk")).values("last")
    return {event.army_id: event for event in events.filter(pk__in=latest, code__in=["withdrawn", "returned"])}


def _battles_by_army(board: Board) -> dict[UUID, list[BattleState]]:
    """The current ones, and each army's last, whose dead may be awaited after the next round is out."""
    seals = Seal.objects.filter(army__circle=board.circle, superseded=False)
    later_seals = seals.filter(army=OuterRef("army"), number__gt=OuterRef("number"))
    last_fought = board.battles.filter(pk__in=seals.filter(~Exists(later_seals)).values("battle_id"))
    earlier = battle_states.load(last_fought.exclude(pk__in=[one.id for one in board.current_battles]), board.armies)
    by_army = defaultdict(list)
    for battle_state in [*earlier, *board.current_battles]:
        for army_state in battle_state.armies:
            by_army[army_state.id].append(battle_state)
    return by_army


def _for_a_player(
    board: Board, army_state: ArmyState, own: list[BattleState], withdrawal: Event | None
) -> Iterator[Due]:
    user_id = army_state.army.owner_id
    unfinished = [one for one in own if one.battle.state != State.FINISHED]
    for battle_state in own:
        yield from _of_the_battle(battle_state, army_state)
    if board.open_round and army_state in board.byes_in(board.open_round):
        page = reverse("campaign", args=[board.id])
        yield Due(user_id, "bye", page, (board.open_round.pk,), {"number": board.open_round.number})
    if not army_state.in_battle:
        coming = next((one for one in unfinished if not one.dropped_out), None)
        yield from _of_the_roster(board, army_state, coming, withdrawal)
    yield from _of_the_orders(board, army_state, still_fighting=bool(unfinished))


def for_players(board: Board) -> Iterator[Due]:
    """Not for kept armies: their keeper is an organiser, who has "Needs you"."""
    playing = [army_state for army_state in board.active if not army_state.army.kept_for]
    listing.prepare_verdicts([army_state for army_state in playing if army_state.army.submitted])
    battles, withdrawals = _battles_by_army(board), _withdrawals(board)
    for army_state in playing:
        yield from _for_a_player(board, army_state, battles[army_state.id], withdrawals.get(army_state.id))


def for_the_invited(board: Board) -> Iterator[Due]:
    if board.campaign.invite_token:
        for user_id in board.campaign.applicants.filter(state=INVITED).values_list("user", flat=True):
            yield Due(user_id, "invited", reverse("campaigns"), ())
