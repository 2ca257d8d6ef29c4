"""Django's SQLite backend, with a queue for the writers of one process.

SQLite has none: a writer that finds the database busy sleeps, longer each time, so on a busy site newcomers overtake
it for seconds on end.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_TURN = Lock()
_WRITES = ("BEGIN IMMEDIATE", "BEGIN EXCLUSIVE", "INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    """A turn lasts for one transaction, or for one statement outside any."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._has_turn = False
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._has_turn or not sql.startswith(_WRITES):
            return execute(sql, *rest)
        if not _TURN.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._has_turn = True
        try:
            return execute(sql, *rest)
        finally:
            if not self.connection.in_transaction:
                self._pass_turn()

    def _pass_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _TURN.release()

    def commit(self) -> None:
        # One that fails is followed by a rollback.
        super().commit()
        self._pass_turn()

    def rollback(self) -> None:
        # One that fails is followed by closing.
        super().rollback()
        self._pass_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._pass_turn()
