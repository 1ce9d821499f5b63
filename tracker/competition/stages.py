"""Ranking an event that is played in stages, and choosing who goes on or takes the title."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from tracker.competition.standings import Standing, Tally, Who, rank, shared_ranks

DEFAULT_SHARE = 75  # percent of the games that a title or a cut needs
DECIDED = "organiser"  # the ``tie_break`` of a tie that the organiser broke


@dataclass(frozen=True, slots=True)
class Stage(Generic[Who]):
    """The main rounds, or one knockout round or final. Each starts from zero."""

    tallies: Mapping[Who, Tally]  # everyone who reached it, even with no game yet
    preferred: Sequence[Who] = ()  # whom the organiser put first in a tie, best first


@dataclass(slots=True)
class Placing(Standing[Who]):
    stage: int = 0  # the last that they reached, and the only one in their tally


@dataclass(frozen=True, slots=True)
class Cut(Generic[Who]):
    """``tied`` are level for the last ``open_places``: the organiser must choose among them."""

    through: list[Who]
    tied: list[Who]
    open_places: int


def rank_stages(
    stages: Sequence[Stage[Who]], rank_by: str = "net", least_games: int = 0
) -> list[Placing[Who]]:
    """Best first: a later stage above an earlier one, and each stage by its own games.

    Someone who reached a stage and has not played in it comes after those who have, in the
    order of the stage before. Those short of ``least_games`` follow those who are not.
    """
    keys: dict[Who, tuple[int, ...]] = {}  # lowest first; only for people with a game
    latest: dict[Who, tuple[Standing[Who], int]] = {}
    for index, stage in enumerate(stages):
        choice = {who: order for order, who in enumerate(stage.preferred)}
        enough = minimum_now(stage.tallies.values(), least_games)
        for standing in rank(stage.tallies, rank_by):
            who = standing.who
            latest[who] = (standing, index)
            if standing.rank is not None:
                is_short = standing.tally.games < enough
                keys[who] = (-index, 0, is_short, standing.rank, choice.get(who, len(choice)))
            elif who in keys:
                keys[who] = (-index, 1, *keys[who])

    choices = Counter(key[:-1] for key in set(keys.values()))

    def placing(who: Who, place: int | None) -> Placing[Who]:
        standing, index = latest[who]
        decided = place is not None and choices[keys[who][:-1]] > 1
        tie_break = DECIDED if decided else standing.tie_break
        return Placing(who, standing.tally, place, tie_break, index)

    ranked = shared_ranks(sorted(keys, key=keys.__getitem__), keys.__getitem__)
    return [placing(who, place) for place, who in ranked] + [
        placing(who, None) for who in latest if who not in keys
    ]


def minimum_now(tallies: Iterable[Tally], least_games: int) -> int:
    """The games needed for a rank: ``least_games``, or the most played if nobody has so many."""
    return min(least_games, max((tally.games for tally in tallies), default=0))


def games_needed(games: int, share: int = DEFAULT_SHARE) -> int:
    """How many of a stage's games someone must play to go on from it or to win it."""
    return max(1, -(-games * share // 100))


def cut(
    placings: Iterable[Placing[Who]],
    places: int,
    needed: int = 1,
    absent: Container[Who] = (),
    excused: Mapping[Who, int] | None = None,
) -> Cut[Who]:
    """The best ``places`` people who played ``needed`` games; one place gives the title.

    ``placings`` are those of one stage, or of one of its tables, best first. ``excused`` counts
    the games that someone could not play because their opponents left.
    """
    field = [
        placing
        for placing in placings
        if placing.tally.games + (excused or {}).get(placing.who, 0) >= max(1, needed)
        and placing.who not in absent
    ]
    if len(field) <= places or field[places - 1].rank != field[places].rank:
        return Cut([placing.who for placing in field[:places]], [], 0)
    line = field[places].rank
    through = [placing.who for placing in field[:places] if placing.rank != line]
    tied = [placing.who for placing in field if placing.rank == line]
    return Cut(through, tied, places - len(through))
