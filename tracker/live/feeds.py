"""Public facts for open pages: read once after a change, however many pages show them."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from contextlib import contextmanager

from tracker.live.facts import Edition, Facts, Feed
from tracker.live.hub import Listener, hub

REST_A_PAGE = 0.005  # seconds; a crowd is told less often, so that telling it stays cheap
TOLD_AT_ONCE = 20  # pages
BEAT_SECONDS = 0.5
RETRY_SECONDS = 2.0
logger = logging.getLogger(__name__)
Reader = Callable[[Collection[Feed]], Awaitable[Mapping[Feed, Facts]]]
Pause = Callable[[], Awaitable[None]]


class _Channel:
    """The open pages of one kind and topic, whose feeds are read together."""

    def __init__(self, topic: str, rest: float, read: Reader, give_way: Pause) -> None:
        self._read, self._give_way = read, give_way
        self.pages: defaultdict[Feed, set[Listener]] = defaultdict(set)
        self._current: dict[Feed, Edition] = {}  # those that no change has followed
        self._due = asyncio.Event()
        self.task = asyncio.create_task(self._run(topic, rest))

    def add(self, feed: Feed, page: Listener) -> None:
        self.pages[feed].add(page)
        if feed in self._current:
            page.tell(self._current[feed])
        else:
            self._due.set()

    def remove(self, feed: Feed, page: Listener) -> None:
        self.pages[feed].discard(page)
        if not self.pages[feed]:
            del self.pages[feed]
            self._current.pop(feed, None)

    def hear(self, topic: str) -> None:
        self.wake()

    def wake(self) -> None:
        self._current = {}
        self._due.set()

    async def _run(self, topic: str, rest: float) -> None:
        loop, is_failing = asyncio.get_running_loop(), False
        with hub.telling(self, [topic]):
            while await self._due.wait():
                self._due.clear()
                began = loop.time()
                try:
                    told, is_failing = await self._publish(), False
                except Exception:
                    if not is_failing:
                        logger.exception("Live facts could not be read, and will be tried again")
                        self._make_pages_fetch()
                    is_failing = True
                    self._due.set()
                    await asyncio.sleep(RETRY_SECONDS)
                else:
                    await _until_beat(began + max(rest, told * REST_A_PAGE))

    async def _publish(self) -> int:
        """Returns how many pages were told."""
        current = self._current  # a change during the reading discards this one
        told: list[tuple[Listener, Edition]] = []
        stale = [feed for feed in self.pages if feed not in current]
        for feed, facts in (await self._read(stale) if stale else {}).items():
            if pages := self.pages.get(feed):
                current[feed] = edition = Edition(facts)
                told += [(page, edition) for page in pages]
        for count, (page, edition) in enumerate(told, 1):
            page.tell(edition)
            if count % TOLD_AT_ONCE == 0:
                await self._give_way()
        return len(told)

    def _make_pages_fetch(self) -> None:
        """Have every page fetch itself, so that it is either right or says it is out of date."""
        for pages in self.pages.values():
            for page in pages:
                page.wake()


async def _until_beat(moment: float) -> None:
    """The nearest one. Channels that are read on the same beat share one ranking."""
    beat = round(moment / BEAT_SECONDS) * BEAT_SECONDS
    await asyncio.sleep(beat - asyncio.get_running_loop().time())


class Feeds:
    """``read`` is given feeds of one kind and topic. ``give_way`` lets waiting writes go first."""

    def __init__(self, read: Reader, give_way: Pause) -> None:
        self._read, self._give_way = read, give_way
        self._channels: dict[tuple[str, str], _Channel] = {}

    @contextmanager
    def following(self, feed: Feed | None, page: Listener) -> Iterator[None]:
        if feed is None:
            yield
            return
        key = feed.kind, feed.topic
        if key not in self._channels:
            self._channels[key] = _Channel(feed.topic, feed.rest, self._read, self._give_way)
        channel = self._channels[key]
        channel.add(feed, page)
        try:
            yield
        finally:
            channel.remove(feed, page)
            if not channel.pages:
                self._channels.pop(key).task.cancel()
