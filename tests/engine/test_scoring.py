import pytest

from tracker.engine import Rules, check_scores, settle
from tracker.engine.scoring import ImpossibleScores


def column(name, scores, rules="", red_five=None):
    return [getattr(result, name) for result in settle(scores, Rules.parse(rules), red_five)]


def test_net_is_score_minus_par():
    assert column("net", (92, 58, 90)) == [12, -22, 10]


def test_several_can_win_but_only_the_highest_is_first():
    assert column("win", (92, 58, 90)) == [True, False, True]
    assert column("first", (92, 58, 90)) == [True, False, False]


def test_players_tied_at_the_top_are_each_first():
    assert column("first", (90, 60, 90)) == [True, False, True]


def test_exactly_par_is_even_and_no_win():
    assert column("even", (80, 60, 100)) == [True, False, False]
    assert column("win", (80, 60, 100)) == [False, False, True]


def test_par_wins_only_with_three_or_four_players():
    assert column("win", (80, 60, 100), "par-wins") == [True, False, True]
    assert column("even", (70, 70, 70, 70), "par-wins") == [False] * 4
    assert column("win", (105, 105), "par-wins") == [False, False]


def test_the_double_red_five_collects_from_each_opponent_and_leaves_the_scores():
    game = (85, 75, 80), "double-red-five=10", 1
    assert column("net", *game) == [-5, 15, -10]
    assert column("first", *game) == [False, True, False]
    assert column("score", *game) == [85, 75, 80]


def test_under_zero_wins_a_lone_zero_collects_par_from_each():
    assert column("net", (200, 0, 40), "zero-wins") == [-80, 160, -80]
    assert column("net", (200, 0, 40)) == [120, -80, -40]


def test_two_zeros_collect_nothing():
    assert column("net", (240, 0, 0), "zero-wins") == [160, -80, -80]


def test_zero_wins_is_applied_before_the_red_five():
    assert column("net", (200, 0, 40), "zero-wins, double-red-five=20", 0) == [-40, 140, -100]


@pytest.mark.parametrize("scores", [(105, 105), (210, 0), (92, 58, 90), (2, 3, 75, 200)])
def test_scores_that_a_game_can_give_are_accepted(scores):
    assert check_scores(scores) is None


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        ((120, 120), "30 over: A♠ does not score with two players"),
        ((100, 100, 80), "40 over: A♣ does not score with three players"),
        ((140, 140), "70 over: the black aces"),
        ((70, 70, 70), "30 short: A♠ scores 30"),
        ((60, 60, 60, 60), "40 short: A♣ scores 40"),
        ((60, 50, 50, 50), "70 short: A♠ scores 30 and A♣"),
        ((104, 105), "1 short: a red 9 scores 10"),
        ((86, 105), "19 short: a red ace"),
        ((95, 105), "10 short: a card may have been missed"),
        ((115, 105), "10 over: a card may have been counted twice"),
        ((112, 105), "7 over: the scores of two players must add up to 210"),
    ],
)
def test_a_wrong_total_is_refused_with_its_likely_cause(scores, reason):
    with pytest.raises(ImpossibleScores, match=reason) as refusal:
        check_scores(scores)
    assert refusal.value.seat is None


def test_the_total_follows_the_house_rules():
    assert check_scores((120, 120), Rules(spade_ace_from=2)) is None


@pytest.mark.parametrize("scores", [(100, 1, 139), (150, -10, 100)])
def test_a_score_that_no_cards_make_is_refused_at_its_seat(scores):
    with pytest.raises(ImpossibleScores, match="No set of cards") as refusal:
        check_scores(scores)
    assert refusal.value.seat == 1
