"""A tournament worked out once for the hundreds of phones that ask about it at the same time.

Snapshots are only a cache: each process has its own, and checks them against the database.
"""

import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any, Generic, TypeVar, cast
from uuid import UUID

from django.db.models import QuerySet

from tracker.models import Tournament
from tracker.models.prepared import prepared
from tracker.selectors.tournaments.games import GameReader
from tracker.selectors.tournaments.schedule import Placement, Schedule
from tracker.selectors.tournaments.standings import Line, Standings

CROWD = 48  # entrants; the standings of a smaller event are cheap enough never to lag
KEPT = 32  # tournaments
FRESH_SECONDS = 2.0
T = TypeVar("T")
Made = TypeVar("Made")


@dataclass
class Snapshot(Generic[T]):
    value: T
    version: int
    names_version: int  # the club's, which rises when a player is renamed or merged
    setup_version: int
    taken_at: float = field(default_factory=time.monotonic)
    _made: dict[Hashable, Any] = field(default_factory=dict)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def once(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """Something made from this snapshot, such as a page in one language."""
        with self._lock:
            if key not in self._made:
                self._made[key] = make()
            return cast(Made, self._made[key])


@prepared
def _tournaments(pk: UUID) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk=pk).select_related("club")


class _Keeper(Generic[T]):
    """The latest snapshot of one tournament. One thread at a time takes a new one."""

    def __init__(self, work_out: Callable[[Tournament], T]) -> None:
        self.work_out = work_out
        self.latest: Snapshot[T] | None = None
        self.lock = threading.Lock()

    def get(self, tournament: Tournament, lag: float) -> Snapshot[T]:
        """It may lack the results of the last ``lag`` seconds, but never a decision."""
        if held := self._good(tournament, lag):
            return held
        with self.lock:
            if held := self._good(tournament, lag):
                return held
            [current] = _tournaments(tournament.pk)
            versions = (current.version, current.club.version, current.setup_version)
            self.latest = Snapshot(self.work_out(current), *versions)
            return self.latest

    def _good(self, tournament: Tournament, lag: float) -> Snapshot[T] | None:
        held = self.latest
        if held is None or held.names_version != tournament.club.version:
            return None
        age = time.monotonic() - held.taken_at
        if held.version > tournament.version:  # taken during this request, or before a restore
            return held if age < FRESH_SECONDS else None
        if held.version == tournament.version:
            return held
        return held if age < lag and held.setup_version == tournament.setup_version else None


@dataclass(frozen=True)
class Seats:
    """Who sits where. Its tables' games are as they were when it was read."""

    schedule: Schedule
    places: dict[UUID, list[Placement]]  # by person, round by round
    left: dict[UUID, list[Placement]]  # those from which they went home during the round

    def rounds_of(self, person_id: UUID) -> list[Placement]:
        """Their place in each round, even if they did not stay to its end."""
        own = self.places.get(person_id, [])
        if person_id not in self.left:
            return own
        rounds = {place.table.round for place in own}
        left = [place for place in self.left[person_id] if place.table.round not in rounds]
        return sorted(own + left, key=attrgetter("table.round.stage", "table.round.number"))


@dataclass(frozen=True)
class Ranking:
    standings: Standings
    lines: dict[UUID, Line]  # by person, best first


def read_seats(tournament: Tournament) -> Seats:
    schedule = Schedule(tournament)
    tables = [*chain(*schedule.tables_of(schedule.rounds))]
    seated = (Placement(table, sitter) for table in tables for sitter in table.sitters)
    gone = (Placement(table, sitter) for table in tables for sitter in table.gone)
    return Seats(schedule, _by_person(seated), _by_person(gone))


def _by_person(places: Iterable[Placement]) -> dict[UUID, list[Placement]]:
    found = defaultdict(list)
    for place in places:
        for person in filter(None, {place.sitter.person, place.sitter.credited}):
            found[person.id].append(place)
    return dict(found)


def quick_standings(tournament: Tournament) -> Standings:
    """Up to date, but while only results come in, it reads only the tables that sent them."""
    seats = shared_seats(tournament)
    standings = Standings(tournament, seats.once("games", GameReader))
    standings.schedule.take_setup_from(seats.value.schedule)
    return standings


def _read_ranking(tournament: Tournament) -> Ranking:
    standings = quick_standings(tournament)
    return Ranking(standings, {line.person.id: line for line in standings.lines})


@lru_cache(maxsize=KEPT)
def _keepers(tournament_id: UUID) -> tuple[_Keeper[Seats], _Keeper[Ranking]]:
    return _Keeper(read_seats), _Keeper(_read_ranking)


def shared_seats(tournament: Tournament) -> Snapshot[Seats]:
    """Results do not move anybody, so this is read again only after a decision."""
    return _keepers(tournament.pk)[0].get(tournament, math.inf)


def shared_ranking(tournament: Tournament, lag: float = 0) -> Snapshot[Ranking]:
    keeper = _keepers(tournament.pk)[1]
    is_crowd = keeper.latest and len(keeper.latest.value.lines) > CROWD
    return keeper.get(tournament, lag if is_crowd else 0)
