"""Written games for the tests of audits, replays, rulings and reviews."""

from dataclasses import replace
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.bots.games import greedy, play
from tests.engine.games import dealt, played_out, recorded
from tracker.bots.games import play_out
from tracker.engine import Play, audit, cards
from tracker.models import Link
from tracker.services.links import link_for


def missed_sweep():
    """Three players. In turn 3, Ana lays down K♣ beside the other three kings."""
    state = dealt("KH KS KD 9H", ("2S", "2C", "KC"), stock="3S 3C 4S")
    state = state.after(map(play, ("2S", "3S", "2C", "3C", "KC x KH KS KD")))
    record = recorded(played_out(state))
    turns = list(record.turns)
    turns[2] = turns[2]._replace(hand=Play(*cards("KC")))
    return replace(record, turns=tuple(turns))


def blunder():
    """Four players. In turn 1, Mei throws away a king when 9♥ would take A♣."""
    state = dealt("AC 3S 3C QS", ("9H KS 2S 4S 5S JS", "", "", "")).play(play("KS"))
    return recorded(play_out(state, [greedy] * 4, Random(0)), with_deal=False)


def stored_scores(game):
    return tuple(game.seats.values_list("score", flat=True))


def counted(record):
    return audit(record).counted


def as_file(content):
    return SimpleUploadedFile("games.txt", content)


def watch_link(match):
    scope = {"tournament": match.tournament} if match.tournament else {"match": match}
    return link_for(Link.Role.WATCH, **scope)
