"""A match as its pages show it, worked out from its games."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import count
from typing import TypeVar
from uuid import UUID

from django.db.models import Count, Prefetch, Q, QuerySet, Sum, prefetch_related_objects
from django.utils.translation import gettext as _

from tracker.competition.endings import winners
from tracker.competition.rota import Rota
from tracker.competition.standings import Standing, Tally, rank
from tracker.engine import Rules
from tracker.models import Depth, Game, Link, Match, Member, Round, Seat, Table
from tracker.models.matches import SittingOut
from tracker.models.prepared import as_prefetched, prepared
from tracker.support.badges import Badge, badges
from tracker.support.digests import digest

MOST_GAMES_AHEAD = 100
# Enough for everybody who waits to have come in, and for the whole of a tournament's table.
RECENT_GAMES = 24
InMatch = TypeVar("InMatch", Game, Member)


@prepared
def _members(match_id: UUID) -> QuerySet[Member]:
    return Member.objects.filter(match=match_id).select_related("player__merged_into")


@prepared
def _latest_games(match_id: UUID) -> QuerySet[Game]:
    return Game.objects.kept().filter(match=match_id).order_by("-number")[: RECENT_GAMES + 1]


@prepared
def _seats(match_id: UUID, first: int, last: int) -> QuerySet[Seat]:
    return Seat.objects.filter(
        game__match=match_id,
        game__removed_at=None,
        game__number__gte=first,
        game__number__lte=last,
    )


@prepared
def _tables(match_id: UUID) -> QuerySet[Table]:
    return Table.objects.filter(match=match_id).select_related("round")


def table_of(match: Match) -> Table:
    """Of a tournament's match, as it was when the match was read or locked, or later."""
    if not Match.table.is_cached(match):
        match.table = _tables(match.pk)[0]
    return match.table


def round_of(match: Match) -> Round:
    return table_of(match).round


@dataclass(frozen=True)
class Lineup:
    """Who plays one game, in turn order, and the dealer's seat."""

    members: tuple[Member, ...]
    dealer_seat: int

    @property
    def dealer(self) -> Member:
        return self.members[self.dealer_seat]

    @property
    def in_columns(self) -> list[Member]:
        """The order on every screen, which stays while the deal passes on."""
        return sorted(self.members, key=lambda member: member.position)

    @property
    def leader(self) -> Member:
        return self.members[0]


