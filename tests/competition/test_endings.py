import pytest

from tracker.competition.endings import Ending, winners
from tracker.competition.standings import Tally, rank

TALLIES = {
    "Mei": Tally(games=5, points=480, net=80, wins=2),
    "Tom": Tally(games=5, points=430, net=30, wins=4),
    "Ana": Tally(games=5, points=290, net=-110, wins=0),
}


@pytest.mark.parametrize(
    ("measure", "reached"), [("games", 5), ("wins", 4), ("net", 80), ("points", 480)]
)
def test_a_match_ends_as_soon_as_its_target_is_reached(measure, reached):
    met = [Ending(measure, reached + more).is_met(5, TALLIES) for more in (-1, 0, 1)]
    assert met == [True, True, False]


def test_an_open_ended_match_never_ends_by_itself():
    assert not Ending().is_met(1000, TALLIES)


def test_a_match_with_no_games_is_not_over():
    assert not Ending("wins", 1).is_met(0, {})


@pytest.mark.parametrize(
    ("measure", "decides"), [("", "firsts"), ("games", "firsts"), ("wins", "wins")]
)
def test_a_target_decides_the_ranking_and_otherwise_the_choice_does(measure, decides):
    assert Ending(measure, 3).ranks_by("firsts") == decides


def test_the_highest_wins_if_several_pass_the_target_together():
    assert winners(rank(TALLIES, Ending("wins", 2).ranks_by("net"))) == ["Tom"]


def test_level_leaders_share_the_win():
    assert winners(rank(TALLIES | {"Bo": TALLIES["Mei"]})) == ["Mei", "Bo"]


def test_nobody_wins_before_a_game_is_played():
    assert winners(rank({"Mei": Tally(), "Tom": Tally()})) == []
