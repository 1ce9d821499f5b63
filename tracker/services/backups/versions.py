"""Telling data from a newer Chinese Ten by the migrations that it has been through."""

from collections.abc import Iterable
from functools import cache

from django.db.migrations.loader import MigrationLoader

APP = "tracker"


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)


def latest_migration() -> str:
    return str(_loader().graph.leaf_nodes(APP)[0][1])


def is_from_newer_version(migrations: Iterable[str]) -> bool:
    known = set(_loader().disk_migrations)
    for migration in _loader().disk_migrations.values():
        known.update(migration.replaces)
    return any((APP, name) not in known for name in migrations)
