"""A backup is one SQLite file, whichever database it came from or goes to.

It holds the secret key too, since without that a restored site would sign every guest out for good.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.db import DatabaseError, connections
from django.utils import timezone

from campaign.site import secret
from campaign.site.hosting import databases


def back_up(file: Path) -> None:
    """Write a backup, which is safe while serving. The file appears whole or not at all."""
    live = connections["default"]
    with _failing_as(f"Nothing was written to {file}"):
        if not databases.is_set_up(live):
            raise CommandError("There is no database yet. Check TILTYARD_DATA or DATABASE_URL.")
        if file.exists() and file.stat().st_size and secret.TABLE not in _tables(file):
            raise CommandError(f"{file} is not an earlier backup, so it was left alone.")
        file.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder) / "backup"
            draft.touch(0o600)
            with databases.sqlite_file(draft) as copy:
                copy.ensure_connection()
                if live.vendor == "sqlite":
                    live.connection.backup(copy.connection)
                elif databases.is_behind(live):
                    raise CommandError("Back up with the Tiltyard that last served this database.")
                else:
                    databases.migrate(copy)
                    databases.copy_rows(live, copy)
                cursor = copy.cursor()
                cursor.execute("PRAGMA journal_mode=DELETE")  # One file, readable from anywhere.
                cursor.execute(f"CREATE TABLE IF NOT EXISTS {secret.TABLE} (value text NOT NULL)")
                if not settings.SECRET_KEY_GIVEN:
                    cursor.execute(f"INSERT INTO {secret.TABLE} VALUES (%s)", [settings.SECRET_KEY])
            draft.replace(file)


def back_up_before(event: str) -> Path:
    name = f"{timezone.now():%Y%m%d-%H%M%S.%f}-before-{event}.sqlite3"
    file = Path(settings.DATA, "backups", name)
    back_up(file)
    return file


def restore(file: Path) -> None:
    """Replace the live database with a backup, which is first checked and upgraded as a copy."""
    live = connections["default"]
    with _failing_as(f"{file} was not restored"), TemporaryDirectory(dir=settings.DATA) as folder:
        draft = Path(folder) / "backup"
        shutil.copyfile(file, draft)
        tables = _tables(draft)
        if get_user_model()._meta.db_table not in tables:
            raise CommandError(f"{file} is not a Tiltyard backup, or has been cut short.")
        with databases.sqlite_file(draft) as copy:
            cursor, kept = copy.cursor(), None
            if cursor.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise CommandError(f"{file} is damaged.")
            if secret.TABLE in tables:
                kept = cursor.execute(f"SELECT value FROM {secret.TABLE}").fetchone()
                cursor.execute(f"DROP TABLE {secret.TABLE}")
            databases.migrate(copy)
            if live.vendor == "sqlite":
                live.ensure_connection()
                copy.connection.backup(live.connection)
            else:
                databases.migrate(live)
                databases.copy_rows(copy, live)
        if kept:
            secret.replace_secret_key(live.settings_dict, settings.DATA, kept[0])


def _tables(file: Path) -> set[str]:
    """The names of a file's tables. Empty if it is no SQLite database."""
    with closing(sqlite3.connect(file)) as database:
        try:
            return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        except sqlite3.DatabaseError:
            return set()


@contextmanager
def _failing_as(outcome: str) -> Iterator[None]:
    try:
        yield
    except (OSError, DatabaseError, sqlite3.Error) as error:
        raise CommandError(f"{outcome}: {error}") from error
