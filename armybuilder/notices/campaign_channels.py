"""A campaign's channels: a webhook, Discord or a Telegram group."""

import base64
import re
import secrets
from typing import Literal
from uuid import UUID

import httpx
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.accounts.services import bad_field, user_of
from armybuilder.armies import access
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Notes

from .channels import Kind, Locale, State, in_use, new_channel
from .delivery import calls
from .models import Channel


def of_campaign(user: User, campaign_id: UUID) -> QuerySet[Channel]:
    access.as_circle_organiser(user, campaign_id, lock=False)
    return in_use().filter(circle=campaign_id).order_by("created")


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
    channel = new_channel(request, data.kind, data)
    _set_address(channel, data.url.strip())
    present = in_use().filter(circle=circle)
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
