"""The site's Telegram bot. It asks Telegram for what people write to it, so the site needs no public address."""

import logging
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import close_old_connections, transaction
from django.utils import translation
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from armybuilder.accounts.digests import digest
from armybuilder.rules import limits

from . import channels, leases
from .delivery import calls, telegram
from .delivery.message import Line, Message, Undelivered
from .delivery.tasks import send
from .models import Bot, Channel

_POLL_SECONDS = 10
_SECONDS_AFTER_A_FAULT = 10
_ADVICE = {
    401: "Check ARMYBUILDER_TELEGRAM.",
    404: "Check ARMYBUILDER_TELEGRAM.",
    409: "Another site or a webhook uses this bot. Give each site a bot of its own.",
}


class Chat(BaseModel):
    id: int
    type: str
    title: str = ""
    first_name: str = ""


class Sender(BaseModel):
    language_code: str = ""


class Incoming(BaseModel):
    chat: Chat
    text: str = ""
    sender: Sender = Field(Sender(), alias="from")


class Update(BaseModel):
    update_id: int
    message: Incoming | None = None


class Me(BaseModel):
    username: str = Field(pattern=r"^\w{1,64}$")


_UPDATES = TypeAdapter(list[Update])


def _result_of(method: str, seconds: float = 0, **body: Any) -> Any:
    answer, reply = telegram.call(method, seconds, json=body)
    answer.require_success()
    return reply.result


@transaction.atomic
def _link(token: str, chat: Chat) -> bool:
    """A person's link works only in a private chat, since notices are theirs alone."""
    waiting = channels.unconfirmed(Channel.Kind.TELEGRAM, token).filter(user__isnull=chat.type != "private")
    channel = waiting.select_for_update(no_key=True).first()
    if not channel:
        return False
    channel.address = str(chat.id)
    if channel.circle_id:
        # A group that is linked again must not get everything twice.
        Channel.objects.filter(circle=channel.circle_id, kind=channel.kind, address=channel.address).delete()
    channel.name = (chat.title or chat.first_name).replace("\0", "")[: limits.NAME] or "Telegram"
    channel.state = Channel.State.ON
    channel.save()
    with translation.override(channel.language):
        if channel.user:
            text = _("Notices for {name} will come here. Send /stop to end that.").format(name=channel.user.username)
        else:
            assert channel.circle
            text = _("Pairings, results and standings of “{name}” will come here.").format(name=channel.circle.name)
    send(channel, Message(type="linked", lines=[Line(text=text)]))
    return True


def _answer(incoming: Incoming) -> None:
    chat = incoming.chat
    command, _space, token = incoming.text.strip().partition(" ")
    # In a group, the command carries the bot's name.
    command = command.partition("@")[0]
    if command == "/start" and token.isascii() and token.isalnum() and _link(token, chat):
        return
    if chat.type != "private" and not (command == "/start" and token):
        return
    language = incoming.sender.language_code[:2]
    with translation.override(language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE):
        if command == "/stop":
            Channel.objects.filter(kind=Channel.Kind.TELEGRAM, address=str(chat.id), user__isnull=False).delete()
            text = _("No more notices will come here.")
        elif command == "/start" and token:
            text = _("That link is used up, too old, or meant for another kind of chat. Make a new one on the site.")
        else:
            text = _("This bot only brings notices. To get them, open Notices on your club’s site.")
    with suppress(Undelivered):
        _result_of("sendMessage", chat_id=chat.id, text=text)


class Poller:
    """Telegram allows a bot only one."""

    def __init__(self, holder: str) -> None:
        self.holder = holder
        self.offset = 0
        self.knows_its_name = False
        self.last_fault = ""

    def poll(self) -> float:
        """Returns the seconds to wait before the next."""
        if not leases.take("telegram", self.holder, _POLL_SECONDS + 2 * calls.SECONDS):
            return _POLL_SECONDS / 2
        try:
            self._ask()
        except Undelivered as failure:
            self._warn(f"{failure.status} {failure.number or ''}. {_ADVICE.get(failure.number or 0, '')}")
            return max(_SECONDS_AFTER_A_FAULT, min(failure.retry_after, 60 * 60))
        except ValidationError:
            self._warn("its answer cannot be read. Check ARMYBUILDER_TELEGRAM_API.")
            return _SECONDS_AFTER_A_FAULT
        self.last_fault = ""
        return 0.5

    def _warn(self, fault: str) -> None:
        if fault != self.last_fault:
            logging.getLogger(__name__).warning("Telegram: %s", fault)
        self.last_fault = fault

    def _ask(self) -> None:
        if not self.knows_its_name:
            username = Me.model_validate(_result_of("getMe")).username
            Bot(token_digest=digest(settings.TELEGRAM_TOKEN), username=username).save()
            self.knows_its_name = True
        # The connection goes back to the pool while we wait.
        close_old_connections()
        asked = {"timeout": _POLL_SECONDS, "limit": 20, "allowed_updates": ["message"], "offset": self.offset}
        updates = _UPDATES.validate_python(_result_of("getUpdates", _POLL_SECONDS + calls.SECONDS, **asked))
        # An offset confirms once. Kept longer it could skip updates, whose ids start anywhere after a quiet week.
        self.offset = 0
        for update in updates:
            if update.message:
                _answer(update.message)
            self.offset = update.update_id + 1
