"""The pad itself, and what is done to a whole match."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from tracker import live
from tracker.models import Action, Depth, Game, Link, Match, Member, Report
from tracker.selectors.links import find_link
from tracker.selectors.matches import Lineup, Scorecard, named_scores
from tracker.selectors.recording import can_be_reopened
from tracker.selectors.secrecy import board_is_sealed
from tracker.selectors.tournaments.games import as_counted
from tracker.services import matches
from tracker.services.dates import set_match_date
from tracker.services.entries import closed_because
from tracker.services.links import share_match
from tracker.services.rights import ATTEND, KEEP_SCORE, ORGANISE, is_casual
from tracker.services.writes import Conflict, Refused
from tracker.views.access import Access, match_view, share_club
from tracker.views.bookmarks import remember_link
from tracker.views.datatables import table_download
from tracker.views.pad.datatables import games_table, standings_table
from tracker.views.pad.entries import Entry, is_from_outbox
from tracker.views.pad.entry_pages import piles_on_the_pad
from tracker.views.pad.entry_state import depths_open_to, match_state
from tracker.views.pad.forms import DateForm
from tracker.views.pad.new_seats import new_lineup, reseated
from tracker.views.pad.results import result_card
from tracker.views.pad.rows import earlier_games, list_of_games
from tracker.views.pad.score_forms import ScoresForm
from tracker.views.pad.settling import Reckoning
from tracker.views.pad.whereabouts import whereabouts
from tracker.views.responses import page, refusals, require_page


@require_page
@match_view()
def pad(request: HttpRequest, access: Access) -> HttpResponse:
    match, refused = access.match, None
    scorecard = Scorecard(match)  # it reads on first use, which is after any write
    if request.method == "POST":
        entry = Entry.sent(request, access)
        sent = entry.scores_form(request)
        if is_from_outbox(request):
            return entry.answer(sent, sent.content)
        with refusals(request, sent):
            if sent.is_valid():
                return _saved(request, entry, entry.store(sent.content()))
            if (rules := sent.offered(request.POST.get("adopt"))) is not None:
                explained = ScoresForm(request.POST, entry.lineup, rules, bonuses=1)
                if explained.is_valid():
                    return _saved(request, entry, entry.store_under(explained))
        match.refresh_from_db()
        if lineup := new_lineup(access.by, scorecard, entry.number, entry.lineup):
            sent, request.META["refusal_status"] = reseated(sent, lineup), Conflict.status
        refused = entry.number, sent
    scorecard = as_counted(scorecard)
    if "format" in request.GET and not _is_sealed(access, scorecard):
        tables = standings_table(scorecard), games_table(scorecard)
        if download := table_download(request, _("Score pad"), *tables):
            return download
    up_to = request.GET.get("up-to", "")[:9]
    if up_to.isdecimal() and scorecard.has_earlier and not _is_sealed(access, scorecard):
        return earlier_games(request, access, scorecard, int(up_to))
    remember_link(request, access)
    return page(request, "pad/pad.html", _context(request, access, scorecard, refused))


def _saved(request: HttpRequest, entry: Entry, game: Game) -> HttpResponse:
    """An open pad gets its live region at once, which spares it a request and the page around."""
    access = entry.access
    if request.headers.get("X-Fragment") != "live":
        return redirect(access.url("pad"))
    if entry.reading.is_overtaken:  # or its own result would have it redraw
        request.META["moment"] = live.and_one_change(request.META["moment"])
    share_club(access.link, access.match)
    context = _context(request, access, as_counted(entry.reading.after(game)))
    response = render(request, "pad/pad.html#region", context)
    return reswap(retarget(response, "#live"), "outerHTML show:window:top")  # type: ignore[arg-type]


def _context(
    request: HttpRequest,
    access: Access,
    scorecard: Scorecard,
    refused: tuple[int, ScoresForm] | None = None,
) -> dict[str, Any]:
    match, is_sealed = access.match, _is_sealed(access, scorecard)
    context = {
        "access": access,
        "scorecard": scorecard,
        "is_sealed": is_sealed,
        **({} if is_sealed else list_of_games(scorecard)),
        "is_pad": is_casual(match),
        "new_match": _new_match(access) if scorecard.is_over else None,
        "unsettled": _unsettled(scorecard),
        "closed": closed_because(access.by, match),
        **_next_game(request, access, scorecard, refused),
        **whereabouts(access, scorecard),
    }
    if scorecard.played and not match.tournament_id:
        payments = Reckoning(scorecard).lines() if match.stake else []
        context["result_card"] = result_card(scorecard, payments)
    if access.can_manage or (access.can_enter and context.get("under_way")):
        context |= _to_undo(match)
    if access.can_manage:
        removed = match.games.exclude(removed_at=None)
        context["removed"] = [(game, named_scores(game)) for game in removed]
    if access.organises and is_casual(match) and scorecard.played:
        day = timezone.localdate(scorecard.began_at)
        context["date_form"] = DateForm(initial={"held_on": day})
    return context


def _next_game(
    request: HttpRequest,
    access: Access,
    scorecard: Scorecard,
    refused: tuple[int, ScoresForm] | None,
) -> dict[str, Any]:
    """A form that was refused stays with its game and its seats. Otherwise, the next game's."""
    is_pad = is_casual(scorecard.match)
    if refused:
        number, form = refused
    elif number := scorecard.next_number or 0:
        lineup, rules = scorecard.lineup(number), scorecard.rules_of(number)
        form = ScoresForm(None, lineup, rules, bonuses=int(is_pad))
    else:
        return {}
    game = scorecard.game(number)
    present = scorecard.rota(number).present if is_pad else ()
    context = {
        "form": form,
        "number": number,
        "waiting": [member.name for member in present if member not in form.lineup.members],
        "under_way": game if game and game.status == Game.Status.PLAYING else None,
        "may_adopt": is_pad and access.can_manage and not game,
        "depths": [Depth(depth) for depth in depths_open_to(access, game)],
        "state": json.dumps(match_state(scorecard, number)),
    }
    wants_totals = refused or game or "totals" in request.GET or form.rules.own_total
    if is_pad and access.can_enter and not wants_totals and _counts_piles(scorecard):
        context |= piles_on_the_pad(scorecard, number)
    return context


