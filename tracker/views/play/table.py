"""The card table, and the plays and requests that its script sends."""

import json
import math
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tracker.engine.cards import in_order
from tracker.models import Link, Match
from tracker.models.online import Listing
from tracker.selectors.links import find_link
from tracker.selectors.listings import clubs_of
from tracker.selectors.matches import Scorecard, round_of
from tracker.selectors.play import TableState, table_now
from tracker.selectors.secrecy import cards_are_public, deal_hash, sealed_text
from tracker.selectors.tournaments.games import as_counted
from tracker.selectors.tournaments.schedule import rounds_topic, setup_topic
from tracker.services.play import controls, turns
from tracker.services.play.tables import free_seats
from tracker.services.rights import LIST
from tracker.services.writes import Refused
from tracker.views.pad.results import result_card
from tracker.views.play.forms import AudienceForm, PlayForm
from tracker.views.play.scene import scene
from tracker.views.play.viewer import Viewer, table_view
from tracker.views.play.words import table_words
from tracker.views.responses import is_redraw, page


@require_safe
@table_view
def card_table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    table_state, tournament_id = viewer.table_state, viewer.match.tournament_id
    onward = _own_table_elsewhere(viewer)
    if onward and onward.online and is_redraw(request):  # its clock is running
        return redirect("card-table", viewer.access.link.token, onward.pk)
    shown = scene(viewer)
    context: dict[str, Any] = {
        "access": viewer.access,
        "match": viewer.match,
        "table": table_state.table,
        "scorecard": table_state.scorecard,
        "me": viewer.member,
        "scene": json.dumps(shown, separators=(",", ":")),
        "is_in_charge": lambda: viewer.is_in_charge,  # a redraw in play has no use for these two
        "way_back": lambda: viewer.way_back,
        "onward": onward,
        "rounds_topic": rounds_topic(tournament_id) if tournament_id else "",
        "setup_topic": setup_topic(tournament_id) if tournament_id else "",
        **_offers(viewer),
    }
    if not table_state.in_play:
        context["next_number"] = table_state.next_number
    if not is_redraw(request):
        title = {"gameOf": _("Today’s deal")} if viewer.match.deal_day else {}
        context["words"] = json.dumps(table_words() | title)
    if (
        tournament_id
        and not table_state.table.is_open
        and (table_state.in_play or not table_state.game)
    ):
        context |= {"panel": "play/not_playing.html", "round": round_of(viewer.match)}
    elif table_state.game is None and not table_state.table.is_open:
        context |= _lobby(viewer)
    elif table_state.game and shown is None:
        context["panel"] = "play/sealed.html"
    elif not table_state.in_play:
        context |= _between_games(viewer)
    return page(request, "play/table.html", context)


def _own_table_elsewhere(viewer: Viewer) -> Match | None:
    """The table at which a tournament's player has games to play now, if it is not this one."""
    player, tournament_id = viewer.by.player, viewer.match.tournament_id
    if not player or not tournament_id or (viewer.member and viewer.table_state.table.is_open):
        return None
    match = table_now(tournament_id, player)
    return match if match and match != viewer.match and TableState(match).next_number else None


def _offers(viewer: Viewer) -> dict[str, Any]:
    """What this viewer may do about a table that is held up, and when that may change."""
    table_state, member = viewer.table_state, viewer.table_state.to_play
    if not viewer.member and not viewer.is_in_charge:
        return {}
    if member and table_state.is_running and table_state.is_played_by_bot(member):
        return {}
    is_late = member and member != viewer.member and table_state.keeps_others_waiting(member)
    may_replace = member and is_late and controls.may_call_stand_in(viewer.by, table_state, member)
    may_wait = not viewer.match.tournament_id or viewer.is_in_charge
    return {
        "latecomer": member if may_replace else None,
        "ask_again": may_wait and math.ceil(table_state.patience_left.total_seconds()),
    }


def _lobby(viewer: Viewer) -> dict[str, Any]:
    return {
        **_listing(viewer),
        "panel": "play/lobby.html",
        "awaited": viewer.table_state.table.ready and viewer.table_state.awaited,
        "free_seats": free_seats(viewer.table_state),
        "invitation": viewer.member and find_link(Link.Role.JOIN, match=viewer.match, player=None),
    }


