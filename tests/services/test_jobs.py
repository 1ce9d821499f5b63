from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from tests.support import make
from tracker.models import Job, Receipt, Usage
from tracker.services import jobs

pytestmark = pytest.mark.django_db


@pytest.fixture
def done(monkeypatch):
    """The subjects that a job called "test" has run for."""
    subjects = []
    monkeypatch.setitem(jobs.kinds(), "test", jobs.Kind(subjects.append, slow=False, every=None))
    return subjects


def test_a_job_asked_for_twice_runs_once(done):
    subject = uuid4()
    jobs.schedule("test", subject)
    jobs.schedule("test", subject)
    make.run_jobs("test")
    assert done == [subject]
    assert not Job.objects.exists()


def test_only_one_process_gets_the_lease(done):
    jobs.schedule("test", uuid4())
    here, there = Job.objects.get(), Job.objects.get()
    assert (jobs.claim(here), jobs.claim(there)) == (True, False)


def test_a_dead_process_loses_its_lease(done):
    jobs.schedule("test", uuid4())
    jobs.claim(Job.objects.get())
    assert make.run_jobs("test") == 0
    Job.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    assert make.run_jobs("test") == 1


def test_a_job_asked_for_while_it_runs_runs_again(done):
    subject = uuid4()
    jobs.schedule("test", subject)
    running = Job.objects.get()
    jobs.claim(running)
    jobs.schedule("test", subject)
    jobs.run(running)
    make.run_jobs("test")
    assert done == [subject, subject]


def test_tidying_clears_only_what_is_old_and_comes_round_again():
    long_ago = timezone.now() - timedelta(days=100)
    Receipt.objects.bulk_create([Receipt(key="old", at=long_ago), Receipt(key="new")])
    Usage.objects.bulk_create([Usage(bucket="old", at=long_ago), Usage(bucket="new")])
    jobs.schedule_repeating()
    make.run_jobs("tidy", most=1)
    assert (Receipt.objects.get().key, Usage.objects.get().bucket) == ("new", "new")
    assert Job.objects.get(kind="tidy").due_at > timezone.now()
