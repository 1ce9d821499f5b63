"""Ranking people by their results."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Generic, TypeVar

from tracker.engine import Result

MEASURES = ("net", "wins", "firsts")
Who = TypeVar("Who", bound=Hashable)


@dataclass(slots=True)
class Tally:
    """One person's results, added up."""

    games: int = 0
    points: int = 0
    net: int = 0
    wins: int = 0
    firsts: int = 0

    def add(self, result: Result) -> None:
        self.games += 1
        self.points += result.score
        self.net += result.net
        self.wins += result.win
        self.firsts += result.first

    @property
    def average(self) -> float:
        """Net per game."""
        return self.net / self.games if self.games else 0.0


@dataclass(slots=True)  # frozen ones take four times as long to make, and a hall has many
class Standing(Generic[Who]):
    who: Who
    tally: Tally
    rank: int | None  # None for someone with no games
    tie_break: str | None = None  # the measure that parted them from someone level on the first


def measures(rank_by: str) -> tuple[str, ...]:
    """The measure that ranks, then those that break ties."""
    return (rank_by, *(measure for measure in MEASURES if measure != rank_by))


def rank(tallies: Mapping[Who, Tally], rank_by: str = "net") -> list[Standing[Who]]:
    """Best first. People level on everything share a rank (1, 2, 2, 4) and keep their order."""
    order = measures(rank_by)
    figures = attrgetter(*order)
    keys = {who: figures(tally) for who, tally in tallies.items() if tally.games}
    ranked = sorted(keys, key=keys.__getitem__, reverse=True)
    tie_breaks = _tie_breaks(sorted(set(keys.values())), order)
    level = Counter(keys.values())
    return [
        Standing(
            who, tallies[who], place, tie_breaks.get(keys[who]) if level[keys[who]] == 1 else None
        )
        for place, who in shared_ranks(ranked, keys.__getitem__)
    ] + [Standing(who, tally, None) for who, tally in tallies.items() if not tally.games]


def shared_ranks(ranked: Iterable[Who], key: Callable[[Who], object]) -> list[tuple[int, Who]]:
    """Number a sorted list, giving the same number to neighbours with the same key."""
    places: list[tuple[int, Who]] = []
    for _key, level in groupby(ranked, key):
        place = len(places) + 1
        for who in level:
            places.append((place, who))
    return places


def _tie_breaks(keys: list[tuple[int, ...]], order: tuple[str, ...]) -> dict[tuple[int, ...], str]:
    """For each key that is level with a neighbour at first, the deepest measure it needed."""
    depths: dict[tuple[int, ...], int] = {}
    for lower, higher in pairwise(keys):
        depth = 0
        while lower[depth] == higher[depth]:
            depth += 1
        if depth:
            depths[lower], depths[higher] = max(depth, depths.get(lower, 0)), depth
    return {key: order[depth] for key, depth in depths.items()}
