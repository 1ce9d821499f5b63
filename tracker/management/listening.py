"""Taking a port, and running uvicorn on it in one process or several."""

import errno
import os
import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from tracker.management.address import DEFAULT_PORT
from tracker.management.base import BadInput


def bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":  # on Windows this would allow two servers on one port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        in_use = error.errno == errno.EADDRINUSE
        cause = "is in use: is Chinese Ten running already?" if in_use else f"is closed: {error}."
        other = DEFAULT_PORT + 1 if port == DEFAULT_PORT else DEFAULT_PORT
        raise BadInput(f"Port {port} {cause} To use another, add --port {other}.") from None
    listener.set_inheritable(True)
    return listener


def serve(listener: socket.socket, workers: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # each open page holds a file descriptor
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most if most > 0 else 10_240, most))
    config = uvicorn.Config(
        "tracker.asgi:application",
        workers=workers,
        lifespan="on",
        ws="none",
        log_config=None,
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )
    if workers > 1:
        shared: Any = _SocketOfItsOwn(listener) if sys.platform == "linux" else listener
        Multiprocess(config, sockets=[shared]).run()
    else:
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run(sockets=[listener])


class _SocketOfItsOwn:
    """Reaches each worker as a new socket on the same port, so that Linux deals connections out.

    On a socket that they share, one worker takes most connections and the others idle.
    """

    def __init__(self, listener: socket.socket) -> None:
        self._address = listener.getsockname()
        listener.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return _bind_beside_others, (self._address,)


def _bind_beside_others(address: tuple[str, int]) -> socket.socket:
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    for option in (socket.SO_REUSEADDR, socket.SO_REUSEPORT):
        listener.setsockopt(socket.SOL_SOCKET, option, 1)
    listener.bind(address)
    return listener
