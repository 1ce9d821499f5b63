import subprocess
import sys
from random import Random

import pytest

from tests.bots.games import greedy, play
from tests.engine.games import dealt
from tracker.bots import get_bot
from tracker.engine import Unreadable


def choice(state):
    return greedy(state.view(state.to_play), Random(0))


def test_greedy_counts_its_own_card_in_a_capture():
    state = dealt("9S KH 3S 3C", ("KS AH 2S 2C 4S 4C", "", "", ""))
    assert choice(state) == play("AH x 9S")


def test_greedy_captures_even_for_nothing():
    state = dealt("KS 3S 3C 3H", ("2S KC 2C 4S 4C 5S", "", "", ""))
    assert choice(state) == play("KC x KS")


def test_greedy_discards_the_first_of_its_cheapest_cards():
    state = dealt("KS 3S 3C 3H", ("AS 2H QC 2S 4S 5S", "", "", ""))
    assert choice(state) == play("QC")


def test_greedy_gives_a_tie_between_captures_to_the_first_card_in_hand():
    state = dealt("JH QH 3S 3C", ("QS JS 2S 2C 4S 4C", "", "", ""))
    assert choice(state) == play("QS x QH")


def test_greedy_takes_the_most_valuable_match_with_the_stock_card():
    state = dealt("AH AC AS KS", ("2S", "", "", ""), stock="9S").play(play("2S"))
    assert choice(state) == play("9S x AC")


def test_random_makes_every_legal_play_and_no_other():
    state, rng = dealt("AH AC 3S KS", ("9S", "")), Random(0)
    made = {get_bot("random")(state.view(0), rng) for _ in range(300)}
    assert made == set(state.legal_plays())


def test_an_unknown_bot_is_refused_with_the_known_ones():
    with pytest.raises(Unreadable, match=r"“clever”.*random, greedy, expert"):
        get_bot("clever")


def test_numpy_is_not_imported_until_the_expert_thinks():
    code = "import sys, tracker.bots as b; b.get_bot('expert'); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
