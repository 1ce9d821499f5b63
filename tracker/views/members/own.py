"""What a member's card opens."""

from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tracker import live
from tracker.models import Club, Link, Tournament
from tracker.selectors.history.attendance import attendance
from tracker.selectors.history.careers import History
from tracker.selectors.history.games import Profile
from tracker.selectors.history.seasons import SeasonTable, current_season
from tracker.selectors.links import watch_link
from tracker.selectors.members import Entry, cards_held, entries_of, entry_in, holder
from tracker.selectors.players import Directory
from tracker.selectors.snapshots import shared_seats
from tracker.selectors.tournaments.schedule import rounds_topic, setup_topic
from tracker.services import links, members
from tracker.views.access import View, actor, get_link
from tracker.views.night.board import shared_board
from tracker.views.responses import is_redraw, page, refusals

GAMES_LISTED = 3
DAYS_SHOWN = 12


def card_view(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponse:
        card = get_link(token, Link.Role.MEMBER)
        return view(request, card, card.club, **kwargs)

    return guarded


@require_safe
@card_view
def scanned(request: HttpRequest, card: Link, club: Club) -> HttpResponse:
    """Straight to their table, while they are checked in at the one event that is on."""
    links.bookmark(by=actor(request, card), link=card)
    on = [e for e in entries_of(card) if not e.is_to_come and not e.is_left]
    if len(on) == 1 and on[0].is_here:
        return redirect("player", card.token_in(on[0].tournament))
    return redirect("member", card.token)


@require_safe
@card_view
def member(request: HttpRequest, card: Link, club: Club) -> HttpResponse:
    by, player, entries = actor(request, card), holder(card), entries_of(card)
    ids = [entry.tournament.pk for entry in entries]
    context = {
        "card": card,
        "club": club,
        "player": player,
        "entries": [(e, card.token_in(e.tournament), _seat(e)) for e in entries],
        "stream": live.stream_url(map(rounds_topic, ids), [club.pk, *map(setup_topic, ids)]),
    }
    if is_redraw(request):
        return page(request, "members/member.html", context)
    links.bookmark(by=by, link=card)
    history, season = History(club), current_season(club)
    places = SeasonTable(season, history).places if season else []
    came = attendance(club, player, season)
    context |= {
        "number": Directory(club).number_of(player),
        "season": season,
        "place": next((place for place in places if place.who == player), None),
        "ranked": sum(bool(place.rank) for place in places),
        "attendance": came,
        "days": came.days[:DAYS_SHOWN],
        "recent": Profile(history, player).recent_games(GAMES_LISTED),
        "watch": watch_link(club).token if club.public else "",
        "others": [held for held in cards_held(club, by.visitor) if held[0] != player],
    }
    return page(request, "members/member.html", context)


def _seat(entry: Entry) -> tuple[int, int] | None:
    """Their table and seat: in the round that is being played, or else the next."""
    if not entry.is_entered:
        return None
    if entry.tournament.is_night:
        where = shared_board(entry.tournament).night.whereabouts(entry.player.pk)
        return (where.table.number, where.seat) if where.table and where.seat else None
    seats = shared_seats(entry.tournament).value
    round = seats.schedule.current
    places = seats.places.get(entry.player.pk, []) if round and not round.closed_at else []
    return next(((p.table.number, p.sitter.seat) for p in places if p.table.round == round), None)


@require_POST
@card_view
def check_in(request: HttpRequest, card: Link, club: Club, tournament_id: UUID) -> HttpResponse:
    return arrive(request, card, get_object_or_404(club.tournaments, pk=tournament_id))


def arrive(request: HttpRequest, card: Link, tournament: Tournament) -> HttpResponse:
    """Check in as far as a member may alone, and show what came of it."""
    with refusals(request):
        members.check_in(by=actor(request, card), tournament=tournament)
        if entry_in(tournament, holder(card)).is_here:
            messages.success(request, _("You are checked in."))
            return redirect("player", card.token_in(tournament))
    return redirect("member", card.token)


@require_POST
@card_view
def leave_phone(request: HttpRequest, card: Link, club: Club) -> HttpResponse:
    links.remove_bookmark(by=actor(request, card), link=card)
    messages.success(request, _("The card is no longer listed on this phone."))
    return redirect("home")
