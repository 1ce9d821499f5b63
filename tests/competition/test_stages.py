import pytest

from tracker.competition.stages import DECIDED, Cut, Stage, cut, games_needed, rank_stages
from tracker.competition.standings import Tally


def stage(preferred=(), **nets):
    """A net of None is someone who has not played."""
    tallies = {
        who: Tally() if net is None else Tally(games=4, net=net) for who, net in nets.items()
    }
    return Stage(tallies, preferred)


def ranks(*stages):
    return [(placing.rank, placing.who) for placing in rank_stages(stages)]


def test_later_stages_rank_above_earlier_ones_and_start_from_zero():
    stages = stage(a=90, b=50, c=10, d=5), stage(a=-20, b=5, c=15), stage(b=1, c=-1)
    assert ranks(*stages) == [(1, "b"), (2, "c"), (3, "a"), (4, "d")]
    assert [(p.stage, p.tally.net) for p in rank_stages(stages)] == [
        (2, 1),
        (2, -1),
        (1, -20),
        (0, 5),
    ]


def test_a_final_not_yet_played_keeps_the_order_of_the_cut():
    assert ranks(stage(a=9, b=5, c=7), stage(b=None, a=None)) == [(1, "a"), (2, "b"), (3, "c")]


def test_a_finalist_who_does_not_play_comes_after_those_who_do():
    assert ranks(stage(a=9, b=5, c=1), stage(a=None, b=-3)) == [(1, "b"), (2, "a"), (3, "c")]


def test_someone_with_no_games_is_unranked():
    assert ranks(stage(a=None, b=-5)) == [(1, "b"), (None, "a")]


def test_a_tie_in_the_final_is_shared_whatever_came_before():
    assert ranks(stage(a=9, b=5, c=1), stage(a=0, b=0)) == [(1, "a"), (1, "b"), (3, "c")]


def test_the_organiser_decides_a_tie_and_the_others_stay_level():
    placings = rank_stages([stage(["c"], a=5, b=5, c=5, d=0)])
    assert [(p.rank, p.who, p.tie_break) for p in placings] == [
        (1, "c", DECIDED),
        (2, "a", DECIDED),
        (2, "b", DECIDED),
        (4, "d", None),
    ]


def test_a_decision_does_nothing_once_the_tie_is_gone():
    assert ranks(stage(["b"], a=6, b=5)) == [(1, "a"), (2, "b")]


@pytest.mark.parametrize(
    ("games", "share", "needed"), [(4, 75, 3), (5, 75, 4), (8, 50, 4), (4, 0, 1)]
)
def test_the_share_of_games_is_rounded_up(games, share, needed):
    assert games_needed(games, share) == needed


def test_someone_who_scores_and_goes_home_takes_no_title():
    placings = rank_stages([Stage({"a": Tally(games=1, net=90), "b": Tally(games=4, net=20)})])
    assert cut(placings, 1, games_needed(4)) == Cut(["b"], [], 0)


def test_a_tie_across_the_cut_is_left_to_the_organiser():
    placings = rank_stages([stage(a=9, b=5, c=5, d=5, e=0)])
    assert cut(placings, 3) == Cut(["a"], ["b", "c", "d"], 2)
    assert cut(placings, 4) == Cut(["a", "b", "c", "d"], [], 0)
    assert cut(placings, 3, absent={"c"}) == Cut(["a", "b", "d"], [], 0)
