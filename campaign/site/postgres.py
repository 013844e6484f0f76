"""Connecting to PostgreSQL so that nothing waits for ever, and saying why a database will not do.

The settings import it, and ask for a `transaction` before Django has connections of its own.
"""

import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from threading import Timer
from typing import Any, Self, cast

from django.core.exceptions import ImproperlyConfigured
from django.db import connections

try:
    import psycopg
except ImportError:
    raise ImproperlyConfigured(
        'DATABASE_URL needs the PostgreSQL driver: pip install "psycopg[binary]"'
    ) from None

# A page gives up after 20 seconds, and should hear why before then. A row can take two locks.
LOCK_SECONDS = 8
ANSWER_SECONDS = 5
# libpq's options. The keepalives notice a machine that has gone in the middle of a query.
TIMEOUTS = {
    "connect_timeout": 10,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 5,
    "tcp_user_timeout": 15_000,
}


class PooledConnection(psycopg.Connection[Any]):
    """A connection for answering requests, which gives up on a lock or on a frozen server."""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        # Not among libpq's `options`, which PgBouncer refuses. A host's own timeout stands.
        connection.execute(
            f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', false)"
            " WHERE current_setting('lock_timeout') = '0'"
        )
        return connection

    def execute(self, *args: Any, **kwargs: Any) -> Any:
        """The pool checks a connection with this before lending it. Django's queries use cursors.

        A frozen server's machine still acknowledges packets, so none of libpq's timeouts applies.
        """
        alarm = Timer(ANSWER_SECONDS, self._hang_up)
        alarm.start()
        try:
            return super().execute(*args, **kwargs)
        except psycopg.OperationalError:
            # The rest went the same way, and the pool would pause for seconds between trying them.
            cast(Any, connections["default"]).pool.drain()
            raise
        finally:
            alarm.cancel()

    def _hang_up(self) -> None:
        with suppress(OSError), socket.socket(fileno=socket.dup(self.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)


def pool(size: int) -> dict[str, Any]:
    """Django's `pool` option."""
    return {
        "connection_class": PooledConnection,
        "min_size": 1,
        "max_size": size,
        "timeout": ANSWER_SECONDS,
        # The pause between tries doubles until this long has passed, and would outlast an outage.
        "reconnect_timeout": 2,
    }


@contextmanager
def transaction(database: Mapping[str, Any]) -> Iterator[psycopg.Connection[Any]]:
    """A transaction on a connection of its own, or ImproperlyConfigured with the reason."""
    given = {name.lower(): database.get(name) for name in ("USER", "PASSWORD", "HOST", "PORT")}
    given |= {"dbname": database["NAME"], **database["OPTIONS"], "pool": None}
    parameters: dict[str, Any] = {name: value for name, value in given.items() if value}
    try:
        with psycopg.connect(**parameters) as connection:
            yield connection
    except psycopg.Error as error:
        raise ImproperlyConfigured(
            f"The database of DATABASE_URL cannot be used: {error}"
        ) from None


def check_encoding(connection: psycopg.Connection[Any]) -> None:
    """Raise ImproperlyConfigured, with the cure, unless the database holds UTF-8."""
    encoding = connection.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        raise ImproperlyConfigured(
            f"The database of DATABASE_URL has the encoding {encoding}, and Tiltyard needs UTF8. "
            "Make another: createdb --encoding=UTF8 --locale=C.UTF-8 --template=template0 "
            f"--owner={connection.info.user} NAME\n"
            "If this one holds a site, `tiltyard backup` and `tiltyard restore` will move it."
        )


def check_privilege(connection: psycopg.Connection[Any]) -> None:
    """Raise ImproperlyConfigured, with the cure, if the user cannot create tables."""
    [(allowed,)] = connection.execute("SELECT has_schema_privilege(current_schema(), 'CREATE')")
    if not allowed:
        user, name = connection.info.user, connection.info.dbname
        raise ImproperlyConfigured(
            f"The user {user} lacks the privilege to create tables in the database {name}. "
            f'As its owner, run there: GRANT USAGE, CREATE ON SCHEMA public TO "{user}";'
        )
