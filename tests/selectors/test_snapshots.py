import math

import pytest

from tests.support.tournaments import entrant, event, matches, play_table, start_next
from tracker.models import Game, Tournament
from tracker.selectors import snapshots
from tracker.selectors.snapshots import shared_ranking, shared_seats
from tracker.services import players
from tracker.services.tournaments import decisions, seats


def fresh(tournament):
    return Tournament.objects.get(pk=tournament.pk)


def games_counted(tournament, lag):
    return len(shared_ranking(fresh(tournament), lag).value.standings.games)


@pytest.fixture
def cup(club, organiser):
    cup = event(club)
    start_next(organiser, cup)
    shared_ranking(fresh(cup))
    return cup


@pytest.fixture
def result(cup, organiser):
    return lambda: play_table(organiser, matches(cup.rounds.first())[0])


def test_a_small_event_never_lags(cup, result):
    result()
    assert games_counted(cup, math.inf) == 1


def test_a_crowd_may_lag_behind_results_for_the_time_given(cup, result, monkeypatch):
    monkeypatch.setattr(snapshots, "CROWD", 4)
    result()
    assert games_counted(cup, math.inf) == 0
    assert games_counted(cup, 0) == 1


def test_a_crowd_never_lags_behind_a_decision(cup, result, organiser, monkeypatch):
    monkeypatch.setattr(snapshots, "CROWD", 4)
    result()
    decisions.adjust(by=organiser, entrant=entrant(cup, "P1"), net=5, reason="Bonus")
    assert games_counted(cup, math.inf) == 1


def test_seats_outlive_a_result_and_follow_a_swap(cup, result, organiser):
    before = shared_seats(fresh(cup))
    result()
    assert shared_seats(fresh(cup)) is before
    round = cup.rounds.first()
    one, other, *_ = (member.player_id for member in matches(round)[1].members.all())
    seats.swap(by=organiser, round=round, one=one, other=other)
    assert shared_seats(fresh(cup)).value.places[one][0].sitter.seat == 2


def test_going_back_to_a_backup_drops_the_snapshot(cup, result, monkeypatch):
    monkeypatch.setattr(snapshots, "FRESH_SECONDS", 0)
    version = fresh(cup).version
    result()
    assert games_counted(cup, 0) == 1
    Game.objects.all().delete()
    Tournament.objects.update(version=version)
    assert games_counted(cup, math.inf) == 0


def test_a_new_name_shows_at_once(cup, organiser):
    player = entrant(cup, "P1").player
    players.rename(by=organiser, player=player, name="Mei")
    assert shared_ranking(fresh(cup)).value.lines[player.pk].name == "Mei"
