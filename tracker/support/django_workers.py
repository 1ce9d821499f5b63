"""Worker processes that have Django and the database: for downloads, audits, sheets and facts.

A change that is made in one wakes no page on SQLite, and its low priority would prolong a lock.
So they work things out, and leave the writing of results to the server's own process.
"""

import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, ParamSpec, TypeVar

import django
import psutil
from django.conf import settings
from django.db import connections

from tracker.support.workers import Worker

P = ParamSpec("P")
T = TypeVar("T")
IDLE_SECONDS = 120
LIVE_IDLE_SECONDS = 2 * 3600
MOST_KEPT_BYTES = 150 * 2**20
M_MMAP_THRESHOLD = -3  # as glibc names it


class DjangoWorker:
    """Ends its process when it is idle or has grown large: only that gives all the memory back."""

    def __init__(self, *, is_live: bool = False) -> None:
        """One that ``is_live`` keeps pages up to date, so it stays ready all through a round."""
        self._is_live = is_live
        self.is_open = False  # only in a server: a command has nobody to hold up
        # Any lower, and a download would starve behind the reviews on a single core.
        self._process = Worker() if is_live else Worker(niceness=10)
        self._turn = threading.Lock()
        self._idle: threading.Timer | None = None

    def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Wait for the function's answer. It sees only what is committed."""
        if not self.is_open:
            return function(*args, **kwargs)
        with self._turn:
            if self._idle:
                self._idle.cancel()
            size = 0
            try:
                self._prepare()
                answer, size = self._process(_call, function, args, kwargs)
                return answer
            finally:
                idle = 0 if size > MOST_KEPT_BYTES else IDLE_SECONDS
                self._rest_after(LIVE_IDLE_SECONDS if self._is_live else idle)

    def _prepare(self) -> None:
        is_ours = settings.is_overridden  # type: ignore[misc]
        ours = [name for name in dir(settings) if name.isupper() and is_ours(name)]
        values = {name: getattr(settings, name) for name in ours}
        try:
            self._process(_set_up, values)
        except BrokenProcessPool:  # it was killed while idle, and this starts another
            self._process(_set_up, values)

    def _rest_after(self, seconds: float) -> None:
        self._idle = threading.Timer(seconds, self._rest)
        self._idle.daemon = True
        self._idle.start()

    def _rest(self) -> None:
        with self._turn:
            self._process.stop()

    def close(self) -> None:
        self.is_open = False
        self._rest()


def _set_up(values: dict[str, Any]) -> None:
    """Set up Django with the server's current settings, which the environment lacks."""
    if not settings.configured:
        _give_back_large_blocks()
        settings.configure(**values)
        django.setup(set_prefix=False)
    for name in ("LAN", "ALLOWED_HOSTS"):  # they change when phones are let in
        setattr(settings, name, values[name])


def _give_back_large_blocks() -> None:
    """Otherwise glibc keeps a freed file or text of up to 32 MB, which small objects cannot use."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, 256 * 2**10)


def _call(function: Callable[..., T], args: Any, kwargs: Any) -> tuple[T, int]:
    try:
        return function(*args, **kwargs), psutil.Process().memory_info().rss
    finally:
        connections.close_all()


# One each, so that an audit does not wait for a backup, nor a download for a large sheet.
downloads, audits, sheets = DjangoWorker(), DjangoWorker(), DjangoWorker()
facts = DjangoWorker(is_live=True)
ALL = (downloads, audits, sheets, facts)
