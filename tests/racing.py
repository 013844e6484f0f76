"""Two requests made to meet at the worst moment, and a database that can be put back after it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from threading import Event

from django.apps import apps
from django.db import connection, transaction
from django.test import Client

PATIENCE = 60
WRITING = ("INSERT", "UPDATE", "DELETE")
NEVER_CHANGED = {"ContentType", "Permission", "Tally"}
BOOKKEEPING = {*NEVER_CHANGED, "Receipt", "Session"}


@dataclass(frozen=True)
class Post:
    cookies: object
    url: str
    data: dict


class Track:
    """Two threads, each with its own connection."""

    def __enter__(self):
        self.lanes = [
            (ThreadPoolExecutor(1), Client(raise_request_exception=False)) for _ in range(2)
        ]
        return self

    def __exit__(self, *error):
        for thread, _ in self.lanes:
            thread.submit(lambda: connection.close())
            thread.shutdown()

    def race(self, winner, loser, *, overlapping=True):
        """Both responses, when `loser` has read all that it wants before `winner` begins.

        If `overlapping`, the loser goes on as soon as the winner writes, so that their locks meet,
        and is done before the winner reads its work back. Otherwise it waits for the winner's end.
        """
        loser_has_read, loser_may_write, loser_is_done = Event(), Event(), Event()

        def as_loser(execute, sql, *more):
            if connection.in_atomic_block or sql.startswith(("BEGIN", *WRITING)):
                loser_has_read.set()
                assert loser_may_write.wait(PATIENCE)
            return execute(sql, *more)

        def as_winner(execute, sql, *more):
            if loser_may_write.is_set() and not connection.in_atomic_block:
                assert loser_is_done.wait(PATIENCE)
            result = execute(sql, *more)
            if overlapping and sql.startswith(WRITING):
                loser_may_write.set()
            return result

        losing = self._start(1, loser, as_loser, then=[loser_has_read, loser_is_done])
        assert loser_has_read.wait(PATIENCE)
        winning = self._start(0, winner, as_winner, then=[loser_may_write])
        return winning.result(), losing.result()

    def alone(self, post):
        return self._start(0, post, lambda execute, *query: execute(*query), then=[]).result()

    def _start(self, lane, post, watcher, then):
        thread, client = self.lanes[lane]

        def send():
            client.cookies = deepcopy(post.cookies)
            try:
                with connection.execute_wrapper(watcher):
                    return client.post(post.url, post.data)
            finally:
                for event in then:
                    event.set()

        return thread.submit(send)


@contextmanager
def rewinding():
    """A function that puts every table back as it is now, far quicker than making it again."""
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models if model.__name__ not in NEVER_CHANGED]

    def for_each_table(*statements):
        with transaction.atomic(), connection.cursor() as cursor:
            for statement in statements:
                for table in tables:
                    cursor.execute(statement.format(table))

    for_each_table("CREATE TEMPORARY TABLE was_{0} AS SELECT * FROM {0}")
    try:
        yield lambda: for_each_table("DELETE FROM {0}", "INSERT INTO {0} SELECT * FROM was_{0}")
    finally:
        for_each_table("DROP TABLE was_{0}")


def stored():
    """Every row that a user would miss, or mind having twice."""
    models = (model for model in apps.get_models() if model.__name__ not in BOOKKEEPING)
    rows = {model.__name__: list(model.objects.order_by("pk").values()) for model in models}
    for user in rows["User"]:
        del user["last_login"]
    return rows
