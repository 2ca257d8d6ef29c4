"""What each person has to do next: a player's next step, and what needs the organiser's decision."""

import datetime
from collections.abc import Iterator
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.armies.rolls import requests_of
from armybuilder.armies.storage import Stored
from armybuilder.rules.values import Value
from battles.bouts import Bout, names, title_of
from battles.models import State

from .board import Board, round_name


class NextStep(Value):
    code: str
    message: str
    army: UUID
    name: str
    kept_for: str
    battle: UUID | None = None
    encounter: UUID | None = None
    against: str = ""
    date: datetime.date | None = None
    deadline: datetime.datetime | None = None


def _next_bout(board: Board, current: Stored) -> Bout | None:
    own = [bout for bout in board.bouts if bout.side_of(current.army.pk) is not None]
    return next((bout for state in (State.STARTED, State.PLANNED) for bout in own if bout.battle.state == state), None)


def _what_next(board: Board, current: Stored, bout: Bout | None) -> tuple[str, str]:
    army = current.army
    if board.circle.ended:
        return "ended", _("The campaign is over. First place: {names}.").format(names=names(board.leaders))
    if bout and bout.battle.state == State.STARTED:
        if bout.disputed:
            return "wait", _("The result is disputed, and the organiser will decide.")
        if army.pk in bout.claims:
            return "wait", _("You have entered the result. It is final when the others confirm it.")
        if bout.claims:
            return "result", _("A result has been entered. Confirm or dispute it, and enter your own dead.")
        return "result", _("Fight the battle, then enter its result.")
    if army.dropped_out:
        return "dropped_out", _("You have dropped out. You can come back with the same army.")
    if army.returned_with:
        return "build", _("The organiser returned your roster: {comment}").format(comment=army.returned_with)
    if requests_of(current):
        return "build", _("Your roster waits for the organiser’s dice.")
    if not current.report.legal:
        return "build", _("Make your roster legal, then submit it.")
    if not bout and board.open_round and current in board.byes_in(board.open_round):
        return "bye", _("You have a bye this round.")
    if not army.submitted:
        return "build", _("Prepare your roster for battle {number}, and submit it.").format(number=current.draft.battle)
    if not bout:
        return "wait", _("Your roster is submitted. Wait for the next pairings.")
    if army.pk in bout.ready:
        return "wait", _("You are ready. The battle starts when the others are, or the organiser says so.")
    return "ready", _("Your roster is submitted. At the table, say that you are ready.")


def _next_step(board: Board, current: Stored) -> NextStep:
    bout = None if board.circle.ended else _next_bout(board, current)
    code, message = _what_next(board, current, bout)
    step = NextStep(code=code, message=message, army=current.army.pk, name=current.name, kept_for=current.army.kept_for)
    if not bout or code == "dropped_out":
        return step
    round_ = board.round(bout.battle.round)
    return step.but(
        battle=bout.battle.pk,
        encounter=board.encounters.get(bout.battle.pk),
        against=names(bout.sides[1 - (bout.side_of(current.army.pk) or 0)]),
        date=bout.battle.date or round_.date,
        deadline=round_.deadline if code == "build" else None,
    )


def next_steps(board: Board) -> list[NextStep]:
    """For the viewer's army, and those that they keep."""
    return [_next_step(board, current) for current in board.armies.values() if board.viewer.owns(current)]


class Need(Value):
    code: str
    message: str
    army: UUID | None = None
    battle: UUID | None = None
    round: UUID | None = None
    request: str | None = None
    encounter: UUID | None = None


def _battle_needs(board: Board, bout: Bout) -> Iterator[Need]:
    def need(code: str, text: str, army: Stored | None = None) -> Need:
        message = text.format(battle=title_of(bout), name=army.name if army else "")
        return Need(code=code, message=message, battle=bout.battle.pk, army=army.army.pk if army else None)

    if bout.battle.state == State.STARTED:
        if bout.disputed:
            yield need("decide", _("{battle}: the result is disputed."))
        elif bout.claims:
            yield need("decide", _("{battle}: a result waits for confirmation."))
        if encounter := board.encounters.get(bout.battle.pk):
            text = _("{battle}: an encounter waits to be played out and accepted.")
            yield need("referee", text).but(encounter=encounter)
    elif bout.battle.state == State.PLANNED:
        deadline = board.round(bout.battle.round).deadline
        for current in bout.armies:
            if current.army.dropped_out:
                yield need("forfeit", _("{battle}: {name} has dropped out."), current)
            elif deadline and deadline < timezone.now() and not (current.army.submitted or current.in_battle):
                yield need("late", _("{name} has missed the deadline for rosters."), current)
        if all(current.army.submitted and current.report.legal for current in bout.armies):
            yield need("start", _("{battle}: ready to start."))


def needs(board: Board) -> Iterator[Need]:
    if not board.in_charge:
        return
    for current in board.active:
        for request in requests_of(current):
            text = (
                _("{name} asks for the favour’s re-roll.") if request.characteristic else _("{name} asks for a roll.")
            )
            yield Need(code="roll", message=text.format(name=current.name), army=current.army.pk, request=request.id)
    for bout in board.bouts:
        yield from _battle_needs(board, bout)
    if proposed := next((round_ for round_ in board.rounds if not round_.published), None):
        message = _("{round} is not published yet.").format(round=round_name(proposed))
        yield Need(code="publish", message=message, round=proposed.pk)
    elif len(board.active) < 2:
        yield Need(code="invite", message=_("Invite the players with a link or a QR code."))
    elif not board.rounds:
        yield Need(code="pair", message=_("When everyone has joined, pair the first round."))
    elif (latest := board.open_round) and not (board.bouts_in(latest) or board.byes_in(latest)):
        message = _("{round} has no battles yet.").format(round=round_name(latest))
        yield Need(code="plan", message=message, round=latest.pk)
    elif all(bout.battle.state == State.FINISHED for bout in board.bouts):
        yield Need(code="pair", message=_("No battle is waiting. Pair the next round, or end the campaign."))
