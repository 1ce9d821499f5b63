"""Background work. A job is a row, claimed with a lease, so it survives any process.

The lease is renewed while the job runs. It runs again if its process died or lost the database,
and that must change nothing: handlers read what is stored, and check it again under the lock
before they write.
"""

import importlib
import pkgutil
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from tracker import services
from tracker.models import Job
from tracker.services.bulk import Insert
from tracker.services.writes import at_the_end, writing

Handler = Callable[[UUID], object]
NOBODY = UUID(int=0)  # the subject of a job that repeats
POLL_SECONDS = 0.5  # how soon a job is noticed with no news of it
news = threading.Event()  # set when this process has stored a job that is due sooner


@dataclass(frozen=True)
class Kind:
    handler: Handler
    slow: bool
    every: timedelta | None
    at_start: Callable[[], None] | None = None

    @property
    def lease(self) -> timedelta:
        return timedelta(seconds=60 if self.slow else 5)


_kinds: dict[str, Kind] = {}


def job(
    name: str,
    *,
    slow: bool = False,
    every: timedelta | None = None,
    at_start: Callable[[], None] | None = None,
) -> Callable[[Handler], Handler]:
    """Register a handler under a stored name. Slow jobs never hold up the quick ones.

    ``at_start`` is called when a server process starts, before it runs any job.
    """

    def register(handler: Handler) -> Handler:
        _kinds[name] = Kind(handler, slow, every, at_start)
        return handler

    return register


@cache
def kinds() -> dict[str, Kind]:
    for module in pkgutil.walk_packages(services.__path__, f"{services.__name__}."):
        importlib.import_module(module.name)
    return _kinds


def schedule(name: str, subject: UUID, at: datetime | None = None) -> None:
    """Ask for a job, or move the one that is waiting. One that is running will run again."""
    at_the_end(f"{name} {subject}", partial(_book, name, subject, at or timezone.now()))


def wake(name: str, subject: UUID) -> None:
    """Ask for a job now, but leave one that is waiting at its time."""
    at_the_end(f"{name} {subject}", partial(_book, name, subject, timezone.now(), move=False))


def _book(name: str, subject: UUID, at: datetime, *, move: bool = True) -> None:
    """An upsert holds the row, so a job that is running cannot end before this commits."""
    booked = Insert(Job, [{"kind": name, "subject": subject, "due_at": at, "revision": 1}])
    moved = ["due_at"] if move else []
    booked.or_update(*moved, unique=["kind", "subject"], raising=["revision"]).run()
    if (at - timezone.now()).total_seconds() < POLL_SECONDS:
        transaction.on_commit(news.set)


def schedule_repeating() -> None:
    """What a server process does first: book the jobs that repeat, and call each ``at_start``.

    Every waiting job is run too, in case the clock was set back. An early one books itself anew.
    """
    now = timezone.now()
    with writing():
        for name, kind in kinds().items():
            if kind.at_start:
                kind.at_start()
            if kind.every:
                schedule(name, NOBODY)
    for pk, name in list(Job.objects.filter(kind__in=kinds()).values_list("pk", "kind")):
        with writing():  # one row at a time, so that it is in no deadlock
            same, latest = Job.objects.filter(pk=pk), timezone.now() + kinds()[name].lease
            same.filter(due_at__gt=now).update(due_at=now)
            same.filter(leased_until__gt=latest).update(leased_until=latest)


def waiting(*, slow: bool) -> QuerySet[Job]:
    """The jobs that nobody holds, the most urgent first."""
    names = [name for name, kind in kinds().items() if kind.slow == slow]
    free = Q(leased_until=None) | Q(leased_until__lt=timezone.now())
    return Job.objects.filter(free, kind__in=names).order_by("due_at")


def claim(due: Job) -> bool:
    """Take a job's lease, unless another process was quicker or the job has moved."""
    as_seen = Job.objects.filter(pk=due.pk, revision=due.revision, leased_until=due.leased_until)
    with writing():
        return bool(as_seen.update(leased_until=timezone.now() + kinds()[due.kind].lease))


def renew(claimed: Job) -> None:
    """Start its lease afresh, unless the run has just ended and given it up."""
    held = Job.objects.filter(pk=claimed.pk).exclude(leased_until=None)
    with writing():
        held.update(leased_until=timezone.now() + kinds()[claimed.kind].lease)


def run(claimed: Job) -> None:
    """If the handler raises, the job is tried again when its lease runs out."""
    kind = kinds()[claimed.kind]
    kind.handler(claimed.subject)
    with writing():
        if kind.every:
            _book(claimed.kind, claimed.subject, timezone.now() + kind.every)
        if not Job.objects.filter(pk=claimed.pk, revision=claimed.revision).delete()[0]:
            Job.objects.filter(pk=claimed.pk).update(leased_until=None)
