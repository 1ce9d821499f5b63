"""When a match is over, and who has won it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tracker.competition.standings import Standing, Tally, Who

TARGETS = ("wins", "net", "points")


@dataclass(frozen=True, slots=True)
class Ending:
    """After ``target`` games, or when someone has that many wins, net or points."""

    measure: str = ""  # empty for an open-ended match
    target: int = 0

    def is_met(self, games: int, tallies: Mapping[Who, Tally]) -> bool:
        if self.measure in TARGETS:
            return any(getattr(tally, self.measure) >= self.target for tally in tallies.values())
        return self.measure == "games" and games >= self.target

    def ranks_by(self, chosen: str) -> str:
        """With a target, that measure decides."""
        return self.measure if self.measure in TARGETS else chosen


def winners(standings: Iterable[Standing[Who]]) -> list[Who]:
    return [standing.who for standing in standings if standing.rank == 1]
