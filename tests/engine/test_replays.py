from tests.engine.games import short_game
from tracker.engine import Record, audit, cards, read_record, replay

RECORD = read_record(short_game("1. 3D x 7D / 10S", "2. Ana: QH / -", "3. 2S / 4S"))


def test_the_first_step_is_the_opening_with_the_hands_that_later_plays_show():
    opening = replay(RECORD).steps[0]
    assert (opening.turn, opening.seat, opening.play) == (0, None, None)
    assert opening.table == RECORD.layout
    assert opening.hands == (cards("3D 2S"), (), cards("QH"))
    assert (opening.hand_sizes, opening.stock_size) == ((8, 8, 8), 24)


def test_a_step_shows_the_cards_after_its_play():
    step = replay(RECORD).steps[1]
    assert (step.turn, step.seat, step.from_stock, str(step.play)) == (1, 0, False, "3D x 7D")
    assert (step.table, step.piles[0]) == (cards("5H 9C QD"), cards("3D 7D"))
    assert (step.scores, step.hands[0], step.hand_sizes) == ((10, 0, 0), cards("2S"), (7, 8, 8))


def test_a_finding_is_on_its_step_with_the_cards_concerned():
    steps = replay(RECORD).steps
    assert [[(f.code, f.cards) for f in step.findings] for step in steps[2:6]] == [
        [],
        [("out-of-turn", ()), ("missed-capture", cards("QH QD"))],
        [("missed-play", ())],
        [],
    ]
    assert (steps[4].play, steps[4].stock_size) == (None, 23)


def test_a_replay_carries_the_audit():
    assert replay(RECORD).audit == audit(RECORD)


def test_a_game_kept_by_totals_has_only_an_empty_opening():
    [opening] = replay(Record(("Mei", "Tom"), scores=(110, 100))).steps
    assert opening.table == ()
