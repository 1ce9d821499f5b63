"""Rows that are written in plain SQL are those that the ORM would write."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.forms.models import model_to_dict

from tests.support import make
from tracker.models import Game, Job, Receipt
from tracker.services import bulk

pytestmark = pytest.mark.django_db
NOON, LATER = (datetime(2026, 3, 1, hour, 0, 0, 5, UTC) for hour in (12, 13))


def as_stored(row):
    return model_to_dict(type(row).objects.get(pk=row.pk))


def test_a_row_reads_back_as_it_was_created_and_updated():
    match = make.pad().match
    game = Game(match=match, number=1, dealer=2, played_at=NOON, piles=[["5♥", "%s"], []])
    bulk.create(game)
    assert as_stored(game) == model_to_dict(game)

    game.status, game.removed_at, game.ruled, game.piles = Game.Status.COUNTED, LATER, True, []
    bulk.update([game], ["ruled"])
    assert (as_stored(game)["ruled"], as_stored(game)["status"]) == (True, "playing")
    bulk.update([game])
    assert as_stored(game) == model_to_dict(game)
    game.save()
    assert Game.objects.count() == 1


def test_an_upsert_sets_and_raises_only_what_it_names():
    job = {"kind": "recount", "subject": uuid4()}
    for at in (NOON, LATER):
        booked = bulk.Insert(Job, [job | {"due_at": at, "leased_until": at}])
        booked.or_update("due_at", unique=list(job), raising=["revision"]).run()
    assert Job.objects.values_list("due_at", "leased_until", "revision").get() == (LATER, NOON, 1)


def test_an_insert_that_is_skipped_says_so():
    inserts = (bulk.Insert(Receipt, [{"key": "once", "outcome": n}]).or_skip() for n in (1, 2))
    assert [insert.run() for insert in inserts] == [1, 0]
    assert Receipt.objects.get().outcome == 1
