"""Django's PostgreSQL backend, with a limit on how long a request waits for a lock."""

from django.db.backends.postgresql import base

from armybuilder.site.environment import PATIENCE

# Not a start-up option, which PgBouncer refuses. A limit that the owner has set stays.
_LIMIT_THE_WAIT = f"SELECT set_config('lock_timeout', '{PATIENCE}s', false) WHERE current_setting('lock_timeout') = '0'"


class DatabaseWrapper(base.DatabaseWrapper):
    def init_connection_state(self) -> None:
        super().init_connection_state()
        self.connection.execute(_LIMIT_THE_WAIT)
