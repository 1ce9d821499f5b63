"""The two bots that do not look ahead."""

from random import Random

from tracker.engine import Play, View
from tracker.engine.captures import plays_of


def random_play(view: View, rng: Random) -> Play:
    """Any legal play, each as likely as the others."""
    plays = view.legal_plays()
    # Only random() is promised to give the same numbers in every version of Python.
    return plays[int(rng.random() * len(plays))]


def greedy(view: View, rng: Random) -> Play:
    """The capture worth most, even 0, or else the cheapest discard; ties go to the first card."""
    table, layout = view.table, view.layout
    if view.turned:
        plays = plays_of(view.turned, table, layout)
    else:
        wanted = {card.partner for card in table}
        plays = []
        for card in view.hand:
            if card.rank in wanted:
                plays += plays_of(card, table, layout)
    if len(plays) == 1:
        return plays[0]

    values = view.rules.values(view.players)
    if not plays:
        return Play(min(view.hand, key=values.__getitem__))
    best, most = plays[0], -1
    for play in plays:
        worth = values[play.card]
        for card in play.captures:
            worth += values[card]
        if worth > most:
            best, most = play, worth
    return best
