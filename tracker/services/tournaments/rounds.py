"""Starting, closing, removing and restoring a round, and choosing how a table plays."""

from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tracker.models import Action, Game, Match, Member, Round, Table, Tournament
from tracker.models.online import BrowserTable
from tracker.selectors.tournaments.schedule import Schedule
from tracker.services.games import results_changed
from tracker.services.own_total import refuse_own_total
from tracker.services.play.tournament import begin, halt
from tracker.services.rights import ORGANISE, Actor
from tracker.services.tournaments.draws import fit_coming_rounds
from tracker.services.tournaments.running import lock_round, lock_running, wake, wake_tables
from tracker.services.writes import Conflict, Refused, check_bounds, record, service

MOST_EXTRA_MINUTES = 600


def _online_matches(round: Round) -> QuerySet[Match]:
    return Match.objects.filter(table__round=round, online=True).select_related("tournament")


def halt_tables(round: Round) -> None:
    for match in _online_matches(round):
        halt(match)


def _log(by: Actor, schedule: Schedule, round: Round, action: Action, **details: object) -> None:
    record(by, schedule.tournament, action, "", round=round.pk, number=round.number, **details)


def _changed(
    by: Actor, schedule: Schedule, round: Round, action: Action, **details: object
) -> None:
    _log(by, schedule, round, action, **details)
    wake(schedule.tournament, [round])


def _require_none_open(schedule: Schedule) -> None:
    if other := schedule.open_round:
        raise Conflict(_("Close round %(number)d first.") % {"number": other.number})


@service(needs=ORGANISE)
def start_round(*, by: Actor, round: Round) -> None:
    schedule = lock_round(round)
    if round.started_at:
        return
    _require_none_open(schedule)
    if round != (first := schedule.coming[0]):
        raise Conflict(_("Round %(number)d comes first.") % {"number": first.number})
    round.started_at = timezone.now()
    round.save()
    begin(*_online_matches(round))
    _changed(by, schedule, round, Action.ROUND_STARTED)


def _has_begun(games: QuerySet[Game]) -> bool:
    """Whether anything was played or entered. Cards that were only dealt do not count."""
    return any(
        status != Game.Status.PLAYING or plays
        for status, plays in games.filter(removed_at=None).values_list("status", "plays")
    )


def _is_unplayed(schedule: Schedule, round: Round) -> bool:
    games = Game.objects.filter(match__table__round=round)
    return round.is_open and round == schedule.started[-1] and not _has_begun(games)


def can_undo_start(schedule: Schedule, round: Round) -> bool:
    return not schedule.tournament.duplicate and _is_unplayed(schedule, round)


@service(needs=ORGANISE)
def undo_start(*, by: Actor, round: Round) -> None:
    """For when it turns out that somebody is missing, before any game."""
    schedule = lock_round(round)
    if not _is_unplayed(schedule, round):
        raise Conflict(_("Play has begun in this round, so its start cannot be undone."))
    _require_unseen_boards(schedule.tournament)
    _clear(Match.objects.filter(table__round=round))
    round.tables.update(extra_minutes=0)
    round.started_at, round.extra_minutes = None, 0
    round.save()
    _changed(by, schedule, round, Action.START_UNDONE)
    fit_coming_rounds(by, schedule.tournament)


def _clear(matches: QuerySet[Match]) -> None:
    """Put tables at which nothing was played back as they were drawn."""
    for match in matches.filter(online=True):
        halt(match)
    BrowserTable.objects.filter(match__in=matches).delete()
    Game.objects.filter(match__in=matches).delete()
    leavers = Member.objects.filter(match__in=matches).exclude(left_seat=None)
    leavers.update(seat=F("left_seat"), left_seat=None)
    matches.update(finished_at=None)


def _require_unseen_boards(tournament: Tournament) -> None:
    if tournament.duplicate:
        raise Refused(_("The boards of this round have been seen, so it cannot start again."))


@service(needs=ORGANISE)
def add_time(*, by: Actor, round: Round, minutes: int) -> None:
    check_bounds(Tournament, round_minutes=minutes)
    schedule = lock_round(round)
    if not round.is_open:
        raise Conflict(_("This round is not being played."))
    round.extra_minutes = min(round.extra_minutes + minutes, MOST_EXTRA_MINUTES)
    round.save()
    begin(*_online_matches(round))
    _changed(by, schedule, round, Action.TIME_ADDED, minutes=minutes)


