"""Bringing a database up to date, and copying every row of one into another."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model, QuerySet

ROWS_AT_ONCE = 1000


def is_set_up(database: Database) -> bool:
    return MigrationRecorder(database).has_table()


def is_behind(database: Database) -> bool:
    executor = MigrationExecutor(database)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(database: Database) -> None:
    loader = MigrationExecutor(database).loader
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise CommandError("That data is from a newer Tiltyard. Upgrade this one first.")
    call_command("migrate", database=database.alias, interactive=False, verbosity=0)


@contextmanager
def setting_up(database: Database) -> Iterator[None]:
    """Check that a PostgreSQL will do, and lock out other servers that may be starting on it."""
    if database.vendor != "postgresql":
        yield
        return
    from campaign.site import postgres

    with postgres.transaction(database.settings_dict) as connection:
        postgres.check_encoding(connection)
        connection.execute("SELECT pg_advisory_xact_lock(hashtext('tiltyard start-up'))")
        if is_behind(database):
            postgres.check_privilege(connection)
        yield


@contextmanager
def sqlite_file(path: Path) -> Iterator[Database]:
    """A second database for Django to work on, for the length of the block."""
    given = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    database = connections["file"] = SQLite(
        connections.configure_settings(given)["default"], "file"
    )
    try:
        yield database
    finally:
        database.close()
        del connections["file"]


def copy_rows(source: Database, target: Database) -> None:
    """Replace the target's rows with the source's, as of one instant. Both must be up to date."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    tables, quoted = [model._meta.db_table for model in models], target.ops.quote_name
    with transaction.atomic(source.alias), transaction.atomic(target.alias):
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        cursor = target.cursor()
        for model in models:
            # Plain SQL, because bulk_create would stamp every roll with today's date.
            own = model._meta.get_fields(include_parents=False)
            fields = [f for f in own if isinstance(f, Field) and not f.many_to_many]
            columns = ", ".join(quoted(str(field.column)) for field in fields)
            blanks = ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({blanks})"
            rows: QuerySet[Model] = QuerySet(model, using=source.alias).order_by("pk")
            prepared = (
                [field.get_db_prep_save(v, target) for field, v in zip(fields, row, strict=True)]
                for row in rows.values_list(*(field.attname for field in fields)).iterator()
            )
            while batch := list(islice(prepared, ROWS_AT_ONCE)):
                cursor.executemany(insert, batch)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
