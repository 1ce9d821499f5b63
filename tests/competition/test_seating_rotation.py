import copy

import pytest

from tests.competition.seating_checks import (
    IMPOSSIBLE,
    REPEAT_FREE,
    advantage,
    assert_seats_everyone,
    field,
    groups,
    met,
    repeats,
    seat_spread,
    small_table_spread,
    spread,
)
from tracker.competition.seating import CannotSeat, Conditions, algebra, draw_rotation, table_sizes


def draw(players, rounds, **conditions):
    return draw_rotation(field(players), rounds, Conditions(**conditions))


@pytest.mark.parametrize(
    ("players", "table_size", "sizes"),
    [
        (2, 4, [2]),
        (5, 4, [3, 2]),
        (6, 4, [3, 3]),
        (7, 4, [4, 3]),
        (9, 4, [3, 3, 3]),
        (13, 4, [4, 3, 3, 3]),
        (4, 3, [2, 2]),
        (3, 2, [3]),
        (7, 2, [3, 2, 2]),
    ],
)
def test_no_one_sits_out_at_the_fewest_tables(players, table_size, sizes):
    assert table_sizes(players, table_size) == sizes


@pytest.mark.parametrize(
    ("size", "players", "rounds"),
    [
        (size, players - short, rounds)
        for size, players, rounds in REPEAT_FREE
        for short in (0, 1, 2)
        if (size, players - short, rounds) not in IMPOSSIBLE
    ],
)
def test_no_pair_meets_twice_in_full_and_slightly_short_fields(size, players, rounds):
    drawn = draw(players, rounds, table_size=size, seed=players)
    assert len(drawn) == rounds
    assert_seats_everyone(drawn, field(players), size)
    assert repeats(drawn) == 0
    assert small_table_spread(drawn, field(players)) <= 1


@pytest.mark.parametrize("seed", [-1, 0, 5, 2**70])
def test_a_tight_field_is_repeat_free_for_any_seed(seed):
    assert repeats(draw(24, 6, seed=seed)) == 0


