"""What a result changes on the desk: its table's status, and the count of tables that are done."""

from functools import cache
from uuid import UUID

from django.db.models import Count, F, QuerySet
from django.utils.translation import gettext as _

from tracker.live import Facts
from tracker.models import Game, Round, Tournament
from tracker.models.prepared import prepared
from tracker.selectors.snapshots import shared_seats
from tracker.selectors.tournaments.paper import Kind, outdated
from tracker.selectors.tournaments.progress import tables_now
from tracker.selectors.tournaments.schedule import RoundTable, label_of
from tracker.views.tournament_pages.following import stamp


def desk_facts(tournament: Tournament) -> Facts:
    """Facts cover an open round of real cards. At any other time, each change is fetched."""
    seats = shared_seats(tournament)
    schedule = seats.value.schedule
    round = schedule.open_round
    if round is None or any(table.online for table in schedule.tables(round)):
        return stamp(tournament, None, tournament.version)
    other_changes, tables = _changes_outside(round.pk), tables_now(schedule, round)
    statuses = [game.status for table in tables for game in table.games]
    sheets = seats.once("outdated", lambda: outdated(schedule))
    to_reprint = {sheet.number for sheet in sheets if sheet.kind == Kind.SLIPS}
    noticed = [table for table in tables if table.gone or table.number in to_reprint]
    outline = [
        other_changes,
        any(status != Game.Status.PLAYING for status in statuses),  # the start cannot be undone
        all(table.status == Game.Status.COUNTED for table in tables),  # the round can be closed
        [(table.number, table.done >= table.target) for table in noticed],  # its notice goes
        [  # each has a notice
            (game.id, game.status)
            for table in tables
            for game in table.unsettled
            if game.status != Game.Status.WAITING
        ],
    ]
    return stamp(tournament, None, *outline) | statuses_of(tables)


def statuses_of(tables: list[RoundTable]) -> Facts:
    done = sum(table.done >= table.target for table in tables)
    counts = {"done": done, "count": len(tables)}
    facts: Facts = {"done": done, "progress": _("Tables done: %(done)s of %(count)s") % counts}
    labels = cache(label_of)
    for table in tables:
        label = labels(status := table.status)
        if table.target > 1 and table.round.started_at:
            label += f" {table.done}/{table.target}"
        facts |= {
            f"status_{table.number}": label,
            f"status_class_{table.number}": f"status {status}",
            f"panel_class_{table.number}": f"panel {status}",
        }
    return facts


@prepared
def _changes_outside(round_id: UUID) -> QuerySet[Round, int]:
    """Each change that is logged at a round's tables raises the version by one; count the rest."""
    round = Round.objects.filter(pk=round_id).order_by().values("tournament__version")
    rest = F("tournament__version") - Count("tables__match__changes")
    return round.annotate(rest=rest).values_list("rest", flat=True)
