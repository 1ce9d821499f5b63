import pytest

from tests.support import make
from tests.support.tournaments import event, play_out, play_round, seating
from tracker.models import Link, Player
from tracker.selectors.links import find_link
from tracker.selectors.tournaments.standings import Standings
from tracker.services import players, roster
from tracker.services.writes import Conflict, Refused


def results(tournament):
    return {line.name: line.tally for line in Standings(tournament).lines}


def rounds_of(tournament, name):
    return [n for n, tables in enumerate(seating(tournament), 1) if any(name in t for t in tables)]


@pytest.fixture
def cup(club, organiser):
    """Twelve players, after two rounds of four."""
    made = event(club, 12, round_count=4)
    for _ in range(2):
        play_round(organiser, made)
    return made


def test_a_late_arrival_is_seated_from_the_next_round_and_played_rounds_stay(organiser, cup):
    before = seating(cup)
    roster.enter(by=organiser, tournament=cup, people=["Late"])
    assert seating(cup)[:2] == before[:2]
    assert rounds_of(cup, "Late") == [3, 4]
    assert sorted(map(len, seating(cup)[2])) == [3, 3, 3, 4]
    assert next(line for line in Standings(cup).lines if line.name == "Late").rank is None


def test_someone_who_leaves_keeps_their_games_and_can_come_back(organiser, cup):
    leaver, before = cup.entrants.first(), results(cup)
    roster.set_present(by=organiser, entrant=leaver, present=False)
    assert results(cup) == before
    play_round(organiser, cup)
    roster.set_present(by=organiser, entrant=leaver, present=True)
    assert rounds_of(cup, leaver.player.name) == [1, 2, 4]


def test_removal_keeps_everyone_elses_results_and_undo_brings_all_back(organiser, cup):
    gone, before = cup.entrants.first(), results(cup)
    link = find_link(Link.Role.PLAYER, player=gone.player)
    roster.remove_entrant(by=organiser, entrant=gone)
    assert results(cup) == {name: t for name, t in before.items() if name != gone.player.name}
    assert rounds_of(cup, gone.player.name) == [1, 2]
    assert find_link(Link.Role.PLAYER, player=gone.player) is None
    roster.restore_entrant(by=organiser, entrant=gone)
    assert results(cup) == before
    assert rounds_of(cup, gone.player.name) == [1, 2, 3, 4]
    assert find_link(Link.Role.PLAYER, player=gone.player) == link


def test_entering_a_removed_player_gives_their_entry_back(organiser, cup):
    gone, before = cup.entrants.first(), results(cup)
    roster.remove_entrant(by=organiser, entrant=gone)
    assert roster.enter(by=organiser, tournament=cup, people=[gone.player.name.upper()]) == 1
    assert (cup.entrants.count(), results(cup)) == (12, before)


def test_nobody_is_entered_twice_under_any_of_their_names(organiser, club):
    cup = event(club, 0)
    assert roster.enter(by=organiser, tournament=cup, people=["May", "may "]) == 1
    mei = Player.objects.create(club=club, name="Mei")
    players.merge(by=organiser, player=cup.entrants.get().player, into=mei)
    assert roster.enter(by=organiser, tournament=cup, people=["May", "Mei", mei]) == 0


def test_another_clubs_player_cannot_be_entered(organiser, club):
    theirs = Player.objects.create(club=make.club("Other"), name="Mei")
    with pytest.raises(Conflict):
        roster.enter(by=organiser, tournament=event(club, 0), people=["Tom", theirs])
    assert not club.players.exists()


def test_a_finished_tournaments_roster_stays(organiser, club):
    cup = event(club, 4, round_count=1)
    play_out(organiser, cup)
    with pytest.raises(Refused, match="finished"):
        roster.remove_entrant(by=organiser, entrant=cup.entrants.first())
    with pytest.raises(Refused, match="finished"):
        roster.enter(by=organiser, tournament=cup, people=["Late"])
