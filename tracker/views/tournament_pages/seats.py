"""Where to sit: a player's private page, and the page behind a table's QR code."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tracker import live
from tracker.models import Link
from tracker.selectors.snapshots import shared_ranking, shared_seats
from tracker.selectors.tournaments.progress import round_to_sit_for, table_now
from tracker.selectors.tournaments.schedule import (
    Placement,
    RoundTable,
    Schedule,
    rounds_topic,
    setup_topic,
)
from tracker.views.datatables import DataTable, table_download
from tracker.views.night import phones
from tracker.views.responses import page
from tracker.views.tournament_pages.following import PLAYER, following, stamp
from tracker.views.tournament_pages.page_cache import PHONE_LAG, tournament_link, watch_token
from tracker.views.tournament_pages.player_facts import (
    button_facts,
    nets_by_round,
    place_in,
    seat_fact,
    standing_facts,
    table_facts,
)


@require_safe
def player(request: HttpRequest, token: str) -> HttpResponse:
    link, tournament = tournament_link(token, Link.Role.PLAYER)
    if tournament.is_night:
        return phones.player(request, link, tournament)
    seats, ranking = shared_seats(tournament), shared_ranking(tournament, PHONE_LAG)
    schedule = seats.value.schedule
    person = schedule.people.get(link.player_id) if link.player_id else None
    if person is None:
        raise Http404
    places = seats.value.rounds_of(person.id)
    place = place_in(seats.value, round_to_sit_for(schedule), person)
    rounds = _rounds_table(places, nets_by_round(ranking, person))
    if file := table_download(request, person.name, rounds):
        return file
    context = _whereabouts(link, schedule, place.table if place else None)
    facts = stamp(tournament, ranking) | standing_facts(seats.value, ranking, person)
    if place:
        facts |= seat_fact(place) | context["facts"]
        facts |= button_facts(context["table"], is_playing=place.sitter.person is person)
    context |= following(PLAYER, tournament, seats, facts, person.id) | {
        "person": person,
        "place": place,
        "is_out": _is_out(schedule, places),
        "is_played_out": schedule.is_played_out,
        "line": ranking.value.lines.get(person.id),
        "ranked": facts.get("ranked"),
        "champions": ranking.once("champions", lambda: ranking.value.standings.champions),
        "teams": ranking.value.standings.teams,
        "best": ranking.value.standings.best_play,
        "places": [(schedule.round_name(each.table.round), each) for each in places],
        "watch": watch_token(tournament, seats),
    }
    return page(request, "tournament_pages/player.html", context)


@require_safe
def table(request: HttpRequest, token: str) -> HttpResponse:
    """Straight to the pad while scores are wanted. Otherwise it waits for the next round."""
    link, tournament = tournament_link(token, Link.Role.TABLE)
    if tournament.is_night:
        return phones.table(request, link, tournament)
    seats = shared_seats(tournament)
    schedule = seats.value.schedule
    round = round_to_sit_for(schedule)
    tables = schedule.tables(round) if round else []
    drawn = next((table for table in tables if table.number == link.table_number), None)
    context = _whereabouts(link, schedule, drawn)
    if drawn and drawn.round.is_open and not drawn.online and context["table"].status != "counted":
        return redirect("pad", token, drawn.match_id)
    topics = [rounds_topic(tournament.pk), *([drawn.match_id] if drawn else [])]
    stream = live.stream_url(topics, [setup_topic(tournament.pk)])
    context |= {"watch": watch_token(tournament, seats), "stream": stream}
    return page(request, "tournament_pages/table.html", context)


def _is_out(schedule: Schedule, places: list[Placement]) -> bool:
    """Whether a later stage has been drawn without the holder of these places."""
    stage = schedule.current.stage if schedule.current else 0
    return stage > max((place.table.round.stage for place in places), default=0)


def _rounds_table(places: list[Placement], nets: dict[int, int]) -> DataTable:
    columns = {"round": _("Round"), "table": _("Table"), "seat": _("Seat"), "net": _("Net")}
    seats = ((place.table.round.number, place.table.number, place.sitter.seat) for place in places)
    rows = ((round, table, seat, nets.get(round)) for round, table, seat in seats)
    return DataTable("rounds", _("Your rounds"), columns, rows)


def _whereabouts(link: Link, schedule: Schedule, table: RoundTable | None) -> dict[str, Any]:
    """The round and the table as they are now: one's own table never lags."""
    round = round_to_sit_for(schedule)
    context: dict[str, Any] = {
        "link": link,
        "tournament": link.tournament,
        "round": round,
        "round_name": schedule.round_name(round) if round else "",
        "timer": schedule.timer_at(table) if table else schedule.timer,
        "table_places": schedule.table_places(round) if round else 0,
    }
    if table is None:
        return context
    table = table_now(table)
    return context | {"table": table, "facts": table_facts(table)}
