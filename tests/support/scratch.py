"""Django on a database that is thrown away, for benchmarks."""

import os
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django


@contextmanager
def scratch_database():
    """Models can be imported once this is entered."""
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CHINESE_TEN_DATA=folder, DJANGO_SETTINGS_MODULE="tracker.settings")
        django.setup()
        from tracker.management.database import open_database

        open_database()
        yield
