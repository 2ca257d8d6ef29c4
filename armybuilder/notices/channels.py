"""Adding, testing and removing the channels of a campaign or of one person."""

import base64
import datetime
import re
import secrets
from typing import Annotated, Literal
from uuid import UUID
from zoneinfo import available_timezones

import httpx
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts import throttling
from armybuilder.accounts.models import User
from armybuilder.accounts.services import bad_field, lock_user, user_of
from armybuilder.armies import access
from armybuilder.armies.services import new_token
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Caption, Key, Notes, Value
from armybuilder.web.addresses import site_url
from armybuilder.web.errors import not_found
from armybuilder.wording.terms import language
from campaigns.services import require_account

from .delivery import calls
from .delivery.message import Line, Message
from .delivery.tasks import CONFIRMATION, end_pause, is_allowed, send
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


def _new_channel(request: HttpRequest, kind: str, data: Locale) -> Channel:
    if kind == Kind.TELEGRAM and not settings.TELEGRAM_TOKEN:
        raise Refused("no_telegram")
    if kind == Kind.EMAIL and not settings.SENDS_MAIL:
        raise Refused("no_mailed_notices")
    channel = Channel(kind=kind, state=State.UNCONFIRMED, token=new_token(), site_url=site_url(request))
    _set_locale(channel, data)
    return channel


def _in_use() -> QuerySet[Channel]:
    return Channel.objects.exclude(state=State.UNCONFIRMED, created__lt=timezone.now() - CONFIRM_WITHIN)


def unconfirmed(kind: str, token: str) -> QuerySet[Channel]:
    return _in_use().filter(kind=kind, token=token, state=State.UNCONFIRMED)


def of_campaign(user: User, campaign_id: UUID) -> QuerySet[Channel]:
    access.as_circle_organiser(user, campaign_id, lock=False)
    return _in_use().filter(circle=campaign_id).order_by("created")


def of_user(user: User) -> QuerySet[Channel]:
    return _in_use().filter(user=user).order_by("kind")


class NewChannel(Locale):
    kind: Literal["webhook", "discord", "telegram"]
    url: Notes = Field(
        "", description="For Telegram, leave it out and open the answer's `link`, or give a group's id, as -100123."
    )


def _set_address(channel: Channel, url: str) -> None:
    if channel.kind == Kind.TELEGRAM:
        if not url:
            return
        # A person's id is positive, and a public group's name is known to all: neither shows a right to post there.
        if not re.fullmatch(r"-[0-9]{1,16}", url):
            raise bad_field("url", _("For Telegram, give no address and use the link, or give a group’s id."))
        channel.name = "Telegram"
    elif calls.is_allowed(url):
        channel.name = httpx.URL(url).host
    elif calls.origin_of(url):
        text = _("The site’s owner allows only addresses that begin with: {hosts}.")
        raise bad_field("url", text.format(hosts=", ".join(settings.WEBHOOK_HOSTS)))
    else:
        raise bad_field("url", _("That is not a webhook’s address. Paste the whole of it, from https:// on."))
    channel.address, channel.state = url, State.ON


@transaction.atomic
def add(request: HttpRequest, campaign_id: UUID, data: NewChannel) -> Channel:
    circle, _viewer = access.as_circle_organiser(user_of(request), campaign_id)
    channel = _new_channel(request, data.kind, data)
    _set_address(channel, data.url.strip())
    present = _in_use().filter(circle=circle)
    if same := present.filter(kind=channel.kind, address=channel.address).first():
        if same.state == State.UNCONFIRMED:
            return same
        raise Refused("channel_exists")
    if present.count() >= limits.CHANNELS:
        raise Refused("too_many_channels", limit=limits.CHANNELS)
    if channel.kind == Kind.WEBHOOK:
        channel.secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    channel.circle = circle
    channel.save()
    return channel


class NewOwnChannel(Locale):
    kind: Literal["email", "telegram"]
    email: Annotated[Caption, Field(description="It gets a link that confirms it.")] = ""


def _ask_to_confirm(request: HttpRequest, channel: Channel) -> None:
    throttling.spend(request, throttling.MAILS)
    throttling.spend(request, throttling.MAILS_TO_ONE_NAME, channel.address.lower())
    with translation.override(channel.language):
        text = _("To get the notices of {name} here, open this link within three days. If you did not ask, do nothing.")
        link = channel.url_of(reverse("confirm_email", args=[channel.token]))
        lines = [Line(text=text.format(name=user_of(request).username), url=link)]
        send(channel, Message(type=CONFIRMATION, title=_("Confirm your address for Sengoku Army Builder"), lines=lines))


@transaction.atomic
def add_own(request: HttpRequest, data: NewOwnChannel) -> Channel:
    """It takes the place of their earlier one of that kind, unless that is the same and works."""
    user = user_of(request)
    require_account(user)
    lock_user(user)
    channel = _new_channel(request, data.kind, data)
    if channel.kind == Kind.EMAIL:
        channel.address = channel.name = data.email.strip()
        try:
            validate_email(channel.address)
        except ValidationError as error:
            raise bad_field("email", " ".join(error.messages)) from None
    earlier = of_user(user).filter(kind=data.kind).first()
    if earlier and channel.kind == Kind.TELEGRAM and earlier.state != State.OFF:
        return earlier
    if earlier and earlier.address == channel.address and earlier.state == State.ON:
        return earlier
    if earlier and earlier.address == channel.address:
        # Either of the two mails will do.
        channel.token = earlier.token
    Channel.objects.filter(user=user, kind=data.kind).delete()
    channel.user = user
    channel.save()
    if channel.kind == Kind.EMAIL:
        _ask_to_confirm(request, channel)
    return channel


class MailedToken(Value):
    token: Key = Field(description="The last part of the mailed link.")


def find_mailed(token: str) -> Channel | None:
    return _in_use().filter(kind=Kind.EMAIL, token=token).first()


def confirm(data: MailedToken) -> None:
    if not find_mailed(data.token):
        raise Refused("link_used")
    unconfirmed(Kind.EMAIL, data.token).update(state=State.ON, failures=0, paused_until=None)


def unsubscribe(data: MailedToken) -> None:
    """A second time is no error."""
    Channel.objects.filter(kind=Kind.EMAIL, token=data.token).delete()


def find_channel(user: User, channel_id: UUID) -> Channel:
    channel = _in_use().filter(pk=channel_id).first()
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
