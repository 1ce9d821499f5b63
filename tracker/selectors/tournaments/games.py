"""The games that count in a tournament. In a duplicate event they are compared across tables."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet, Sum

from tracker.competition.duplicate import board_results
from tracker.engine import Result, Rules
from tracker.models import Depth, Member, Round, Seat, Table
from tracker.models.prepared import prepared
from tracker.selectors.matches import Scorecard, round_of
from tracker.selectors.tournaments.people import Person
from tracker.selectors.tournaments.schedule import Schedule


class PlayedSeat(NamedTuple):
    person: Person | None  # None for a bot
    credited: Person | None  # the entrant for whom it counts, if any
    position: int  # the member's column on the pad
    result: Result

    @property
    def name(self) -> str:
        return self.person.name if self.person else Member(position=self.position).name


@dataclass(frozen=True, slots=True)
class PlayedGame:
    round: Round
    table: int
    number: int
    rules: Rules
    ruled: bool
    seats: list[PlayedSeat]  # in turn order
    has_plays: bool


@dataclass(frozen=True, slots=True)
class Board:
    """One deal, as each table played it."""

    round: Round
    number: int
    games: list[PlayedGame]


@prepared
def _round_versions(tournament_id: UUID) -> QuerySet[Table, tuple[UUID, int]]:
    tables = Table.objects.filter(round__tournament=tournament_id, round__started_at__isnull=False)
    return tables.order_by().values_list("round").annotate(Sum("match__version"))


class _RoundRead(NamedTuple):
    versions: dict[int, int]  # by table
    games: list[PlayedGame]


class GameReader:
    """Reads a tournament's games, and from then on only those of tables whose version has risen.

    It is good until the tournament's setup changes. Threads may share it.
    """

    def __init__(self) -> None:
        self._known: dict[UUID, _RoundRead] = {}

    def __call__(self, schedule: Schedule) -> list[PlayedGame]:
        known, sums = self._known, dict(_round_versions(schedule.tournament.pk))
        rounds = [round.pk for round in sorted(schedule.started, key=attrgetter("number"))]
        stale = {
            pk: known.get(pk) or _RoundRead({}, [])
            for pk in rounds
            if pk not in known or sum(known[pk].versions.values()) != sums.get(pk, 0)
        }
        if stale:
            self._known = known = known | _read_again(schedule, stale)
        return [*chain(*(known[pk].games for pk in rounds))]


def _read_again(schedule: Schedule, old: dict[UUID, _RoundRead]) -> dict[UUID, _RoundRead]:
    """In two queries however many rounds, since a night has one for every sitting."""
    new = {pk: _RoundRead({}, []) for pk in old}
    tables, changed = Table.objects.filter(round__in=old).order_by(), set()
    for pk, number, version in tables.values_list("round", "number", "match__version"):
        new[pk].versions[number] = version
        if old[pk].versions.get(number) != version:
            changed.add(number)
    for game in read_games(schedule, tables.filter(number__in=changed)):
        new[game.round.pk].games.append(game)
    for pk, read in new.items():
        read.games.extend(game for game in old[pk].games if game.table not in changed)
        read.games.sort(key=attrgetter("number", "table"))
    return new


def read_games(schedule: Schedule, tables: QuerySet[Table] | None = None) -> list[PlayedGame]:
    """As each table played them: by round, then game, then table."""
    rounds = {round.number: round for round in schedule.started}
    if tables is None:
        tables = Table.objects.filter(round__in=schedule.started)
    where = ("game__match__table__round__number", "game__number", "game__match__table__number")
    rows = (
        Seat.objects.counted()
        .filter(game__match__in=tables.values("match"))
        .order_by(*where, "position")
        .values_list(
            *where,
            *("game__house_rules", "game__ruled", "member__player", "credited", "member__position"),
            *("score", "net", "win", "first", "game__depth"),
        )
    )
    people = schedule.people
    entered = {pk: person for pk, person in people.items() if person.is_entered}
    games = []
    for key, seats in groupby(rows, itemgetter(0, 1, 2, 3, 4, -1)):
        round, number, table, rules, ruled, depth = key
        played = [
            PlayedSeat(people.get(row[5]), entered.get(row[6]), row[7], Result(*row[8:-1]))
            for row in seats
        ]
        facts = Rules.parse(rules), ruled, played, depth == Depth.PLAYS
        games.append(PlayedGame(rounds[round], table, number, *facts))
    return games


def counting(schedule: Schedule, games: list[PlayedGame]) -> list[PlayedGame]:
    """In a duplicate event, only the boards that are complete, with their results compared."""
    if not schedule.tournament.duplicate:
        return games
    return [
        game
        for board in boards_of(games)
        if _is_complete(board.round, len(board.games), schedule.tables_in(board.round))
        for game in _compared(board.games)
    ]


def _is_complete(round: Round, finished: int, tables: int) -> bool:
    return bool(round.closed_at) or finished == tables


def as_counted(scorecard: Scorecard) -> Scorecard:
    """An online table's scorecard as its tournament counts it. Only to show, never to save.

    A duplicate board has its compared results. While it waits for another table it has scores and
    no nets, and so has the seat of someone who missed the game.
    """
    match = scorecard.match
    if not (match.online and match.tournament and scorecard.counted):
        return scorecard
    shown = Scorecard(match)  # one that has added nothing up yet
    compared = _compared_in(round_of(match), match.rules) if match.tournament.duplicate else None
    people = {member.pk for member in shown.members if member.player_id}
    for game in shown.counted:
        for seat in game.seats.all():
            is_missed = seat.member_id in people and not seat.credited_id
            if is_missed or (compared is not None and game.pk not in compared):
                seat.net, seat.win, seat.first = None, False, False
            elif compared:
                seat.score, seat.net, seat.win, seat.first = compared[game.pk][seat.position]
    return shown


def _compared_in(round: Round, rules: Rules) -> dict[UUID, tuple[Result, ...]]:
    """By game, the results of a duplicate round's boards that count by now."""
    boards: dict[int, dict[UUID, list[Result]]] = defaultdict(lambda: defaultdict(list))
    seats = Seat.objects.counted().filter(game__match__table__round=round).order_by("position")
    for number, game_id, *result in seats.values_list("game__number", "game", *Result._fields):
        boards[number][game_id].append(Result(*result))
    tables = round.tables.count()
    return {
        game_id: results
        for board in boards.values()
        if _is_complete(round, len(board), tables)
        for game_id, results in zip(board, board_results(list(board.values()), rules), strict=True)
    }


def boards_of(games: list[PlayedGame]) -> list[Board]:
    return [
        Board(round, number, list(tables))
        for (round, number), tables in groupby(games, lambda game: (game.round, game.number))
    ]


def _compared(games: list[PlayedGame]) -> list[PlayedGame]:
    restated = []
    tables = board_results([[seat.result for seat in game.seats] for game in games], games[0].rules)
    for game, results in zip(games, tables, strict=True):
        seats = [s._replace(result=r) for s, r in zip(game.seats, results, strict=True)]
        restated.append(replace(game, seats=seats))
    return restated
