import math

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support import nights
from tests.support.entries import correct_game
from tests.support.tournaments import entrant, event, matches, play_table, start_next
from tracker.models import Game, Match, Tournament
from tracker.selectors import snapshots
from tracker.selectors.snapshots import shared_ranking, shared_seats
from tracker.selectors.tournaments.standings import Standings
from tracker.services import games, players
from tracker.services.tournaments import decisions, rounds, seats
from tracker.views.tournament_pages.datatables import games_table, standings_table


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
    version, tables = fresh(cup).version, list(cup.matches.all())
    result()
    assert games_counted(cup, 0) == 1
    Game.objects.all().delete()
    Tournament.objects.update(version=version)
    Match.objects.bulk_update(tables, ["version"])
    assert games_counted(cup, math.inf) == 0


def test_a_new_name_shows_at_once(cup, organiser):
    player = entrant(cup, "P1").player
    players.rename(by=organiser, player=player, name="Mei")
    assert shared_ranking(fresh(cup)).value.lines[player.pk].name == "Mei"


def test_standings_that_are_kept_up_agree_with_a_recount(club, organiser):
    cup = event(club, 28, round_count=2, games_per_round=2, missed_net=-5)
    first = matches(start_next(organiser, cup))

    def check():
        kept, recounted = shared_ranking(fresh(cup)).value.standings, Standings(cup)
        assert list(games_table(kept.games).rows) == list(games_table(recounted.games).rows)
        assert list(standings_table(kept).rows) == list(standings_table(recounted).rows)

    for match in first[1:4]:
        play_table(organiser, match, games=1)
        check()
    rounds.close_round(by=organiser, round=cup.rounds.first())
    second = matches(start_next(organiser, cup))
    check()
    play_table(organiser, second[1])
    play_table(organiser, first[2])  # a late slip, in the same reading as another round's game
    check()
    game = first[1].games.get()
    correct_game(
        by=organiser, game=game, seen_version=game.version, scores=[280, 0, 0, 0], reason="Misread"
    )
    check()
    for change in (games.remove_game, games.restore_game):
        game.refresh_from_db()
        seen = {"seen_version": game.version} if change is games.remove_game else {}
        change(by=organiser, game=game, **seen)
        check()


def test_only_the_table_that_sent_a_result_is_read_again(cup, result, organiser):
    result()
    [earlier] = shared_ranking(fresh(cup)).value.standings.games
    play_table(organiser, matches(cup.rounds.first())[1])
    kept, _new = shared_ranking(fresh(cup)).value.standings.games
    assert kept is earlier


def test_a_longer_night_is_ranked_in_no_more_queries(club):
    night, counts = nights.night(club, 4), []
    for sittings in (2, 5):
        for _ in range(sittings):
            nights.play(night, 1)
        tonight = Tournament.objects.select_related("club").get(pk=night.pk)
        with CaptureQueriesContext(connection) as queries:
            played = shared_ranking(tonight).value.standings.games
        counts.append(len(queries))
    assert len({game.round for game in played}) == 7
    assert counts[0] == counts[1]
