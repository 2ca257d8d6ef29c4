"""A program's webhook, by the Standard Webhooks specification."""

import json

import standardwebhooks
from django.utils import timezone

from ..models import Channel
from . import calls
from .message import Message, Undelivered


class Webhook:
    def send(self, channel: Channel, message: Message) -> None:
        data = {"campaign": str(channel.circle_id), "text": message.text(), **message.data}
        body = json.dumps({"type": message.type, "timestamp": message.created.isoformat(), "data": data})
        message_id, now = f"msg_{message.id.hex}", timezone.now()
        headers = {
            "Content-Type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": standardwebhooks.Webhook(channel.secret).sign(message_id, now, body),
        }
        answer = calls.post(channel.address, content=body, headers=headers)
        if answer.status == 410:
            raise Undelivered("gone", answer.status)
        answer.require_success()
