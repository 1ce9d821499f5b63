"""The open pages of this process, by topic."""

import asyncio
import random
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

SLOW_SECONDS = (3.0, 8.0)  # a slow topic wakes its pages spread over this time
RUSH = 5  # changes within a second, after which a page is woken only every RUSH_SECONDS
RUSH_SECONDS = 0.6


class Listener:
    """One open page."""

    def __init__(self, slow_topics: Sequence[str]) -> None:
        self.woken = asyncio.Event()
        self._slow_topics = slow_topics
        self._timer: asyncio.TimerHandle | None = None
        self._heard_at: deque[float] = deque(maxlen=RUSH)

    def hear(self, topic: str) -> None:
        loop = asyncio.get_running_loop()
        if topic in self._slow_topics:
            self._timer = self._timer or loop.call_later(random.uniform(*SLOW_SECONDS), self.wake)
            return
        now = loop.time()
        self._heard_at.append(now)
        if len(self._heard_at) < RUSH or now - self._heard_at[0] > 1:
            self.wake()
        elif not self._timer or self._timer.when() > now + RUSH_SECONDS:
            if self._timer:
                self._timer.cancel()
            self._timer = loop.call_later(RUSH_SECONDS, self.wake)

    def wake(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self.woken.set()


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None  # None unless the server is running
        self._listeners: defaultdict[str, set[Listener]] = defaultdict(set)

    @contextmanager
    def listening(self, topics: Sequence[str], slow_topics: Sequence[str]) -> Iterator[Listener]:
        listener, heard = Listener(slow_topics), {*topics, *slow_topics}
        for topic in heard:
            self._listeners[topic].add(listener)
        try:
            yield listener
        finally:
            for topic in heard:
                self._listeners[topic].discard(listener)
                if not self._listeners[topic]:
                    del self._listeners[topic]

    def publish(self, topic: str) -> None:
        """Safe to call from any thread."""
        if loop := self.loop:
            with suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(self._deliver, topic)

    def _deliver(self, topic: str) -> None:
        for listener in self._listeners.get(topic, ()):
            listener.hear(topic)

    def wake_all(self) -> None:
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.wake()

    def close(self) -> None:
        """End every stream. Safe to call from a signal handler."""
        if loop := self.loop:
            self.loop = None
            loop.call_soon_threadsafe(self.wake_all)


hub = Hub()
