"""How good a draw is, in the figures that an organiser is shown."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tracker.competition.seating.advantage import advantages, seats_played
from tracker.competition.seating.tables import Rounds, meetings, small_table_turns


@dataclass(frozen=True, slots=True)
class Quality:
    repeats: int  # meetings of a pair after its first
    most_meetings: int  # of any one pair
    worst_pair: tuple[int, int] | None  # a pair that meets that often, if it is more than once
    seat_spread: int | None  # widest gap in one player's counts of the seats; None if tables vary
    advantage_spread: float  # expected points between the best and the worst seated player
    small_table_spread: int  # most turns at the smaller tables less the fewest


def quality(rounds: Rounds, games: int = 1, players: Iterable[int] | None = None) -> Quality:
    """Measure played and future rounds together, for ``players`` or else everyone in them."""
    advantage = advantages(rounds, games)
    field = set(advantage if players is None else players)
    met = Counter({pair: n for pair, n in meetings(rounds).items() if field.issuperset(pair)})
    most = max(met.values(), default=0)
    small = small_table_turns(rounds)
    return Quality(
        repeats=met.total() - len(met),
        most_meetings=most,
        worst_pair=min(pair for pair in met if met[pair] == most) if most > 1 else None,
        seat_spread=_seat_spread(rounds, games, field),
        advantage_spread=_spread([advantage[player] for player in field]) / 10,
        small_table_spread=_spread([small[player] for player in field]),
    )


def _seat_spread(rounds: Rounds, games: int, field: set[int]) -> int | None:
    every_table = [table for tables in rounds for table in tables]
    if len({len(table) for table in every_table}) > 1:
        return None
    counts: defaultdict[int, list[int]] = defaultdict(lambda: [0] * len(every_table[0]))
    for table in every_table:
        for seat, player in enumerate(table):
            for played in seats_played(seat, len(table), games % len(table)):
                counts[player][played] += 1
    return max((_spread(counts[player]) for player in field & counts.keys()), default=0)


def _spread(values: list[int]) -> int:
    return max(values, default=0) - min(values, default=0)
