from random import Random

import pytest

from tests.bots.games import play
from tests.engine.games import dealt
from tracker.bots import explain, hint
from tracker.engine import new_game


@pytest.mark.parametrize(
    ("hand", "chosen", "reason"),
    [
        ("9H 2S KS QS JS 4S", "9H x AH", "9♥ takes A♥ for 30 points, the most on offer."),
        ("9H 9D 9S 9C 2S KS", "2S x 8H", "nobody else can take your bigger capture"),
        ("9H 2S KS QS JS 4S", "2S x 8H", "fewer points now"),
        ("7S KS QS JS 4S 4C", "7S x 3S", "for no points"),
        ("5D KS QS JS 4S 4C", "5D x 5H", "every opponent pays"),
        ("KH KD KS KC 4S 4C", "KH", "Only you can capture K♥"),
        ("KH KS QS JS 4S 4C", "KS", "You hold a match for K♠"),
        ("7S KS QS JS 4S 4C", "QS", "worth more later"),
        ("10H KS QS JS 4S 4C", "QS", "worth no points"),
        ("10H KS QS JS 4S 4C", "10H", "cost you least"),
    ],
)
def test_the_reason_fits_the_play(hand, chosen, reason):
    view = dealt("AH 8H 3S 5H", (hand, "", "", ""), rules="double-red-five=10").view(0)
    assert reason in explain(view, play(chosen))


def test_a_hint_is_a_legal_play_with_its_reason():
    view = new_game(3, seed=1).view(0)
    suggested, reason = hint(view, Random(0))
    assert suggested in view.legal_plays()
    assert reason == explain(view, suggested)
