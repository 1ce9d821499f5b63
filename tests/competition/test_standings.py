from itertools import permutations

import pytest

from tracker.competition.standings import Tally, rank
from tracker.engine import settle


def tally(net=0, wins=0, firsts=0, points=0):
    return Tally(games=4, points=points, net=net, wins=wins, firsts=firsts)


def places(tallies, rank_by="net"):
    return [(standing.rank, standing.who) for standing in rank(tallies, rank_by)]


def test_a_tally_adds_up_results():
    total = Tally()
    for scores in [(92, 58, 90), (85, 55, 100), (100, 110)]:
        total.add(settle(scores)[0])
    assert total == Tally(games=3, points=277, net=12, wins=2, firsts=1)


@pytest.mark.parametrize("measure", ["net", "wins", "firsts", "points"])
def test_the_chosen_measure_ranks(measure):
    tallies = {name: tally(**{name: 3}) for name in ("net", "wins", "firsts", "points")}
    assert places(tallies, measure)[0] == (1, measure)


@pytest.mark.parametrize(
    ("rank_by", "second", "third"),
    [("net", "wins", "firsts"), ("wins", "net", "firsts"), ("firsts", "net", "wins")],
)
def test_the_other_two_measures_break_ties_in_order(rank_by, second, third):
    tallies = {"last": tally(), "middle": tally(**{third: 3}), "top": tally(**{second: 1})}
    assert [(s.who, s.tie_break) for s in rank(tallies, rank_by)] == [
        ("top", second),
        ("middle", third),
        ("last", third),
    ]


def test_level_players_share_a_rank_whatever_their_order_of_entry():
    nets = {"Mei": 30, "Tom": 0, "Ana": 0, "Bo": -30}
    for names in permutations(nets):
        standings = rank({name: tally(nets[name]) for name in names})
        assert {s.who: s.rank for s in standings} == {"Mei": 1, "Tom": 2, "Ana": 2, "Bo": 4}
        assert {s.tie_break for s in standings} == {None}


def test_someone_with_no_games_is_unranked_and_last():
    assert places({"Mei": Tally(), "Tom": tally(-50)}) == [(1, "Tom"), (None, "Mei")]


def test_nobody_gives_no_standings():
    assert rank({}) == []
