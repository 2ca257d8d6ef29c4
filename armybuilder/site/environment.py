"""The settings that a site's owner gives, read from the environment. A wrong one is named with its remedy."""

import os
import re
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.util import find_spec
from ipaddress import IPv6Address
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address

_PREFIX = "ARMYBUILDER_"
_NAMES = (
    "DATA",
    "SECRET",
    "URL",
    "PROXIES",
    "SIGN_UP",
    "MAIL",
    "MAIL_FROM",
    "THROTTLE",
    "PICTURES_MB",
    "WEBHOOK_HOSTS",
    "TELEGRAM",
    "TELEGRAM_API",
)
# How long a request waits for a lock or a connection, before it answers 503.
PATIENCE = 10
_WEB_PORTS = {"http": 80, "https": 443}
_SIGNS_IN_A_PASSWORD = "In a password, write # as %23, / as %2F, ? as %3F and % as %25."


class WrongSetting(ImproperlyConfigured):
    pass


def _given(name: str) -> str:
    return os.environ.get(_PREFIX + name, "").strip()


def check_names() -> None:
    """A misspelt name would leave a guard off in silence."""
    for name in os.environ:
        if name.startswith(_PREFIX) and (own := name.removeprefix(_PREFIX)) not in _NAMES:
            for near in get_close_matches(own, _NAMES, n=1, cutoff=0.75):
                raise WrongSetting(f"{name} is not a setting. Did you mean {_PREFIX}{near}?")


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    value = _given(name).lower() or choices[0]
    if value not in choices:
        raise WrongSetting(f"{_PREFIX}{name} is {value!r}. Set it to one of: {', '.join(choices)}.")
    return value


def secret() -> str:
    if 0 < len(value := _given("SECRET")) < 50:
        raise WrongSetting(f"{_PREFIX}SECRET is too short. Give it 50 random characters or more, or leave it unset.")
    return value


@dataclass(frozen=True)
class Address:
    """With no address given, the site answers by whatever one the network gave it."""

    url: str = ""
    host: str = ""
    netloc: str = ""
    https: bool = False


def proxies() -> int:
    return int(choice("PROXIES", "0", "1", "2", "3"))


def pictures_mb() -> int | None:
    given = _given("PICTURES_MB")
    if given and not given.isdecimal():
        raise WrongSetting(f"{_PREFIX}PICTURES_MB is {given!r}. Set it to a whole number of megabytes, such as 500.")
    return int(given) if given else None


def _ascii_host(host: str) -> str:
    return f"[{IPv6Address(host)}]" if ":" in host else host.encode("idna").decode()


def address() -> Address:
    given = _given("URL").rstrip("/")
    if not given:
        return Address()
    try:
        url = urlsplit(given)
        # As a browser sends it: in lower case, a Cyrillic name in Punycode, and without the usual port.
        host = _ascii_host(url.hostname or "")
        netloc = host if url.port in (None, _WEB_PORTS.get(url.scheme)) else f"{host}:{url.port}"
        readable = host and url.scheme in _WEB_PORTS and url.port != 0 and not url.path
    except ValueError:
        readable = False
    if not readable:
        remedy = "Begin with http:// or https:// and give no path, as https://club.example."
        raise WrongSetting(f"{_PREFIX}URL is {given!r}. {remedy}")
    if url.scheme == "https" and not proxies():
        raise WrongSetting(f"An https address needs a proxy in front. Set {_PREFIX}PROXIES to how many there are: 1.")
    return Address(f"{url.scheme}://{netloc}", host, netloc, https=url.scheme == "https")


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str
    password: str
    sender: str
    timeout: int = PATIENCE


