"""What the commands that use the database have in common."""

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError

from tracker.management.base import BadInput


def open_database() -> None:
    """Make the database, or bring it up to date."""
    try:
        call_command("migrate", verbosity=0, interactive=False)
    except OperationalError as error:
        raise BadInput(f"The database cannot be opened: {error}") from None


def address_of(path: str, port: int = 8000) -> str:
    """Where a page is, for a command to print."""
    return f"{settings.PUBLIC_URL or f'http://localhost:{port}'}{path}"
