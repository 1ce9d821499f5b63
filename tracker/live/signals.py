"""How a change reaches the hub: directly, or through PostgreSQL to every process."""

import asyncio
import logging
from collections.abc import Iterable
from functools import partial

from django.core import signing
from django.db import connection, transaction

from tracker.live.hub import hub

STREAM_PREFIX = "/events/"
_CHANNEL = "chinese_ten"
_SALT = "tracker.live"
logger = logging.getLogger(__name__)


def notify(topic: object) -> None:
    """Wake the pages that follow a topic (usually a row's id), if the transaction commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [_CHANNEL, str(topic)])
    else:
        transaction.on_commit(partial(hub.publish, str(topic)))


def stream_url(topics: Iterable[object], slow_topics: Iterable[object] = ()) -> str:
    """The topics are signed into the address, so that opening a stream needs no query."""
    wanted = [list(map(str, topics)), list(map(str, slow_topics))]
    return STREAM_PREFIX + signing.Signer(salt=_SALT).sign_object(wanted)


def topics_of(path: str) -> tuple[list[str], list[str]]:
    """The reverse of ``stream_url``. Raises BadSignature."""
    topics, slow = signing.Signer(salt=_SALT).unsign_object(path.removeprefix(STREAM_PREFIX))
    return topics, slow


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
                hub.wake_all()  # for whatever happened while nobody listened
                async for notification in source.notifies():
                    hub.publish(notification.payload)
        except psycopg.Error as error:
            logger.warning("Live updates lost the database, and will try again: %s", error)
            await asyncio.sleep(1)
