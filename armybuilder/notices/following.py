"""Finds the campaigns that have changed, brings their notices up to date, and posts their chronicles' news."""

import datetime
import logging
from contextlib import suppress
from uuid import UUID

from django.core.cache import cache
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.armies.models import Army, Circle
from armybuilder.web.errors import Failure
from campaigns.board import Board, read_board
from campaigns.war import orders

from . import needs, news, storing
from .delivery.tasks import send_post
from .due import REMINDER_AHEAD, Due, for_players, for_the_invited
from .models import LastCheck, PendingChange

# A mere edit can change what the organiser needs to know. But that is rare, and checking slows those who edit.
_AFTER_EDITS = datetime.timedelta(minutes=5)
_WHILE_BATTLES_WAIT = datetime.timedelta(hours=1)
_BATCH = 5000
_MOST_FAULTS, _SECONDS_AFTER_FAULTS = 3, 300


def _changed_circles() -> QuerySet[Circle]:
    now = timezone.now()
    pending = PendingChange.objects.filter(circle=OuterRef("pk"))
    # An edit is stamped before it commits, so one from just before the last check counts again.
    edited = Army.objects.filter(circle=OuterRef("pk"), updated__gt=OuterRef("last_check__made") - _AFTER_EDITS)
    return Circle.objects.filter(
        Q(last_check__stamp=None)
        | ~Q(last_check__stamp=F("stamp"))
        | Q(last_check__next_due__lte=now)
        | Exists(pending)
        | Q(Exists(edited), ended=False, last_check__made__lt=now - _AFTER_EDITS)
    )


def _all_due(board: Board) -> list[Due]:
    if board.circle.ended:
        return []
    found = [*for_players(board), *for_the_invited(board)]
    for organiser in board.organisers:
        found += needs.for_an_organiser(Board(board.campaign, organiser.user))
    return found


def _next_due(board: Board, now: datetime.datetime) -> datetime.datetime | None:
    if board.circle.ended:
        return None
    moments, deadlines = [], [orders.deadline_of(board)]
    if not board.no_battle_waits:
        moments.append(now + _WHILE_BATTLES_WAIT)
        deadlines += [round_.deadline for round_ in board.rounds]
    for deadline in deadlines:
        if deadline and deadline > now:
            moments += [deadline, deadline - REMINDER_AHEAD]
    return min((moment for moment in moments if moment > now), default=None)


def follow(circle_id: UUID) -> None:
    """It reads with no lock, so that no player waits for it, and writes only if nothing has moved meanwhile."""
    now = timezone.now()
    last = LastCheck.objects.filter(circle=circle_id).first()
    pending = list(PendingChange.objects.filter(circle=circle_id).order_by("pk").values_list("pk", flat=True)[:_BATCH])
    try:
        board = read_board(circle_id, None)
    except Failure:
        # It was deleted meanwhile.
        return
    due, next_due = _all_due(board), _next_due(board, now)
    posts = news.posts_for(board, PendingChange.objects.filter(pk__in=pending).values("event"))

    with transaction.atomic():
        unmoved = Circle.objects.filter(pk=circle_id, stamp=board.circle.stamp).select_for_update(no_key=True).exists()
        checked = LastCheck.objects.filter(circle=circle_id).values_list("made", flat=True).first()
        if not unmoved or checked != (last.made if last else None):
            return
        storing.store(board, due, hidden=last is not None and last.stamp is None)
        for channel, message in posts:
            send_post(channel, message)
        PendingChange.objects.filter(pk__in=pending).delete()
        LastCheck(circle_id=circle_id, stamp=board.circle.stamp, made=now, next_due=next_due).save()


def _follow_each(circles: QuerySet[Circle]) -> None:
    for circle_id in list(circles.values_list("pk", flat=True)):
        key = f"notice-faults-{circle_id}"
        faults = cache.get(key, 0)
        if faults >= _MOST_FAULTS:
            continue
        try:
            follow(circle_id)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            # One campaign's fault must neither stop the others nor fill the log.
            logging.getLogger(__name__).exception("No notices could be made for the campaign %s.", circle_id)
            cache.set(key, faults + 1, _SECONDS_AFTER_FAULTS)


def follow_changed() -> None:
    _follow_each(_changed_circles())


def follow_own(user: User) -> None:
    """So that their list is never behind what they have just seen. A full database must not keep them from it."""
    with suppress(OperationalError, InterfaceError):
        _follow_each(_changed_circles().filter(members__user=user))


def follow_restored() -> None:
    """Before the first request, which would otherwise be taken for old news too."""
    _follow_each(Circle.objects.filter(last_check__isnull=False, last_check__stamp=None))