class Scorecard:
    """Reads on first use and then remembers, so make a new one after a write.

    A pad may run for years. Only ``games`` and ``counted`` load all of it: the rest works from
    the ``recent`` games, and has the database add up those before them.
    """

    def __init__(self, match: Match, *, up_to: int | None = None) -> None:
        """With ``up_to``, the match as it stood after the game of that number."""
        self.match, self._up_to = match, up_to
        self._rotas: dict[int, Rota[Member]] = {}

    @cached_property
    def members(self) -> list[Member]:
        return self._own(_members(self.match.pk))

    def with_game(self, game: Game) -> "Scorecard":
        """After a write that made or changed only this game, which holds its seats."""
        after = Scorecard(self.match)
        if not self._is_earlier(game.number):
            others = (other for other in self._latest if other.number != game.number)
            latest = sorted([game, *others], key=lambda one: -one.number)[: RECENT_GAMES + 1]
            after.members, after._latest = self.members, latest
            after.recent = latest[:RECENT_GAMES][::-1]
        return after

    @cached_property
    def badges(self) -> dict[Member, Badge]:
        return dict(zip(self.members, badges(m.name for m in self.members), strict=True))

    @cached_property
    def _latest(self) -> list[Game]:
        """Newest first, with one more than is recent if there is one."""
        if self._up_to is None:
            return _latest_games(self.match.pk)
        games = self.match.games.kept().filter(number__lte=self._up_to)
        return list(games.order_by("-number")[: RECENT_GAMES + 1])

    @property
    def has_earlier(self) -> bool:
        """Whether there are games before the recent ones."""
        return len(self._latest) > RECENT_GAMES

    @cached_property
    def recent(self) -> list[Game]:
        return self._seated(self._latest[:RECENT_GAMES][::-1])

    @property
    def _earlier(self) -> QuerySet[Game]:
        return self.match.games.kept().filter(number__lt=self.recent[0].number).order_by("number")

    @cached_property
    def games(self) -> list[Game]:
        earlier = self._seated(list(self._earlier)) if self.has_earlier else []
        return earlier + self.recent

    @cached_property
    def current(self) -> list[Game]:
        """The recent games, and earlier ones that await a result or the rest of their plays."""
        if not self.has_earlier:
            return self.recent
        is_done = Q(status=Game.Status.COUNTED) & (Q(layout="") | Q(depth=Depth.PLAYS))
        return self._own(list(self._earlier.exclude(is_done))) + self.recent

    @cached_property
    def statuses(self) -> dict[int, str]:
        """Of every game, by number and in order."""
        earlier = dict(self._earlier.values_list("number", "status")) if self.has_earlier else {}
        return earlier | {game.number: game.status for game in self.recent}

    @cached_property
    def counted_numbers(self) -> list[int]:
        counted = Game.Status.COUNTED
        return [number for number, status in self.statuses.items() if status == counted]

    @property
    def played(self) -> int:
        """How many games count."""
        return len(self.counted_numbers)

    @property
    def last_number(self) -> int:
        return self._latest[0].number if self._latest else 0

    @cached_property
    def began_at(self) -> datetime:
        """Of a match with a game that counts."""
        first = (
            self._earlier.filter(status=Game.Status.COUNTED).first() if self.has_earlier else None
        )
        return (first or self.recently_counted[0]).played_at

    def _seated(self, games: list[Game]) -> list[Game]:
        seats = defaultdict(list)
        for seat in _seats(self.match.pk, games[0].number, games[-1].number) if games else ():
            seats[seat.game_id].append(seat)
        for game in games:
            as_prefetched(game, "seats", seats[game.pk])
        return self._own(games)

    def _own(self, rows: list[InMatch]) -> list[InMatch]:
        for row in rows:
            row.match = self.match
        return rows

    @cached_property
    def counted(self) -> list[Game]:
        return [game for game in self.games if game.status == Game.Status.COUNTED]

    @cached_property
    def recently_counted(self) -> list[Game]:
        return [game for game in self.recent if game.status == Game.Status.COUNTED]

    def game(self, number: int) -> Game | None:
        is_earlier = self._is_earlier(number) and number in self.statuses
        games = self.games if is_earlier else self.recent
        return next((game for game in games if game.number == number), None)

    def _is_earlier(self, number: int) -> bool:
        return self.has_earlier and number < self.recent[0].number

    @cached_property
    def brought_forward(self) -> dict[UUID, Tally]:
        """By member's id, what the games before the recent ones add up to."""
        tallies = {member.pk: Tally() for member in self.members}
        if self.has_earlier:
            seats = Seat.objects.counted().filter(
                game__match=self.match, game__number__lt=self.recent[0].number
            )
            sums = seats.values_list("member").annotate(
                Count("net"),
                Sum("score"),
                Sum("net"),
                wins=Count("win", filter=Q(win=True)),
                firsts=Count("first", filter=Q(first=True)),
            )
            tallies |= {member_id: Tally(*figures) for member_id, *figures in sums}
        return tallies

    @cached_property
    def tallies(self) -> dict[Member, Tally]:
        by_id = {member_id: copy(tally) for member_id, tally in self.brought_forward.items()}
        for game in self.recently_counted:
            for seat in game.seats.all():
                if result := seat.result:
                    by_id[seat.member_id].add(result)
        return {member: by_id[member.pk] for member in self.members}

    @property
    def ranked_by(self) -> str:
        return self.match.ending.ranks_by(self.match.rank_by)

    @cached_property
    def standings(self) -> list[Standing[Member]]:
        return rank({member: self.tallies[member] for member in self.columns}, self.ranked_by)

    @cached_property
    def columns(self) -> list[Member]:
        """Everybody but those who left without playing."""
        return [m for m in self.members if not m.has_left or self.tallies[m].games]

    @property
    def terms_digest(self) -> str:
        """Changes with the names, the ending and the rules, and not with each result."""
        match, names = self.match, [member.name for member in self.members]
        return digest([names, match.ends_on, match.target, str(match.rank_by), match.house_rules])

    def rules_of(self, number: int) -> Rules:
        return (self.game(number) or self.match).rules

    @property
    def is_over(self) -> bool:
        match = self.match
        if match.finished_at or not match.ends_on:  # then there is nothing to add up
            return bool(match.finished_at)
        if match.ends_on == "games":
            return match.ending.is_met(self.played, {})
        return match.ending.is_met(0, self.tallies)

    @property
    def winners(self) -> list[Member]:
        return winners(self.standings) if self.is_over else []

    @cached_property
    def _ended(self) -> set[int]:
        playing = Game.Status.PLAYING
        return {number for number, status in self.statuses.items() if status != playing}

    @property
    def next_number(self) -> int | None:
        """The game whose scores are wanted next, which may be under way. None if there is none."""
        if self.is_over:
            return None
        if not self._has_fixed_games:
            ended = [game.number for game in self._latest if game.status != Game.Status.PLAYING]
            return max(ended or self._ended, default=0) + 1
        free = next(number for number in count(1) if number not in self._ended)
        return free if free <= self.match.target else None

    @property
    def _has_fixed_games(self) -> bool:
        match = self.match
        return bool(match.tournament_id) or (match.ends_on == "games" and not match.online)

    def has_room_for(self, number: int) -> bool:
        """Slips come in any order, and a phone with no connection runs ahead of the server."""
        following = self.next_number
        if following is None or self.match.online:
            return number == following
        if self._has_fixed_games:
            return 0 < number <= self.match.target
        return following <= number < following + MOST_GAMES_AHEAD

    def lineup(self, number: int) -> Lineup:
        """As the game was played; for one to come, as the deal will have passed on."""
        if game := self.game(number):
            return self.lineup_of(game)
        seated, match = self.rota(number).seated, self.match
        usual = match.rules.dealer_seat(len(seated))
        return Lineup(seated, usual if match.dealer is None else match.dealer)

    def rota(self, number: int) -> Rota[Member]:
        """Who plays a game to come, and who waits. It goes on from the games as played."""
        if number not in self._rotas:
            self._rotas[number] = self._rota(number)
        return self._rotas[number]

    def _rota(self, number: int) -> Rota[Member]:
        seated = sorted((m for m in self.members if m.seat is not None), key=lambda m: m.seat or 0)
        waiting = [m for m in self.members if m.seat is None and not m.has_left]
        rota = Rota(tuple(seated), tuple(sorted(waiting, key=lambda m: m.waits_at)))
        at = self.match.seated_from
        if not (waiting and self.match.sitting_out):
            return rota.dealt_on(number - at)
        if number > (after := self.last_number + 1) and at < after:
            return self.rota(after).in_turn(number - after)
        games = self.games if self._is_earlier(number) else self.recent
        if self._is_earlier(at) and not self._is_earlier(number):
            rota, at = self._as_they_came_in(rota), games[0].number
        for game in games:
            if at <= game.number <= number:
                players = self.lineup_of(game).members
                rota, at = rota.in_turn(game.number - at).as_played(players), game.number
                if at < number:
                    out = players[self._gives_way(game)]
                    rota, at = (
                        rota.giving_way(out if out in rota.seated else rota.seated[0]),
                        at + 1,
                    )
        return rota.in_turn(number - at)

    def _as_they_came_in(self, rota: Rota[Member]) -> Rota[Member]:
        """The line at the first recent game, which the games after it show."""
        seen = [member for game in self.recent for member in self.lineup_of(game).members]
        order = dict.fromkeys(one for one in (*seen, *rota.present) if one in rota.present)
        return Rota(tuple(order)).with_seats(len(rota.seated))

    def _gives_way(self, game: Game) -> int:
        """A seat. Of two who lost as much, it is the one who played earlier."""
        nets = [seat.net or 0 for seat in game.seats.all()]
        return nets.index(min(nets)) if self.match.sitting_out == SittingOut.LOSER else 0

    def lineup_of(self, game: Game) -> Lineup:
        by_id = {member.pk: member for member in self.members}
        return Lineup(tuple(by_id[seat.member_id] for seat in game.seats.all()), game.dealer)


