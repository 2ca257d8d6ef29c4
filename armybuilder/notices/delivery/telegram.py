"""A chat on Telegram, through the site's bot."""

from dataclasses import replace
from typing import Any

from django.conf import settings
from pydantic import BaseModel, ValidationError

from ..models import Channel
from . import calls
from .maps import map_file
from .message import Message, Undelivered, without_mentions

# A message has at most 4,096 UTF-16 units, and each of our characters takes at most two.
MOST_CHARACTERS = 2000
# Telegram tells these from a bad message only by its words.
_NO_WAY_IN = ("chat not found", "no rights to send a message", "not enough rights to send text", "administrator rights")


class Parameters(BaseModel):
    retry_after: float = 0
    migrate_to_chat_id: int | None = None


class Reply(BaseModel):
    ok: bool = False
    result: Any = None
    description: str = ""
    parameters: Parameters = Parameters()


def call(method: str, seconds: float = 0, **request: Any) -> tuple[calls.Answer, Reply]:
    answer = calls.post(f"{settings.TELEGRAM_API}/bot{settings.TELEGRAM_TOKEN}/{method}", seconds, **request)
    try:
        reply = Reply.model_validate_json(answer.body)
    except ValidationError:
        answer.require_success()
        raise Undelivered("failed", answer.status) from None
    return replace(answer, retry_after=max(answer.retry_after, reply.parameters.retry_after)), reply


def _post(channel: Channel, message: Message) -> tuple[calls.Answer, Reply]:
    # With no `parse_mode`, nothing in it is markup. Telegram would still ping an @name.
    text = message.text(without_mentions)
    if message.with_map:
        fields = {"chat_id": channel.address, "caption": text}
        return call("sendPhoto", data=fields, files={"photo": map_file(channel)})
    body = {"chat_id": int(channel.address), "text": text, "link_preview_options": {"is_disabled": True}}
    return call("sendMessage", json=body)


class Telegram:
    def send(self, channel: Channel, message: Message) -> None:
        answer, reply = _post(channel, message)
        # A group that becomes a supergroup gets a new id.
        if reply.parameters.migrate_to_chat_id:
            channel.address = str(reply.parameters.migrate_to_chat_id)
            Channel.objects.filter(pk=channel.pk).update(address=channel.address)
            answer, reply = _post(channel, message)
        if answer.status == 403 or any(words in reply.description for words in _NO_WAY_IN):
            raise Undelivered("gone", answer.status)
        if answer.status in (400, 413):
            raise Undelivered("rejected", answer.status)
        answer.require_success()
