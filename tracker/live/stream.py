"""Server-sent events, served outside Django, where each open page would hold a thread."""

import asyncio
from contextlib import suppress

from django.core.signing import BadSignature

from tracker.live.feeds import Feeds
from tracker.live.hub import Listener, hub
from tracker.live.signals import as_drawn, followed_by
from tracker.support.asgi_types import Receive, Scope, Send

HEARTBEAT_SECONDS = 15
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


async def stream(feeds: Feeds, scope: Scope, receive: Receive, send: Send) -> None:
    """Each event is “beat”, “hello” or “changed”, or else the facts that are new, as JSON.

    The id of “changed” counts the changes so far, as one event may stand for several.
    """
    try:
        topics, slow_topics, feed = followed_by(scope["path"])
    except BadSignature:
        await send({"type": "http.response.start", "status": 404})
        await send({"type": "http.response.body"})
        return

    async def say(event: str) -> None:
        count = f"id: {listener.changes}\n" if event == "changed" else ""
        body = f"retry: 1000\n{count}data: {event}\n\n".encode()
        await send({"type": "http.response.body", "body": body, "more_body": True})

    listener, told, heard = Listener(slow_topics), None, {*topics, *slow_topics}
    with hub.telling(listener, heard), feeds.following(feed, listener):
        gone = asyncio.create_task(_until_disconnect(receive, listener))
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        drawn = as_drawn(scope["query_string"].decode("latin-1"))
        event = "beat" if hub.is_quiet(heard, *drawn) else "hello"
        while hub.loop and not gone.done():
            await say(event)
            if listener.edition is told and not listener.must_fetch:
                listener.woken.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await listener.woken.wait()
            event = "beat"
            if listener.must_fetch:
                event, listener.must_fetch = "changed", False
            elif (edition := listener.edition) and edition is not told:
                event, told = edition.news_since(told) or event, edition
        gone.cancel()
        await send({"type": "http.response.body"})


async def _until_disconnect(receive: Receive, listener: Listener) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.wake()
