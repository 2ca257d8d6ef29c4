"""Deliveries as Django tasks. They are stored in the caller's transaction, and try again by themselves."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from armybuilder.armies.models import Member

from ..models import Channel, Notice
from . import calls, discord, telegram
from .digest import with_its_notices
from .mail import Mail
from .message import Message, Undelivered, split
from .webhook import Webhook

_SENDERS: dict[str, Webhook | discord.Discord | telegram.Telegram | Mail] = {
    "webhook": Webhook(),
    "discord": discord.Discord(),
    "telegram": telegram.Telegram(),
    "email": Mail(),
}
_CHATS = {"discord": discord.MOST_CHARACTERS, "telegram": telegram.MOST_CHARACTERS}
LATER = datetime.timedelta(minutes=5)
# The wait doubles from the first to the longest, so that this many failures take about a day.
FIRST_WAIT, LONGEST_WAIT, MOST_FAILURES = 4, 60 * 60, 34
_LONGEST_RETRY_AFTER = 24 * 60 * 60
CONFIRMATION = "confirmation"


def send(channel: Channel, message: Message, when: datetime.datetime | None = None) -> None:
    deliver.using(run_after=when).enqueue(str(channel.pk), message.model_dump(mode="json"))


def send_post(channel: Channel, message: Message) -> None:
    """Each part is a task of its own, so that a failure repeats none that has arrived."""
    parts = split(message, _CHATS[channel.kind]) if channel.kind in _CHATS else [message]
    for part in parts:
        send(channel, part)


def send_notices(notices: Iterable[Notice], later: bool = False) -> None:
    """They are of one campaign."""
    by_user: dict[int | None, list[int]] = defaultdict(list)
    for notice in notices:
        by_user[notice.user_id].append(notice.pk)
    when = timezone.now() + LATER if later else None
    for channel in Channel.objects.filter(user__in=list(by_user), state=Channel.State.ON):
        send(channel, Message(type="notices", notices=by_user[channel.user_id]), when)


def end_pause(channel: Channel) -> None:
    """What waited goes first."""
    if not channel.paused_until:
        return
    waiting = DBTaskResult.objects.filter(run_after=channel.paused_until, args_kwargs__args__0=str(channel.pk))
    waiting.update(run_after=timezone.now())
    Channel.objects.filter(pk=channel.pk).update(paused_until=None)


def is_allowed(channel: Channel) -> bool:
    """The owner's settings may have changed since it was added."""
    if channel.kind == Channel.Kind.EMAIL:
        return bool(settings.SENDS_MAIL)
    if channel.kind == Channel.Kind.TELEGRAM:
        return bool(settings.TELEGRAM_TOKEN)
    return calls.is_allowed(channel.address)


@task()
def deliver(channel_id: str, stored: dict[str, Any]) -> None:
    message = Message.model_validate(stored)
    state = Channel.State.UNCONFIRMED if message.type == CONFIRMATION else Channel.State.ON
    channel = Channel.objects.filter(pk=channel_id, state=state).first()
    if not channel:
        return
    # Its messages wait together, and so stay in order.
    if channel.paused_until and channel.paused_until > timezone.now():
        send(channel, message, channel.paused_until)
        return
    try:
        with translation.override(channel.language), timezone.override(channel.time_zone):
            worded = with_its_notices(channel, message) if message.notices else message
            if not worded:
                return
            if not is_allowed(channel):
                raise Undelivered("not_allowed")
            _SENDERS[channel.kind].send(channel, worded)
    except Undelivered as failure:
        _note_failure(channel, message, failure)
    else:
        _note(channel, status="delivered", status_number=None, failures=0, paused_until=None)


def _note(channel: Channel, **fields: Any) -> None:
    Channel.objects.filter(pk=channel.pk).update(tried=timezone.now(), **fields)


@transaction.atomic
def _note_failure(channel: Channel, message: Message, failure: Undelivered) -> None:
    _note(channel, status=failure.status, status_number=failure.number)
    if failure.status == "rejected":
        return
    if failure.status in ("gone", "not_allowed") or channel.failures + 1 >= MOST_FAILURES:
        _switch_off(channel)
        return
    seconds: float = min(FIRST_WAIT * 2**channel.failures, LONGEST_WAIT)
    if failure.retry_after > seconds:
        seconds = min(failure.retry_after, _LONGEST_RETRY_AFTER)
    when = timezone.now() + datetime.timedelta(seconds=seconds)
    _note(channel, failures=channel.failures + 1, paused_until=when)
    send(channel, message, when)


def _switch_off(channel: Channel) -> None:
    # An address that was never confirmed must not become one that can be switched on.
    if not Channel.objects.filter(pk=channel.pk, state=Channel.State.ON).update(state=Channel.State.OFF):
        return
    if channel.user_id:
        readers, path = [channel.user_id], reverse("own_channels")
    else:
        readers = list(Member.objects.filter(circle=channel.circle_id, organiser=True).values_list("user", flat=True))
        path = reverse("channels", args=[channel.circle_id])
    values = {"name": channel.name, "kind": channel.kind, "channel": str(channel.pk)}
    notices = [
        Notice(user_id=reader, circle_id=channel.circle_id, code="channel_off", values=values, path=path)
        for reader in readers
    ]
    send_notices(Notice.objects.bulk_create(notices))