def _counts_piles(scorecard: Scorecard) -> bool:
    """A table goes on as it did last time, on whichever phone."""
    games = scorecard.recently_counted
    return bool(games) and games[-1].depth == Depth.PILES


def _to_undo(match: Match) -> dict[str, Any]:
    """The last change, if it overwrote something."""
    change = match.changes.first()
    if change and change.action == Action.GAME_CORRECTED:
        game = match.games.get(pk=change.details["game"])
        return {
            "last_change": change,
            "was": named_scores(game, change.details["before"]["scores"]),
        }
    return {"last_change": change}


def _is_sealed(access: Access, scorecard: Scorecard) -> bool:
    """A duplicate board's scores would tell the other tables which seat has the good cards."""
    if ATTEND.holds(access.by, access.match):
        return False
    return any(map(board_is_sealed, scorecard.recently_counted))


def _new_match(access: Access) -> Link | None:
    """Where "Play again" led, with no more rights than the reader has here."""
    following = access.match.next_match_id if access.link.match_id else None
    return find_link(access.link.role, match=following) if following else None


def _by_column(lineup: Lineup, report: Report) -> list[tuple[Member, int, bool]]:
    seats = map(lineup.members.index, lineup.in_columns)
    return [(lineup.members[seat], report.scores[seat], seat == report.red_five) for seat in seats]


def _unsettled(scorecard: Scorecard) -> list[dict[str, Any]]:
    """The games that were entered and do not count yet, with each report."""
    return [
        {
            "game": game,
            "can_reopen": can_be_reopened(game),
            "reports": [
                (report, _by_column(scorecard.lineup_of(game), report))
                for report in game.reports.select_related("player")
            ],
        }
        for game in scorecard.current
        if game.status not in (Game.Status.COUNTED, Game.Status.PLAYING)
    ]


@require_page
@match_view(needs=KEEP_SCORE)
def share(request: HttpRequest, access: Access) -> HttpResponse:
    match = access.match
    if request.method == "POST":
        share_match(by=access.by, match=match)
        return redirect(access.url("pad-share"))
    links = {role: find_link(role, match=match) for role in (Link.Role.EDIT, Link.Role.WATCH)}
    return page(request, "pad/share.html", {"access": access, "links": links})


@require_POST
@match_view(needs=KEEP_SCORE)
def finish(request: HttpRequest, access: Access) -> HttpResponse:
    with refusals(request):
        matches.finish_match(by=access.by, match=access.match)
    return redirect(access.url("pad"))


@require_POST
@match_view(needs=KEEP_SCORE)
def reopen(request: HttpRequest, access: Access) -> HttpResponse:
    matches.reopen_match(by=access.by, match=access.match)
    return redirect(access.url("pad"))


@require_POST
@match_view(needs=KEEP_SCORE)
def again(request: HttpRequest, access: Access) -> HttpResponse:
    with refusals(request):
        return redirect(matches.play_again(by=access.by, match=access.match))
    return redirect(access.url("pad"))


@require_POST
@match_view(needs=ORGANISE)
def date(request: HttpRequest, access: Access) -> HttpResponse:
    form = DateForm(request.POST)
    with refusals(request):
        if not form.is_valid():
            raise Refused(form.errors["held_on"][0])
        set_match_date(by=access.by, match=access.match, day=form.cleaned_data["held_on"])
        messages.success(request, _("The date is set."))
    return redirect(access.url("pad"))
