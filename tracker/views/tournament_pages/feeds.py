"""The facts that a tournament's event streams carry. Its link to watch shows every one of them."""

from collections import defaultdict
from collections.abc import Callable, Collection
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone, translation

from tracker.live import Facts, Feed
from tracker.models import Link, Tournament
from tracker.models.prepared import prepared
from tracker.selectors.links import working_links
from tracker.views.tournament_pages.following import DESK, PLAYER, PROJECTOR, STANDINGS
from tracker.views.tournament_pages.player_facts import players_facts
from tracker.views.tournament_pages.projector import projector_facts
from tracker.views.tournament_pages.standings import standings_facts
from tracker.views.tournaments.desk_facts import desk_facts

# Each gives the facts about ``who``, having read what all of them share.
READERS: dict[str, Callable[[Tournament], Callable[[str], Facts]]] = {
    PLAYER.name: players_facts,
    STANDINGS.name: lambda tournament: lambda _: standings_facts(tournament),
    PROJECTOR.name: lambda tournament: lambda _: projector_facts(tournament),
    DESK.name: lambda tournament: lambda _: desk_facts(tournament),
}
WITHDRAWN: Facts = {"outline": "withdrawn"}  # the page then fetches, and is told why


def read_feeds(feeds: Collection[Feed]) -> dict[Feed, Facts]:
    """A stream outlives the page's check of its link, so each reading checks the link again."""
    alike: dict[tuple[str, str, str], list[Feed]] = defaultdict(list)
    for feed in feeds:
        alike[feed.kind, feed.link, feed.language].append(feed)
    read = dict.fromkeys(feeds, WITHDRAWN)
    for (kind, link, language), wanted in alike.items():
        if tournament := _watched_through(link):
            with translation.override(language), timezone.override(tournament.club.zone):
                facts_of = READERS[kind](tournament)
                read |= {feed: facts_of(feed.who) for feed in wanted}
    return read


def _watched_through(link_id: str) -> Tournament | None:
    return next((link.tournament for link in _links_to_watch(UUID(link_id))), None)


@prepared
def _links_to_watch(pk: UUID) -> QuerySet[Link]:
    links = working_links().filter(pk=pk, role=Link.Role.WATCH, tournament__removed_at=None)
    return links.select_related("tournament__club")
