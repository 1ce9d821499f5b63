from tracker.competition.duplicate import compare
from tracker.engine import settle


def nets(*scores):
    return compare([[result.net for result in settle(table)] for table in scores])


def test_with_two_tables_the_net_is_the_difference_in_that_seat():
    assert nets((150, 60), (140, 70)) == [[10, -10], [-10, 10]]


def test_with_more_it_is_measured_from_the_mean_of_the_others():
    assert nets((100, 80, 60), (90, 90, 60), (70, 80, 90)) == [
        [20, -5, -15],
        [5, 10, -15],
        [-25, -5, 30],
    ]


def test_gains_and_losses_round_alike():
    assert nets((106, 104), (105, 105), (105, 105)) == [[1, -1], [-1, 1], [-1, 1]]


def test_doing_best_with_bad_cards_is_a_gain():
    assert nets((60, 150), (50, 160))[0] == [10, -10]


def test_a_table_on_its_own_gains_and_loses_nothing():
    assert nets((150, 60)) == [[0, 0]]
    assert compare([]) == []
