"""Drawing rounds, drawing them again, taking a draw back, and fitting it to the roster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from tracker.competition import seating
from tracker.competition.formats import AFTER_A_CUT, Format, Order
from tracker.competition.seating.chance import Chance
from tracker.competition.standings import measures
from tracker.models import Action, Entrant, Round, Tournament
from tracker.selectors.tournaments.draws import conditions_for, fewest_players, field_of, numbers
from tracker.selectors.tournaments.people import Person
from tracker.selectors.tournaments.schedule import Schedule
from tracker.selectors.tournaments.standings import Standings
from tracker.selectors.tournaments.steps import Do, cut_step
from tracker.services.ahead import worked_out
from tracker.services.night.calling import move_on
from tracker.services.rights import ORGANISE, Actor
from tracker.services.tournaments.layout import (
    Layout,
    describe_moves,
    is_announced,
    reseating,
)
from tracker.services.tournaments.running import (
    lock_round,
    lock_running,
    require_rounds,
    standings_now,
    wake,
    wake_tables,
)
from tracker.services.writes import Conflict, Refused, check_bounds, lock, record, service
from tracker.support.workers import quick

MANY_SEATS = 150  # a draw of more can take seconds, so another process works it out


@dataclass(frozen=True)
class _Draw:
    rounds: list[Round]
    layout: Layout
    seed: int
    moves: list[list[object]]


@contextmanager
def _seating_refusals() -> Iterator[None]:
    try:
        yield
    except seating.CannotSeat as error:
        raise Refused(error) from None


def _seat(search: Callable[[], list[seating.Round]], seats: int) -> list[seating.Round]:
    if seats > MANY_SEATS and not connection.in_atomic_block:
        with suppress(seating.CannotSeat):  # said below, in the reader's language
            return quick(search)
    return search()


@service(needs=ORGANISE, formerly=["_store_draw"])
def draw(*, by: Actor, tournament: Tournament, again: bool = False) -> None:
    """Draw what comes next, or ``again`` the rounds that have not started."""
    require_rounds(tournament)
    schedule = lock_running(tournament)
    replaced = schedule.coming if again else []
    if again and not replaced:
        raise Conflict(_("Every round that was drawn has started."))
    left = schedule.rounds_to_draw + sum(not round.stage for round in replaced)
    format = tournament.format_spec if left else AFTER_A_CUT
    results = tournament.version if format.needs_results or not left else None
    work = partial(_work_out, tournament, format, left, replaced)
    drawn = worked_out(work, results)
    set_aside(replaced)
    Round.objects.bulk_create(drawn.rounds)
    drawn.layout.store()
    tournament.seed = drawn.seed
    tournament.save(update_fields=["seed"])
    record(
        by,
        tournament,
        Action.ROUNDS_REDRAWN if again else Action.ROUNDS_DRAWN,
        numbers=[round.number for round in drawn.rounds],
        rounds=[round.pk for round in drawn.rounds],
        replaced=[round.pk for round in replaced],
        moves=drawn.moves,
    )
    wake(tournament, replaced)


@_seating_refusals()
def _work_out(tournament: Tournament, format: Format, left: int, replaced: list[Round]) -> _Draw:
    """With no main rounds ``left``, it draws the stage after a cut."""
    standings = Standings(tournament)
    schedule = standings.schedule
    kept = [round for round in schedule.rounds if round not in replaced]
    if format.needs_results and any(not round.closed_at for round in kept):
        raise Conflict(_("The next draw needs the results of the round before it."))

    seed = tournament.seed + bool(replaced)
    if not left:
        stage, people = standings.last_stage + 1, _through_the_cut(standings)
    elif format.needs_results:
        stage, people = 0, _by_standing(standings, Chance(seed))
    else:
        stage, people = 0, schedule.present
    if len(people) < (fewest := fewest_players(tournament)):
        raise Refused(_("A draw needs at least %(count)d players checked in.") % {"count": fewest})
    field = field_of(tournament, people)
    order = Order(
        field=field if format.needs_results else sorted(field),
        rounds=1 if format.needs_results else left,
        conditions=replace(conditions_for(schedule, field, stage, kept), seed=seed),
        replacing=numbers(schedule, replaced),
    )
    drawn = _seat(partial(format.draw, order), len(field) * order.rounds)

    last = max((round.number for round in kept), default=0)
    rounds = [
        Round(tournament=tournament, number=last + step, stage=stage)
        for step in range(1, len(drawn) + 1)
    ]
    if format.needs_results:
        rounds[0].drawn_from = standings.basis(rounds[0])
    moves = describe_moves(schedule, replaced, order.replacing, drawn)
    return _Draw(rounds, Layout(schedule, rounds, drawn), seed, [m for m in moves if m[-1]])


def _by_standing(standings: Standings, chance: Chance) -> list[Person]:
    """Those who are level, and so everyone before the first round, are ordered by lot."""
    order = measures(standings.tournament.rank_by)
    form = {line.person: [getattr(line.tally, name) for name in order] for line in standings.lines}
    return sorted(chance.shuffled(standings.schedule.present), key=form.__getitem__, reverse=True)


def _through_the_cut(standings: Standings) -> list[Person]:
    step = cut_step(standings)
    if step.do == Do.SETTLE:
        raise Refused(_("Settle every game first: it may change who goes on."))
    if step.do == Do.BREAK_TIE:
        raise Refused(_("There is a tie for the last place. Decide it first."))
    if step.do != Do.CUT:
        raise Conflict(_("There is nothing left to draw."))
    shuffled = Chance(standings.tournament.seed).shuffled(step.people)
    rank = {line.person: line.rank or 0 for line in standings.lines}
    return sorted(shuffled, key=rank.__getitem__)


def set_aside(rounds: list[Round]) -> None:
    Round.objects.filter(pk__in=[round.pk for round in rounds]).update(removed_at=timezone.now())


@service(needs=ORGANISE)
def keep_draw(*, by: Actor, round: Round) -> None:
    """Let a draw stand although the results before it have changed."""
    lock_round(round)
    round.drawn_from = standings_now(round.tournament).basis(round)
    round.save(update_fields=["drawn_from"])
    record(by, round.tournament, Action.DRAW_KEPT, round=round.pk, number=round.number)


@service(needs=ORGANISE)
def roster_changed(*, by: Actor, tournament: Tournament) -> None:
    """Fit the rounds that have not started to whoever is now here, moving as few as can be."""
    lock(tournament)
    if not tournament.finished_at:
        fit_coming_rounds(by, tournament)


def fit_coming_rounds(by: Actor, tournament: Tournament) -> None:
    """To the roster, the pins and the settings. The caller holds the lock."""
    if tournament.is_night:
        move_on(tournament)
        return
    schedule = Schedule(tournament)
    if not schedule.coming:
        return
    surplus, layout, moves = reseating(schedule, partial(_mend, schedule))
    if surplus:
        set_aside(surplus)
        record(by, tournament, Action.DRAW_UNDONE, numbers=[round.number for round in surplus])
    layout.store()
    if moves is not None:
        record(by, tournament, Action.SEATS_MENDED, moves=moves)
    wake_tables(table__round=schedule.coming[0])


@_seating_refusals()
def _mend(schedule: Schedule) -> tuple[list[Round], Layout, list[list[object]] | None]:
    """The rounds that go, the seats of the others, and the moves to tell: None if all stay."""
    tournament, stage, people = schedule.tournament, schedule.coming[0].stage, schedule.present
    if stage:  # a cut is a decision, which only the organiser makes again
        people = [p for table in schedule.tables(schedule.coming[0]) for p in table.contenders]
    room = 1 if schedule.is_knockout(stage) else tournament.round_count - len(schedule.started)
    room = max(room, 0) if len(people) >= fewest_players(tournament) else 0
    rounds, surplus = schedule.coming[:room], schedule.coming[room:]
    after = before = numbers(schedule, rounds)
    if rounds:
        field = field_of(tournament, people)
        conditions = conditions_for(schedule, field, stage, schedule.started)
        seen = max(n for n, round in enumerate(rounds, 1) if is_announced(schedule, round))
        search = partial(seating.mend_and_even, before, field, conditions, seen)
        after = _seat(search, len(field) * len(rounds))
    moves = describe_moves(schedule, rounds, before, after) if after != before else None
    return surplus, Layout(schedule, rounds, after), moves


@service(needs=ORGANISE)
def pin(*, by: Actor, entrant: Entrant, table: int | None) -> None:
    """Keep someone at one table in every round to come, or with None let them move again."""
    check_bounds(Entrant, pinned_table=table)
    tournament = entrant.tournament
    require_rounds(tournament)
    lock_running(tournament)
    entrant.refresh_from_db()
    before, entrant.pinned_table = entrant.pinned_table, table
    entrant.save(update_fields=["pinned_table"])
    if table:
        _require_room_for_pin(Schedule(tournament), entrant, table)
    record(by, tournament, Action.PINNED, player=entrant.player_id, before=before, after=table)
    fit_coming_rounds(by, tournament)


def _require_room_for_pin(schedule: Schedule, entrant: Entrant, table: int) -> None:
    field = field_of(schedule.tournament, schedule.present)
    if entrant.number not in field or len(field) < 2:
        return
    sizes = seating.table_sizes(len(field), schedule.tournament.table_size)
    pinned = [p.name for p in schedule.present if p.entrant and p.entrant.pinned_table == table]
    words = {"names": _(", ").join(pinned), "table": table, "last": len(sizes)}
    if table > len(sizes):
        message = _("%(names)s cannot be pinned to table %(table)d: the last table is %(last)d.")
        raise Refused(message % words, "table")
    if len(pinned) > sizes[table - 1]:
        raise Refused(_("Table %(table)d has too few seats for %(names)s.") % words, "table")


@service(needs=ORGANISE)
def confirm_moves(*, by: Actor, tournament: Tournament) -> None:
    lock(tournament)
    record(by, tournament, Action.MOVES_TOLD)
