"""The rounds, who sits where in them, how each table is getting on, and the time left."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from uuid import UUID, uuid5

from django.db.models import Count, Max, QuerySet
from django.utils.translation import gettext as _

from tracker.competition.seating import going_on, table_sizes
from tracker.engine import Rules
from tracker.models import Game, Match, Member, Round, Table, Tournament
from tracker.models.prepared import prepared
from tracker.selectors.tournaments.people import Person, people_in

Status = Game.Status
UNSETTLED = (Status.DISPUTED, Status.QUERIED, Status.WAITING)  # the most urgent first


@dataclass(slots=True)
class Sitter:
    seat: int  # from 1, in the round's first game
    position: int  # the member's column on the pad
    person: Person | None  # None for a bot
    credited: Person | None  # someone else, if this is a substitute who plays for them

    @property
    def name(self) -> str:
        return self.person.name if self.person else Member(position=self.position).name


@dataclass(slots=True)
class GameState:
    id: UUID
    number: int
    status: str

    @property
    def label(self) -> str:
        return str(Status(self.status).label)


@dataclass(slots=True)
class RoundTable:
    """One table in one round."""

    round: Round
    number: int
    match_id: UUID
    online: bool
    target: int  # how many games it plays
    rules: Rules
    extra_minutes: int = 0  # on top of the round's
    lost: int = 0  # games that it does not play, because too few were left
    sitters: list[Sitter] = field(default_factory=list)  # in turn order
    replaced: list[Person] = field(default_factory=list)  # credited earlier, and no longer seated
    gone: list[Sitter] = field(default_factory=list)  # went home, and the others play on
    games: list[GameState] = field(default_factory=list)

    @property
    def as_drawn(self) -> list[Sitter]:
        """With those who went home, as printed paper has it."""
        return sorted([*self.sitters, *self.gone], key=lambda sitter: sitter.seat)

    @property
    def in_columns(self) -> list[Sitter]:
        """The sitters in the order of the pad's columns, which does not change between games."""
        return sorted(self.sitters, key=lambda sitter: sitter.position)

    @property
    def contenders(self) -> list[Person]:
        """The entrants for whom games at this table count."""
        people = [*(sitter.credited for sitter in self.as_drawn), *self.replaced]
        return [person for person in dict.fromkeys(people) if person and person.is_entered]

    @property
    def done(self) -> int:
        return sum(game.status == Status.COUNTED for game in self.games)

    @property
    def unsettled(self) -> list[GameState]:
        return [game for game in self.games if game.status in UNSETTLED]

    @property
    def status(self) -> str:
        """A game's status, or else ``drawn`` before the round and ``missed`` after it."""
        if unsettled := self.unsettled:
            return min((game.status for game in unsettled), key=UNSETTLED.index)
        if self.done >= self.target:
            return Status.COUNTED.value
        if self.round.closed_at:
            return "missed"
        return Status.PLAYING.value if self.round.started_at else "drawn"

    @property
    def status_label(self) -> str:
        return label_of(self.status)


def label_of(status: str) -> str:
    """Of a table's status."""
    if status == "drawn":
        return _("Not started")
    return _("Games missed") if status == "missed" else str(Status(status).label)


@dataclass(frozen=True, slots=True)
class Placement:
    table: RoundTable
    sitter: Sitter


@dataclass(frozen=True, slots=True)
class Timer:
    ends_at: datetime


@lru_cache
def rounds_topic(tournament_id: UUID) -> UUID:
    """The live topic of what a whole hall must see at once: draws, rounds and their timer."""
    return uuid5(tournament_id, "rounds")


@lru_cache
def setup_topic(tournament_id: UUID) -> UUID:
    """The live topic of every change but a result. Few pages differ for it, so follow it slowly."""
    return uuid5(tournament_id, "setup")


@prepared
def _one_that_ended(tournament_id: UUID) -> QuerySet[Match, UUID]:
    matches = Match.objects.filter(tournament=tournament_id, finished_at__isnull=False)
    return matches.values_list("pk", flat=True)[:1]


