"""The games that count in a tournament. In a duplicate event they are compared across tables."""

from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from tracker.competition.duplicate import compare
from tracker.engine import Result, Rules
from tracker.engine.scoring import results_of
from tracker.models import Member, Round, Seat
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


@dataclass(frozen=True, slots=True)
class Board:
    """One deal, as each table played it."""

    round: Round
    number: int
    games: list[PlayedGame]


def played_games(schedule: Schedule) -> list[PlayedGame]:
    """By round, then game, then table."""
    rounds = {round.number: round for round in schedule.started}
    where = ("game__match__table__round__number", "game__number", "game__match__table__number")
    rows = (
        Seat.objects.counted()
        .filter(game__match__table__round__in=schedule.started)
        .order_by(*where, "position")
        .values_list(
            *where,
            *("game__house_rules", "game__ruled", "member__player", "credited", "member__position"),
            *("score", "net", "win", "first"),
        )
    )
    people = schedule.people
    entered = {pk: person for pk, person in people.items() if person.is_entered}
    games = []
    for (round, number, table, rules, ruled), seats in groupby(rows, itemgetter(slice(5))):
        played = [
            PlayedSeat(people.get(row[5]), entered.get(row[6]), row[7], Result(*row[8:]))
            for row in seats
        ]
        games.append(PlayedGame(rounds[round], table, number, Rules.parse(rules), ruled, played))
    if not schedule.tournament.duplicate:
        return games
    return [
        game
        for board in boards_of(games)
        if board.round.closed_at or len(board.games) == schedule.tables_in(board.round)
        for game in _compared(board.games)
    ]


def boards_of(games: list[PlayedGame]) -> list[Board]:
    return [
        Board(round, number, list(tables))
        for (round, number), tables in groupby(games, lambda game: (game.round, game.number))
    ]


def _compared(games: list[PlayedGame]) -> list[PlayedGame]:
    """Win and first follow from the compared nets as from any others, so a sheet reads back."""
    restated = []
    tables = compare([[seat.result.net for seat in game.seats] for game in games])
    for game, nets in zip(games, tables, strict=True):
        results = results_of([seat.result.score for seat in game.seats], nets, game.rules)
        seats = [s._replace(result=r) for s, r in zip(game.seats, results, strict=True)]
        restated.append(replace(game, seats=seats))
    return restated
