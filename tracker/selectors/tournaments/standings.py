"""The standings, and who they would send through a cut or make champion."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from uuid import UUID

from django.db.models import QuerySet

from tracker.competition.stages import (
    Cut,
    Placing,
    Stage,
    cut,
    games_needed,
    minimum_now,
    rank_stages,
)
from tracker.competition.standings import MEASURES, Tally
from tracker.models import Adjustment, Round, Tournament
from tracker.models.prepared import prepared
from tracker.models.tournaments import Precedence
from tracker.selectors.teams import Teams
from tracker.selectors.tournaments.best_play import BestPlay
from tracker.selectors.tournaments.games import (
    Board,
    PlayedGame,
    PlayedSeat,
    boards_of,
    counting,
    read_games,
)
from tracker.selectors.tournaments.people import Person
from tracker.selectors.tournaments.schedule import Schedule
from tracker.support.digests import digest


@dataclass(slots=True)
class Line:
    """One person in the standings. The figures are those of the last stage that they reached."""

    person: Person
    rank: int | None  # None for someone with no games
    tally: Tally  # its net includes adjustments and missed games
    tie_break: str | None  # a measure, or "organiser"
    stage: int
    missed: int
    adjusted: int
    eligible: bool  # has played enough for a title or a cut
    is_short: bool = False  # is not eligible, and not only because a result is still to come
    leads: bool = False  # holds the title, or would take it now
    won_though: str = ""  # why a champion is not ranked first: "games", "play" or "correction"

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def champion(self) -> bool:
        return bool(self.person.entrant and self.person.entrant.champion)


@prepared
def _adjustments(tournament_id: UUID) -> QuerySet[Adjustment]:
    rows = Adjustment.objects.filter(entrant__tournament=tournament_id, withdrawn_at=None)
    return rows.select_related("entrant").order_by("pk")


@prepared
def _precedences(tournament_id: UUID) -> QuerySet[Precedence, tuple[int, UUID, list[int] | None]]:
    rows = Precedence.objects.filter(entrant__tournament=tournament_id)
    return rows.values_list("stage", "entrant__player", "among")


class Standings:
    """Queries lazily and caches the rows, so make a new one after a write."""

    def __init__(
        self, tournament: Tournament, read: Callable[[Schedule], list[PlayedGame]] = read_games
    ) -> None:
        self.tournament, self._read = tournament, read
        self.schedule = Schedule(tournament)

    @cached_property
    def games(self) -> list[PlayedGame]:
        return counting(self.schedule, self._read(self.schedule))

    @property
    def boards(self) -> list[Board]:
        return boards_of(self.games) if self.tournament.duplicate else []

    def games_of(self, player_id: UUID) -> list[tuple[PlayedGame, PlayedSeat]]:
        """Those that someone played, and those that a substitute played for them."""
        person = self.schedule.people.get(player_id)
        return [
            (game, seat)
            for game in self.games
            for seat in game.seats
            if person and person in (seat.person, seat.credited)
        ]

    @cached_property
    def last_stage(self) -> int:
        """A stage counts from when it starts."""
        return max((round.stage for round in self.schedule.started), default=0)

    @cached_property
    def _reached(self) -> list[list[Person]]:
        reached = [self.schedule.entrants, *([] for _ in range(self.last_stage))]
        later = [round for round in self.schedule.started if round.stage]
        for round, tables in zip(later, self.schedule.tables_of(later), strict=True):
            reached[round.stage] += [person for table in tables for person in table.contenders]
        for game in self.games if later else ():
            if game.round.stage:
                reached[game.round.stage] += [s.credited for s in game.seats if s.credited]
        return [list(dict.fromkeys(people)) for people in reached]

    def _counts(self, person: Person, stage: int) -> bool:
        if stage == 0:
            return person.is_entered
        return stage <= self.last_stage and person in self._reached[stage]

    @cached_property
    def adjustments(self) -> list[tuple[Person, Adjustment]]:
        """The penalties and bonuses in force, oldest first."""
        rows = _adjustments(self.tournament.pk)
        given = ((self.schedule.people[row.entrant.player_id], row) for row in rows)
        return [(person, row) for person, row in given if self._counts(person, row.stage)]

    @cached_property
    def preferred(self) -> list[list[Person]]:
        """For each stage, whom the organiser put first in a tie."""
        preferred: list[list[Person]] = [[] for _ in self._reached]
        for stage, player_id, among in _precedences(self.tournament.pk):
            person = self.schedule.people[player_id]
            if not self._counts(person, stage) or person in preferred[stage]:
                continue
            if among is None or self._is_still_level(person, stage, among):
                preferred[stage].append(person)
        return preferred

    def _is_still_level(self, person: Person, stage: int, among: list[int]) -> bool:
        level = set(self.level_with(person, stage))
        return len(level) > 1 and level <= set(among)

    def level_with(self, person: Person, stage: int) -> list[int]:
        """The numbers of those with the same net, wins and firsts who play for the same places."""
        tallies, figures = self._tallies[stage], attrgetter(*MEASURES)
        rivals = next(group for group in [*self._rivals(stage), [*tallies]] if person in group)
        return [
            rival.number or 0
            for rival in rivals
            if tallies[rival].games and figures(tallies[rival]) == figures(tallies[person])
        ]

    def _rivals(self, stage: int) -> list[list[Person]]:
        """Who competes with whom in a stage: each table of a knockout round, or else everyone."""
        rounds = [round for round in self.schedule.started if round.stage == stage]
        if rounds and self.schedule.is_knockout(stage):
            return [table.contenders for table in self.schedule.tables(rounds[0])]
        return [self._reached[stage]]

    @cached_property
    def _stranded(self) -> Counter[tuple[int, Person]]:
        """By round's number and person, the games that were lost because the opponents left."""
        stranded: Counter[tuple[int, Person]] = Counter()
        for table in self.schedule.stranded:
            for person in filter(None, (sitter.credited for sitter in table.sitters)):
                played = self._played[table.round.number][person]
                stranded[table.round.number, person] = max(table.target + table.lost - played, 0)
        return stranded

    def _excused(self, stage: int) -> Counter[Person]:
        stages = {round.number: round.stage for round in self.schedule.started}
        return Counter(p for number, p in self._stranded.elements() if stages[number] == stage)

    @cached_property
    def _played(self) -> dict[int, Counter[Person | None]]:
        """By round's number, how many games count for each person."""
        played: dict[int, Counter[Person | None]] = defaultdict(Counter)
        for number, games in groupby(self.games, attrgetter("round.number")):
            played[number].update([seat.credited for game in games for seat in game.seats])
        return played

    def _owed(self, round: Round) -> dict[Person, int]:
        """How many games the round had for each person."""
        if self.tournament.is_night:
            return {}
        if self.schedule.is_knockout(round.stage):
            tables = self.schedule.tables(round)
            return {person: table.target for table in tables for person in table.contenders}
        return dict.fromkeys(self.schedule.entrants, self.schedule.games_in(round))

    @cached_property
    def missed(self) -> Counter[tuple[int, Person]]:
        """By stage and person, the games of closed rounds that someone with games did not play."""
        missed: Counter[tuple[int, Person]] = Counter()
        for round in self.schedule.started:
            played = self._played[round.number]
            for person, owed in self._owed(round).items() if round.closed_at else ():
                if (short := owed - played[person]) > 0:
                    missed[round.stage, person] += max(
                        short - self._stranded[round.number, person], 0
                    )
        if not missed:
            return missed
        active = {(r.stage, p) for r in self.schedule.started for p in self._played[r.number]}
        return Counter({key: games for key, games in missed.items() if games and key in active})

    @cached_property
    def _tallies(self) -> list[dict[Person, Tally]]:
        tallies = [{person: Tally() for person in people} for people in self._reached]
        for game in self.games:
            of_stage = tallies[game.round.stage]
            for seat in game.seats:
                if seat.credited:
                    of_stage[seat.credited].add(seat.result)
        for (stage, person), games in self.missed.items():
            tallies[stage][person].net += games * self.tournament.missed_net
        for person, adjustment in self.adjustments:
            tallies[adjustment.stage][person].net += adjustment.net
        return tallies

    @cached_property
    def _stages(self) -> list[Stage[Person]]:
        return list(map(Stage, self._tallies, self.preferred))

    def _placings(self, stage: int) -> list[Placing[Person]]:
        """As they stood at the end of a stage, of those who were in it."""
        return [placing for placing in self._placings_by_stage[stage] if placing.stage == stage]

    @cached_property
    def _placings_by_stage(self) -> list[list[Placing[Person]]]:
        stages, rank_by = self._stages, self.tournament.rank_by
        least = self.tournament.minimum_games
        return [rank_stages(stages[:count], rank_by, least) for count in range(1, len(stages) + 1)]

    def _cut(
        self,
        stage: int,
        placings: Sequence[Placing[Person]],
        places: int,
        absent: Container[Person] = (),
    ) -> Cut[Person]:
        """Games are needed out of those really played, in rounds that closed early."""
        if self.tournament.is_night or self.tournament.minimum_games:
            needed = minimum_now((one.tally for one in placings), self.tournament.minimum_games)
            return cut(placings, places, needed, absent)
        rounds, excused = (
            [r for r in self.schedule.started if r.stage == stage],
            self._excused(stage),
        )
        most = max((placing.tally.games + excused[placing.who] for placing in placings), default=0)
        games = min(most, sum(map(self.schedule.games_in, rounds)))
        return cut(
            placings, places, games_needed(games, self.tournament.least_share), absent, excused
        )

    def _groups(self, stage: int) -> list[list[Placing[Person]]]:
        """The placings of each set of rivals, best first."""
        rivals = self._rivals(stage)
        group_of = {person: index for index, group in enumerate(rivals) for person in group}
        groups: list[list[Placing[Person]]] = [[] for _ in rivals]
        for placing in self._placings(stage):
            if placing.who in group_of:
                groups[group_of[placing.who]].append(placing)
        return groups

    @cached_property
    def lines(self) -> list[Line]:
        """Best first, and then those with no games."""
        eligible = {
            (stage, person)
            for stage in range(self.last_stage + 1)
            for group in self._groups(stage)
            for person in self._cut(stage, group, len(group)).through
        }
        adjusted: Counter[tuple[int, Person]] = Counter()
        for person, adjustment in self.adjustments:
            adjusted[adjustment.stage, person] += adjustment.net
        rightful, is_playing = {*self.title.through, *self.title.tied}, self.schedule.open_round

        def line(placing: Placing[Person]) -> Line:
            person, key = placing.who, (placing.stage, placing.who)
            champion = bool(person.entrant and person.entrant.champion)
            is_short = key not in eligible and bool(key in self.missed or not is_playing)
            why = "games" if person in rightful else "correction"
            leads_now = placing.rank == 1 and not is_short if is_playing else person in rightful
            return Line(
                person=person,
                rank=placing.rank,
                tally=placing.tally,
                tie_break=placing.tie_break,
                stage=placing.stage,
                missed=self.missed.get(key, 0),
                adjusted=adjusted.get(key, 0),
                eligible=key in eligible,
                is_short=is_short and placing.tally.games > 0,
                leads=champion if self.tournament.finished_at else leads_now,
                won_though=why if champion and placing.rank != 1 else "",
            )

        lines = map(line, self._placings_by_stage[-1])
        return list(map(self._by_play, lines) if self.tournament.best_play_decides else lines)

    def _by_play(self, line: Line) -> Line:
        """Best play decides the title, so this line's rank and games say nothing about that."""
        why = "play" if line.person in self.title.through + self.title.tied else "correction"
        leads = line.person in self.best_play.top
        return replace(line, leads=leads, is_short=False, won_though=why if line.champion else "")

    @cached_property
    def best_play(self) -> BestPlay:
        placings = self._placings_by_stage[-1] if self.tournament.best_play_decides else ()
        return BestPlay(self.schedule, self.games, {one.who: one.rank for one in placings})

    @cached_property
    def teams(self) -> Teams:
        return Teams(self.schedule, self._tallies)

    def line_of(self, player_id: UUID) -> Line | None:
        person = self.schedule.people.get(player_id)
        return next((line for line in self.lines if line.person is person), None)

    @property
    def champions(self) -> list[Line]:
        """As they were declared, whatever was corrected since."""
        return [line for line in self.lines if line.champion]

    @property
    def runners_up(self) -> list[Line]:
        """The others who played enough, ranked by what decides the title."""
        if not self.tournament.best_play_decides:
            return [line for line in self.lines if line.eligible and not line.champion]
        lines = {line.person: line for line in self.lines if not line.champion}
        ranked = self.best_play.ranked
        return [replace(lines[one.person], rank=one.rank) for one in ranked if one.person in lines]

    @property
    def podium(self) -> list[Line]:
        """The champions, then the best of the runners-up: three, and any level."""
        others = self.runners_up
        best = others[: max(0, 3 - len(self.champions))]
        return self.champions + [line for line in others if line.rank in {b.rank for b in best}]

    @cached_property
    def title(self) -> Cut[Person]:
        if self.tournament.best_play_decides:
            return self.best_play.title
        return self._cut(self.last_stage, self._placings(self.last_stage), 1)

    def passed_over(self, chosen: Collection[Person]) -> list[Person]:
        """Who ranks above a rival who was chosen, and was not chosen."""
        passed = []
        for group in self._groups(self.last_stage):
            last = max((one.rank or 0 for one in group if one.who in chosen), default=0)
            passed += [one.who for one in group if one.rank and one.rank < last]
        return [person for person in passed if person not in chosen]

    def cuts(self, stage: int, absent: Container[Person]) -> list[Cut[Person]]:
        """Who goes on from a stage: one cut of the field, one of each table, or none."""
        places = self.schedule.cut_places
        if self.schedule.is_knockout(stage):
            round = next((round for round in self.schedule.started if round.stage == stage), None)
            places = self.schedule.table_places(round) if round else 0
        return [self._cut(stage, own, places, absent) for own in self._groups(stage) if places]

    def basis(self, round: Round) -> str:
        """A digest of the results before a round, which its draw may have rested on."""
        return digest(
            [
                (game.round.number, game.table, game.number, _figures(game))
                for game in self.games
                if game.round.number < round.number
            ]
        )


def _figures(game: PlayedGame) -> list[tuple[int | None, int]]:
    return [
        (seat.credited.number if seat.credited else None, seat.result.net) for seat in game.seats
    ]