class Schedule:
    """Reads on first use and then remembers, so make a new one after a write."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._tables: dict[UUID, list[RoundTable]] = {}

    def take_setup_from(self, other: "Schedule") -> None:
        """Save reading what results do not change."""
        self.people, self.entrants = other.people, other.entrants
        self.rounds, self._shapes = other.rounds, other._shapes

    @cached_property
    def people(self) -> dict[UUID, Person]:
        return people_in(self.tournament)

    @cached_property
    def entrants(self) -> list[Person]:
        entered = {person for person in self.people.values() if person.is_entered}
        return sorted(entered, key=lambda person: person.number or 0)

    @cached_property
    def present(self) -> list[Person]:
        return [person for person in self.entrants if person.is_present]

    @cached_property
    def rounds(self) -> list[Round]:
        """In order. A finished tournament leaves out those that it never started."""
        rounds = Round.objects.filter(tournament=self.tournament, removed_at=None)
        if self.tournament.finished_at:
            rounds = rounds.exclude(started_at=None)
        return list(rounds.order_by("stage", "number"))

    @property
    def started(self) -> list[Round]:
        return [round for round in self.rounds if round.started_at]

    @property
    def coming(self) -> list[Round]:
        return [round for round in self.rounds if not round.started_at]

    @property
    def rounds_to_draw(self) -> int:
        """Before any cut."""
        is_cut = any(round.stage for round in self.rounds)
        return 0 if is_cut else max(0, self.tournament.main_rounds - len(self.rounds))

    @property
    def last_main_round(self) -> int:
        """Its number, which is not the count of rounds once one was removed."""
        drawn = max((round.number for round in self.rounds if not round.stage), default=0)
        return drawn + self.rounds_to_draw

    @property
    def is_full(self) -> bool:
        """Whether only those who went through get a seat now."""
        return any(r.stage or (r.started_at and self.is_knockout(0)) for r in self.rounds)

    @property
    def removed(self) -> list[Round]:
        return list(self.tournament.rounds.filter(restorable=True).exclude(removed_at=None))

    def has_a_seat(self, person: Person) -> bool:
        """Or will have: in the open round, in those that are drawn, or in a main round to come."""
        rounds = [round for round in self.rounds if not round.closed_at]
        return (person.is_present and self.rounds_to_draw > 0) or any(
            person in (sitter.person, sitter.credited)
            for tables in self.tables_of(rounds)
            for table in tables
            for sitter in table.sitters
        )

    @property
    def in_play(self) -> list[Round]:
        """The open round, or on a drop-in night every sitting that is under way."""
        return [round for round in self.rounds if round.is_open]

    @property
    def open_round(self) -> Round | None:
        """The one that everybody plays, which a drop-in night does not have."""
        return None if self.tournament.is_night else next(iter(self.in_play), None)

    @property
    def current(self) -> Round | None:
        """The round being played, or else the next, or else the last."""
        if self.tournament.is_night:
            return None
        return self.open_round or next(iter([*self.coming, *reversed(self.rounds)]), None)

    @property
    def timer(self) -> Timer | None:
        round = self.open_round
        ends_at = round.ends_at(self.tournament.round_minutes) if round else None
        return Timer(ends_at) if ends_at else None

    def timer_at(self, table: RoundTable) -> Timer | None:
        timer = self.timer
        return timer and Timer(timer.ends_at + timedelta(minutes=table.extra_minutes))

    def is_knockout(self, stage: int) -> bool:
        """Whether the stage is one round, from which the top of each table goes on."""
        return stage > 0 or self.tournament.format_spec.eliminates

    @property
    def cut_places(self) -> int:
        """How many go on from the main rounds, or 0 if the leader wins."""
        size, cut = self.tournament.table_size, self.tournament.cut
        if cut == Tournament.Cut.SEMI_FINALS:
            return 8 if size == 4 else size * size
        return size if cut else 0

    def table_places(self, round: Round) -> int:
        """How many go on from each table of a knockout round, or 0 if it is not one or the last."""
        if not self.is_knockout(round.stage) or len(tables := self.tables(round)) < 2:
            return 0
        players = sum(len(table.as_drawn) for table in tables)
        return max(1, going_on(players, self.tournament.table_size))

    @property
    def is_played_out(self) -> bool:
        """Whether nothing is left but to declare the winner."""
        last = self.current
        if last is None or not last.closed_at or self.rounds_to_draw:
            return False
        return not (self.table_places(last) if self.is_knockout(last.stage) else self.cut_places)

    @cached_property
    def _shapes(self) -> dict[UUID, tuple[int, int]]:
        shapes = (
            Table.objects.filter(round__in=self.rounds)
            .values_list("round")
            .annotate(tables=Count("pk"), games=Max("match__target"))
        )
        return defaultdict(lambda: (0, 0), {pk: (tables, games) for pk, tables, games in shapes})

    def tables_in(self, round: Round) -> int:
        return self._shapes[round.pk][0]

    def games_in(self, round: Round) -> int:
        return self._shapes[round.pk][1]

    def round_name(self, round: Round) -> str:
        if self.tournament.is_night and round.started_at:
            return f"{round.started_at.astimezone(self.tournament.club.zone):%H:%M}"
        tables = self.tables_in(round) if self.is_knockout(round.stage) else 0
        if tables == 1:
            return _("Final")
        if tables and len(table_sizes(tables, self.tournament.table_size)) == 1:
            return _("Semi-finals")
        return _("Round %(number)d") % {"number": round.number}

    def stage_name(self, stage: int) -> str:
        round = next((round for round in self.rounds if round.stage == stage), None)
        return self.round_name(round) if round and self.is_knockout(stage) else _("Main rounds")

    def tables(self, round: Round) -> list[RoundTable]:
        return self.tables_of([round])[0]

    def tables_of(self, rounds: list[Round]) -> list[list[RoundTable]]:
        """Several rounds for the price of one."""
        if unread := [round for round in rounds if round.pk not in self._tables]:
            self._tables |= {round.pk: [] for round in unread}
            for table in self._read(Table.objects.filter(round__in=unread)):
                self._tables[table.round.pk].append(table)
        return [self._tables[round.pk] for round in rounds]

    @property
    def substitutes(self) -> dict[Person, Person]:
        """For each entrant who has stepped out, who plays for them."""
        found = {
            person: self.people[person.entrant.substitute_id]
            for person in self.present
            if person.entrant and person.entrant.substitute_id
        }
        for table in self.tables(self.open_round) if self.open_round else ():
            for sitter in table.sitters:
                if sitter.person and sitter.credited and sitter.person is not sitter.credited:
                    found[sitter.credited] = sitter.person
        return found

    @cached_property
    def unsettled(self) -> list[RoundTable]:
        """The tables, in any round, with a game that waits for somebody's word."""
        games = Game.objects.kept().filter(match__tournament=self.tournament, status__in=UNSETTLED)
        tables = Table.objects.filter(round__in=self.rounds, match__in=games.values("match"))
        return self._read(tables)

    @property
    def stranded(self) -> list[RoundTable]:
        """The tables at which too few were left to play on."""
        if not _one_that_ended(self.tournament.pk):
            return []
        ended = Table.objects.filter(round__in=self.started).exclude(match__finished_at=None)
        return [table for table in self._read(ended.filter(match__online=False)) if table.lost]

    def _read(self, tables: QuerySet[Table]) -> list[RoundTable]:
        """Rows are matched by round and table number, which are quicker to read than ids."""
        rounds = {round.number: round for round in self.rounds}
        rows = tables.order_by("round__stage", "round__number", "number").values_list(
            "round__number",
            "number",
            "match",
            "match__house_rules",
            "match__online",
            "match__target",
            "extra_minutes",
            "match__finished_at",
        )
        read = {
            (round, number): RoundTable(
                rounds[round], number, match_id, online, target, Rules.parse(rules), extra
            )
            for round, number, match_id, rules, online, target, extra, _finished_at in rows
            if round in rounds
        }
        if not read:
            return []
        where = ("match__table__round__number", "match__table__number")
        members = Member.objects.filter(match__table__in=tables).order_by("seat")
        for round, number, seat, left_seat, position, player, credited in members.values_list(
            *where, "seat", "left_seat", "position", "player", "credited"
        ):
            if table := read.get((round, number)):
                person = self.people.get(player)
                counts_for = self.people.get(credited) if credited else person
                if left_seat is not None:
                    table.gone.append(Sitter(left_seat + 1, position, person, counts_for))
                elif seat is not None:
                    table.sitters.append(Sitter(seat + 1, position, person, counts_for))
                elif counts_for:
                    table.replaced.append(counts_for)
        games = Game.objects.kept().filter(match__table__in=tables).order_by("number")
        for round, number, *game in games.values_list(*where, "pk", "number", "status"):
            if table := read.get((round, number)):
                table.games.append(GameState(*game))
        for round, number, *_rest, online, target, _extra, finished_at in rows:
            if finished_at and not online and (table := read.get((round, number))):
                table.target, table.lost = len(table.games), target - len(table.games)
        return list(read.values())
