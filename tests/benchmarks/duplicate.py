"""How often the strongest player wins an event, under plain rotation and under duplicate.

Players are greedy bots that make a share of their plays at random, from none for the strongest
to 70% for the weakest in even steps. Tables of four are drawn afresh for each round of four games,
in which everyone has each seat once. Under duplicate, all the tables play the same deals.
"""

import argparse
from collections import Counter
from math import sqrt
from random import Random

from tracker.bots import get_bot
from tracker.bots.games import play_out
from tracker.competition.duplicate import compare
from tracker.engine import Deal, State

SEATS = 4
LENGTHS = (4, 8, 16, 32, 64)
MOST_CARELESS = 0.7


def careless(share):
    greedy, random = get_bot("greedy"), get_bot("random")
    return lambda view, rng: (random if rng.random() < share else greedy)(view, rng)


def event(bots, duplicate, rng):
    """Everyone's total after each of the lengths."""
    totals = [0] * len(bots)
    for game in range(max(LENGTHS)):
        if game % SEATS == 0:
            order = rng.sample(range(len(bots)), len(bots))
            tables = [order[start : start + SEATS] for start in range(0, len(order), SEATS)]
        tables = [table[1:] + table[:1] for table in tables]
        board, nets = Deal.shuffled(SEATS, rng), []
        for table in tables:
            start = State.start(board if duplicate else Deal.shuffled(SEATS, rng))
            results = play_out(start, [bots[who] for who in table], rng).results()
            nets.append([result.net for result in results])
        for table, seats in zip(tables, compare(nets) if duplicate else nets, strict=True):
            for who, net in zip(table, seats, strict=True):
                totals[who] += net
        if game + 1 in LENGTHS:
            yield game + 1, list(totals)


def measure(players, events, duplicate):
    bots = [careless(MOST_CARELESS * who / (players - 1)) for who in range(players)]
    wins, rng = Counter(), Random(players)
    gap = 0
    for _event in range(events):
        for length, totals in event(bots, duplicate, rng):
            if totals[0] == max(totals):
                wins[length] += 1 / totals.count(totals[0])
        gap += (totals[0] - totals[-1]) / length / events
    shares = "".join(f"{wins[length] / events:>6.0%}" for length in LENGTHS)
    name = "duplicate" if duplicate else "rotation"
    print(f"{players:>7} {name:<10}{shares}   strongest over weakest: {gap:.1f} a game", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=200)
    options = parser.parse_args()
    error = 50 / sqrt(options.events)
    print(f"Events won by the strongest (standard error at most {error:.1f} points), by games each")
    print("Players Format    " + "".join(f"{length:>6}" for length in LENGTHS))
    for players in (8, 16):
        for duplicate in (False, True):
            measure(players, options.events, duplicate)


if __name__ == "__main__":
    main()