def named_scores(
    game: Game, scores: Sequence[object] | None = None, *, by_seat: bool = False
) -> str:
    """``Mei 110, Tom 70, Ana 30``, in the pad's order or a slip's. ``scores`` are by seat."""
    seats = Seat.objects.filter(game=game).select_related("member__player__merged_into")
    named = (
        (seat.member.name, scores[seat.position] if scores else seat.score)
        for seat in seats.order_by("position" if by_seat else "member__position")
    )
    return _(", ").join(f"{name} {'–' if score is None else score}" for name, score in named)


def ids(members: Sequence[Member]) -> list[UUID]:
    return [member.pk for member in members]


def load_members(matches: Sequence[Match]) -> None:
    """Prefetch members, joining their players: SQLite cannot prefetch 1,000 by a foreign key."""
    members = Member.objects.select_related("player__merged_into")
    prefetch_related_objects(matches, Prefetch("members", members))


def bookmarked(visitor: str, most: int = 30) -> list[Link]:
    """This browser's links, newest first, one for each match or tournament."""
    links = Link.objects.filter(bookmarks__visitor=visitor, revoked_at=None)
    links = links.select_related("match", "tournament", "player").order_by("-bookmarks__id")[:most]
    load_members([link.match for link in links if link.match])
    strongest: dict[object, Link] = {}
    for link in links:
        held = strongest.get(link.match_id or link.pk)
        if held is None or held.role == Link.Role.WATCH:
            strongest[link.match_id or link.pk] = link
    return list(strongest.values())
