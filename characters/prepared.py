"""Queries whose SQL is composed once, for what every roll and most pages read and write.

Django composes a query anew each time, which takes several times as long as running it, and has
no way to keep the result. This is the one module that leans on its compiler, and
`tests/characters/test_prepared.py` holds it to what the plain queryset gives.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import BigIntegerField, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.db.transaction import TransactionManagementError

M = TypeVar("M", bound=Model)

# While its SQL is composed, a query is given ids from here up, to mark where the real ones go.
_FIRST_MARK = 2_000_000_000


def prepared(find: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Make a function from ids to a queryset give that queryset's rows.

    It is called once for each number of ids, so it must do nothing with them but filter.
    Joins, annotations and locks all work, but `values` and `prefetch_related` do not.
    """

    @cache
    def plan(count: int) -> _Plan[M]:
        return _Plan(find(*range(_FIRST_MARK, _FIRST_MARK + count)))

    def rows(*ids: int) -> list[M]:
        # An address can hold a number that no row could, and that SQLite would choke on.
        return plan(len(ids)).run([min(pk, BigIntegerField.MAX_BIGINT) for pk in ids])

    return rows


def insert(row: Model) -> None:
    """What `row.save()` does with a new row, less its signals."""
    meta = row._meta
    fields = [field for field in meta.concrete_fields if field is not meta.pk]
    columns, marks = ", ".join(_quoted(f.column) for f in fields), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {_quoted(meta.db_table)} ({columns}) VALUES ({marks})"
    returns = connection.features.can_return_columns_from_insert  # Not before SQLite 3.35.
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} RETURNING id" if returns else sql, _values(row, fields))
        row.pk = cursor.fetchone()[0] if returns else cursor.lastrowid
    row._state.adding, row._state.db = False, connection.alias


def save_columns(row: Model, *names: str) -> None:
    """What `row.save(update_fields=names)` does, less its signals."""
    meta = row._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *changes, key = (f"{_quoted(field.column)} = %s" for field in fields)
    sql = f"UPDATE {_quoted(meta.db_table)} SET {', '.join(changes)} WHERE {key}"
    with connection.cursor() as cursor:
        cursor.execute(sql, _values(row, fields))


def _values(row: Model, fields: list[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(field.value_from_object(row), database) for field in fields]


@cache
def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)


class _Plan(Generic[M]):
    def __init__(self, queryset: QuerySet[M]) -> None:
        self.model, self.database = queryset.model, queryset.db
        self.compiler: Any = queryset.query.get_compiler(self.database)
        self.sql, self.params = self.compiler.as_sql()
        select, layout = self.compiler.select, self.compiler.klass_info
        self.own = {place: select[place][0].target.attname for place in layout["select_fields"]}
        self.converters = self.compiler.get_converters([column for column, *_ in select])
        self.joined = get_related_populators(layout, select, self.database)

    def run(self, ids: list[int]) -> list[M]:
        if self.compiler.query.select_for_update and not connection.in_atomic_block:
            raise TransactionManagementError("A lock would end at once outside a transaction.")
        marked = dict(enumerate(ids, _FIRST_MARK))
        params = [marked.get(each, each) if isinstance(each, int) else each for each in self.params]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        return [
            self._instance(row) for row in self.compiler.apply_converters(rows, self.converters)
        ]

    def _instance(self, row: list[Any]) -> M:
        values = [row[place] for place in self.own]
        instance = self.model.from_db(self.database, list(self.own.values()), values)
        for populator in self.joined:
            populator.populate(row, instance)
        for name, place in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[place])
        return instance
