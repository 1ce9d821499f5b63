"""Whether the review ranks expert above greedy above random, and sooner than raw net does.

The three share a table, in every order of seats. A run of N games is drawn from those played, with
replacement, and succeeds if its totals put all three in order.
"""

import argparse
from itertools import permutations
from random import Random
from time import process_time

import numpy as np

from tracker.bots import get_bot
from tracker.bots.games import play_out
from tracker.bots.review import review
from tracker.engine import new_game

NAMES = ("expert", "greedy", "random")
LENGTHS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 400, 600, 1000)
RUNS = 4000
SURE = 0.95


def games(deals):
    """Each finished game, with the seats that expert, greedy and random had."""
    for number in range(deals):
        order = list(permutations(NAMES))[number % 6]
        for shift in range(3):
            seating = order[shift:] + order[:shift]
            start, bots = new_game(3, seed=number), list(map(get_bot, seating))
            yield play_out(start, bots, Random(f"moves {number}")), list(map(seating.index, NAMES))


def share_in_order(merits, length):
    picks = np.random.default_rng(0).integers(len(merits), size=(RUNS, length))
    expert, greedy, random = np.array(merits)[picks].sum(axis=1).T
    return ((expert > greedy) & (greedy > random)).mean()


def report(measure, merits):
    means = ", ".join(
        f"{name} {mean:+.1f}" for name, mean in zip(NAMES, np.mean(merits, axis=0), strict=True)
    )
    needed = next((n for n in LENGTHS if share_in_order(merits, n) >= SURE), "over 1000")
    print(f"{measure}, {len(merits)} games: {means} (target: in that order)")
    print(
        f"  in order after one game: {share_in_order(merits, 1):.0%}; "
        f"games to be {SURE:.0%} sure: {needed}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100, help="each is played three times")
    parser.add_argument("--reviews", type=int, default=40, help="how many of them are reviewed")
    options = parser.parse_args()
    nets, kept, seconds = [], [], []
    for number, (state, seats) in enumerate(games(options.deals)):
        nets.append([state.results()[seat].net for seat in seats])
        if number % 3 == 0 and len(kept) < options.reviews:
            started = process_time()
            reviewed = review(state)["seats"]
            seconds.append(process_time() - started)
            kept.append([-reviewed[seat]["lost"] for seat in seats])
    report("Review (minus the points lost)", kept)
    report("Raw net", nets)
    print(f"A review: mean {np.mean(seconds):.1f}, most {max(seconds):.1f} CPU s (target: 10)")


if __name__ == "__main__":
    main()
