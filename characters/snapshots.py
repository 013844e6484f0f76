"""Reading many rows as they stood at one instant, while others go on writing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query in the block sees the same data, and takes no lock that a writer waits for."""
    if not transaction.get_autocommit():  # The caller's transaction decides what is seen.
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # On SQLite, `atomic` is set to take the write lock at once. A savepoint is not, and nests.
        with connection.cursor() as cursor:
            cursor.execute("SAVEPOINT snapshot")
            try:
                yield
            finally:
                cursor.execute("RELEASE snapshot")
