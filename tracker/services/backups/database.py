"""Reading the database as of one moment, and filling it in one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import QuerySet

from tracker.services.backups.files import Batch, damaged
from tracker.services.bulk import Insert, columns_of


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same moment, and no writer waits."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        connection.cursor().execute("BEGIN DEFERRED")  # atomic() would take the write lock
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def stream(rows: QuerySet[Any]) -> Iterator[Sequence[Any]]:
    columns = columns_of(rows.model)
    has_files = any(field.get_internal_type() == "BinaryField" for field in columns.values())
    return rows.order_by("pk").values_list(*columns).iterator(1 if has_files else 2000)


def store(batches: Iterable[Batch]) -> None:
    """Within a transaction, which the refusal of any row rolls back."""
    tables = set()
    try:
        for model, rows in batches:
            Insert(model, rows).run()
            tables.add(model._meta.db_table)
        connection.check_constraints(sorted(tables))
    except (IntegrityError, DataError, ValueError, OverflowError, RecursionError) as error:
        raise damaged(str(error).partition("\n")[0]) from None


def erase(rows: QuerySet[Any]) -> None:
    """In one statement. ``delete`` would load every row to look for those that depend on it."""
    rows._raw_delete(connection.alias)