def mail_server() -> MailServer | None:
    if not (given := _given("MAIL")):
        return None
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    try:
        url = urlsplit(given)
        port = (url.port or ports[url.scheme]) if url.scheme in ports else None
        _ascii_host(url.hostname or "")
    except ValueError:
        port = None
    if not port or not url.hostname:
        raise WrongSetting(
            f"{_PREFIX}MAIL cannot be read. Give it as smtp+tls://user:password@host:587. {_SIGNS_IN_A_PASSWORD}"
        )
    # A link made from the request's own Host header could be pointed at a stranger's site.
    if not _given("URL") or "@" not in _given("MAIL_FROM"):
        raise WrongSetting(f"Mail also needs {_PREFIX}URL for its links, and a sender's address in {_PREFIX}MAIL_FROM.")
    user, password = unquote(url.username or ""), unquote(url.password or "")
    if not (user + password).isascii():
        raise WrongSetting(f"The name and password in {_PREFIX}MAIL must be in Latin letters, digits and signs.")
    try:
        sanitize_address(_given("MAIL_FROM"), "utf-8")
    except ValueError:
        raise WrongSetting(
            f"{_PREFIX}MAIL_FROM cannot be read. Give one address, as Club <club@example.org>."
        ) from None
    return MailServer(url.scheme, url.hostname, port, user, password, sender=_given("MAIL_FROM"))


def _is_web_address(given: str) -> bool:
    try:
        url = urlsplit(given)
        return bool(url.scheme in _WEB_PORTS and _ascii_host(url.hostname or "") and url.port != 0 and not url.username)
    except ValueError:
        return False


def webhook_hosts() -> list[str]:
    """Each with its scheme."""
    hosts = []
    for given in _given("WEBHOOK_HOSTS").replace(",", " ").split():
        host = given.rstrip("/") if "://" in given else f"https://{given.rstrip('/')}"
        # It is not quoted: a whole webhook's address, pasted by mistake, is a secret.
        if not _is_web_address(host) or urlsplit(host).path or "*" in host:
            remedy = "List hosts with no path, as discord.com,hooks.example.org,http://192.168.1.5:8080."
            raise WrongSetting(f"{_PREFIX}WEBHOOK_HOSTS cannot be read. {remedy}")
        hosts.append(host)
    return hosts


def telegram() -> tuple[str, str]:
    """The bot's token, and the address of the Bot API."""
    token, api = _given("TELEGRAM"), _given("TELEGRAM_API").rstrip("/") or "https://api.telegram.org"
    if not re.fullmatch(r"[A-Za-z0-9:_-]*", token):
        raise WrongSetting(f"{_PREFIX}TELEGRAM is not a bot's token. Copy it from @BotFather, as 123456:ABC-DEF.")
    if not _is_web_address(api):
        raise WrongSetting(f"{_PREFIX}TELEGRAM_API cannot be read. Give it as http://127.0.0.1:8081.")
    return token, api


def database(folder: Path) -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        # Without these, writers that meet fail instead of waiting their turn.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        return {
            "ENGINE": "armybuilder.site.database.sqlite",
            "NAME": folder / "armybuilder.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": PATIENCE, "init_command": pragmas},
        }
    try:
        given: dict[str, Any] = dict(dj_database_url.parse(url, conn_max_age=0, conn_health_checks=True))
    except ValueError:
        given = {}
    if "postgresql" not in given.get("ENGINE", "") or not given["NAME"]:
        remedy = "Give it as postgres://user:password@host/name, or unset it."
        raise WrongSetting(f"DATABASE_URL cannot be read. {remedy} {_SIGNS_IN_A_PASSWORD}")
    if not find_spec("psycopg_pool"):
        raise WrongSetting("DATABASE_URL needs the PostgreSQL driver. Install again with '.[postgres]'.")
    # The pool gives up on a lost server soon, so that the next request tries afresh rather than after a long pause.
    pool = {"min_size": 1, "max_size": 10, "timeout": PATIENCE / 2, "reconnect_timeout": 2}
    options = {"connect_timeout": PATIENCE, **given.get("OPTIONS", {}), "pool": pool}
    return {**given, "ENGINE": "armybuilder.site.database.postgresql", "OPTIONS": options}
