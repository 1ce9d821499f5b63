import pytest
from django.db import transaction

from tests.access.visits import Visitors
from tests.support.world import World


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """Built once for a file's tests, in a transaction that is never committed."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield World()
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def visitors(world):
    return Visitors(world)
