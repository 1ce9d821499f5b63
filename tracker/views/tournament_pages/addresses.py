"""The addresses of a tournament's players and tables, to print or to send."""

from collections.abc import Iterable

from tracker.models import Tournament
from tracker.selectors.links import working_links
from tracker.services.links import link_for
from tracker.services.writes import writing


def link_addresses(
    tournament: Tournament, origin: str | None, role: str, field: str, values: Iterable[object]
) -> dict[object, str]:
    """Each link's address, by its value in ``field``. Empty if no phone could reach it."""
    if origin is None:
        return {}
    existing = working_links().filter(tournament=tournament, role=role)
    links = {getattr(link, field): link for link in existing}
    if missing := [value for value in values if value not in links]:
        with writing():
            links |= {v: link_for(role, tournament=tournament, **{field: v}) for v in missing}
    return {value: origin + link.get_absolute_url() for value, link in links.items()}
