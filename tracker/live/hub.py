"""The open pages of this process, by topic."""

import asyncio
import math
import random
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic, time
from typing import Protocol

from tracker.live.facts import Edition

SLOW_SECONDS = (3.0, 8.0)  # a slow topic wakes its pages spread over this time
RUSH = 5  # this many changes within a second are a rush
RUSH_SECONDS = 0.7  # in a rush, other topics are throttled to one wake-up in this time
REMEMBERED = 1000  # recent changes kept for `is_quiet`


class _Pace:
    """Detects a rush from the times of the last few changes."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=RUSH)

    def note(self) -> None:
        self._times.append(monotonic())

    @property
    def is_rush(self) -> bool:
        return len(self._times) == RUSH and monotonic() - self._times[0] < 1


class Follower(Protocol):
    def hear(self, topic: str) -> None: ...

    def wake(self) -> None:
        """Anything may have changed."""


class Listener:
    """One open page. It holds only the latest news, so nothing piles up for a slow phone."""

    def __init__(self, slow_topics: Sequence[str]) -> None:
        self.woken = asyncio.Event()
        self.must_fetch = False
        self.changes = 0  # how many it has heard of
        self.edition: Edition | None = None
        self._slow_topics = slow_topics
        self._quick, self._slow = _Pace(), _Pace()
        self._timer: asyncio.TimerHandle | None = None

    def hear(self, topic: str) -> None:
        self.changes += 1
        if topic in self._slow_topics:
            self._slow.note()
            if not self._timer:
                self._within(random.uniform(*SLOW_SECONDS), self._wake_or_wait)
            return
        self._quick.note()
        if self._quick.is_rush:
            self._within(RUSH_SECONDS, self._fetch)
        else:
            self._fetch()

    def _wake_or_wait(self) -> None:
        """In a rush, delay once more: a redraw would soon be stale, and would slow the writes."""
        self._timer = None
        if self._slow.is_rush:
            self._within(random.uniform(*SLOW_SECONDS), self._fetch)
        else:
            self._fetch()

    def _within(self, seconds: float, then: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        if self._timer:
            seconds = min(seconds, self._timer.when() - loop.time())
            self._timer.cancel()
        self._timer = loop.call_later(seconds, then)

    def wake(self) -> None:
        self.changes += 2  # it may be any number, so never just the page's own
        self._fetch()

    def _fetch(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self.must_fetch = True
        self.woken.set()

    def tell(self, edition: Edition) -> None:
        self.edition = edition
        self.woken.set()


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None  # None unless the server is running
        self._listeners: defaultdict[str, set[Follower]] = defaultdict(set)
        self.open_pages = 0
        self._recent: deque[tuple[float, str]] = deque()
        self._complete_since = math.inf  # every change after this time is among the recent

    @contextmanager
    def telling(self, listener: Follower, topics: Collection[str]) -> Iterator[None]:
        heard = {*topics} or {""}  # one with no topic must be woken to end too
        for topic in heard:
            self._listeners[topic].add(listener)
        self.open_pages += (is_page := isinstance(listener, Listener))
        try:
            yield
        finally:
            self.open_pages -= is_page
            for topic in heard:
                self._listeners[topic].discard(listener)
                if not self._listeners[topic]:
                    del self._listeners[topic]

    def publish(self, topic: str) -> None:
        """Safe to call from any thread. A page drawn from now on holds the change."""
        if loop := self.loop:
            with suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(self._deliver, topic, time())

    def _deliver(self, topic: str, at: float) -> None:
        self._recent.append((at, topic))
        if len(self._recent) > REMEMBERED:
            self._complete_since = max(self._complete_since, self._recent.popleft()[0])
        for listener in self._listeners.get(topic, ()):
            listener.hear(topic)

    def is_quiet(self, topics: Collection[str], since: float, known: int = 0) -> bool:
        """Whether it is certain that the topics have had only the known changes since then."""
        changes = sum(at >= since for at, topic in self._recent if topic in topics)
        return since > self._complete_since and changes <= known

    def begin(self) -> None:
        """Call once notifications are flowing. Wakes every page, since it may have missed some."""
        self._complete_since = time()
        self._wake_all()

    def _wake_all(self) -> None:
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.wake()

    def close(self) -> None:
        """End every stream. Safe to call from a signal handler."""
        if loop := self.loop:
            self.loop = None
            loop.call_soon_threadsafe(self._wake_all)


hub = Hub()
