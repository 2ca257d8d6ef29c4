"""What is shown of a channel. Its address is not: whoever has a webhook's can post to it."""

import datetime
from typing import Literal
from uuid import UUID

from django.conf import settings
from pydantic import Field

from armybuilder.accounts.digests import digest
from armybuilder.rules.values import Value, is_none
from armybuilder.web.api import Page

from .models import Bot, Channel
from .wording import KINDS, status_message


class ChannelShape(Value):
    id: UUID
    kind: Literal["webhook", "discord", "telegram", "email"]
    kind_name: str
    name: str = Field(description="The host, the chat's title or your e-mail address.")
    state: Literal["unconfirmed", "on", "off"]
    link: str | None = Field(
        description="Opening it in Telegram confirms it. None until Telegram has answered the site."
    )
    language: str
    time_zone: str
    status: str = Field(description="Of the last delivery: `delivered`, `waiting`, or why not. Empty before the first.")
    message: str
    tried: datetime.datetime | None
    next_try: datetime.datetime | None
    secret: str | None = Field(None, exclude_if=is_none, description="A new webhook's. It is shown only once.")


class ChannelPage(Page[ChannelShape]):
    pass


def _deep_link(channel: Channel) -> str | None:
    if channel.kind != Channel.Kind.TELEGRAM or channel.state != Channel.State.UNCONFIRMED:
        return None
    bot = Bot.objects.filter(token_digest=digest(settings.TELEGRAM_TOKEN)).first()
    if not bot:
        return None
    return f"https://t.me/{bot.username}?{'start' if channel.user_id else 'startgroup'}={channel.token}"


def serialize_channel(channel: Channel) -> ChannelShape:
    return ChannelShape.model_validate(
        {
            "id": channel.pk,
            "kind": channel.kind,
            "kind_name": str(KINDS[channel.kind]),
            "name": channel.name,
            "state": channel.state,
            "link": _deep_link(channel),
            "language": channel.language,
            "time_zone": channel.time_zone,
            "status": channel.status,
            "message": status_message(channel),
            "tried": channel.tried,
            "next_try": None if channel.state == Channel.State.OFF else channel.paused_until,
        }
    )
