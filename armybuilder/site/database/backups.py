"""The whole site in one file, which either database can write and read.

It is a ZIP of `backup.json` and one file of JSON lines for each table. It names its migrations, so a later release
loads it into the tables of its own day and then migrates them.
"""

import json
import os
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField
from django.utils import timezone

from ..data_folder import store_secret

FORMAT = "armybuilder-backup/1"
_BATCH = 500
_BATCH_OF_PICTURES = 5


def require_known(migrations: list[tuple[str, str]], loader: MigrationLoader, what: str) -> None:
    if set(migrations) - set(loader.graph.nodes):
        raise CommandError(f"{what} was written by a later release. Upgrade Sengoku Army Builder first.")


def _models(loader: MigrationLoader, migrations: list[tuple[str, str]]) -> list[Any]:
    """As those migrations left them, which need not be as the code has them now."""
    return list(loader.project_state(migrations).apps.get_models(include_auto_created=True))


def _batch_size(model: Any) -> int:
    if any(isinstance(field, BinaryField) for field in model._meta.concrete_fields):
        return _BATCH_OF_PICTURES
    return _BATCH


def _as_text(value: object) -> str:
    """As its field's `to_python` reads it back."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of every table, which keeps no writer waiting."""
    connection.ensure_connection()
    sqlite: Any = connection if connection.vendor == "sqlite" else None
    if sqlite:
        mode, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            if not sqlite:
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    finally:
        if sqlite:
            sqlite.transaction_mode = mode


def _write(file: IO[bytes]) -> None:
    with _snapshot(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        loader = MigrationLoader(connection)
        migrations = sorted(loader.applied_migrations)
        require_known(migrations, loader, "The database")
        tables = {}
        for model in _models(loader, migrations):
            columns, count = [field.attname for field in model._meta.concrete_fields], 0
            with TextIOWrapper(archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True), "utf-8") as lines:
                for row in model._base_manager.order_by("pk").values_list(*columns).iterator(_batch_size(model)):
                    lines.write(json.dumps(row, default=_as_text) + "\n")
                    count += 1
            tables[model._meta.db_table] = {"columns": columns, "rows": count}
        # Guests find their armies by a cookie that the secret signs.
        about = {"format": FORMAT, "made": str(timezone.now()), "secret": settings.SECRET_KEY}
        archive.writestr("backup.json", json.dumps({**about, "migrations": migrations, "tables": tables}))


def back_up(out: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with NamedTemporaryFile(dir=out.parent, prefix=f"{out.name}.", delete=False) as file:
            try:
                _write(file)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                os.replace(file.name, out)
            finally:
                Path(file.name).unlink(missing_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot write {out}: {error.strerror}. Choose a folder that exists and has room.") from None


def back_up_before(step: str) -> Path:
    folder = Path(settings.DATA, "backups")
    folder.mkdir(exist_ok=True)
    back_up(out := folder / f"before-{step}-{timezone.now():%Y%m%d-%H%M%S}.zip")
    return out


def has_tables() -> bool:
    return "accounts_user" in connection.introspection.table_names()


def holds_data() -> bool:
    if not has_tables():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM accounts_user LIMIT 1")
        return cursor.fetchone() is not None


def _load(archive: zipfile.ZipFile, model: Any, table: dict[str, Any]) -> None:
    # By SQL, since saving a model would stamp it with today's date.
    fields, quote = [model._meta.get_field(name) for name in table["columns"]], connection.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    with archive.open(f"{model._meta.db_table}.jsonl") as lines, connection.cursor() as cursor:
        rows = (
            [
                field.get_db_prep_save(field.to_python(value), connection)
                for field, value in zip(fields, json.loads(line), strict=True)
            ]
            for line in lines
        )
        while batch := list(islice(rows, _batch_size(model))):
            cursor.executemany(sql, batch)
    if model._base_manager.count() != table["rows"]:
        raise ValueError("rows are missing")


def _replace_tables(archive: zipfile.ZipFile, about: dict[str, Any]) -> None:
    migrations = [(app, name) for app, name in about["migrations"]]
    loader = MigrationLoader(connection)
    require_known(migrations, loader, "This backup")
    ours = {model._meta.db_table for model in _models(loader, list(loader.graph.nodes))} | {"django_migrations"}
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    # One transaction, so that a backup which turns out to be damaged changes nothing.
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        for table in ours.intersection(connection.introspection.table_names(cursor)):
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")
        executor = MigrationExecutor(connection)
        # Each app's last migration.
        executor.migrate(list({app: (app, name) for app, name in sorted(migrations)}.values()))
        models = _models(executor.loader, migrations)
        if connection.vendor == "postgresql":
            # Adding a column sets its key to be checked at once, and tables point at each other.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for model in models:
            _load(archive, model, about["tables"][model._meta.db_table])
        connection.check_constraints()
        for sql in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(sql)


def restore(file: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            about = json.loads(archive.read("backup.json"))
            if about["format"] != FORMAT:
                raise CommandError("This backup was written by a later release. Upgrade Sengoku Army Builder first.")
            secret = about["secret"].encode("ascii").decode()
            _replace_tables(archive, about)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, ValidationError, IntegrityError):
        raise CommandError(f"{file} is damaged, or is not a backup of this site. Nothing was changed.") from None
    store_secret(secret)
