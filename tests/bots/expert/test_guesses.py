from random import Random

import numpy as np
import pytest

from tests.bots.games import after_plays, play
from tests.engine.games import dealt
from tracker.bots import get_bot
from tracker.bots.expert.families import SLOT
from tracker.bots.expert.guesses import Guesses, holding_odds
from tracker.engine import Card, Rules, new_game


def held(deals, seat, card):
    family, bit = divmod(SLOT[Card(card)], 8)
    return deals.hands[seat, family] >> bit & 1


def passing_up_the_ace(rules=""):
    """Seat 0 lays down a king with A♥ on the table."""
    state = dealt("AH 3S 3C 3H", ("KS 2S 2C 4S 4C 5S", "QS", "", ""), stock="JS", rules=rules)
    return state.after([play("KS"), play("JS")]).view(1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_guess_puts_each_hidden_card_in_one_place(players):
    rules = Rules(peek=True, must_capture=True)
    for made in Random(players).sample(range(48), 8):
        state = after_plays(new_game(players, rules, seed=made), made, get_bot("random"))
        view = state.view(players - 1)
        deals = Guesses(view).draw(50, np.random.PCG64(0))
        face_down = deals.stock[24 - view.stock_size :]
        for seat, size in enumerate(view.hand_sizes):
            assert (np.bitwise_count(deals.hands[seat]).sum(axis=0) == size).all()
        for card in view.unseen:
            in_hands = sum(held(deals, seat, card) for seat in range(players))
            assert (in_hands + (face_down == SLOT[card]).sum(axis=0) == 1).all()
        assert (deals.stock[-1] == SLOT[view.bottom]).all()


def test_with_nothing_to_go_on_every_card_is_as_likely():
    view = new_game(3, seed=1).view(0)
    deals = Guesses(view).draw(8000, np.random.PCG64(0))
    for card in view.unseen:
        assert held(deals, 2, card).mean() == pytest.approx(8 / 40, abs=0.02)


def test_someone_who_passed_up_a_capture_seldom_holds_the_card_for_it():
    deals = Guesses(passing_up_the_ace()).draw(4000, np.random.PCG64(0))
    assert 0 < held(deals, 0, "9S").mean() < 0.01
    assert held(deals, 0, "8H").mean() > 0.1


def test_under_must_capture_they_never_do():
    deals = Guesses(passing_up_the_ace("must-capture")).draw(4000, np.random.PCG64(0))
    assert not held(deals, 0, "9S").any()


def test_a_player_caught_holding_back_is_read_less_confidently():
    def least_odds(bot):
        return min(holding_odds(after_plays(new_game(2, seed=2), 24, get_bot(bot)).view(1), 0))

    assert least_odds("random") > 5 * least_odds("greedy")
