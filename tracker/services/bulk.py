"""Writing rows in plain SQL, several times quicker than the ORM: very many, or a result's few.

The rows are made ready apart from storing them, so that the first can happen outside a lock.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, Self

from django.db import connection, models

Values = Mapping[str, Any]  # by the field's attname, such as club_id
_AS_THEY_ARE = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


def columns_of(model: type[models.Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


def stored_type(field: Any) -> Any:
    """The field that says what a column holds: for a foreign key, the one that it points at."""
    return field.target_field if field.is_relation else field


class _Column(NamedTuple):
    field: Any
    name: str  # quoted
    prepare: Callable[[Any], Any] | None

    def values(self, rows: Sequence[Values]) -> list[Any]:
        field, prepare = self.field, self.prepare
        if rows and field.attname in rows[0]:
            values = [row[field.attname] for row in rows]
        elif field.unique:
            values = [field.get_default() for _ in rows]
        else:
            default = field.get_default()
            return [prepare(default) if prepare and default is not None else default] * len(rows)
        return [None if one is None else prepare(one) for one in values] if prepare else values


class _Table(NamedTuple):
    name: str  # quoted
    columns: dict[str, _Column]
    key: _Column


@cache
def _table(model: Any) -> _Table:
    quote = connection.ops.quote_name
    columns = {
        attname: _Column(field, quote(field.column), _preparer(stored_type(field)))
        for attname, field in columns_of(model).items()
    }
    return _Table(quote(model._meta.db_table), columns, columns[model._meta.pk.attname])


def _preparer(field: Any) -> Callable[[Any], Any] | None:
    if isinstance(field, _AS_THEY_ARE):
        return None
    if isinstance(field, models.UUIDField):
        return None if connection.features.has_native_uuid_field else lambda value: value.hex
    prepare = partial(field.get_db_prep_save, connection=connection)
    return lru_cache(16)(prepare) if isinstance(field, models.DateField) else prepare


class Statement:
    def __init__(self, sql: str, columns: Sequence[_Column], rows: Sequence[Values]) -> None:
        self._sql = sql
        self._rows = list(zip(*(column.values(rows) for column in columns), strict=True))

    def run(self) -> int:
        """Returns how many rows it wrote."""
        if not self._rows:
            return 0
        with connection.cursor() as cursor:
            cursor.executemany(self._sql, self._rows)
            return int(cursor.rowcount)


class Insert(Statement):
    """Every row names the same columns. The others take their defaults."""

    def __init__(self, model: type[models.Model], rows: Sequence[Values]) -> None:
        self._model, table = model, _table(model)
        columns = list(table.columns.values())
        names, marks = ", ".join(c.name for c in columns), ", ".join(["%s"] * len(columns))
        super().__init__(f"INSERT INTO {table.name} ({names}) VALUES ({marks})", columns, rows)

    def or_update(self, *names: str, unique: Sequence[str], raising: Sequence[str] = ()) -> Self:
        """Where a row has the same ``unique`` columns, set only ``names``. Others may rise by 1."""
        table = _table(self._model)
        changes = [f"{c} = excluded.{c}" for c in (table.columns[name].name for name in names)]
        same = ", ".join(table.columns[name].name for name in unique)
        self._sql += f" ON CONFLICT ({same}) DO UPDATE SET "
        self._sql += ", ".join(changes + _raised(table, raising))
        return self

    def or_skip(self) -> Self:
        self._sql += " ON CONFLICT DO NOTHING"
        return self


class Update(Statement):
    """Every row has its primary key, and names the same columns to set. Others may rise by one."""

    def __init__(
        self, model: type[models.Model], rows: Sequence[Values], *, raising: Sequence[str] = ()
    ) -> None:
        table = _table(model)
        named = (table.columns[name] for name in (rows[0] if rows else ()))
        columns = [column for column in named if column is not table.key]
        changes = ", ".join([f"{c.name} = %s" for c in columns] + _raised(table, raising))
        sql = f"UPDATE {table.name} SET {changes} WHERE {table.key.name} = %s"
        super().__init__(sql, [*columns, table.key], rows)


class Delete(Statement):
    """The rows with one of these values in a column. Nothing cascades: foreign keys forbid it."""

    def __init__(self, model: type[models.Model], attname: str, values: Sequence[Any]) -> None:
        table = _table(model)
        column, rows = table.columns[attname], [{attname: value} for value in values]
        super().__init__(f"DELETE FROM {table.name} WHERE {column.name} = %s", [column], rows)


def _raised(table: _Table, names: Sequence[str]) -> list[str]:
    return [f"{c} = {table.name}.{c} + 1" for c in (table.columns[name].name for name in names)]


def create(*rows: models.Model) -> None:
    """As ``save()`` on each of these new rows of one model."""
    Insert(type(rows[0]), list(map(vars, rows))).run()
    for row in rows:
        row._state.adding, row._state.db = False, connection.alias


def update(rows: Sequence[models.Model], names: Sequence[str] = ()) -> None:
    """As ``save()`` on each of these stored rows of one model: of all its columns, or of some."""
    table = _table(type(rows[0]))
    wanted = [table.key.field.attname, *(names or table.columns)]
    Update(type(rows[0]), [{name: getattr(row, name) for name in wanted} for row in rows]).run()
