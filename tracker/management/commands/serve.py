"""``serve``: migrate, then run the production server."""

import errno
import os
import socket
from contextlib import suppress
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection, connections
from uvicorn.supervisors import Multiprocess

from tracker.addresses import lan_addresses
from tracker.management.address import DEFAULT_PORT, address_of, remember_port
from tracker.management.base import BadInput, UserCommand, whole_number
from tracker.management.database import open_database
from tracker.services.accounts import setup_link


class Command(UserCommand):
    help = "Keep score, run tournaments and play, in the browser."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=whole_number(1, 65535), default=DEFAULT_PORT)
        parser.add_argument("--lan", action="store_true", help="let phones on this network in")
        parser.add_argument(
            "--workers", type=whole_number(1, 64), default=1, help="processes, with PostgreSQL"
        )

    def handle(self, *args: Any, port: int, lan: bool, workers: int, **options: Any) -> None:
        if lan := lan or settings.LAN:
            os.environ["CHINESE_TEN_LAN"] = "1"  # for the workers
            settings.LAN, settings.ALLOWED_HOSTS = True, ["*"]
        if workers > 1 and connection.vendor == "sqlite":
            self.stderr.write("SQLite is served by one process. More need DATABASE_URL.")
            workers = 1
        listener = _bind("0.0.0.0" if lan else "127.0.0.1", port)
        open_database()
        str(settings.SECRET_KEY)  # made now, so that the workers all read the same one
        listener.listen(2048)
        remember_port(port)
        self._greet(port, lan)
        connections.close_all()
        _run(listener, workers)

    def _greet(self, port: int, lan: bool) -> None:
        self.stdout.write(f"Chinese Ten is running. Open {address_of('/', port)}")
        if link := setup_link():
            address = address_of(link.get_absolute_url(), port)
            self.stdout.write(f"To run tournaments, first use this set-up link: {address}")
        if lan:
            self._show_lan_addresses(port)
        elif not settings.PUBLIC_URL:
            self.stdout.write("To let phones on this wifi in, start it with --lan.")
        self.stdout.write(f"Your data is in {settings.DATA_DIR}. Press Ctrl-C to stop.")
        self.stdout.flush()

    def _show_lan_addresses(self, port: int) -> None:
        addresses = lan_addresses()
        if not addresses:
            self.stdout.write("This computer is on no network. Join the wifi, then start again.")
        for address in addresses:
            url = f"http://{address}:{port}"
            self.stdout.write(f"\nOn a phone on the same wifi, open {url} or scan:")
            self.stdout.flush()
            segno.make(url, micro=False).terminal(compact=True, border=2)


def _bind(host: str, port: int) -> socket.socket:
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


def _run(listener: socket.socket, workers: int) -> None:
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
        Multiprocess(config, sockets=[listener]).run()
    else:
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run(sockets=[listener])
