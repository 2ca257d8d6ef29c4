"""What is sent, and what can become of it."""

import datetime
from collections.abc import Callable
from typing import Any, Literal
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.text import Truncator
from pydantic import Field

from armybuilder.rules.values import Value

Status = Literal["unreachable", "timeout", "busy", "redirected", "failed", "rejected", "gone", "not_allowed"]
_MOST_PARTS = 10


class Undelivered(Exception):
    """It carries nothing that the other end wrote, and no address, so that neither can reach a log or a page."""

    def __init__(self, status: Status, number: int | None = None, retry_after: float = 0) -> None:
        super().__init__(status)
        self.status = status
        self.number = number
        self.retry_after = retry_after


class Line(Value):
    # It may hold names, so a channel keeps it from being read as markup.
    text: str = ""
    url: str = ""


class Message(Value):
    # The same in every attempt.
    id: UUID = Field(default_factory=uuid4)
    type: str
    created: datetime.datetime = Field(default_factory=timezone.now)
    title: str = ""
    lines: list[Line] = []
    with_map: bool = False
    # For a program at a webhook.
    data: dict[str, Any] = {}
    # Their words are put in when it is sent, of those that are still unread.
    notices: list[int] = []

    def text(self, escape: Callable[[str], str] = str) -> str:
        rows = [escape(" ".join(self.title.split()))]
        for line in self.lines:
            rows += [escape(" ".join(line.text.split())), line.url]
        return "\n".join(filter(None, rows))


def without_mentions(text: str) -> str:
    return text.replace("@", "@\N{ZERO WIDTH SPACE}")


def split(message: Message, most: int) -> list[Message]:
    """For a chat: parts of at most that many characters, and then the map. The last line is the link, and stays."""
    parts: list[list[Line]] = [[]]
    room = most - len(message.title)
    for whole in message.lines:
        line = whole.but(text=Truncator(whole.text).chars(most // 2))
        size = len(line.text) + len(line.url) + 1
        if size > room:
            parts.append([])
            room = most - len(message.title)
        parts[-1].append(line)
        room -= size
    if len(parts) > _MOST_PARTS:
        parts[_MOST_PARTS - 1 :] = [[Line(text="…"), message.lines[-1]]]
    messages = [message.but(id=uuid4(), lines=lines, with_map=False, data={}) for lines in parts]
    if message.with_map:
        messages.append(message.but(id=uuid4(), lines=[], data={}))
    return messages
