"""The settings that a site's owner gives, read from the environment. A wrong one is named with its remedy."""

import os
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

_PREFIX = "ARMYBUILDER_"
_NAMES = ("DATA", "SECRET", "URL", "PROXIES", "SIGN_UP", "MAIL", "MAIL_FROM", "THROTTLE")
# How long a request waits for a lock or a connection, before it answers 503.
_PATIENCE = 10
_YEAR = 365 * 24 * 60 * 60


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


def address() -> dict[str, Any]:
    """With no address given, the site answers by whatever one the network gave it."""
    given, proxies = _given("URL").rstrip("/"), int(choice("PROXIES", "0", "1", "2", "3"))
    settings: dict[str, Any] = {"SITE_URL": given, "PROXIES": proxies, "ALLOWED_HOSTS": ["*"]}
    if not given:
        return settings
    try:
        url = urlsplit(given)
        host = url.hostname if url.scheme in ("http", "https") and url.port != 0 and not url.path else None
    except ValueError:
        host = None
    if not host:
        raise WrongSetting(f"{_PREFIX}URL is {given!r}. Give the site's address with no path, as https://club.example.")
    # The local names are for health checks.
    settings |= {"ALLOWED_HOSTS": [host, "localhost", "127.0.0.1", "[::1]"], "CSRF_TRUSTED_ORIGINS": [given]}
    if url.scheme == "http":
        return settings
    if not proxies:
        raise WrongSetting(f"An https address needs a proxy in front. Set {_PREFIX}PROXIES to how many there are: 1.")
    return settings | {
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "LANGUAGE_COOKIE_SECURE": True,
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": url.netloc,
        "SECURE_REDIRECT_EXEMPT": ["^healthz$"],
        "SECURE_HSTS_SECONDS": _YEAR,
    }


def mail() -> dict[str, Any]:
    if not (given := _given("MAIL")):
        return {"SENDS_MAIL": False}
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    try:
        url = urlsplit(given)
        port = (url.port or ports[url.scheme]) if url.hostname and url.scheme in ports else None
    except ValueError:
        port = None
    if not port:
        raise WrongSetting(f"{_PREFIX}MAIL cannot be read. Give it as smtp+tls://user:password@host:587.")
    # A link made from the request's own Host header could be pointed at a stranger's site.
    if not _given("URL") or "@" not in _given("MAIL_FROM"):
        raise WrongSetting(f"Mail also needs {_PREFIX}URL for its links, and a sender's address in {_PREFIX}MAIL_FROM.")
    return {
        "SENDS_MAIL": True,
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": _PATIENCE,
        "DEFAULT_FROM_EMAIL": _given("MAIL_FROM"),
    }


def database(folder: Path) -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        # Without these, writers that meet fail instead of waiting their turn.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        return {
            "ENGINE": "armybuilder.site.database.sqlite",
            "NAME": folder / "armybuilder.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": _PATIENCE, "init_command": pragmas},
        }
    try:
        given: dict[str, Any] = dict(dj_database_url.parse(url, conn_max_age=0, conn_health_checks=True))
    except ValueError:
        given = {}
    if "postgresql" not in given.get("ENGINE", "") or not given["NAME"]:
        raise WrongSetting("DATABASE_URL cannot be read. Give it as postgres://user:password@host/name, or unset it.")
    if not find_spec("psycopg_pool"):
        raise WrongSetting("DATABASE_URL needs the PostgreSQL driver. Install again with '.[postgres]'.")
    # The pool gives up on a lost server soon, so that the next request tries afresh rather than after a long pause.
    pool = {"min_size": 1, "max_size": 10, "timeout": _PATIENCE / 2, "reconnect_timeout": 2}
    defaults = {"options": f"-c lock_timeout={_PATIENCE}s", "connect_timeout": _PATIENCE}
    return {**given, "OPTIONS": {**defaults, **given.get("OPTIONS", {}), "pool": pool}}
