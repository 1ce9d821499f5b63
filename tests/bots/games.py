"""Positions for the bots' tests."""

from random import Random

from tracker.bots import get_bot
from tracker.bots.games import play_out
from tracker.engine import Card, Deal, Play, State, cards, new_game

greedy = get_bot("greedy")


def play(text):
    card, _, captures = text.partition(" x ")
    return Play(Card(card), cards(captures))


def after_plays(state, count, bot=greedy, seed=0):
    rng = Random(seed)
    for _ in range(count):
        state = state.play(bot(state.view(state.to_play), rng))
    return state


def finished(*names, seed=0):
    return play_out(new_game(len(names), seed=seed), list(map(get_bot, names)), Random(seed))


def rearranged(state, seat, seed=0):
    """The same plays, with the cards that this seat has not seen dealt elsewhere."""
    hidden = list(state.view(seat).unseen)
    swaps = dict(zip(hidden, Random(seed).sample(hidden, len(hidden)), strict=True))
    deal = Deal.from_deck([swaps.get(card, card) for card in state.deal.deck], state.players)
    return State.start(deal, state.rules, state.dealer).after(state.plays)
