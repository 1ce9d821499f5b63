"""Reading live facts from the database, off the event loop."""

import asyncio
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager

from django.db import close_old_connections

from tracker.live import Facts, Feed
from tracker.live.hub import hub
from tracker.support import django_workers
from tracker.views.tournament_pages.feeds import read_feeds

FULL_HALL = 150  # open pages


class FactReader:
    """One thread, which waits for its ``turn`` as a request does.

    A full hall's results need the whole processor, so its facts are read in a worker process.
    """

    def __init__(self, turn: Callable[[], AbstractAsyncContextManager[None]]) -> None:
        self._turn, self._thread = turn, ThreadPoolExecutor(1, "facts")

    async def __call__(self, feeds: Collection[Feed]) -> dict[Feed, Facts]:
        run = asyncio.get_running_loop().run_in_executor
        if hub.open_pages >= FULL_HALL:
            return await run(self._thread, django_workers.facts, read_feeds, feeds)
        async with self._turn():
            return await run(self._thread, _read, feeds)


def _read(feeds: Collection[Feed]) -> dict[Feed, Facts]:
    close_old_connections()
    try:
        return read_feeds(feeds)
    finally:
        close_old_connections()
