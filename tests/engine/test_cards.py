import pickle

import pytest

from tracker.engine import DECK, Card, Unreadable, cards
from tracker.engine.cards import in_order, labels


def test_the_deck_has_52_different_cards_and_half_are_red():
    assert len(set(DECK)) == 52
    assert {card.suit for card in DECK if card.is_red} == {"H", "D"}


def test_a_card_is_its_code_and_stays_one_object():
    assert Card("10H") == "10H"
    assert pickle.loads(pickle.dumps(Card("10H"))) is Card("10H")


def test_an_unknown_code_is_unreadable():
    with pytest.raises(Unreadable, match="11H"):
        Card("11H")


def test_cards_are_sorted_by_rank_and_shown_with_symbols():
    assert labels(in_order(cards("KS 10H AD AS"))) == "A♠ A♦ 10♥ K♠"
