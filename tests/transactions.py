"""How much each of this thread's transactions writes, and for how long it holds its locks."""

from contextlib import contextmanager
from dataclasses import dataclass
from time import process_time

from django.db import connection, transaction


@dataclass
class Transaction:
    began: float
    rows: int = 0
    seconds: float = 0  # Of CPU, so that a busy machine does not count.
    over: bool = False

    def end(self):
        self.seconds, self.over = process_time() - self.began, True


@contextmanager
def transactions():
    """Gives a list that fills as the block writes."""
    made = []

    def watch(execute, sql, params, many, context):
        if not sql.startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, params, many, context)
        began = process_time()
        result = execute(sql, params, many, context)
        if new := not made or made[-1].over:
            made.append(Transaction(began))
        made[-1].rows += sql.count("), (") + 1 if sql[0] == "I" else context["cursor"].rowcount
        if new:
            transaction.on_commit(made[-1].end)
        return result

    with connection.execute_wrapper(watch):
        yield made
