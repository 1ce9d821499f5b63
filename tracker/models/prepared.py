"""Queries that are compiled once, for the few that almost every request makes.

Django takes several times longer to build a query than the database takes to answer it. Only the
SQL is cached, never rows.
"""

import threading
from collections.abc import Callable, Sequence
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar, get_type_hints
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

P = ParamSpec("P")
T = TypeVar("T")


class _Slot(Expression):
    """A placeholder for an argument while the query is compiled."""

    def __init__(self, index: int) -> None:
        super().__init__(Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    """A compiled query. Not thread-safe, and tied to one connection."""

    def __init__(self, queryset: Any, connection: Any) -> None:
        self.queryset, self.has_uuids = queryset, connection.features.has_native_uuid_field
        query = queryset.query
        self.compiler = query.get_compiler(connection=connection)
        self.sql, self.params = _with_names(*self.compiler.as_sql())
        query.get_compiler = lambda *_, **__: self.compiler
        columns = [column for column, *_ in self.compiler.select[: self.compiler.col_count]]
        converters = self.compiler.get_converters(columns)
        self.compiler.get_converters = lambda _: converters

    def run(self, arguments: tuple[object, ...]) -> list[Any]:
        values = [a.hex if isinstance(a, UUID) and not self.has_uuids else a for a in arguments]
        params = {n: values[p.index] if isinstance(p, _Slot) else p for n, p in self.params.items()}
        self.compiler.as_sql = lambda: (self.sql, params)
        return list(self.queryset._iterable_class(self.queryset))


def _with_names(sql: str, params: Sequence[object]) -> tuple[str, dict[str, object]]:
    """On SQLite, Django searches a query for unnamed parameters each time that it runs."""
    named = {f"p{index}": value for index, value in enumerate(params)}
    return sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in named), named


def prepared(build: Callable[P, QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Turn a function that returns a queryset into one that returns its rows.

    The function runs once per connection, on placeholders, so it may use its arguments only as
    values in filters. They are passed by position. Any that is not a UUID, string or integer of
    the annotated type could need other SQL (None needs IS NULL), so it takes the plain queryset.
    """
    parameters = signature(build).parameters.values()
    kinds = [get_type_hints(build).get(parameter.name, object) for parameter in parameters]
    takes_more = any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters)
    local = threading.local()

    @wraps(build)
    def rows(*arguments: P.args, **keywords: P.kwargs) -> list[T]:
        if keywords:
            raise TypeError(f"{build.__name__}() takes its arguments by position only")
        count = len(arguments)
        wanted = kinds + kinds[-1:] * (count - len(kinds)) if takes_more else kinds
        if count != len(wanted) or not all(map(_can_bind, arguments, wanted)):
            return list(build(*arguments, **keywords))
        connection = connections[DEFAULT_DB_ALIAS]
        statements: dict[int, _Statement] = vars(local).setdefault("by_count", {})
        statement = statements.get(count)
        if not statement or statement.compiler.connection is not connection:
            slots: Any = map(_Slot, range(count))
            statement = statements[count] = _Statement(build(*slots, **keywords), connection)
        return statement.run(arguments)

    return rows


def _can_bind(argument: object, kind: type) -> bool:
    return type(argument) in (UUID, str, int) and isinstance(argument, kind)


def as_prefetched(owner: Any, name: str, rows: list[Any]) -> None:
    """Have a related manager's ``all()`` give these rows, as after ``prefetch_related(name)``.

    A four-game scorecard loads in 0.8 ms of CPU this way, and in 1.4 ms with Django's prefetch.
    """
    queryset = getattr(owner, name).all()
    queryset._result_cache, queryset._prefetch_done = rows, True
    owner._prefetched_objects_cache = {name: queryset}
