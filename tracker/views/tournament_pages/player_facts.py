"""What a result changes on a player's page: their table, their standing and their team's."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from uuid import UUID

from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tracker.live import Facts
from tracker.models import Game, Round, Tournament
from tracker.selectors.snapshots import Ranking, Seats, Snapshot, shared_ranking, shared_seats
from tracker.selectors.tournaments.paper import turn_order
from tracker.selectors.tournaments.people import Person
from tracker.selectors.tournaments.progress import next_game, round_to_sit_for, tables_now
from tracker.selectors.tournaments.schedule import Placement, RoundTable
from tracker.templatetags.pages import signed
from tracker.templatetags.remarks import figure_in_words, remarks
from tracker.views.tournament_pages.following import stamp


def players_facts(tournament: Tournament) -> Callable[[str], Facts]:
    """The facts of each person, by id."""
    seats, ranking = shared_seats(tournament), shared_ranking(tournament)
    schedule, stamped = seats.value.schedule, stamp(tournament, ranking)
    round = round_to_sit_for(schedule)
    tables = {table.number: table for table in tables_now(schedule, round)} if round else {}

    @cache
    def at_table(number: int, is_playing: bool) -> Facts:
        return table_facts(tables[number]) | button_facts(tables[number], is_playing=is_playing)

    def facts_of(who: str) -> Facts:
        if (person := schedule.people.get(UUID(who))) is None:
            return stamped
        facts = stamped | standing_facts(seats.value, ranking, person)
        if place := place_in(seats.value, round, person):
            facts |= seat_fact(place) | at_table(place.table.number, place.sitter.person is person)
        return facts

    return facts_of


def place_in(seats: Seats, round: Round | None, person: Person) -> Placement | None:
    """``round`` is one of the schedule in ``seats``."""
    places = reversed(seats.places.get(person.id, []))
    return next((place for place in places if place.table.round is round), None)


def seat_fact(place: Placement) -> Facts:
    """It is not shown: someone who has been moved fetches their page before the others do."""
    return {"seat": f"{place.table.number}-{place.sitter.seat}"}


def table_facts(table: RoundTable) -> Facts:
    """How a table is getting on, and who deals and who leads its next game."""
    game, status = next_game(table), table.status
    label = table.status_label
    if status == Game.Status.PLAYING and table.target > 1 and game:
        label = _("Game %(game)s of %(count)s") % {"game": game, "count": table.target}
    duties = {sitter.seat: "" for sitter in table.sitters}
    if game and table.sitters:
        order = turn_order(table.sitters, game)
        if table.rules.dealer_leads:
            duties[order[0].seat] = _("Deals and leads")
        else:
            duties |= {order[0].seat: _("Leads"), order[-1].seat: _("Deals")}
    facts = {"status": label, "status_class": f"status {status}"}
    return facts | {f"duty_{seat}": duty for seat, duty in duties.items()}


def button_facts(table: RoundTable, *, is_playing: bool) -> Facts:
    """The way to the table's scores. Someone who has a substitute there is not playing."""
    game, is_wanted = next_game(table), table.status != Game.Status.COUNTED
    if table.online:
        label, is_wanted = _("Go to your table"), bool(game)
    elif table.unsettled:
        label = _("Check the scores")
    else:
        label = _("Enter the scores") if game and is_playing else _("See the scores")
    return {"button": label, "button_class": "button block" + " primary" * is_wanted}


def standing_facts(seats: Seats, ranking: Snapshot[Ranking], person: Person) -> Facts:
    nets, line = nets_by_round(ranking, person), ranking.value.lines.get(person.id)
    rounds = (place.table.round.number for place in seats.rounds_of(person.id))
    facts: Facts = {f"net_{round}": signed(nets.get(round)) for round in rounds}
    is_ranked = bool(line and line.rank)
    facts |= {"is_ranked": is_ranked, "is_unranked": not is_ranked, "team": ""}
    if person.team:
        teams = ranking.once(("teams", get_language()), lambda: _teams_in_words(ranking.value))
        facts["team"] = teams.get(person.team, "")
    if not person.is_present:
        facts["absence"] = (
            _("You have left, and your games still count. To play again, see the organiser.")
            if is_ranked
            else _("You are not checked in. To play, see the organiser.")
        )
    if line and is_ranked:
        facts |= {
            "rank": line.rank,
            "ranked": ranking.once("ranked", lambda: _count_ranked(ranking.value)),
            "average": signed(line.tally.average),
            "net": signed(line.tally.net),
            "wins": line.tally.wins,
            "firsts": line.tally.firsts,
            "remarks": "",
        }
        if said := remarks(line):
            facts["remarks"] = _in_small_print(*said)
    return facts


@lru_cache(1024)
def _in_small_print(*said: str) -> str:
    return format_html_join("", "<small>{}</small>", zip(said))


def nets_by_round(ranking: Snapshot[Ranking], person: Person) -> dict[int, int]:
    return ranking.once("nets", lambda: _everyones_nets(ranking.value)).get(person.id, {})


def _everyones_nets(ranking: Ranking) -> dict[UUID, dict[int, int]]:
    nets: dict[Person, dict[int, int]] = defaultdict(dict)
    for game in ranking.standings.games:
        round = game.round.number
        for seat in game.seats:
            if seat.credited:
                own = nets[seat.credited]
                own[round] = own.get(round, 0) + seat.result.net
    return {person.id: own for person, own in nets.items()}


def _count_ranked(ranking: Ranking) -> int:
    return sum(line.rank is not None for line in ranking.lines.values())


def _teams_in_words(ranking: Ranking) -> dict[str, str]:
    teams, measure = ranking.standings.teams, ranking.standings.tournament.rank_by
    sentence = _("Your team, <b>{name}</b>, is ranked {rank} of {count}, on {figure}.")
    return {
        line.name: format_html(
            sentence,
            name=line.name,
            rank=line.rank,
            count=len(teams.lines),
            figure=figure_in_words(line.tally, measure),
        )
        for line in teams.ranked
    }
