"""Hundreds of browsers in one event loop, cheap enough to share a machine with the server.

A phone keeps cookies and connections, and an open page follows its event stream as js/live.js
and js/follow.js do. httpx would cost about as much as the server that is being measured.
"""

import asyncio
import gzip
import random
import re
import secrets
import time
from dataclasses import dataclass
from urllib.parse import urlencode

PATIENCE_SECONDS = 15  # as long as a page waits
NO_ANSWER = (OSError, asyncio.IncompleteReadError)


@dataclass
class Reply:
    status: int
    location: str | None
    body: bytes

    @property
    def text(self):
        is_packed = self.body.startswith(b"\x1f\x8b")
        return (gzip.decompress(self.body) if is_packed else self.body).decode()


def new_key():
    return secrets.token_hex(16)


class Phone:
    def __init__(self, port, **cookies):
        self.port, self._idle = port, []
        self.cookies = {"csrftoken": new_key(), "visitor": new_key(), **cookies}

    async def get(self, path, *headers):
        return await self._ask(self._head("GET", path, *headers))

    async def post(self, path, **fields):
        body = urlencode(fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}).encode()
        form = ("Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(body)}")
        return await self._ask(self._head("POST", path, "HX-Request: true", *form) + body)

    def _head(self, method, path, *headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        always = ("Host: 127.0.0.1", "Accept-Encoding: gzip", f"Cookie: {cookies}")
        return "\r\n".join((f"{method} {path} HTTP/1.1", *always, *headers, "", "")).encode()

    async def _ask(self, request):
        reader, writer = await self._connection()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                writer.write(request)
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                headers = {k.lower(): v for k, v in re.findall(r"\n([\w-]+): ([^\r]*)", head)}
                body = await reader.readexactly(int(headers.get("content-length", 0)))
        except BaseException:
            writer.close()
            raise
        if "content-length" in headers:
            self._idle.append((reader, writer, time.monotonic()))
        else:
            writer.close()
        return Reply(int(head.split()[1]), headers.get("location"), body)

    async def _connection(self):
        while self._idle:
            reader, writer, since = self._idle.pop()
            if not reader.at_eof() and time.monotonic() - since < 25:  # the server allows 30 s
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)

    async def events(self, path):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(self._head("GET", path))
            while line := await reader.readline():
                if line.startswith(b"data: "):
                    yield line[6:].strip().decode()
        finally:
            writer.close()

    def close(self):
        while self._idle:
            self._idle.pop()[1].close()


class OpenPage:
    """Fetches its live region whenever it is told to, one request at a time."""

    def __init__(self, phone, path):
        self.phone, self.path = phone, path
        self.shown, self.shown_at = None, 0  # the latest reply, and when it was asked for
        self.waits, self.errors = [], []
        self._stale, self._asking, self._is_fetching = asyncio.Event(), None, False

    async def open(self):
        began = time.perf_counter()
        self._follow(await self.phone.get(self.path), began)

    def _follow(self, page, asked_at):
        stream = "?".join(re.search(r'stream="([^"]+)" drawn="([^"]+)"', page.text).groups())
        self._tasks = [asyncio.create_task(job) for job in (self._listen(stream), self._redraw())]
        self._show(page, asked_at)

    async def submit(self, acknowledge, **fields):
        """Send the page's form. The page that it leads to takes its place, with a new stream."""
        listening, redrawing = self._tasks
        redrawing.cancel()
        began = time.perf_counter()
        reply = await self.phone.post(self.path, **fields)
        if reply.status == 302:
            acknowledge()
            reply = await self.phone.get(reply.location, "HX-Request: true")
        if reply.status == 200:
            listening.cancel()
            self._stale.clear()
            self._is_fetching = False
            self._follow(reply, began)
        return reply

    @property
    def is_at_rest(self):
        return self.shown and not (self._stale.is_set() or self._asking or self._is_fetching)

    async def _listen(self, stream):
        async for event in self.phone.events(stream):
            if event != "beat":
                self._stale.set()
        self.errors.append("the stream ended")

    async def _redraw(self):
        while await self._stale.wait():
            self._stale.clear()
            self._is_fetching, began = True, time.perf_counter()
            try:
                reply = await self.phone.get(self.path, "HX-Request: true", "HX-Trigger: live")
            except NO_ANSWER as error:
                self._fail(repr(error))
            else:
                self.waits.append(time.perf_counter() - began)
                if reply.status == 200:
                    self._show(reply, began)
                else:
                    self._fail(f"status {reply.status}")
            self._is_fetching = False

    def _show(self, reply, asked_at):
        self.shown, self.shown_at = reply, asked_at
        behind = re.search(r'behind="([\d.]+)"', reply.text[-600:])
        self._ask_again(behind and float(behind[1]) * random.uniform(1, 1.5))

    def _fail(self, error):
        self.errors.append(error)
        self._ask_again(2)

    def _ask_again(self, seconds):
        if self._asking:
            self._asking.cancel()
        self._asking = seconds and asyncio.get_running_loop().call_later(seconds, self._stale.set)

    async def close(self):
        self._ask_again(None)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.phone.close()


async def until(condition, seconds=60, every=0.05):
    """Whether the condition came true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(every)
    return True
