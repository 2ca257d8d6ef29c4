"""What the site does by itself. Every process has these threads, and they agree through the database who does what."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from time import monotonic, sleep

from django.conf import settings
from django.db import DatabaseError, InterfaceError, close_old_connections

from armybuilder.notices import following
from armybuilder.notices.bot import Poller
from armybuilder.notices.delivery.worker import run_tasks

from ..database.pruning import prune
from .middleware import database_file_is_gone

_TICK = 1
_AFTER_A_FAULT = 5
_PRUNE_EVERY, _BETWEEN_BATCHES = 60 * 60, 10
# However busy a large campaign is, its notices take no more of a process's time than this.
_SHARE_FOR_NOTICES = 0.2


def _follow() -> float:
    began = monotonic()
    following.follow_changed()
    return max(_TICK, (monotonic() - began) / _SHARE_FOR_NOTICES)


def _deliver(holder: str) -> float:
    run_tasks(holder)
    return _TICK


def _prune() -> float:
    if prune():
        return _BETWEEN_BATCHES
    return _PRUNE_EVERY


def _repeat(name: str, job: Callable[[], float]) -> None:
    """The job returns the seconds until it should run again."""
    failing = False
    while True:
        pause: float = _AFTER_A_FAULT
        try:
            if not database_file_is_gone():
                pause = job()
            failing = False
        except (DatabaseError, InterfaceError) as error:
            if not failing:
                logging.getLogger(__name__).warning("Waiting for the database (%s): %s", name, error)
            failing = True
        except Exception:
            logging.getLogger(__name__).exception("A fault in the background (%s).", name)
        with suppress(DatabaseError, InterfaceError):
            close_old_connections()
        sleep(pause)


def start() -> None:
    """After any fork. The threads end with the process: whatever they were doing is taken up again."""
    holder = secrets.token_hex(8)
    jobs: dict[str, Callable[[], float]] = {
        "notices": _follow,
        "deliveries": lambda: _deliver(holder),
        "pruning": _prune,
    }
    if settings.TELEGRAM_TOKEN:
        jobs["telegram"] = Poller(holder).poll
    for name, job in jobs.items():
        Thread(target=_repeat, args=(name, job), name=name, daemon=True).start()
