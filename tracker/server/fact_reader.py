"""Reading live facts from the database, off the event loop."""

import asyncio
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager

from django.db import close_old_connections

from tracker.live import Facts, Feed
from tracker.views.tournament_pages.feeds import read_feeds


class FactReader:
    """One thread, which waits for its ``turn`` as a request does."""

    def __init__(self, turn: Callable[[Feed], AbstractAsyncContextManager[None]]) -> None:
        self._turn, self._thread = turn, ThreadPoolExecutor(1, "facts")

    async def __call__(self, feeds: Collection[Feed]) -> dict[Feed, Facts]:
        async with self._turn(next(iter(feeds))):
            return await asyncio.get_running_loop().run_in_executor(self._thread, _read, feeds)


def _read(feeds: Collection[Feed]) -> dict[Feed, Facts]:
    close_old_connections()
    try:
        return read_feeds(feeds)
    finally:
        close_old_connections()