def _listing(viewer: Viewer) -> dict[str, Any]:
    by = viewer.by
    if viewer.table_state.table.ready or not LIST.holds(by, viewer.match):
        return {}
    listing = Listing.objects.filter(match=viewer.match).first()
    initial = {"audience": listing.club_id or listing.audience} if listing else {}
    form = AudienceForm(initial=initial, clubs=clubs_of(by.visitor, by.account))
    return {"listing": listing, "audience": form}


def _watch_rematch(viewer: Viewer) -> Link | None:
    """Its first link only: one that took its place was made to shut spectators out."""
    links = Link.objects.filter(role=Link.Role.WATCH, match=viewer.table_state.table.rematch_id)
    first = links.earliest("created_at")
    return None if first.revoked_at else first


def _between_games(viewer: Viewer) -> dict[str, Any]:
    table_state, game, view = viewer.table_state, viewer.table_state.game, viewer.view
    table, scorecard = table_state.table, as_counted(table_state.scorecard)
    context: dict[str, Any] = {
        "panel": "play/result.html",
        "scorecard": scorecard,
        "is_ready": viewer.member and viewer.member.position in table.ready,
        "awaited": table_state.awaited,
        "is_away": viewer.member and table_state.is_away(viewer.member),
        "removed": _removed_numbers(scorecard),
        "stopped": table_state.why_stopped,
        "watch_rematch": table.rematch_id and _watch_rematch(viewer),
    }
    if scorecard.counted and not viewer.match.tournament_id:
        context["result_card"] = result_card(scorecard, notes=())
    if game and game.deal and view:
        values = view.rules.values(view.players)
        piles = [in_order(card for card in pile if values[card]) for pile in view.piles]
        seats = list((scorecard.game(game.number) or game).seats.all())
        colours = [scorecard.badges[member].colour for member in table_state.seated]
        rows = zip(table_state.seated, colours, seats, piles, strict=True)
        context |= {"game": game, "values": values, "par": view.rules.par(view.players)}
        context |= {
            "rows": sorted(rows, key=lambda row: -(row[2].score or 0)),
            "hash": deal_hash(game.deal),
        }
        context["mine"] = None if view.seat is None else seats[view.seat]
        if cards_are_public(game):
            deal = table_state.state.deal
            hands = list(zip(table_state.seated, deal.hands, strict=True))
            context |= {"deal": deal, "hands": hands, "sealed_text": sealed_text(game.deal)}
    return context


def _removed_numbers(scorecard: Scorecard) -> list[int]:
    """The games that were removed, and have not been played again."""
    if not scorecard.match.tournament_id:
        return []
    numbers = scorecard.match.games.exclude(removed_at=None).values_list("number", flat=True)
    return sorted({number for number in numbers if not scorecard.game(number)})


def _answer(viewer: Viewer, act: Callable[[], object]) -> HttpResponse:
    """The game as it now is, whether or not the request was refused, so the page catches up."""
    refusal, status = "", 200
    try:
        act()
    except Refused as error:
        refusal, status = str(error), error.status
    return JsonResponse({"refusal": refusal, "scene": scene(viewer)}, status=status)


@require_POST
@table_view
def play(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def act() -> None:
        form = PlayForm(request.POST)
        if not form.is_valid():
            raise Refused(form.first_error())
        sent = form.cleaned_data
        turns.make_play(
            by=viewer.by,
            match=viewer.match,
            game_id=sent["game"],
            made=sent["made"],
            play=sent["play"],
        )

    return _answer(viewer, act)


@require_POST
@table_view
def hint(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _answer(viewer, lambda: turns.ask_for_hint(by=viewer.by, match=viewer.match))


@require_POST
@table_view
def pace(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    quick = bool(request.POST.get("on"))
    return _answer(viewer, lambda: controls.set_pace(by=viewer.by, match=viewer.match, quick=quick))


@require_POST
@table_view
def come_back(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _answer(viewer, lambda: controls.come_back(by=viewer.by, match=viewer.match))
