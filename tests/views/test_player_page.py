import pytest
from django.urls import reverse

from tests.support.entries import save_totals
from tests.support.hall import player_url, public_url, table_url, words
from tests.support.tournaments import (
    entrant,
    event,
    lines,
    matches,
    play_out,
    play_round,
    play_table,
    seating,
    start_next,
)
from tracker.models import Link, Player
from tracker.services import roster
from tracker.services.links import link_for, replace_link
from tracker.services.tournaments import draws, seats


def test_before_the_draw_it_says_to_wait(client, club):
    assert "as soon as you are drawn" in words(client.get(player_url(event(club), "P1")))


def test_someone_who_left_is_sent_to_the_organiser(client, club, organiser):
    cup = event(club)
    roster.set_present(by=organiser, entrant=entrant(cup, "P1"), present=False)
    assert "not checked in" in words(client.get(player_url(cup, "P1")))


def test_a_round_that_someone_left_halfway_is_still_among_their_rounds(client, club, organiser):
    cup = event(club, games_per_round=2)
    match = matches(start_next(organiser, cup))[0]
    name = seating(cup)[0][0][0]
    save_totals(by=organiser, match=match, number=1, scores=[100, 60, 60, 60])
    roster.set_present(by=organiser, entrant=entrant(cup, name), present=False)
    text = words(client.get(player_url(cup, name)))
    assert "You have left" in text
    assert "Round 1 1 1 +30" in text


def test_a_drawn_round_shows_the_table_the_seat_and_the_dealer(client, club, organiser):
    cup = event(club)
    draws.draw(by=organiser, tournament=cup)
    table = seating(cup)[0][1]
    text = words(client.get(player_url(cup, table[2])))
    assert "Table 2 Seat 3" in text
    assert f"{table[3]} Deals" in text
    assert "Enter the scores" not in text


def test_an_open_round_has_one_button_to_the_pad_and_the_time_left(client, club, organiser):
    cup = event(club, round_minutes=20)
    round = start_next(organiser, cup)
    url = player_url(cup, seating(cup)[0][0][0])
    page = client.get(url).text
    assert reverse("pad", args=[url.split("/")[2], matches(round)[0].pk]) in page
    assert f'ends="{int(round.started_at.timestamp()) + 1200}000"' in page


def test_the_deal_passes_on_with_each_game(client, club, organiser):
    cup = event(club, 4, games_per_round=2)
    round = start_next(organiser, cup)
    first, second, *_ = seating(cup)[0][0]
    client.get(player_url(cup, first))
    play_table(organiser, matches(round)[0], games=1)
    text = words(client.get(player_url(cup, first)))
    assert "Game 2 of 2" in text
    assert f"{first} Deals" in text
    assert f"{second} Leads" in text


def test_an_online_table_is_a_button_away(client, club, organiser):
    cup = event(club, 4, online=True)
    start_next(organiser, cup)
    assert "Go to your table" in words(client.get(player_url(cup, "P1")))
    assert "open your own link" in words(client.get(table_url(cup, 1)))


def test_the_standing_is_the_players_own(client, club, organiser):
    cup = event(club)
    play_round(organiser, cup)
    assert f"Rank {lines(cup)['P3'].rank} / 8" in words(client.get(player_url(cup, "P3")))


def test_the_private_page_leads_to_the_standings_by_the_public_link(client, club):
    cup = event(club)
    assert public_url("tournament", cup) in client.get(player_url(cup, "P1")).text


def test_a_substitute_and_the_player_both_see_the_seat(client, club, organiser):
    cup = event(club, 4)
    start_next(organiser, cup)
    guest = Player.objects.create(club=club, name="Guest")
    seats.substitute(
        by=organiser, entrant=entrant(cup, "P1"), stand_in=guest, own_credit=False, for_good=False
    )
    link = link_for(Link.Role.PLAYER, tournament=cup, player=guest)
    assert "Enter the scores" in words(client.get(reverse("player", args=[link.token])))
    assert "Guest plays for you" in words(client.get(player_url(cup, "P1")))


def test_at_the_end_it_names_the_winner(client, club, organiser):
    cup = event(club, round_count=1)
    play_out(organiser, cup)
    winner = cup.entrants.get(champion=True).player.name
    assert f"Winner {winner}" in words(client.get(player_url(cup, "P1")))
    assert "The tournament is finished" in words(client.get(table_url(cup, 1)))


def test_a_replaced_link_stops_working(client, club, organiser):
    url = player_url(event(club), "P1")
    replace_link(by=organiser, link=Link.objects.get(token=url.split("/")[2]))
    assert client.get(url).status_code == 404


@pytest.mark.parametrize("name", ["player", "table"])
def test_a_spectators_link_is_nobodys_seat(client, club, name):
    assert client.get(public_url(name, event(club))).status_code == 404


def test_a_tables_code_leads_to_the_pad_of_each_round_in_turn(client, club, organiser):
    cup = event(club)
    url = table_url(cup, 2)
    for _ in range(2):
        assert "opens here when the round starts" in words(client.get(url))
        match = matches(start_next(organiser, cup))[1]
        assert client.get(url).url == reverse("pad", args=[url.split("/")[2], match.pk])
        play_table(organiser, match)
        assert "This table is done" in words(client.get(url))
        play_round(organiser, cup)


def test_a_table_that_the_round_does_not_use_says_so(client, club, organiser):
    cup = event(club)
    start_next(organiser, cup)
    assert "Nobody sits at this table" in words(client.get(table_url(cup, 3)))


def test_a_players_rounds_download(client, club, organiser):
    cup = event(club, 4, round_count=2)
    play_round(organiser, cup)
    rounds = client.get(player_url(cup, "P1"), {"format": "json"}).json()["rounds"]
    assert [row["net"] for row in rounds] == [lines(cup)["P1"].tally.net, None]
