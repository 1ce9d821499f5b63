"""Physical games for the tests of recording."""

from dataclasses import replace

from tests.engine.games import random_record
from tracker.engine import Play, replay


def clean_record(players=3, rules="", seed=1):
    return replace(random_record(players, rules, seed), scores=None)


def with_missed_capture(record):
    """The last stock card always captures. Here it is left on the table."""
    *turns, last = record.turns
    return replace(record, turns=(*turns, last._replace(stock=Play(last.stock.card))))


def scoring_piles(record):
    values = record.rules.values(len(record.players))
    return [[card for card in pile if values[card]] for pile in replay(record).steps[-1].piles]


def stored_scores(match, number=1):
    game = match.games.kept().get(number=number)
    return tuple(game.seats.values_list("score", flat=True))
