"""Checks on a draw that share no code with the seating package."""

from collections import Counter
from itertools import combinations

from tracker.competition.seating import table_sizes

# Table size, players and rounds in which no pair may meet twice.
REPEAT_FREE = [
    *((4, 16, 5), (4, 20, 5), (4, 24, 6), (4, 28, 7), (4, 32, 8), (4, 36, 8), (4, 40, 8)),
    *((4, 48, 10), (4, 64, 16), (4, 200, 10), (3, 9, 4), (3, 15, 7), (3, 21, 7)),
]
# Two short of a full field, where a repeat is forced (docs/seating.md says why).
IMPOSSIBLE = {(4, 14, 5), (3, 7, 4)}
MEAN_SCORES = {2: (101.7, 108.3), 3: (75.1, 79.7, 85.2), 4: (63.8, 67.7, 71.5, 77.0)}


def field(count):
    return list(range(1, count + 1))


def assert_seats_everyone(rounds, players, table_size=4):
    for tables in rounds:
        assert sorted(player for table in tables for player in table) == sorted(players)
        assert sorted(map(len, tables), reverse=True) == table_sizes(len(players), table_size)


def met(rounds):
    return Counter(
        frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2)
    )


def repeats(rounds):
    return sum(times - 1 for times in met(rounds).values())


def spread(values):
    values = list(values)
    return max(values) - min(values)


def small_table_spread(rounds, players):
    turns = dict.fromkeys(players, 0)
    for tables in rounds:
        largest = max(map(len, tables))
        for table in tables:
            for player in turns.keys() & table:
                turns[player] += len(table) < largest
    return spread(turns.values())


def turn_orders(rounds, games):
    """The table of every game, with the deal passed on."""
    for tables in rounds:
        for table in tables:
            order = list(table)
            for _ in range(games):
                yield order
                order = order[1:] + order[:1]


def seat_spread(rounds, games=1):
    counts = Counter(place for order in turn_orders(rounds, games) for place in enumerate(order))
    seats = range(len(rounds[0][0]))
    return max(spread(counts[seat, player] for seat in seats) for _, player in list(counts))


def advantage(rounds, games=1):
    points = Counter()
    for order in turn_orders(rounds, games):
        means = MEAN_SCORES[len(order)]
        for player, mean in zip(order, means, strict=True):
            points[player] += mean - sum(means) / len(means)
    return points


def groups(rounds):
    """Who sits at which table, whatever the seats."""
    return [[set(table) for table in tables] for tables in rounds]
