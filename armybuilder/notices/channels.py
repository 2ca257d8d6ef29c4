"""What the channels of a campaign and of one person share: their language, testing and removing."""

import datetime
from uuid import UUID
from zoneinfo import available_timezones

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts import throttling
from armybuilder.accounts.models import User
from armybuilder.accounts.services import bad_field, user_of
from armybuilder.armies import access
from armybuilder.armies.services import new_token
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Key, Value
from armybuilder.web.addresses import site_url
from armybuilder.web.errors import not_found
from armybuilder.wording.terms import language

from .delivery.message import Line, Message
from .delivery.tasks import end_pause, is_allowed, send
from .models import Channel, Notice

CONFIRM_WITHIN = datetime.timedelta(days=3)
Kind, State = Channel.Kind, Channel.State


class Locale(Value):
    language: Key | None = Field(None, description="Of its messages. Without it, this request's.")
    time_zone: Key | None = Field(None, description="Such as Europe/Moscow. Without it, the browser's or else UTC.")


def _set_locale(channel: Channel, data: Locale) -> None:
    channel.language = data.language or language()
    channel.time_zone = data.time_zone or timezone.get_current_timezone_name()
    if channel.language not in dict(settings.LANGUAGES):
        raise bad_field("language", _("The site does not speak that language."))
    if data.time_zone and data.time_zone not in available_timezones():
        raise bad_field("time_zone", _("That is not a time zone. Name one as in Europe/Moscow."))


def new_channel(request: HttpRequest, kind: str, data: Locale) -> Channel:
    if kind == Kind.TELEGRAM and not settings.TELEGRAM_TOKEN:
        raise Refused("no_telegram")
    if kind == Kind.EMAIL and not settings.SENDS_MAIL:
        raise Refused("no_mailed_notices")
    channel = Channel(kind=kind, state=State.UNCONFIRMED, token=new_token(), site_url=site_url(request))
    _set_locale(channel, data)
    return channel


def in_use() -> QuerySet[Channel]:
    return Channel.objects.exclude(state=State.UNCONFIRMED, created__lt=timezone.now() - CONFIRM_WITHIN)


def unconfirmed(kind: str, token: str) -> QuerySet[Channel]:
    return in_use().filter(kind=kind, token=token, state=State.UNCONFIRMED)


def find_channel(user: User, channel_id: UUID) -> Channel:
    channel = in_use().filter(pk=channel_id).first()
    if channel and channel.circle_id:
        access.as_circle_organiser(user, channel.circle_id, lock=False)
    elif not channel or channel.user_id != user.pk:
        raise not_found(_("That channel is not there any more."))
    return channel


def remove(user: User, channel_id: UUID) -> None:
    find_channel(user, channel_id).delete()


def set_locale(user: User, channel_id: UUID, data: Locale) -> Channel:
    channel = find_channel(user, channel_id)
    _set_locale(channel, data)
    Channel.objects.filter(pk=channel.pk).update(language=channel.language, time_zone=channel.time_zone)
    return channel


@transaction.atomic
def send_a_test(request: HttpRequest, channel_id: UUID) -> Channel:
    """It also switches the channel on again."""
    channel = find_channel(user_of(request), channel_id)
    if channel.state == State.UNCONFIRMED:
        raise Refused("channel_unconfirmed")
    if not is_allowed(channel):
        raise Refused("channel_not_allowed")
    throttling.spend(request, throttling.TEST_MESSAGES)
    row = Channel.objects.filter(pk=channel.pk)
    row.update(state=State.ON, failures=0)
    Notice.objects.filter(code="channel_off", values__channel=str(channel.pk)).update(settled=True, read=True)
    # A wait that the other end asked for stands.
    if channel.status != "busy":
        row.update(status="waiting", status_number=None)
        end_pause(channel)
    with translation.override(channel.language):
        title = channel.circle.name if channel.circle else "Sengoku Army Builder"
        send(channel, Message(type="test", title=title, lines=[Line(text=_("This is a test. Messages arrive here."))]))
    return row.get()
