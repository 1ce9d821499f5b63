import pytest

from tests.engine.games import dealt, played_out
from tracker.engine import DECK, AgainstTheRules, Card, Deal, Play, Rules, State, cards, new_game
from tracker.engine.captures import plays_of


def play(codes):
    card, *captures = cards(codes)
    return Play(card, tuple(captures))


def after(state, *plays):
    return state.after(map(play, plays))


def options(state, code):
    return [str(option) for option in state.legal_plays() if option.card == code]


@pytest.mark.parametrize(("players", "size"), [(2, 12), (3, 8), (4, 6)])
def test_a_deal_has_24_cards_in_hands_4_in_the_layout_and_24_in_the_stock(players, size):
    state = new_game(players)
    assert [len(hand) for hand in state.hands] == [size] * players
    assert (len(state.table), len(state.stock)) == (4, 24)
    assert (state.to_play, state.dealer) == (0, players - 1)


def test_a_seed_decides_the_deal():
    assert new_game(3, seed=7) == new_game(3, seed=7) != new_game(3, seed=8)


@pytest.mark.parametrize(
    ("deck", "players"), [(DECK, 1), (DECK, 5), (DECK[1:], 2), (DECK[1:] + DECK[1:2], 2)]
)
def test_a_deal_needs_a_whole_deck_and_two_to_four_players(deck, players):
    with pytest.raises(AgainstTheRules):
        Deal.from_deck(deck, players)


def test_the_dealer_is_one_of_the_players():
    with pytest.raises(AgainstTheRules, match="dealer"):
        State.start(Deal.from_deck(DECK, 2), dealer=2)


def test_low_cards_make_ten_and_high_cards_match_their_rank_in_any_suit():
    pairs = {
        f"{card.rank_name}+{other.rank_name}"
        for card in DECK
        for other in DECK
        if card.rank <= other.rank and card != other and plays_of(card, [other], ())[0].captures
    }
    assert pairs == {"A+9", "2+8", "3+7", "4+6", "5+5", "10+10", "J+J", "Q+Q", "K+K"}


def test_a_capture_puts_both_cards_in_the_pile_and_a_discard_stays():
    start = dealt("7D 9C QD 5H", ["3D", ""], "10S")
    state = after(start, "3D 7D", "10S")
    assert state.piles == (cards("3D 7D"), ())
    assert state.scores == (10, 0)
    assert state.table == cards("9C QD 5H 10S")
    assert state.to_play == 1
    assert start.table == cards("7D 9C QD 5H")


def test_the_player_chooses_one_match_for_the_hand_card_and_for_the_stock_card():
    state = dealt("7D 7S QD QC", ["3D", ""], "QH")
    assert options(state, "3D") == ["3D x 7D", "3D x 7S"]
    assert options(after(state, "3D 7S"), "QH") == ["QH x QD", "QH x QC"]


def test_the_stock_card_may_capture_the_card_just_played():
    state = after(dealt("7D 9C QD 5H", ["KS", ""], "KH"), "KS", "KH KS")
    assert state.piles[0] == cards("KH KS")


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        ("3D", "3♦ must capture 7♦ / 7♠"),
        ("3D 7D 7S", "3♦ must capture"),
        ("KS QD", "K♠ captures nothing"),
        ("QH QD", "Q♥ cannot be played now"),
    ],
)
def test_a_play_against_the_rules_is_refused_with_the_reason(attempt, reason):
    with pytest.raises(AgainstTheRules, match=reason):
        after(dealt("7D 7S QD 5H", ["3D KS", "QH"]), attempt)


def test_a_player_may_discard_while_holding_a_capture_unless_must_capture():
    game = "7D 9C QD 5H", ["3D KS", ""]
    assert options(dealt(*game), "KS") == ["KS"]
    with pytest.raises(AgainstTheRules, match="must be played"):
        after(dealt(*game, rules="must-capture"), "KS")


@pytest.mark.parametrize("rank", ["5", "10", "J", "Q", "K"])
def test_the_fourth_card_sweeps_three_in_the_layout(rank):
    state = dealt(f"{rank}S {rank}D 2C {rank}C", [f"{rank}H", ""])
    assert options(state, f"{rank}H") == [f"{rank}H x {rank}S {rank}D {rank}C"]
    assert after(state, f"{rank}H {rank}C {rank}S {rank}D").table == cards("2C")


def test_three_low_cards_are_no_sweep():
    assert len(options(dealt("7S 7D 7C KC", ["3H", ""]), "3H")) == 3


@pytest.mark.parametrize("rank", ["5", "10", "J", "Q", "K"])
def test_the_dealer_takes_four_of_a_kind_that_pair_with_each_other(rank):
    layout = " ".join(rank + suit for suit in "SHDC")
    state = dealt(layout, dealer=0)
    assert (state.table, state.piles) == ((), (cards(layout), ()))


def test_four_of_another_rank_stay_on_the_table():
    assert dealt("2S 2H 2D 2C").table == cards("2S 2H 2D 2C")


def test_under_any_four_the_dealer_takes_them_and_at_the_end_their_partners():
    state = dealt("2S 2H 2D 2C", rules="any-four")
    assert state.piles[1] == cards("2S 2H 2D 2C")
    end = played_out(state)
    assert set(cards("8S 8H 8D 8C")) <= set(end.piles[1])
    assert end.table == ()


@pytest.mark.parametrize(
    ("layout", "hand", "capture", "seat"),
    [
        ("5D 9C QD 7D", "5H", "5H 5D", 0),
        ("5D 5S 5C 7D", "5H", "5H 5D 5S 5C", 0),
        ("5D 5H 5C 7D", "5S", "5S 5D 5H 5C", None),
        ("5S 9C QD 7D", "5H", "5H 5S", None),
    ],
)
def test_the_double_red_five_is_a_red_five_capturing_the_other(layout, hand, capture, seat):
    assert after(dealt(layout, [hand, ""], rules="double-red-five=10"), capture).red_five == seat


def test_the_dealers_four_fives_are_no_double_red_five():
    assert played_out(dealt("5S 5H 5D 5C", rules="double-red-five=10")).red_five is None


def test_results_come_only_at_the_end_and_plays_only_before_it():
    with pytest.raises(AgainstTheRules, match="not over"):
        new_game(2).results()
    with pytest.raises(AgainstTheRules, match="is over"):
        played_out(new_game(2, seed=1)).play(Play(Card("AS")))


def test_a_view_is_the_same_wherever_the_hidden_cards_lie():
    deck = new_game(3, seed=1).deal.deck
    other = deck[:8] + deck[28:44] + deck[24:28] + deck[8:24] + deck[:43:-1]
    first, second = (State.start(Deal.from_deck(order, 3)) for order in (deck, other))
    assert first.view(0) == second.view(0)
    assert first.view() == second.view()
    assert len(first.view(0).unseen) == 40


def test_the_stock_card_shows_only_once_the_hand_card_is_played():
    state = dealt("7D 9C QD 5H", ["KS", ""], "10S")
    assert state.view(0).turned is None
    view = after(state, "KS").view(1)
    assert (view.turned, view.stock_size, view.hand_sizes) == ("10S", 23, (11, 12))
    assert view.legal_plays() == []


def test_under_peek_only_the_last_player_sees_the_bottom_card():
    state = new_game(3, Rules(peek=True), seed=1)
    bottoms = [state.view(seat).bottom for seat in (None, 0, 1, 2)]
    assert bottoms == [None, None, None, state.stock[-1]]
    assert new_game(3, seed=1).view(2).bottom is None