@service(needs=ORGANISE)
def add_table_time(*, by: Actor, table: Table, minutes: int) -> None:
    """For one table alone. If its time is up already, the minutes count from now."""
    check_bounds(Tournament, round_minutes=minutes)
    schedule = lock_round(round := table.round)
    timer = schedule.timer
    if not round.is_open or timer is None:
        raise Conflict(_("This round is not being played against the clock."))
    table.refresh_from_db()
    so_far = max(table.extra_minutes, (timezone.now() - timer.ends_at) // timedelta(minutes=1))
    table.extra_minutes = min(so_far + minutes, MOST_EXTRA_MINUTES)
    table.save(update_fields=["extra_minutes"])
    begin(*_online_matches(round).filter(pk=table.match_id))
    _log(by, schedule, round, Action.TABLE_TIME_ADDED, minutes=minutes, table=table.number)
    wake_tables(pk=table.match_id)


@service(needs=ORGANISE)
def close_round(*, by: Actor, round: Round) -> None:
    """Games that were not played count as missed, until the organiser enters them."""
    schedule = lock_round(round)
    if round.closed_at:
        return
    if not round.started_at:
        raise Conflict(_("This round has not started."))
    round.closed_at = timezone.now()
    round.save()
    halt_tables(round)
    results_changed(schedule.tournament.club_id)  # a duplicate round counts from now
    _changed(by, schedule, round, Action.ROUND_CLOSED)


@service(needs=ORGANISE)
def reopen_round(*, by: Actor, round: Round) -> None:
    schedule = lock_round(round)
    if not round.closed_at:
        return
    _require_none_open(schedule)
    _require_last_stage(schedule, round)
    _require_unseen_boards(schedule.tournament)
    round.closed_at = None
    round.save()
    begin(*_online_matches(round))
    _changed(by, schedule, round, Action.ROUND_REOPENED)


def _require_last_stage(schedule: Schedule, round: Round) -> None:
    if later := [other for other in schedule.rounds if other.stage > round.stage]:
        raise Refused(
            _("“%(name)s” was drawn from this round’s results. Remove that first.")
            % {"name": schedule.round_name(later[-1])}
        )


@service(needs=ORGANISE)
def remove_round(*, by: Actor, round: Round, replay: bool = False) -> None:
    """Take a round and its games out. With ``replay`` the event keeps its number of rounds."""
    schedule = lock_round(round)
    tournament = schedule.tournament
    _require_last_stage(schedule, round)
    round.removed_at, round.restorable = timezone.now(), True
    if round.started_at and not round.closed_at:
        round.closed_at = round.removed_at
        halt_tables(round)
    round.save()
    games = Game.objects.kept().filter(match__table__round=round)
    count = games.update(removed_at=round.removed_at)
    if not (replay or schedule.is_knockout(round.stage)) and tournament.round_count > 1:
        tournament.round_count -= 1
        tournament.save(update_fields=["round_count"])
    results_changed(tournament.club_id)
    _changed(by, schedule, round, Action.ROUND_REMOVED, games=count)


def restore_games(tournament: Tournament, removed_at: datetime) -> None:
    """Those that went at that moment, and not those that had been removed one by one."""
    Game.objects.filter(match__tournament=tournament, removed_at=removed_at).update(removed_at=None)
    results_changed(tournament.club_id)


@service(needs=ORGANISE)
def restore_round(*, by: Actor, round: Round) -> None:
    """A round that was being played comes back closed."""
    tournament = round.tournament
    schedule = lock_running(tournament)
    round.refresh_from_db()
    if not round.removed_at:
        return
    _require_place_for(schedule, round)
    restore_games(tournament, round.removed_at)
    round.removed_at, round.restorable = None, False
    round.save()
    if not schedule.is_knockout(round.stage):
        tournament.round_count = max(tournament.round_count, len(schedule.rounds) + 1)
        tournament.save(update_fields=["round_count"])
    _changed(by, schedule, round, Action.ROUND_RESTORED)
    fit_coming_rounds(by, tournament)


def _require_place_for(schedule: Schedule, round: Round) -> None:
    _require_last_stage(schedule, round)
    alone = schedule.is_knockout(round.stage)
    for other in schedule.rounds:
        if other.number == round.number or (alone and other.stage == round.stage):
            raise Refused(
                _("Round %(number)d has taken its place. Remove that first.")
                % {"number": other.number}
            )
    follows = schedule.rounds and schedule.rounds[-1].stage == round.stage - 1
    if round.stage and not (follows and all(other.closed_at for other in schedule.rounds)):
        raise Refused(_("The rounds before this one must be played and closed first."))


@service(needs=ORGANISE)
def switch_table(*, by: Actor, table: Table, online: bool) -> None:
    """Have one table play in the browser, or with real cards."""
    round, match = table.round, table.match
    schedule = lock_round(round, or_sitting=True)
    if not Match.objects.filter(pk=match.pk).exists():
        raise Conflict(_("This round was removed or drawn again."))
    match.refresh_from_db()
    if match.online == online:
        return
    if schedule.tournament.duplicate:
        raise Refused(_("A duplicate event is played online, because the server deals."))
    if round.closed_at or _has_begun(match.games.all()):
        raise Refused(_("This table has begun to play."))
    if online:
        refuse_own_total(match.rules)
    _clear(Match.objects.filter(pk=match.pk))
    match.online = online
    match.save(update_fields=["online"])
    if round.is_open and online:
        begin(match)
    _changed(by, schedule, round, Action.TABLE_SWITCHED, table=table.number, online=online)
