"""The secret key that a site makes for itself on first start.

It is kept where every server of the site can read it: beside an SQLite file, or in PostgreSQL.
The settings need it, so nothing here can use Django's own connections.
"""

import secrets
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

FILE = "secret-key"
TABLE = "secret_key"


def secret_key(database: Mapping[str, Any], folder: Path) -> str:
    fresh = secrets.token_urlsafe(50)
    if _is_shared(database):
        with _table_in(database) as connection:
            connection.execute(
                f"INSERT INTO {TABLE} SELECT %s WHERE NOT EXISTS (SELECT FROM {TABLE})", [fresh]
            )
            return str(connection.execute(f"SELECT value FROM {TABLE}").fetchone()[0])

    file = folder / FILE
    if not file.exists():
        # A link appears whole or not at all, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(fresh)
            draft.flush()
            file.hardlink_to(draft.name)
    if key := file.read_text().strip():
        return key
    raise ImproperlyConfigured(f"{file} is empty. Delete it, which signs everybody out.")


def replace_secret_key(database: Mapping[str, Any], folder: Path, key: str) -> None:
    if _is_shared(database):
        with _table_in(database) as connection:
            connection.execute(f"DELETE FROM {TABLE}")
            connection.execute(f"INSERT INTO {TABLE} VALUES (%s)", [key])
    else:
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(key)
        Path(draft.name).replace(folder / FILE)


def _is_shared(database: Mapping[str, Any]) -> bool:
    return database.get("ENGINE") == "django.db.backends.postgresql"


@contextmanager
def _table_in(database: Mapping[str, Any]) -> Iterator[Any]:
    """A transaction that has the key's table to itself."""
    from campaign.site import postgres

    with postgres.transaction(database) as connection:
        postgres.check_privilege(connection)
        connection.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [TABLE])
        connection.execute(f"CREATE TABLE IF NOT EXISTS {TABLE} (value text NOT NULL)")
        yield connection
