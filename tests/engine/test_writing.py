from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.games import short_game
from tracker.engine import Record, read_record, write_record

WRITTEN = """\
Players: Mei, Tom, Ana
Dealer: Mei
Rules: par-wins, double-red-five=10
Date: 25/12/2026
Layout: KS 7D KD KC
Hand Mei: 3D 2S
Stock: 10S KH

1. 3D x 7D / 10S
2. Ana: - / KH x KS KD KC  # by the clock

Scores: 92, 58, 90
Ruling: 90, 60, 70
Red five: Mei
"""
AWKWARD = [
    *("Lee, Kim", "a;b", "#1", "No: 1", '"Al"', 'Al "Ace', "“Al”", "=1+1", "<b>Al</b>", "\\"),
    *(
        "陳美玲",
        "Ｍｅｉ",
        "甲、乙",
        "＂",
        " Al ",
        "A  B",
        "A\nB",
        "A\u2028B",
        "A\0",
        "",
        "-",
        "none",
    ),
    *(
        "Tom and Jerry",
        "Al Jr.",
        "tom",
        "Scores",
        "Hand",
        "Date",
        "7",
        "3D / 4S",
        "e\u0301",
        "👩‍🦳",
    ),
]


def with_name(name, seat=0):
    """The name is on every kind of line that can hold one."""
    record = read_record(WRITTEN)
    players = ["Tom", "Ana"]
    players.insert(seat, name)
    turns = tuple(turn._replace(seat=seat) for turn in record.turns)
    hands = (record.hands[0],) * 3
    return replace(
        record, players=tuple(players), dealer=seat, red_five=seat, turns=turns, hands=hands
    )


def test_a_record_is_written_in_one_spelling():
    typed = WRITTEN.replace("3D x 7D / 10S", "♦3×方塊7/ts").replace("Scores", "score")
    assert write_record(read_record(typed)) == WRITTEN


def test_a_game_kept_by_totals_is_three_lines():
    record = Record(("Mei", "Tom"), scores=(110, 100))
    assert write_record(record) == "Players: Mei, Tom\nDealer: Tom\nScores: 110, 100\n"


@pytest.mark.parametrize("seat", [0, 2])
@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_survives(name, seat):
    assert read_record(write_record(with_name(name, seat))) == with_name(name, seat)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text() | st.text('"“”\\#:,. ()u0aＡ＂＼'), st.integers(0, 2))
def test_any_name_and_any_note_survive(text, seat):
    record = replace(with_name(text, seat), notes=(("Event", text),))
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize("value", AWKWARD)
def test_an_awkward_note_survives(value):
    record = replace(with_name("Event"), notes=(("Event", value), ("Note", value)))
    assert read_record(write_record(record)) == record


def test_two_people_with_one_name_are_told_apart():
    record = Record(("Mei", "Mei", "Mei"), dealer=1, scores=(80, 80, 80))
    again = read_record(write_record(record))
    assert (again.players, again.dealer) == (("Mei", "Mei (2)", "Mei (3)"), 1)


def test_a_comment_stays_on_its_line():
    record = read_record(short_game("1. 2S / 4S"))
    record = replace(record, turns=(record.turns[0]._replace(comment="late\nScores: 1"),))
    assert write_record(record).endswith("1. 2S / 4S  # late Scores: 1\n")
