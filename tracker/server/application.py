"""Routes each request: event streams stay in the event loop, and the rest go to Django.

Django runs on small pools of threads: for writes, pages, live regions and uploads. That caps the
threads and database connections, and nothing else can take the threads that writes need.
"""

import asyncio
import gc
import json
import signal
import sys
import threading
from functools import partial
from io import BytesIO
from types import FrameType
from typing import Any

from django.db import connection
from django.urls import reverse

from tracker.live.feeds import Feeds
from tracker.live.hub import hub
from tracker.live.signals import STREAM_PREFIX, relay_from_postgresql
from tracker.live.stream import stream
from tracker.server.answers import Answer
from tracker.server.background import Background
from tracker.server.fact_reader import FactReader
from tracker.server.pools import Pool, WorkerPool, handler
from tracker.server.request_queue import RequestQueue
from tracker.support import django_workers, running, workers
from tracker.support.asgi_types import Receive, Scope, Send

MAX_REQUEST_BYTES = 64 * 2**20
UPLOAD_BYTES = 64 * 2**10  # a larger body is a file or a long list, which is slow to read
HEALTH_SECONDS = 10  # a write that waits longer is as good as refused: a page gives up at 15
WRITE, PAGE, REDRAW, UPLOAD = range(4)  # the most urgent first
THREADS = (4, 3, 2, 2)  # for each of those


class Application:
    def __init__(self) -> None:
        handler()  # load the middleware
        reverse("home")  # import the views now, rather than in the first request
        gc.collect()  # or what migrating left behind would be frozen, and kept for good
        gc.freeze()  # exclude start-up objects from collections, which pause requests
        gc.set_threshold(3000, 5, 30)  # short pauses, and few objects of a request survive one
        # A query lets go of the GIL, and beside a long page would wait 5 ms each time for it.
        sys.setswitchinterval(0.001)
        self._pools = [Pool(threads) for threads in THREADS]
        self._worker_pools = {worker: WorkerPool(worker) for worker in django_workers.ALL}
        self._request_queue = RequestQueue()
        self._feeds = Feeds(FactReader(partial(self._request_queue.turn, WRITE)), self._give_way)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
            return
        _note_arrival(scope)
        if scope["path"].startswith(STREAM_PREFIX):
            await stream(self._feeds, scope, receive, send)
        elif body := await _whole_body(scope, receive, send):
            if scope["path"] == "/health":
                answer = await self._health(scope, body)
            else:
                answer = await self._in_turn(kind_of(scope, body), scope, body)
            if answer.hand_over:
                pool = self._worker_pools[answer.hand_over.worker]
                await pool.serve(scope, body, answer.hand_over.meta, receive, send)
            else:
                body.close()  # or its request would hold an upload until a full collection
                await answer.send(send)

    async def _in_turn(self, kind: int, scope: Scope, body: BytesIO) -> Answer:
        async with self._request_queue.turn(kind):
            return await self._pools[kind].answer(scope, body)

    async def _give_way(self) -> None:
        async with self._request_queue.turn(PAGE):
            await asyncio.sleep(0)  # the streams that were just woken send meanwhile

    async def _health(self, scope: Scope, body: BytesIO) -> Answer:
        """It queues with the writes, so that it fails when they are stuck."""
        try:
            return await asyncio.wait_for(self._in_turn(WRITE, scope, body), HEALTH_SECONDS)
        except TimeoutError:
            return Answer.plain(503, "Writes are not being served.")


def _note_arrival(scope: Scope) -> None:
    """This computer's own browser comes from the very address that it calls."""
    ours, theirs = scope.get("server"), scope.get("client")
    if running.controls and ours and theirs and ours[0] != theirs[0]:
        running.controls.reached.add(ours[0])


def kind_of(scope: Scope, body: BytesIO) -> int:
    if scope["method"] not in ("GET", "HEAD"):
        return UPLOAD if len(body.getvalue()) > UPLOAD_BYTES else WRITE
    is_redraw = (b"hx-trigger", b"live") in scope["headers"]
    return REDRAW if is_redraw and not _is_for_the_hall(scope["path"]) else PAGE


def _is_for_the_hall(path: str) -> bool:
    """When a player leaves, every phone redraws. The desk and the projector must not wait."""
    return path.startswith("/tournament/") or path.endswith("/projector/")


async def _whole_body(scope: Scope, receive: Receive, send: Send) -> BytesIO | None:
    """Wait for the body here, so that a phone on bad wifi holds no thread."""
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    body = BytesIO()
    while max(body.tell(), declared) <= MAX_REQUEST_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            body.seek(0)
            return body
    refusal = f"That is too large: the limit is {MAX_REQUEST_BYTES // 2**20} MB."
    if scope["path"].startswith("/api/"):
        await Answer.plain(413, json.dumps({"message": refusal}), "application/json").send(send)
    else:
        await Answer.plain(413, refusal).send(send)
    return None


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    hub.loop = asyncio.get_running_loop()
    _end_streams_on_signals()
    relay = None
    if connection.vendor == "postgresql":
        relay = asyncio.create_task(relay_from_postgresql())
    else:
        hub.begin()
    for worker in django_workers.ALL:
        worker.is_open = True
    background = Background()
    background.start()
    await send({"type": "lifespan.startup.complete"})

    await receive()
    hub.close()
    if relay:
        relay.cancel()
    await asyncio.to_thread(background.stop)
    workers.quick.stop()
    workers.slow.stop()
    for worker in django_workers.ALL:
        worker.close()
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
