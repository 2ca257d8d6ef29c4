"""The site's only way out by HTTP. A call follows no redirect, and is bounded in time and size."""

import asyncio
import datetime
from dataclasses import dataclass
from typing import Any

import httpx
from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from .message import Undelivered

SECONDS = 10
_MOST_BYTES = 1024 * 1024
_HEADERS = {"User-Agent": "Sengoku Army Builder", "Accept-Encoding": "identity"}


def origin_of(url: str) -> str | None:
    """As the call would read it. None for an address that cannot be called."""
    try:
        parsed = httpx.URL(url)
        if parsed.scheme in ("http", "https") and parsed.host and not parsed.userinfo:
            return f"{parsed.scheme}://{parsed.netloc.decode()}"
    except (httpx.InvalidURL, ValueError):
        pass
    return None


def is_allowed(url: str) -> bool:
    origin = origin_of(url)
    return origin is not None and origin in map(origin_of, settings.WEBHOOK_HOSTS)


@dataclass(frozen=True)
class Answer:
    status: int
    retry_after: float
    body: bytes

    def require_success(self) -> None:
        if 200 <= self.status < 300:
            return
        if 300 <= self.status < 400:
            raise Undelivered("redirected", self.status)
        raise Undelivered("busy" if self.status == 429 else "failed", self.status, self.retry_after)


def _seconds_in(retry_after: str) -> float:
    """It is a number of seconds, or a date."""
    if moment := parse_http_date_safe(retry_after):
        return (datetime.datetime.fromtimestamp(moment, datetime.UTC) - timezone.now()).total_seconds()
    try:
        return float(retry_after)
    except ValueError:
        return 0


async def _post(url: str | httpx.URL, seconds: float, **request: Any) -> Answer:
    # httpx's own timeouts are for each read, so an answer that trickles in would never meet them.
    async with (
        asyncio.timeout(seconds),
        httpx.AsyncClient(headers=_HEADERS, timeout=None, follow_redirects=False, trust_env=False) as client,
        client.stream("POST", url, **request) as response,
    ):
        body = b""
        async for chunk in response.aiter_raw():
            body += chunk
            if len(body) > _MOST_BYTES:
                break
        return Answer(response.status_code, _seconds_in(response.headers.get("Retry-After", "")), body)


def post(url: str | httpx.URL, seconds: float = 0, **request: Any) -> Answer:
    try:
        return asyncio.run(_post(url, seconds or SECONDS, **request))
    except TimeoutError:
        raise Undelivered("timeout") from None
    except (httpx.HTTPError, OSError):
        raise Undelivered("unreachable") from None
