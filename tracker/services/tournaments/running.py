"""What the services of a tournament share: its lock, and waking the pages of a round."""

from collections.abc import Iterable

from django.db.models import F
from django.utils.translation import gettext as _

from tracker import live
from tracker.models import Match, Round, Tournament
from tracker.selectors.tournaments.schedule import Schedule, rounds_topic
from tracker.selectors.tournaments.standings import Standings
from tracker.services.ahead import worked_out
from tracker.services.writes import Conflict, Refused, lock


def lock_running(tournament: Tournament) -> Schedule:
    """Lock a tournament that may still be changed, and give its schedule as it now is."""
    lock(tournament)
    if tournament.finished_at or tournament.removed_at:
        raise Conflict(_("The tournament is finished. Reopen it first."))
    return Schedule(tournament)


def require_rounds(tournament: Tournament) -> None:
    if tournament.is_night:
        raise Refused(_("A drop-in night does not have that. Use its desk."))


def lock_round(round: Round, *, or_sitting: bool = False) -> Schedule:
    if not or_sitting:
        require_rounds(round.tournament)
    schedule = lock_running(round.tournament)
    round.refresh_from_db()
    if round.removed_at:
        raise Conflict(_("This round was removed or drawn again."))
    return schedule


def standings_now(tournament: Tournament) -> Standings:
    """A locked tournament's, ranked outside the lock. The service has changed nothing so far."""

    def ranked() -> Standings:
        standings = Standings(tournament)
        standings.lines  # noqa: B018 - it reads on first use
        return standings

    return worked_out(ranked, tournament.version)


def wake(tournament: Tournament, rounds: Iterable[Round] = ()) -> None:
    """Have every phone in the hall, and the pads of these rounds, fetch their pages at once."""
    live.notify(rounds_topic(tournament.pk))
    wake_tables(table__round__in=list(rounds))


def wake_tables(**which: object) -> None:
    """After a change to these matches alone. Other pages catch up a few at a time."""
    matches = Match.objects.filter(**which)
    matches.update(version=F("version") + 1)
    for match_id in matches.values_list("pk", flat=True):
        live.notify(match_id)
