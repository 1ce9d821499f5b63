"""Who is asking, and what their account or their link lets them do."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from tracker.models import Club, Link, Match, Member, Player, Tournament
from tracker.models.prepared import prepared
from tracker.selectors.links import working_links
from tracker.services.writes import Actor
from tracker.views.middleware import VISITOR_COOKIE

View = Callable[..., HttpResponse]
MATCH_PATH = "k/<slug:token>/m/<uuid:match_id>/"


def actor(request: HttpRequest, club: Club | None = None, player: Player | None = None) -> Actor:
    """The sender. They act as an organiser only if they are logged in and run ``club``."""
    return Actor(
        organiser=organiser_of(request, club),
        player=player,
        visitor=request.COOKIES[VISITOR_COOKIE],
        address=request.META.get("REMOTE_ADDR", ""),
        key=_request_key(request),
    )


def _request_key(request: HttpRequest) -> str:
    """The form's key with what was typed: a form that is changed and sent again is a new one."""
    if not request.POST.get("key"):
        return ""
    typed = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    return hashlib.sha256(ascii((request.path, typed, files)).encode()).hexdigest()


def organiser_of(request: HttpRequest, club: Club | None) -> User | None:
    user = request.user
    if club and isinstance(user, User) and club.organisers.filter(pk=user.pk).exists():
        return user
    return None


@prepared
def _links(token: str) -> QuerySet[Link]:
    return working_links().filter(token=token).select_related("club", "tournament__club", "player")


@prepared
def _matches(match_id: UUID) -> QuerySet[Match]:
    return Match.objects.filter(pk=match_id).select_related("club", "tournament", "table__round")


@prepared
def _memberships(match_id: UUID, player_id: UUID) -> QuerySet[Member]:
    return Member.objects.filter(match=match_id, player=player_id)


def get_link(token: str, *roles: str) -> Link:
    """The working link with this token and one of these roles (any, if none is given)."""
    link = next((link for link in _links(token) if not roles or link.role in roles), None)
    if link is None or (link.tournament and link.tournament.removed_at):
        raise Http404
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
    can_enter: bool  # may send results

    @property
    def can_manage(self) -> bool:
        """May correct and remove games: at a tournament's table, only an organiser."""
        is_open_to_players = not self.match.tournament_id and not self.match.online
        return self.can_enter and (is_open_to_players or bool(self.by.organiser))

    def url(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.link.token, self.match.pk, *args])


def match_view(*, needs: str = "") -> Callable[[View], View]:
    """For routes under MATCH_PATH. ``needs`` is can_enter or can_manage; a POST needs the first."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, token: str, match_id: UUID, **kw: Any) -> HttpResponse:
            access = match_access(request, token, match_id)
            right = needs or ("can_enter" if request.method == "POST" else "")
            if right and not getattr(access, right):
                raise PermissionDenied
            return view(request, access, **kw)

        return guarded

    return decorate


def match_access(request: HttpRequest, token: str, match_id: UUID) -> Access:
    """Any link that can see the match will do: its own, its tournament's or its club's."""
    role = Link.Role
    link = get_link(token, role.EDIT, role.WATCH, role.PLAYER, role.TABLE)
    match = next(iter(_matches(match_id)), None)
    if match is None:
        raise Http404
    by = actor(request, match.club, link.player)
    if link.match_id:
        can_see, can_enter = link.match_id == match.pk, link.role == role.EDIT
    elif link.tournament_id:
        can_see = link.tournament_id == match.tournament_id
        can_enter = can_see and _sits_at(link, match)
    else:
        can_see = bool(link.club and link.club == match.club and (link.club.public or by.organiser))
        can_enter = False
    if not can_see:
        raise Http404
    if match.club:
        timezone.activate(match.club.zone)
    return Access(link, match, by, can_enter or bool(by.organiser))


def _sits_at(link: Link, match: Match) -> bool:
    if link.role == Link.Role.TABLE:
        return match.table.number == link.table_number
    return bool(link.player_id and _memberships(match.pk, link.player_id))
