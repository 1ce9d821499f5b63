"""Queries that are compiled once, for the few that every request of a crowd makes.

Django takes several times longer to build a query than the database takes to answer it. No row
is remembered here: only the SQL is.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet

P = ParamSpec("P")
T = TypeVar("T")


class _Slot(Expression):
    """Stands for an argument while the query is built."""

    def __init__(self, index: int) -> None:
        super().__init__(Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    """For one connection, and so for one thread."""

    def __init__(self, queryset: Any, connection: Any) -> None:
        self.queryset, self.has_uuids = queryset, connection.features.has_native_uuid_field
        query = queryset.query
        self.compiler = query.get_compiler(connection=connection)
        self.sql, self.params = self.compiler.as_sql()
        query.get_compiler = lambda *_, **__: self.compiler
        columns = [column for column, *_ in self.compiler.select[: self.compiler.col_count]]
        converters = self.compiler.get_converters(columns)
        self.compiler.get_converters = lambda _: converters

    def run(self, arguments: tuple[object, ...]) -> list[Any]:
        values = [a.hex if isinstance(a, UUID) and not self.has_uuids else a for a in arguments]
        params = [values[p.index] if isinstance(p, _Slot) else p for p in self.params]
        self.compiler.as_sql = lambda: (self.sql, params)
        return list(self.queryset._iterable_class(self.queryset))


def prepared(build: Callable[P, QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Turn a function that gives a queryset into one that gives its rows.

    It is called only once, with stand-ins. So its arguments must be ids, strings or numbers,
    passed by position, and it may do nothing with them but compare them in filters.
    """

    @wraps(build)
    def rows(*arguments: P.args, **keywords: P.kwargs) -> list[T]:
        connection = connections[DEFAULT_DB_ALIAS]
        statements = vars(connection).setdefault("prepared_statements", {})
        if build not in statements:
            slots: Any = map(_Slot, range(len(arguments)))
            statements[build] = _Statement(build(*slots, **keywords), connection)
        found: list[T] = statements[build].run(arguments)
        return found

    return rows


def as_prefetched(owner: Model, name: str, rows: list[Any]) -> None:
    """Have a related manager's ``all()`` give these rows, as after ``prefetch_related(name)``."""
    queryset = getattr(owner, name).all()
    queryset._result_cache, queryset._prefetch_done = rows, True
    vars(owner).setdefault("_prefetched_objects_cache", {})[name] = queryset
