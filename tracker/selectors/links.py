"""Finding secret links."""

from django.db.models import QuerySet

from tracker.models import Link


def working_links() -> QuerySet[Link]:
    return Link.objects.filter(revoked_at=None)


def find_link(role: str, **scope: object) -> Link | None:
    """``find_link(Link.Role.WATCH, match=match)``."""
    return working_links().filter(role=role, **scope).first()
