import numpy as np

from tracker.bots.expert import training
from tracker.bots.expert.playouts import fresh_games
from tracker.bots.expert.policies import careful_policy, greedy_policy
from tracker.bots.expert.worth import learnt
from tracker.engine import Rules


def last_seats_net(corrections):
    playouts = fresh_games(Rules(), 2, 8000, np.random.PCG64(0))
    for turn in range(24):
        careful = turn % 2 and careful_policy(Rules(), 2, corrections[turn])
        playouts.play_from_hand(turn, careful if turn % 2 else greedy_policy(3, 2))
        playouts.play_from_stock(turn)
    return playouts.net(1).mean()


def test_a_little_training_helps_and_the_stored_corrections_help_more(monkeypatch):
    monkeypatch.setattr(training, "BATCHES", 2)
    untrained, briefly = training.train(2, rounds=0), training.train(2, rounds=6)
    assert last_seats_net(untrained) + 1 < last_seats_net(briefly) < last_seats_net(learnt(2))
