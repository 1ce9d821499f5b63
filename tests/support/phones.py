"""Hundreds of browsers in one event loop, cheap enough to share a machine with the server.

A phone keeps cookies and connections. httpx would cost about as much as the server that is being
measured.
"""

import asyncio
import gzip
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

    async def post(self, path, *headers, **fields):
        body = urlencode(fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}).encode()
        form = ("Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(body)}")
        return await self._ask(self._head("POST", path, "HX-Request: true", *form, *headers) + body)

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
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        self.last_event_id = 0
        try:
            writer.write(self._head("GET", path))
            while line := await reader.readline():
                if line.startswith(b"id: "):
                    self.last_event_id = int(line[4:])
                elif line.startswith(b"data: "):
                    yield line[6:].strip().decode()
        finally:
            writer.close()

    def close(self):
        while self._idle:
            self._idle.pop()[1].close()


async def until(condition, seconds=60, every=0.05):
    """Whether the condition came true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(every)
    return True
