"""Where the reader of a tournament's pad should be now."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from tracker.models import Link
from tracker.selectors.matches import Scorecard, round_of
from tracker.selectors.snapshots import shared_seats
from tracker.selectors.tournaments.schedule import rounds_topic
from tracker.views.access import Access
from tracker.views.night.board import moved_on


def whereabouts(access: Access, scorecard: Scorecard) -> dict[str, Any]:
    """The way back, and for someone who belongs at another table, why."""
    tournament, link = access.match.tournament, access.link
    if tournament is None:
        return {"rounds_topic": ""}
    context: dict[str, Any] = {"rounds_topic": "", "way_back": link.get_absolute_url()}
    if link.role not in (Link.Role.PLAYER, Link.Role.TABLE):
        if access.organises:
            context["way_back"] = reverse("desk", args=[tournament.pk])
        return context
    context["rounds_topic"] = rounds_topic(tournament.pk)
    if tournament.is_night:
        return context | {"moved_on": moved_on(link, access.match)}
    seated = [(m.player_id, m.credited_id) for m in scorecard.members if m.seat is not None]
    if not round_of(access.match).is_open:
        schedule = shared_seats(tournament).value.schedule
        if round := schedule.open_round:
            name = schedule.round_name(round)
            context["moved_on"] = _("“%(name)s” has started.") % {"name": name}
    elif link.player_id and not any(link.player_id in ids for ids in seated):
        context["moved_on"] = _("You no longer sit at this table.")
    return context
