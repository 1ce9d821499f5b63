"""An event's second standing: the fewest points lost a game, by the expert's reviews."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from tracker.competition.stages import Cut
from tracker.competition.standings import shared_ranks
from tracker.models import Game
from tracker.selectors.reviews import awaiting_review
from tracker.selectors.secrecy import on_unfinished_boards
from tracker.selectors.tournaments.games import PlayedGame
from tracker.selectors.tournaments.people import Person
from tracker.selectors.tournaments.schedule import Schedule


class _Loss(NamedTuple):
    lost: float
    share: float  # of the seat's turns, those that the server did not play
    stage: int


@dataclass(frozen=True, slots=True)
class PlayLine:
    person: Person
    rank: int | None  # None for someone with too few reviewed games
    lost: float  # a game; rounded as it is shown, so that those who look level are level
    games: float  # a game in which the server took some of their turns is part of one

    @property
    def name(self) -> str:
        return self.person.name


class BestPlay:
    """It makes no query for an event whose games have no plays.

    ``ranks`` gives the places in the main standings, where they break a tie for the title.
    """

    def __init__(
        self,
        schedule: Schedule,
        games: list[PlayedGame],
        ranks: Mapping[Person, int | None],
    ) -> None:
        self.tournament, self._schedule, self._ranks = schedule.tournament, schedule, ranks
        self._played = games
        self.decides = self.tournament.best_play_decides
        self.has_plays = any(game.has_plays for game in games)

    @cached_property
    def _games(self) -> QuerySet[Game]:
        """Finishing unseals a board that some table never finished, and must not change who won."""
        games = Game.objects.counted().filter(match__table__round__in=self._schedule.started)
        return games.exclude(pk__in=on_unfinished_boards(games))

    @cached_property
    def waiting(self) -> int:
        """How many games have yet to be reviewed."""
        return awaiting_review(self._games).count() if self.has_plays else 0

    @cached_property
    def _losses(self) -> dict[Person, list[_Loss]]:
        """One row a game, matched with those in hand: a row a seat costs several times as much."""
        if not self.has_plays:
            return {}
        where = ("match__table__round__number", "match__table__number", "number")
        reviews = {row[:3]: row[3] for row in self._games.values_list(*where, "review__seats")}
        found = defaultdict(list)
        for game in self._played:
            review = reviews.get((game.round.number, game.table, game.number))
            for seat, seen in zip(game.seats, review or (), strict=False):
                if seat.credited and (share := seen.get("share", 1)):
                    found[seat.credited].append(_Loss(seen["lost"], share, game.round.stage))
        return found

    @cached_property
    def needed(self) -> float:
        """Reviewed games, for a rank: the event's share of the most that anyone has.

        Only the first stage sets it, or nobody but a finalist could have enough. On a night its
        own minimum is the most, or whoever stayed longest would shut out the rest.
        """
        everyone = self._losses.values()
        first = min((loss.stage for own in everyone for loss in own), default=0)
        most = max((sum(x.share for x in own if x.stage == first) for own in everyone), default=0)
        needed = round(most * self.tournament.least_share / 100, 1)
        return min(needed, self.tournament.least_games) if self.tournament.is_night else needed

    @cached_property
    def lines(self) -> list[PlayLine]:
        """Of everyone with a reviewed game: best first, and then those with too few."""
        if not self._losses:
            return []
        lost, games = {}, {}
        for who, own in self._losses.items():
            played = sum(loss.share for loss in own)
            lost[who] = round(sum(loss.lost for loss in own) / played, 2)
            games[who] = round(played, 1)

        def key(person: Person) -> tuple[bool, float, int]:
            return games[person] < self.needed, lost[person], self._ranks.get(person) or 0

        ordered = sorted(lost, key=lambda person: (key(person), person.number))
        return [
            PlayLine(who, place if games[who] >= self.needed else None, lost[who], games[who])
            for place, who in shared_ranks(ordered, key)
        ]

    @cached_property
    def ranked(self) -> list[PlayLine]:
        return [line for line in self.lines if line.rank]

    @cached_property
    def line_of(self) -> dict[Person, PlayLine]:
        return {line.person: line for line in self.lines}

    @property
    def leaders(self) -> list[Person]:
        """Who would take it now. Those who are level share the prize."""
        return [line.person for line in self.lines if line.rank == 1]

    @cached_property
    def winners(self) -> list[Person]:
        """As they were declared, whatever was corrected since."""
        if not self.tournament.finished_at:
            return []
        mark = "champion" if self.decides else "best_play"
        return [person for person in self._schedule.entrants if getattr(person.entrant, mark)]

    @property
    def prize_winners(self) -> list[Person]:
        """There is no prize beside a title that it decided."""
        return [] if self.decides else self.winners

    @cached_property
    def top(self) -> list[Person]:
        """Who holds it, or would take it now."""
        return self.winners or self.leaders

    @property
    def is_shown(self) -> bool:
        return bool(self.lines or self.waiting or self.winners)

    @property
    def in_doubt(self) -> bool:
        """Whether finishing today would give the prize to someone else."""
        if self.decides or not self.tournament.finished_at or self.waiting:
            return False
        return set(self.winners) != set(self.leaders)

    @property
    def title(self) -> Cut[Person]:
        """If it decides. Half-made reviews put no declared title in doubt."""
        if self.waiting and self.winners:
            return Cut(self.winners, [], 0)
        leaders = self.leaders
        return Cut([], leaders, 1) if len(leaders) > 1 else Cut(leaders, [], 0)
