"""Routes each request: event streams stay in the event loop, and the rest go to Django.

Django runs on small pools of threads: for writes, for pages, and for live regions. That caps the
threads and database connections, and nobody's tap queues behind a hall full of redraws.
"""

import asyncio
import gc
import signal
import threading
from collections import deque
from functools import partial
from types import FrameType
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.urls import reverse

from tracker import thinking
from tracker.asgi_types import Message, Receive, Scope, Send
from tracker.live.hub import hub
from tracker.live.signals import STREAM_PREFIX, relay_from_postgresql
from tracker.live.stream import stream
from tracker.server.background import Background

MAX_REQUEST_BYTES = 64 * 2**20


class Application:
    def __init__(self) -> None:
        django: Any = WSGIHandler()
        reverse("home")  # import the views now, rather than in the first request
        gc.freeze()  # so that no request waits while all that is searched for garbage
        self._reads: Any = WSGIMiddleware(django, workers=3)
        self._redraws: Any = WSGIMiddleware(django, workers=2)
        self._writes: Any = WSGIMiddleware(django, workers=4)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
        elif scope["path"].startswith(STREAM_PREFIX):
            await stream(scope, receive, send)
        elif body := await _whole_body(scope, receive, send):

            async def replay() -> Message:
                return body.popleft() if body else await receive()

            await self._pool_for(scope)(scope, replay, send)

    def _pool_for(self, scope: Scope) -> Any:
        if scope["method"] not in ("GET", "HEAD"):
            return self._writes
        return self._redraws if (b"hx-trigger", b"live") in scope["headers"] else self._reads


async def _whole_body(scope: Scope, receive: Receive, send: Send) -> deque[Message] | None:
    """Wait for the body here, so that a phone on bad wifi holds no thread."""
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    messages: deque[Message] = deque()
    size = 0
    while max(size, declared) <= MAX_REQUEST_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        messages.append(message)
        size += len(message.get("body", b""))
        if not message.get("more_body"):
            return messages
    refusal = f"That is too large: the limit is {MAX_REQUEST_BYTES // 2**20} MB."
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": refusal.encode()})
    return None


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    hub.loop = asyncio.get_running_loop()
    _end_streams_on_signals()
    on_postgresql = connection.vendor == "postgresql"
    relay = asyncio.create_task(relay_from_postgresql()) if on_postgresql else None
    background = Background()
    background.start()
    await send({"type": "lifespan.startup.complete"})

    await receive()
    hub.close()
    if relay:
        relay.cancel()
    await asyncio.to_thread(background.stop)
    thinking.think.stop()
    thinking.ponder.stop()
    await send({"type": "lifespan.shutdown.complete"})


def _end_streams_on_signals() -> None:
    """The server waits for open requests before it stops, and a stream never ends by itself."""

    def close_then(previous: Any, number: int, frame: FrameType | None) -> None:
        hub.close()
        previous(number, frame)

    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(previous := signal.getsignal(number)):
                signal.signal(number, partial(close_then, previous))
