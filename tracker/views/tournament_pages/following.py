"""How a page follows a tournament by facts, which js/facts.js puts in place.

Whatever else a change can alter on the page belongs in its outline. A page whose outline is not
that of the facts fetches itself afresh.
"""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import get_language

from tracker import live
from tracker.models import Tournament
from tracker.selectors.snapshots import Ranking, Seats, Snapshot
from tracker.selectors.tournaments.schedule import rounds_topic
from tracker.support.digests import digest
from tracker.views.tournament_pages.page_cache import public_link

FETCHES_A_SECOND = 50  # when every phone must fetch its page, they are spread out to this pace
LONGEST_SPREAD = 8.0  # seconds


@dataclass(frozen=True)
class Kind:
    name: str
    rest: float  # seconds between two updates, while results pour in
    is_for_phones: bool


PLAYER = Kind("player", 1.0, is_for_phones=True)
STANDINGS = Kind("standings", 3.0, is_for_phones=True)  # a long list, on bad wifi
PROJECTOR = Kind("projector", 0.5, is_for_phones=False)
DESK = Kind("desk", 1.0, is_for_phones=False)


def is_always_fetched(tournament: Tournament) -> bool:
    """A night's tables and a finished event's titles have no facts."""
    return tournament.is_night or bool(tournament.finished_at)


def stamp(
    tournament: Tournament, ranking: Snapshot[Ranking] | None, *outline: object
) -> live.Facts:
    """The two facts that every page has. ``tournament`` was read before all that they cover."""
    version = min(tournament.version, ranking.version) if ranking else tournament.version
    shared = [
        tournament.setup_version,
        tournament.club.version,
        version if is_always_fetched(tournament) else None,
        ranking and ranking.once("best play", lambda: _best_play(ranking.value)),
    ]
    return {"version": version, "outline": digest([*shared, *outline])}


def _best_play(ranking: Ranking) -> str:
    """A digest of the best-play standing, which changes too seldom to be streamed as facts."""
    best = ranking.standings.best_play
    lines = [(line.person.number, line.rank, line.lost, line.games) for line in best.lines]
    return digest([best.waiting, lines, lines and best.needed])


def following(
    kind: Kind, tournament: Tournament, seats: Snapshot[Seats], facts: live.Facts, who: object = ""
) -> dict[str, Any]:
    """The context of ``tournament_pages/following.html``."""
    link = public_link(tournament, seats)
    topic = str(tournament.pk)
    feed = live.Feed(kind.name, topic, kind.rest, str(link.pk), get_language(), str(who))
    topics = [rounds_topic(tournament.pk)] if kind.is_for_phones else []
    phones = len(seats.value.schedule.people) if kind.is_for_phones else 0
    return {
        "facts": facts,
        "stream": live.stream_url(topics, feed=feed),
        "spread": round(1000 * min(phones / FETCHES_A_SECOND, LONGEST_SPREAD)),
    }
