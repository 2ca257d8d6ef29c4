"""Follows each campaign: makes a notice of whatever is newly due, settles the rest, and posts the chronicle's news."""

import datetime
import logging
from contextlib import suppress
from uuid import UUID

from django.core.cache import cache
from django.db import DatabaseError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.armies.models import Army, Circle
from armybuilder.web.errors import Failure
from battles.models import Side, State
from campaigns.board import Board, read_board
from campaigns.models import Applicant

from . import needs, news
from .delivery.tasks import send_notices, send_post
from .due import REMINDER_AHEAD, Due, for_players, for_the_invited
from .models import LastCheck, Notice, PendingChange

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
    if board.circle.ended or all(one.battle.state == State.FINISHED for one in board.current_battles):
        return None
    moments = [now + _WHILE_BATTLES_WAIT]
    for round_ in board.rounds:
        if round_.deadline and round_.deadline > now:
            moments += [round_.deadline, round_.deadline - REMINDER_AHEAD]
    return min(moment for moment in moments if moment > now)


def _not_to_be_played(board: Board, settled: list[Notice], due: list[Due]) -> list[Notice]:
    """Notices for players whose battle is off. One who has a new opponent in that round is told that instead."""
    still_paired = {(one.user_id, one.values["number"]) for one in due if one.code == "paired"}
    page, notices = reverse("campaign", args=[board.id]), []
    for old in settled:
        if old.code != "paired" or (old.user_id, old.values["number"]) in still_paired:
            continue
        sides = Side.objects.filter(battle=old.values["battle"], army__owner=old.user_id, army__kept_for="")
        published = sides.exclude(battle__state__in=[State.PROPOSED, State.CALLED_OFF])
        if published.filter(battle__forfeit=False).exists():
            continue
        code = "forfeit" if published.exists() else "called_off"
        values = {"names": old.values["names"]}
        notices.append(Notice(user_id=old.user_id, circle=board.circle, code=code, values=values, path=page))
    return notices


def _without_a_time(settled: list[Notice], due: list[Due]) -> list[Notice]:
    """Notices for players whose battle stands, but whose time for it was taken away."""
    codes = {(one.user_id, one.path, one.code) for one in due}
    notices = []
    for old in settled:
        if old.code != "time_set" or datetime.datetime.fromisoformat(old.values["times"][0]) <= timezone.now():
            continue
        if (old.user_id, old.path, "paired") in codes and (old.user_id, old.path, "time_set") not in codes:
            values = {"names": old.values["names"]}
            notices.append(
                Notice(user_id=old.user_id, circle=old.circle, code="time_off", values=values, path=old.path)
            )
    return notices


def _store(board: Board, due: list[Due], hidden: bool) -> None:
    notices = Notice.objects.filter(circle=board.circle)
    stored = {(notice.user_id, notice.key): notice for notice in notices.exclude(key=None)}
    new: list[Notice] = []
    can_wait: list[Notice] = []
    for (user_id, key), one in {(one.user_id, one.key): one for one in due}.items():
        notice = stored.pop((user_id, key), None)
        if not notice:
            notice = Notice(user_id=user_id, circle=board.circle, code=one.code, values=one.values, path=one.path)
            notice.key, notice.hidden, notice.read = key, hidden, hidden or one.known
            (can_wait if one.can_wait else new).append(notice)
        elif notice.values != one.values:
            notices.filter(pk=notice.pk).update(values=one.values)

    settled = list(stored.values())
    if not hidden:
        new += _not_to_be_played(board, settled, due) + _without_a_time(settled, due)
    # A reminder is settled with the thing that it was about.
    done = {(notice.user_id, notice.path) for notice in settled} - {(one.user_id, one.path) for one in due}
    for reminder in notices.filter(code="reminded", read=False):
        if (reminder.user_id, reminder.path) in done:
            settled.append(reminder)
    no_longer_due = notices.filter(pk__in=[notice.pk for notice in settled])
    no_longer_due.filter(Q(code__startswith=needs.PREFIX) | Q(hidden=True)).delete()
    no_longer_due.update(key=None, settled=True, read=True)

    Notice.objects.bulk_create([*new, *can_wait])
    members = board.circle.members.values("user")
    invited = Applicant.objects.filter(campaign=board.id).values("user")
    notices.exclude(user__in=members).exclude(user__in=invited).delete()
    if not hidden:
        send_notices(new)
        send_notices(can_wait, later=True)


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
        _store(board, due, hidden=last is not None and last.stamp is None)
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
        except DatabaseError:
            raise
        except Exception:
            # One campaign's fault must neither stop the others nor fill the log.
            logging.getLogger(__name__).exception("No notices could be made for the campaign %s.", circle_id)
            cache.set(key, faults + 1, _SECONDS_AFTER_FAULTS)


def follow_changed() -> None:
    _follow_each(_changed_circles())


def follow_own(user: User) -> None:
    """So that their list is never behind what they have just seen. A full database must not keep them from it."""
    with suppress(DatabaseError):
        _follow_each(_changed_circles().filter(members__user=user))


def follow_restored() -> None:
    """Before the first request, which would otherwise be taken for old news too."""
    _follow_each(Circle.objects.filter(last_check__isnull=False, last_check__stamp=None))
