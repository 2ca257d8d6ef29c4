"""Compares what is due with a campaign's stored notices: what is new is told, and what is gone is settled."""

import datetime

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from battles.models import Side, State
from campaigns.board import Board
from campaigns.models import Applicant

from . import needs
from .delivery.tasks import send_notices
from .due import Due
from .models import Notice


def _not_to_be_played(board: Board, settled: list[Notice], due: list[Due]) -> list[Notice]:
    """Notices for players whose battle is off. One who has a new opponent in that round is told that instead."""
    still_paired = {(one.user_id, one.values["number"]) for one in due if one.code == "paired"}
    page, notices = reverse("campaign", args=[board.id]), []
    for old in settled:
        if old.code not in ("paired", "dropped_out") or (old.user_id, old.values["number"]) in still_paired:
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


def store(board: Board, due: list[Due], hidden: bool) -> None:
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
