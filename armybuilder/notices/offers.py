"""Which kinds of channel the pages offer. A site whose owner has set none up shows none."""

from django.conf import settings

from .delivery.calls import origin_of
from .models import Channel

_DISCORD = "https://discord.com"


def own_kinds() -> list[str]:
    kinds: list[str] = []
    if settings.TELEGRAM_TOKEN:
        kinds.append(Channel.Kind.TELEGRAM)
    if settings.SENDS_MAIL:
        kinds.append(Channel.Kind.EMAIL)
    return kinds


def campaign_kinds() -> list[str]:
    kinds: list[str] = []
    if settings.TELEGRAM_TOKEN:
        kinds.append(Channel.Kind.TELEGRAM)
    if settings.OFFERS_WEBHOOKS:
        # Another host may speak as Discord does, or pass calls on to it.
        kinds.append(Channel.Kind.DISCORD)
        if set(map(origin_of, settings.WEBHOOK_HOSTS)) != {_DISCORD}:
            kinds.append(Channel.Kind.WEBHOOK)
    return kinds
