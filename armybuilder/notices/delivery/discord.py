"""A Discord channel's webhook."""

import json
import re

import httpx

from ..models import Channel
from . import calls
from .maps import map_file
from .message import Message, Undelivered, without_mentions

# A message has at most 2,000 characters, and escaping can double each of ours.
MOST_CHARACTERS = 1000
_SUPPRESS_EMBEDS = 1 << 2
# A dot after a leading number makes a list, in which tied places would be numbered on.
_MARKDOWN = re.compile(r"[\\*_~|`<>#\[\]:-]|(?<=\d)\.(?= )")


def _escape(text: str) -> str:
    return without_mentions(_MARKDOWN.sub(r"\\\g<0>", text))


class Discord:
    def send(self, channel: Channel, message: Message) -> None:
        payload = {"content": message.text(_escape), "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        # Without it, Discord reports success for a message that it has not saved.
        url = httpx.URL(channel.address).copy_merge_params({"wait": "true"})
        if message.with_map:
            answer = calls.post(url, data={"payload_json": json.dumps(payload)}, files={"files[0]": map_file(channel)})
        else:
            answer = calls.post(url, json=payload)
        # Discord bans callers who keep trying a webhook that was deleted.
        if answer.status in (401, 404, 410):
            raise Undelivered("gone", answer.status)
        if answer.status in (400, 413):
            raise Undelivered("rejected", answer.status)
        answer.require_success()
