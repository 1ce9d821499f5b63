import copy
import random
from itertools import permutations

import pytest

from tests.competition.seating_checks import (
    advantage,
    assert_seats_everyone,
    field,
    groups,
    repeats,
    spread,
)
from tracker.competition.seating import (
    CannotSeat,
    Conditions,
    Move,
    Place,
    Quality,
    draw_rotation,
    draw_swiss,
    even_seats,
    mend,
    moves_between,
    quality,
    seed_stage,
    table_sizes,
)
from tracker.competition.seating.tables import deal_out

TWELVE = [[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]]


def random_round(players, size, chance):
    sizes = table_sizes(len(players), size)
    return deal_out(chance.sample(players, len(players)), chance.sample(sizes, len(sizes)))


def test_an_unchanged_roster_moves_no_one():
    mended = mend(TWELVE, field(12), Conditions())
    assert (mended.rounds, mended.moves) == (TWELVE, [])


def test_the_last_seat_fills_the_gap_that_someone_leaves():
    mended = mend(TWELVE, set(field(12)) - {2}, Conditions())
    assert mended.rounds == [[[1, 4, 3], [5, 6, 7, 8], [9, 10, 11, 12]]]
    assert mended.moves == [Move(0, 2, Place(0, 1), None), Move(0, 4, Place(0, 3), Place(0, 1))]


def test_a_newcomer_takes_the_seat_of_someone_who_left():
    mended = mend(TWELVE, [*field(5), *field(13)[6:]], Conditions())
    assert mended.moves == [Move(0, 6, Place(1, 1), None), Move(0, 13, None, Place(1, 1))]


def test_those_who_must_move_go_where_they_have_met_no_one():
    history = [[[1, 9], [2, 7], [3, 8], [4, 6]]]
    announced = [[[1, 2], [3, 4], [5, 6], [7, 10], [8, 9]]]
    players = [1, 3, 5, 6, 7, 10, 8, 9]
    mended = mend(announced, players, Conditions(table_size=2, history=history))
    assert mended.rounds == [[[1, 8], [3, 9], [5, 6], [7, 10]]]


@pytest.mark.parametrize("seed", range(40))
def test_mending_moves_the_fewest_players_possible(seed):
    chance = random.Random(seed)
    size, before = chance.choice([2, 3, 4]), field(chance.randint(5, 12))
    announced = [random_round(before, size, chance) for _ in range(2)]
    kept = copy.deepcopy(announced)
    staying = chance.sample(before, len(before) - chance.randint(0, 3))
    players = staying + [50, 51, 52][: chance.randint(0, 3)]
    mended = mend(announced, players, Conditions(table_size=size))
    assert_seats_everyone(mended.rounds, players, size)
    assert announced == kept
    for number, tables in enumerate(announced):
        most_unmoved = max(
            sum(p in staying for table, n in zip(tables, sizes, strict=False) for p in table[:n])
            for sizes in set(permutations(table_sizes(len(players), size)))
        )
        moved = [m for m in mended.moves if m.round == number and m.before and m.after]
        assert len(moved) == len(staying) - most_unmoved


@pytest.mark.parametrize("seed", range(30))
def test_every_kind_of_draw_keeps_any_pins_that_fit(seed):
    chance = random.Random(seed)
    size, players = chance.choice([2, 3, 4]), field(chance.randint(2, 14))
    possible = random_round(players, size, chance)
    places = [(player, index) for index, table in enumerate(possible) for player in table]
    pins = dict(chance.sample(places, chance.randint(1, len(players))))
    old = [random_round(field(chance.randint(2, 16)), size, chance) for _ in range(2)]
    conditions = Conditions(table_size=size, pins=pins, history=old[:1])
    rounds = [
        *draw_rotation(players, 2, conditions),
        *mend(old[1:], players, conditions).rounds,
        draw_swiss(players, conditions),
        seed_stage(players, conditions),
    ]
    assert_seats_everyone(rounds, players, size)
    assert all(player in tables[index] for tables in rounds for player, index in pins.items())


def test_a_mend_that_fails_leaves_the_old_draw_whole():
    announced = copy.deepcopy(TWELVE)
    with pytest.raises(CannotSeat, match="pinned to table 3"):
        mend(announced, field(8), Conditions(pins={1: 2}))
    assert announced == TWELVE


def test_moves_cover_rounds_that_were_added():
    assert moves_between([], [[[7, 3]]]) == [
        Move(0, 3, None, Place(0, 1)),
        Move(0, 7, None, Place(0, 0)),
    ]


def test_after_a_swap_later_seats_make_up_for_it():
    rounds = draw_rotation(field(32), 8, Conditions())
    rounds[0][0].reverse()
    evened = even_seats(rounds[1:], Conditions(history=rounds[:1]))
    assert groups(evened) == groups(rounds[1:])
    assert spread(advantage(rounds).values()) > 26
    assert spread(advantage(rounds[:1] + evened).values()) < 6
    assert repeats(rounds[:1] + evened) == 0


def test_quality_reports_repeats_seats_and_small_tables():
    rounds = [[[1, 2, 3], [4, 5]], [[1, 2, 4], [3, 5]]]
    assert quality(rounds) == Quality(
        repeats=1,
        most_meetings=2,
        worst_pair=(1, 2),
        seat_spread=None,
        advantage_spread=16.4,
        small_table_spread=2,
    )


def test_quality_counts_every_game_and_only_the_players_asked_for():
    rounds = [[[1, 2, 3, 4]], [[3, 4, 1, 2]]]
    assert quality(rounds).seat_spread == 1
    assert quality(rounds, games=2) == Quality(6, 2, (1, 2), 0, 0, 0)
    assert quality(rounds, players=[3, 4]).repeats == 1


def test_no_rounds_have_nothing_wrong_with_them():
    assert quality([]) == Quality(0, 0, None, 0, 0, 0)
    assert mend([], field(4), Conditions()).rounds == even_seats([], Conditions()) == []
