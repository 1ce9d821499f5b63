"""Where the server is, for the commands that print a link."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

DEFAULT_PORT = 8000


def remember_port(port: int) -> None:
    with suppress(OSError):  # a full disk must not keep the server from starting
        _port_file().write_text(str(port))


def address_of(path: str, port: int | None = None) -> str:
    """On the port that ``serve`` last used, unless one is given."""
    return f"{settings.PUBLIC_URL or f'http://localhost:{port or _last_port()}'}{path}"


def _last_port() -> int:
    try:
        return int(_port_file().read_text())
    except (OSError, ValueError):
        return DEFAULT_PORT


def _port_file() -> Path:
    return Path(settings.DATA_DIR) / "last-port"
