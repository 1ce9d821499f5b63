"""Running Django as WSGI: on a pool of threads, or in a worker process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from tracker.server.answers import Answer, Headers, spooled
from tracker.support.asgi_types import Receive, Scope, Send
from tracker.support.django_workers import DjangoWorker
from tracker.views.heavy import MAY_HAND_OVER, HandOver

Meta = dict[str, Any]


class Pool:
    """The thread that answered last goes next.

    SQLite empties a connection's cache whenever another has written, so taking turns is slow.
    """

    def __init__(self, threads: int) -> None:
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(threads):
            self._idle.put_nowait(ThreadPoolExecutor(1, "request"))

    async def answer(self, scope: Scope, body: BytesIO) -> Answer:
        thread = await self._idle.get()
        work = asyncio.wrap_future(thread.submit(self._run, scope, body))
        work.add_done_callback(lambda _: self._idle.put_nowait(thread))
        return await asyncio.shield(work)  # the thread is busy, even if nobody waits any more

    def _run(self, scope: Scope, body: BytesIO) -> Answer:
        status, headers, content, hand_over = _respond(scope, body, {MAY_HAND_OVER: True})
        return Answer(status, headers, spooled(content), hand_over)


class WorkerPool:
    """Requests queue for one worker process. Only the one that it is answering has a thread."""

    def __init__(self, worker: DjangoWorker) -> None:
        self._worker, self._thread = worker, ThreadPoolExecutor(1, "hand-over")

    async def serve(
        self, scope: Scope, body: BytesIO, meta: Meta, receive: Receive, send: Send
    ) -> None:
        """Nothing is started for somebody who has stopped waiting."""
        work = asyncio.wrap_future(self._thread.submit(self._run, scope, body, meta))
        # After the body, only a disconnection can come.
        gone: asyncio.Future[Any] = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
            if work.done():
                await work.result().send(send)
        finally:
            work.cancel()
            gone.cancel()

    def _run(self, scope: Scope, body: BytesIO, meta: Meta) -> Answer:
        status, headers, content, _ = self._worker(_respond, scope, BytesIO(body.getvalue()), meta)
        return Answer(status, headers, spooled(content))


@cache
def handler() -> Any:
    return WSGIHandler()


def _respond(scope: Any, body: Any, meta: Meta) -> tuple[int, Headers, bytes, HandOver | None]:
    """A stream is read to its end here, because it may use this thread's cursor."""
    headers: Headers = []

    def start(_status: str, lines: list[tuple[str, str]]) -> None:
        headers.extend((k.lower().encode(), v.strip().encode("latin-1")) for k, v in lines)

    with closing(handler()({**build_environ(scope, body), **meta}, start)) as response:
        hand_over = response if isinstance(response, HandOver) else None
        return response.status_code, headers, b"".join(response), hand_over
