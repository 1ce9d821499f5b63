"""Someone goes home in the middle of a round, and their table plays on without them."""

from django.db.models import QuerySet
from django.utils import timezone

from tracker.engine.rules import PLAYER_COUNTS
from tracker.models import Action, Entrant, Member
from tracker.selectors.matches import Scorecard
from tracker.selectors.night import Night
from tracker.selectors.players import with_aliases
from tracker.services.games import results_changed
from tracker.services.night.calling import move_on, vacate
from tracker.services.rights import ORGANISE, Actor
from tracker.services.tournaments.running import lock_running, wake_tables
from tracker.services.writes import record, service


def _in_open_round(entrant: Entrant) -> QuerySet[Member]:
    """At a table with real cards. In the browser a bot stands in instead."""
    return Member.objects.select_related("match__table__round").filter(
        player__in=with_aliases(entrant.player.merged_into or entrant.player),
        match__tournament=entrant.tournament,
        match__online=False,
        match__table__round__started_at__isnull=False,
        match__table__round__closed_at=None,
    )


def leave_table(by: Actor, entrant: Entrant) -> None:
    """From the next game. A table that has too few left is done. The caller holds the lock."""
    if (tournament := entrant.tournament).is_night:
        night = Night(tournament)
        vacate(by, night, [night.schedule.people[entrant.player_id]])
        move_on(tournament)
        return
    member = _in_open_round(entrant).filter(left_seat=None).exclude(seat=None).first()
    if member is None or Scorecard(match := member.match).next_number is None:
        return
    member.left_seat = member.seat
    if match.members.exclude(seat=None).count() > min(PLAYER_COUNTS):
        member.seat = None
    else:
        match.finished_at = timezone.now()
    _save(by, member, Action.LEFT_TABLE)


@service(needs=ORGANISE)
def return_to_table(*, by: Actor, entrant: Entrant) -> None:
    """Give their seat back to someone who came back, or who leaves only after this round."""
    lock_running(entrant.tournament)
    if member := _in_open_round(entrant).exclude(left_seat=None).first():
        member.seat, member.left_seat = member.left_seat, None
        if member.match.finished_at:  # whoever left last kept their seat, so that it has a lineup
            member.match.finished_at = None
            member.match.members.exclude(pk=member.pk).exclude(left_seat=None).update(seat=None)
        _save(by, member, Action.RETURNED_TO_TABLE)


def _save(by: Actor, member: Member, action: Action) -> None:
    match = member.match
    member.save(update_fields=["seat", "left_seat"])
    match.save(update_fields=["finished_at"])
    assert match.tournament
    results_changed(match.club_id)
    record(by, match.tournament, action, player=member.player_id, table=match.table.number)
    wake_tables(pk=match.pk)
