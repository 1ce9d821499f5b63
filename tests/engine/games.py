"""Games for the engine's tests."""

from dataclasses import replace
from itertools import product
from random import Random

from tracker.engine import DECK, Deal, Record, Rules, State, audit, cards, read_record, write_record

NAMES = ("Mei", "Tom", "Ana", "Bo")

EVERY_MIX_OF_RULES = [
    Rules(*choice) for choice in product(*[(False, True)] * 4, (2, 3, 4), (0, 10), (False, True))
]


def dealt(layout, hands=("", ""), stock="", rules="", dealer=None):
    """A game in which each hand and the stock begin with the given cards."""
    parts = [cards(part) for part in (*hands, layout, stock)]
    rest = (card for card in DECK if not any(card in part for part in parts))
    sizes = [24 // len(hands)] * len(hands) + [4, 24]
    deck = []
    for part, size in zip(parts, sizes, strict=True):
        deck += [*part, *(next(rest) for _ in range(size - len(part)))]
    return State.start(Deal.from_deck(deck, len(hands)), Rules.parse(rules), dealer)


def played_out(state, seed=0):
    rng = Random(seed)
    while not state.is_over:
        state = state.play(rng.choice(state.legal_plays()))
    return state


def recorded(state, *, with_deal=True):
    record = Record.from_state(state, NAMES[: state.players])
    return record if with_deal else replace(record, hands=(), stock=())


def random_record(players=3, rules="", seed=1, *, with_deal=False):
    state = State.start(Deal.shuffled(players, Random(seed)), Rules.parse(rules))
    return recorded(played_out(state, seed), with_deal=with_deal)


def random_text(*args, **kwargs):
    return write_record(random_record(*args, **kwargs))


def short_game(*lines, layout="5H 9C QD 7D", players="Mei, Tom, Ana"):
    return "\n".join([f"Players: {players}", f"Layout: {layout}", *lines])


def audit_of(text):
    return audit(read_record(text))
