"""How a change reaches the hub: directly, or through PostgreSQL to every process."""

import asyncio
import logging
import math
import re
import socket
import time
import zlib
from collections.abc import Iterable
from functools import partial

from django.core import signing
from django.db import connection, transaction

from tracker.live.facts import Feed
from tracker.live.hub import hub

STREAM_PREFIX = "/events/"
_CHANNEL = "chinese_ten"
_SALT = "tracker.live"
_MACHINE = zlib.crc32(socket.gethostname().encode())
logger = logging.getLogger(__name__)


def notify(topic: object) -> None:
    """Wake the pages that follow a topic (usually a row's id), if the transaction commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [_CHANNEL, str(topic)])
    else:
        transaction.on_commit(partial(hub.publish, str(topic)))


def stream_url(
    topics: Iterable[object], slow_topics: Iterable[object] = (), feed: Feed | None = None
) -> str:
    """What a page follows is signed into the address, so that opening a stream needs no query."""
    wanted = [list(map(str, topics)), list(map(str, slow_topics)), *(feed or ())]
    return STREAM_PREFIX + signing.Signer(salt=_SALT).sign_object(wanted)


def followed_by(path: str) -> tuple[list[str], list[str], Feed | None]:
    """The reverse of ``stream_url``. Raises BadSignature."""
    signed = path.removeprefix(STREAM_PREFIX)
    topics, slow, *feed = signing.Signer(salt=_SALT).unsign_object(signed)
    return topics, slow, Feed(*feed) if feed else None


def moment() -> str:
    """A timestamp taken before rendering. The stream skips its first redraw if nothing is newer."""
    return f"{_MACHINE}_{time.time_ns() // 1000 - 1}"  # before any change in a coarse clock's tick


def and_one_change(moment: str) -> str:
    """For a page that also shows the change which its own request made after that moment."""
    return f"{moment}_1"


def as_drawn(given: str) -> tuple[float, int]:
    """A page's time, and how many later changes it shows.

    Another machine's clock may be ahead, so its moments count as long ago.
    """
    found = re.fullmatch(rf"{_MACHINE}_([0-9]{{1,20}})(_1)?", given)
    return (int(found[1]) / 1e6, int(bool(found[2]))) if found else (-math.inf, 0)


async def relay_from_postgresql() -> None:
    """Pass every process's notifications to this one's hub, until cancelled."""
    import psycopg

    options = connection.get_connection_params()
    for djangos_own in ("cursor_factory", "context"):
        options.pop(djangos_own, None)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(**options, autocommit=True) as source:
                await source.execute(f"LISTEN {_CHANNEL}")
                hub.begin()
                async for notification in source.notifies():
                    hub.publish(notification.payload)
        except psycopg.Error as error:
            logger.warning("Live updates lost the database, and will try again: %s", error)
            await asyncio.sleep(1)
