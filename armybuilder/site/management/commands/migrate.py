from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from armybuilder.site.database import backups

# Any number, as long as every process of the site uses the same.
_LOCK = 1560


class Command(migrate.Command):
    """Django's own, made safe for a site's owner."""

    def handle(self, *args: Any, **options: Any) -> None:
        postgres = connection.vendor == "postgresql"
        if postgres:
            # Several servers may start at once, and a migration may take long.
            connection.cursor().execute("SET lock_timeout = 0")
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_LOCK])
        try:
            executor = MigrationExecutor(connection)
            backups.require_known(list(executor.loader.applied_migrations), executor.loader, "The database")
            changes = options["app_label"] or executor.migration_plan(executor.loader.graph.leaf_nodes())
            if changes and not (postgres or options["plan"] or options["check_unapplied"]) and backups.holds_data():
                self.stdout.write(f"Before upgrading, the site is saved in {backups.back_up_before('migration')}")
            super().handle(*args, **options)
        finally:
            if postgres:
                connection.cursor().execute("SELECT pg_advisory_unlock_all(); RESET lock_timeout")
