"""Turning a request into an actor, and an address into what that actor may open."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tracker.models import Club, Link, Match, Tournament
from tracker.models.prepared import prepared
from tracker.selectors.links import working_links
from tracker.selectors.members import through_card
from tracker.selectors.practice.daily import may_see_daily
from tracker.services.rights import ENTER, MANAGE, SEE, Actor, Right, leads_to
from tracker.services.writes import require
from tracker.views.gone import Gone, Unseated, why_gone
from tracker.views.middleware import VISITOR_COOKIE

View = Callable[..., HttpResponse]
MATCH_PATH = "k/<slug:token>/m/<uuid:match_id>/"


def actor(request: HttpRequest, link: Link | None = None) -> Actor:
    return Actor(
        account=request.user if isinstance(request.user, User) else None,
        link=link,
        visitor=request.COOKIES[VISITOR_COOKIE],
        address=request.META.get("REMOTE_ADDR", ""),
        key=_form_key(request),
    )


def _form_key(request: HttpRequest) -> str:
    """The form's key with what was typed: a form that is changed and sent again is a new one."""
    if not request.POST.get("key"):
        return ""
    typed = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    return hashlib.sha256(ascii((request.path, typed, files)).encode()).hexdigest()


@prepared
def _links(token: str) -> QuerySet[Link]:
    return working_links().filter(token=token).select_related("club", "tournament__club", "player")


@prepared
def _matches(match_id: UUID) -> QuerySet[Match]:
    return Match.objects.filter(pk=match_id).select_related("club", "tournament", "table__round")


@prepared
def _matches_in(tournament_id: UUID, match_id: UUID) -> QuerySet[Match]:
    matches = Match.objects.filter(pk=match_id, tournament=tournament_id)
    return matches.select_related("table__round")


def _match(link: Link, match_id: UUID) -> Match | None:
    """A tournament's link was read with the rows above its matches."""
    if link.tournament:
        for match in _matches_in(link.tournament.pk, match_id):
            match.tournament = link.tournament
            share_club(link, match)
            return match
    return next(iter(_matches(match_id)), None)


def share_club(link: Link, match: Match) -> None:
    """Spare a match and its tournament the query for a club that was read with the link."""
    if link.tournament and match.tournament and link.tournament == match.tournament:
        match.club = match.tournament.club = link.tournament.club


def get_link(token: str, *roles: str) -> Link:
    """The working link with this token and one of these roles (any, if none is given)."""
    found = through_card(token) or _links(token)
    link = next((link for link in found if not roles or link.role in roles), None)
    if link is None:
        raise why_gone(token)
    if link.tournament and link.tournament.removed_at:
        raise Gone(_("This tournament was removed."), _("The organiser can put it back."))
    if club := link.tournament.club if link.tournament else link.club:
        timezone.activate(club.zone)
    return link


def club_view(view: View) -> View:
    """For ``<uuid:club_id>`` routes that only the club's organisers may use."""

    @wraps(view)
    @login_required
    def guarded(request: HttpRequest, club_id: UUID, **kwargs: Any) -> HttpResponse:
        club = get_object_or_404(Club, pk=club_id, organisers=request.user)
        timezone.activate(club.zone)
        return view(request, club, **kwargs)

    return guarded


def tournament_view(view: View) -> View:
    """For ``<uuid:tournament_id>`` routes that only its club's organisers may use."""

    @wraps(view)
    @login_required
    def guarded(request: HttpRequest, tournament_id: UUID, **kwargs: Any) -> HttpResponse:
        tournaments = Tournament.objects.select_related("club")
        tournament = get_object_or_404(tournaments, pk=tournament_id, club__organisers=request.user)
        timezone.activate(tournament.club.zone)
        return view(request, tournament, **kwargs)

    return guarded


@dataclass(frozen=True)
class Access:
    """One request's rights over one match, through one link."""

    link: Link
    match: Match
    by: Actor

    @cached_property
    def can_enter(self) -> bool:
        return ENTER.holds(self.by, self.match)

    @cached_property
    def can_manage(self) -> bool:
        return MANAGE.holds(self.by, self.match)

    @cached_property
    def organises(self) -> bool:
        return self.by.runs(self.match)

    def url(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.link.token, self.match.pk, *args])


def match_view(*, needs: Right | None = None) -> Callable[[View], View]:
    """For routes under MATCH_PATH. A POST needs at least the right to enter results."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, token: str, match_id: UUID, **kw: Any) -> HttpResponse:
            access = match_access(request, token, match_id)
            if needs or request.method == "POST":
                _require_a_seat(access)
                require(needs or ENTER, access.by, access.match)
            return view(request, access, **kw)

        return guarded

    return decorate


def _require_a_seat(access: Access) -> None:
    """Tell a player who was moved, with their form still open, where to go."""
    link = access.link
    if link.role == Link.Role.PLAYER and link.tournament_id and not access.can_enter:
        advice = _("Nothing was saved. Your own page says where you sit now.")
        raise Unseated(_("You no longer sit at this table."), advice, link.get_absolute_url())


def match_access(request: HttpRequest, token: str, match_id: UUID) -> Access:
    """Any link that can see the match will do: its own, its tournament's or its club's."""
    link = get_link(token)
    by, match = actor(request, link), _match(link, match_id)
    if match is None and link.tournament_id:
        advice = _("The tables were drawn again.")
        raise Gone(_("This table is no longer there."), advice, link.get_absolute_url())
    if not (match and leads_to(link, match) and SEE.holds(by, match)):
        raise Http404
    if match.deal_day and not may_see_daily(match, by.visitor):
        advice = _(
            "Play it yourself first. If this game is yours, open your own games on this device."
        )
        raise Unseated(_("The cards of today’s deal are still secret."), advice, reverse("daily"))
    if match.club:
        timezone.activate(match.club.zone)
    return Access(link, match, by)