@pytest.mark.parametrize("players", [2, 4, 6, 12, 30])
def test_tables_of_two_make_a_full_round_robin(players):
    drawn = draw(players, players - 1, table_size=2)
    assert list(met(drawn).values()) == [1] * (players * (players - 1) // 2)
    assert seat_spread(drawn) <= 1


@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_formulas_never_repeat_a_pair(size):
    for tables in range(1, 37):
        design = algebra.construct(tables, size, 60)
        assert_seats_everyone(design, range(tables * size), size)
        assert repeats(design) == 0


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("players", [2, 3, 5, 7, 9, 10, 13, 21, 53])
def test_the_same_people_do_not_keep_getting_the_small_tables(players, size):
    drawn = draw(players, 3, table_size=size)
    assert_seats_everyone(drawn, field(players), size)
    assert small_table_spread(drawn, field(players)) <= 1


@pytest.mark.parametrize(("players", "rounds", "most"), [(4, 30, 30), (8, 7, 3), (16, 7, 2)])
def test_repeats_that_cannot_be_avoided_are_spread_over_all_pairs(players, rounds, most):
    times = met(draw(players, rounds))
    assert len(times) == players * (players - 1) // 2
    assert max(times.values()) == most


def test_in_a_small_field_no_pair_is_together_in_every_round():
    assert max(met(draw(5, 4)).values()) == 3


@pytest.mark.parametrize("games", [1, 2, 3, 4, 6])
@pytest.mark.parametrize("size", [2, 3, 4])
def test_at_full_tables_counts_of_the_seats_differ_by_at_most_one(size, games):
    for rounds in range(1, 9):
        drawn = draw(size * 11, rounds, table_size=size, games=games, seed=rounds)
        assert seat_spread(drawn, games) <= 1


@pytest.mark.parametrize(("players", "rounds", "games"), [(13, 4, 1), (22, 4, 2), (31, 8, 1)])
def test_at_mixed_tables_seat_advantage_is_evened_out(players, rounds, games):
    assert spread(advantage(draw(players, rounds, games=games), games).values()) < 6 * games


def test_a_seed_gives_the_same_draw_on_every_machine():
    assert draw(7, 3, seed=1) == [
        [[1, 6, 4, 5], [7, 2, 3]],
        [[4, 7, 2, 6], [3, 5, 1]],
        [[5, 3, 1, 7], [6, 2, 4]],
    ]


def test_the_seed_decides_the_draw_and_the_order_of_entry_does_not():
    players = [3, 90, 14, 7, 21, 8, 55, 1000]
    drawn = draw_rotation(players, 3, Conditions(seed=1))
    assert_seats_everyone(drawn, players)
    assert drawn == draw_rotation(reversed(players), 3, Conditions(seed=1))
    assert drawn != draw_rotation(players, 3, Conditions(seed=2))


def test_changing_a_draw_does_not_change_the_next_one():
    first = draw(16, 5)
    kept = copy.deepcopy(first)
    first[0][0].clear()
    assert draw(16, 5) == kept


def test_a_redraw_avoids_the_history_and_leaves_it_alone():
    history = draw(22, 2)
    kept = copy.deepcopy(history)
    players = [*field(22)[3:], 40, 41]
    rest = draw_rotation(players, 2, Conditions(history=history, seed=9))
    assert_seats_everyone(rest, players)
    assert repeats(history + rest) == 0
    assert small_table_spread(history + rest, players) <= 1
    points = advantage(history + rest)
    assert spread(points[player] for player in players) < 10
    assert history == kept


def test_a_tight_rotation_can_be_drawn_a_few_rounds_at_a_time():
    history = draw(32, 4, seed=3)
    whole = history + draw(32, 4, seed=3, history=history)
    assert (repeats(whole), seat_spread(whole)) == (0, 0)


def test_a_late_arrival_after_one_round_costs_a_tight_rotation_nothing():
    history = draw(31, 1, seed=1)
    assert repeats(history + draw(32, 7, seed=2, history=history)) == 0


def test_a_redraw_is_as_good_as_the_draw_that_it_replaces():
    old = draw(28, 7)
    rest = draw_rotation(field(27), 4, Conditions(history=old[:3], seed=5), replacing=old[3:])
    assert repeats(old[:3] + rest) == 0


@pytest.mark.parametrize(
    ("players", "rounds", "pins"),
    [(16, 5, {4: 3}), (31, 8, {4: 0}), (32, 8, {1: 0, 2: 5, 3: 7}), (22, 4, {1: 0, 2: 5, 99: 0})],
)
def test_pins_cost_no_repeats_and_no_fairness(players, rounds, pins):
    drawn = draw(players, rounds, pins=pins)
    assert_seats_everyone(drawn, field(players))
    assert all(p in tables[pins[p]] for tables in drawn for p in pins if p <= players)
    assert repeats(drawn) == 0
    assert small_table_spread(drawn, field(players)) <= 1


def test_four_players_pinned_together_make_theirs_the_large_table():
    drawn = draw(13, 3, pins=dict.fromkeys([1, 2, 3, 4], 2))
    assert [tables[2] for tables in groups(drawn)] == [{1, 2, 3, 4}] * 3


def test_no_rounds_is_an_empty_draw():
    assert draw(8, 0) == []


@pytest.mark.parametrize(
    ("players", "rounds", "conditions", "message"),
    [
        ([], 1, {}, "from 2 to 2000 players, not 0"),
        ([1], 1, {}, "from 2 to 2000 players, not 1"),
        (field(2001), 1, {}, "not 2001"),
        ([1, 2, 2], 1, {}, "Player 2 is listed more than once"),
        (field(8), -1, {}, "up to 200 rounds, not -1"),
        (field(2000), 21, {}, "up to 20 rounds, not 21"),
        (field(8), 1, {"table_size": 5}, "2, 3 or 4 players, not 5"),
        (field(8), 1, {"games": 0}, "at least one game"),
        (field(8), 1, {"pins": {3: 2}}, "pinned to table 3, but the last table is 2"),
        (field(8), 1, {"pins": dict.fromkeys(field(5), 1)}, "5 players .* table 2, .* only 4"),
        (field(13), 1, {"pins": {p: p % 2 for p in field(8)}}, "4 players .* seats only 3"),
    ],
)
def test_an_impossible_request_is_refused_with_its_cause(players, rounds, conditions, message):
    with pytest.raises(CannotSeat, match=message):
        draw_rotation(players, rounds, Conditions(**conditions))
