"""The loop in each server process that claims jobs and runs them."""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from django.db import close_old_connections, connection
from django.utils import timezone

from tracker.models import Job
from tracker.server.timekeeper import Timekeeper
from tracker.services import clock, jobs
from tracker.services.jobs import POLL_SECONDS

REST_SECONDS = 0.1  # the least time between polls, however many writes add jobs
RENEWALS_A_LEASE = 3
logger = logging.getLogger(__name__)


class Lane:
    """A few threads for either the quick jobs or the slow ones. Only the loop's thread calls it."""

    def __init__(self, *, slow: bool, threads: int) -> None:
        self.slow, self.threads = slow, threads
        self.pool = ThreadPoolExecutor(threads, "job")
        self._running: dict[Job, Future[None]] = {}
        self._renew_at: dict[Job, float] = {}

    @property
    def is_busy(self) -> bool:
        return not all(run.done() for run in self._running.values())

    def renew_leases(self) -> None:
        for claimed, run in list(self._running.items()):
            if run.done():
                del self._running[claimed], self._renew_at[claimed]
            elif time.monotonic() > self._renew_at[claimed]:
                jobs.renew(claimed)
                self._note_lease(claimed)

    def fill(self) -> float:
        """Start the jobs that are due, and say in how many seconds to look again."""
        while len(self._running) < self.threads:
            # A lease lapses under a running job if the computer sleeps, or a long write is ahead.
            ours = [claimed.pk for claimed in self._running]
            due = jobs.waiting(slow=self.slow).exclude(pk__in=ours).first()
            wait = (due.due_at - timezone.now()).total_seconds() if due else POLL_SECONDS
            if due is None or wait > 0:
                return wait
            if jobs.claim(due):
                self._note_lease(due)
                self._running[due] = self.pool.submit(_run, due)
                self._running[due].add_done_callback(lambda _run: jobs.news.set())
        return POLL_SECONDS

    def _note_lease(self, claimed: Job) -> None:
        lease = jobs.kinds()[claimed.kind].lease
        self._renew_at[claimed] = time.monotonic() + lease.total_seconds() / RENEWALS_A_LEASE


def _run(claimed: Job) -> None:
    with _surviving(f"The job “{claimed.kind}”"):
        jobs.run(claimed)


class Background(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="jobs", daemon=True)
        self._lanes = (Lane(slow=False, threads=4), Lane(slow=True, threads=2))
        self._stopping = False

    def run(self) -> None:
        timekeeper = None
        while not self._stopping or any(lane.is_busy for lane in self._lanes):
            jobs.news.clear()
            wait = REST_SECONDS if self._stopping else 2.0  # after a failure
            with _surviving("Looking for jobs"):
                if timekeeper is None:
                    clock.begin()
                    timekeeper = Timekeeper()
                timekeeper.look()
                for lane in self._lanes:
                    lane.renew_leases()
                if not self._stopping:
                    wait = min(POLL_SECONDS, *(lane.fill() for lane in self._lanes))
            time.sleep(min(wait, REST_SECONDS))
            jobs.news.wait(wait - REST_SECONDS)
        connection.close()

    def stop(self) -> None:
        self._stopping = True
        jobs.news.set()
        self.join()
        for lane in self._lanes:
            lane.pool.shutdown()


@contextmanager
def _surviving(what: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        logger.exception("%s failed, and will be tried again", what)
    finally:
        close_old_connections()
