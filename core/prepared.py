"""Queries whose SQL is worked out once, for the few paths that run many times a second.

The ORM takes far longer to build a query than the database takes to answer one by key. Anywhere
else, use the ORM as usual. Like its bulk methods, these send no signals.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators
from django.db.models.sql import DeleteQuery, Query

Row = TypeVar("Row")
Value = int | str | None

LARGEST_INTEGER = 2**63 - 1
MOST_PREPARED_ROWS = 12
"""Each number of rows to insert makes a statement of its own."""


@dataclass(frozen=True)
class _Argument:
    position: int


class _Blank(Expression):
    """Stands for an argument while a query is built."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [_Argument(self.position)]


class _Statement:
    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self.build = build

    def _query(self) -> Query:
        count = len(inspect.signature(self.build).parameters)
        return self.build(*map(_Blank, range(count))).query

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any]]:
        compiler = self._query().get_compiler(DEFAULT_DB_ALIAS)
        return compiler, *compiler.as_sql()

    def _bind(self, values: Sequence[Value]) -> tuple[str, list[Any]]:
        _compiler, sql, params = self._compiled
        # SQLite refuses an integer that no column could hold. NULL matches nothing either.
        held = [None if isinstance(v, int) and abs(v) > LARGEST_INTEGER else v for v in values]
        return sql, [held[p.position] if isinstance(p, _Argument) else p for p in params]


class Select(_Statement, Generic[Row]):
    """Decorates a function that builds a queryset of models, or a `values_list` of tuples.

    The function runs once, with placeholders for its arguments, so it must not branch on them.
    Calling the result with integers, strings or None gives the rows. None equals nothing.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        super().__init__(build)

    def __call__(self, *values: Value) -> list[Row]:
        with _cursor() as cursor:
            cursor.execute(*self._bind(values))
            rows = cursor.fetchall()
        if self._converters:
            rows = self._compiled[0].apply_converters(rows, self._converters)
        return list(map(self._make, rows))

    def peek(self, *values: Value) -> list[Row]:
        """For a request that may need no other query, and columns that need no converting."""
        peek = getattr(connections[DEFAULT_DB_ALIAS], "peek", None)
        rows: list[Row] | None = peek(*self._bind(values)) if peek else None
        return self(*values) if rows is None else rows

    @cached_property
    def _converters(self) -> Any:
        compiler = self._compiled[0]
        return compiler.get_converters([column for column, *_ in compiler.select])

    @cached_property
    def _make(self) -> Callable[[Any], Any]:
        compiler = self._compiled[0]
        if not compiler.query.default_cols:
            return tuple
        model, own = compiler.klass_info["model"], compiler.klass_info["select_fields"]
        names = [compiler.select[index][0].target.attname for index in own]
        related = get_related_populators(  # type: ignore[call-arg]  # The stubs are for Django 6.
            compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
        )

        def make(row: Sequence[Any]) -> Any:
            instance = model.from_db(DEFAULT_DB_ALIAS, names, row[own[0] : own[-1] + 1])
            for relation in related:
                relation.populate(row, instance)
            return instance

        return make


class Delete(_Statement):
    """As `Select`, but calling it deletes the rows. Nothing may point at them."""

    def _query(self) -> Query:
        return super()._query().chain(DeleteQuery)

    def __call__(self, *values: Value) -> None:
        with _cursor() as cursor:
            cursor.execute(*self._bind(values))


def insert(rows: Sequence[Model]) -> None:
    """As `bulk_create`, for rows of one model."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    start, fields = _insertion(type(rows[0]))
    slots = f"({', '.join(['%s'] * len(fields))})"
    size = connection.ops.bulk_batch_size(fields, rows)
    with _cursor() if len(rows) <= MOST_PREPARED_ROWS else connection.cursor() as cursor:
        for batch in (rows[at : at + size] for at in range(0, len(rows), size)):
            values = [value for row in batch for value in _values(row, fields, connection, True)]
            cursor.execute(f"{start}{', '.join([slots] * len(batch))} RETURNING id", values)
            for row, (pk,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    """As `row.save(update_fields=names)`."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _change(type(row), names)
    with _cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields, connection, False), row.pk])


def _cursor() -> CursorWrapper:
    """One that has the server keep its statements too, if the backend offers that."""
    connection = connections[DEFAULT_DB_ALIAS]
    return getattr(connection, "preparing_cursor", connection.cursor)()


def _values(row: Model, fields: Iterable[Any], connection: Any, is_new: bool) -> list[Any]:
    return [field.get_db_prep_save(field.pre_save(row, is_new), connection) for field in fields]


@cache
def _insertion(model: Any) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ', fields


@cache
def _change(model: Any, names: tuple[str, ...]) -> tuple[str, list[Any]]:
    meta = model._meta
    fields = [meta.get_field(name) for name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{meta.db_table}" SET {columns} WHERE "{meta.pk.column}" = %s', fields
