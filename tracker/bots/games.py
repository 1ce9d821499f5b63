"""Bots playing a game against each other."""

from collections.abc import Sequence
from random import Random

from tracker.bots import Bot
from tracker.engine import State
from tracker.engine.deals import TURNS


def play_out(state: State, bots: Sequence[Bot], rng: Random) -> State:
    """The finished game, with one bot to a seat, each shown only its own view."""
    players = len(bots)
    for made in range(len(state.plays), 2 * TURNS):
        seat = made // 2 % players
        state = state.play(bots[seat](state.view(seat), rng))
    return state
