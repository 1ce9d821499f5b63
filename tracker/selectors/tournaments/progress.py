"""How tables are getting on now. A snapshot of the seats holds their games as they once were."""

from collections import defaultdict
from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet

from tracker.models import Game, Round
from tracker.models.prepared import prepared
from tracker.selectors.tournaments.schedule import GameState, RoundTable, Schedule


def table_now(table: RoundTable) -> RoundTable:
    return replace(table, games=[GameState(*game) for game in _games(table.match_id)])


def tables_now(schedule: Schedule, round: Round) -> list[RoundTable]:
    games = defaultdict(list)
    for table_number, pk, number, status in _games_in(round.pk):
        games[table_number].append(GameState(pk, number, status))
    return [replace(table, games=games[table.number]) for table in schedule.tables(round)]


def round_to_sit_for(schedule: Schedule) -> Round | None:
    round = schedule.current
    return round if round and not round.closed_at and not schedule.tournament.finished_at else None


def next_game(table: RoundTable) -> int | None:
    ended = {game.number for game in table.games if game.status != Game.Status.PLAYING}
    return next((number for number in range(1, table.target + 1) if number not in ended), None)


@prepared
def _games(match_id: UUID) -> QuerySet[Game, tuple[UUID, int, str]]:
    return Game.objects.kept().filter(match=match_id).values_list("pk", "number", "status")


@prepared
def _games_in(round_id: UUID) -> QuerySet[Game, tuple[int, UUID, int, str]]:
    games = Game.objects.kept().filter(match__table__round=round_id).order_by("number")
    return games.values_list("match__table__number", "pk", "number", "status")
