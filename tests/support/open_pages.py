"""A page that is open on a simulated phone, and asks the server for what a browser would.

It follows js/live.js, js/follow.js and js/facts.js, method for method, but draws nothing.
tests/browser/test_live_facts.py compares its requests with a browser's.
"""

import asyncio
import json
import math
import random
import re
import time
from functools import lru_cache

from tests.support.phones import NO_ANSWER

RETRY_SECONDS = 2
PATIENCE_SECONDS = 10
STAMP = ("version", "outline", "seat")  # the facts that decide whether and when a page fetches


def _attributes(html, element):
    """Of the last such element, or None."""
    start = html.rfind(f"<{element} ")
    tag = html[start : html.find(">", start)]
    return dict(re.findall(r'(\w+)="([^"]*)"', tag)) if start >= 0 else None


@lru_cache(16)
def _stamp_in(event):
    """Read once for all the pages that get it: they share one processor, as real phones do not."""
    return {name: new for name, new in json.loads(event).items() if name in STAMP}


class _Timer:
    def __init__(self, then):
        self._then, self._handle = then, None

    @property
    def left(self):
        return self._handle.when() - asyncio.get_running_loop().time() if self._handle else math.inf

    def set(self, seconds):
        """None stops it."""
        if self._handle:
            self._handle.cancel()
        loop = asyncio.get_running_loop()
        self._handle = None if seconds is None else loop.call_later(seconds, self._ring)

    def _ring(self):
        self._handle = None
        self._then()


class OpenPage:
    def __init__(self, phone, path):
        self.phone, self.path = phone, path
        self.waits, self.errors = [], []  # of its redraws
        self.versions = []  # (time, version), for each version of a tournament that it showed
        self.streamed = 0  # bytes
        self._stream = self._listening = self._fetching = self._stamp = self._facts = None
        self._is_queued = self._is_sending = False
        self._heard = self._heard_at_send = math.nan
        self._retry, self._behind = _Timer(self._redraw), _Timer(self._redraw)
        self._outdated = _Timer(lambda: self._fetching or self._redraw())
        self._timers = self._retry, self._behind, self._outdated

    @property
    def is_at_rest(self):
        is_told = self._facts or not self._stamp
        return is_told and not self._fetching and all(t.left == math.inf for t in self._timers)

    async def open(self):
        self._replace_region(await self.phone.get(self.path))

    async def submit(self, acknowledge, **fields):
        """Send a pad's totals. The answer is a new region."""
        self._is_sending, self._heard_at_send = True, self._heard
        try:
            reply = await self.phone.post(self.path, "X-Fragment: live", **fields)
        finally:
            self._is_sending = False
        if reply.status == 200:
            acknowledge()
            self._replace_region(reply)
        return reply

    async def close(self):
        tasks = [task for task in (self._listening, self._fetching) if task]
        self._stop()
        if self._listening:
            self._listening.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.phone.close()

    def _stop(self):
        for timer in self._timers:
            timer.set(None)
        if self._fetching:
            self._fetching.cancel()
        self._fetching, self._is_queued = None, False

    def _replace_region(self, reply):
        self._stop()
        html = reply.text
        region = _attributes(html, "live-region")
        if not self._takes_over_stream(region):
            self._connect(region["stream"], region["drawn"])
        self._swap(html)

    def _takes_over_stream(self, region):
        is_own = region["drawn"].endswith("_1") and region["stream"] == self._stream
        return is_own and self._heard == self._heard_at_send + 1

    def _connect(self, stream, drawn=""):
        if self._listening:
            self._listening.cancel()
        self._stream, self._facts = stream, None
        self._heard = self._heard_at_send = math.nan
        self._listening = asyncio.create_task(self._listen(f"{stream}?{drawn}"))

    async def _listen(self, address):
        async for event in self.phone.events(address):
            self._heard = self.phone.last_event_id
            self.streamed += len(event.encode())
            if event.startswith("{"):
                self._facts = (self._facts or {}) | _stamp_in(event)
                self._hear() if self._stamp else self._redraw()
            elif event != "beat":
                self._redraw()
        self.errors.append("the stream ended")

    def _redraw(self):
        if self._is_sending:
            self._retry.set(RETRY_SECONDS)
        elif self._fetching:
            self._is_queued = True
        else:
            self._fetching = asyncio.create_task(self._fetch())

    async def _fetch(self):
        began = time.perf_counter()
        try:
            reply = await self.phone.get(self.path, "HX-Request: true", "HX-Trigger: live")
            self.waits.append(time.perf_counter() - began)
            error = reply.status != 200 and f"status {reply.status}"
        except NO_ANSWER as failure:
            error = repr(failure)
        if error:
            self.errors.append(error)
            self._retry.set(RETRY_SECONDS)
        else:
            self._swap(reply.text)
        self._fetching, is_queued, self._is_queued = None, self._is_queued, False
        if is_queued:
            self._redraw()

    def _swap(self, html):
        follow, self._stamp = (
            _attributes(html, "live-follow") or {},
            _attributes(html, "live-facts"),
        )
        behind = follow.get("behind")
        self._behind.set(float(behind) * random.uniform(1, 1.5) if behind else None)
        self._outdated.set(None)
        if (stream := (self._stamp or follow).get("stream")) and stream != self._stream:
            self._connect(stream)
        if self._stamp:
            drawn = int(self._stamp["version"])
            self.versions.append((time.perf_counter(), drawn))
            if self._facts and (self._facts.get("version") or 0) > drawn:
                self._hear()

    def _hear(self):
        version = self._facts.get("version")
        ahead = (math.inf if version is None else version) - int(self._stamp["version"])
        if ahead >= 0 and self._facts["outline"] == self._stamp["outline"]:
            self._outdated.set(None)
            self.versions.append((time.perf_counter(), version))
            return
        has_moved = (self._facts.get("seat") or "") != self._stamp["seat"]
        spread = 0 if has_moved else random.uniform(0, int(self._stamp["spread"]) / 1000)
        self._outdated.set(min(self._outdated.left, spread if ahead > 0 else PATIENCE_SECONDS))
