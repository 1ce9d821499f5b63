"""Players and the organiser are told who goes on, who is out, and why."""

import pytest
from django.urls import reverse

from tests.support.hall import player_url, public_url, words
from tests.support.tournaments import (
    entrant,
    event,
    matches,
    nets,
    play_out,
    play_round,
    play_table,
    start_next,
)
from tracker.services import roster
from tracker.services.tournaments import draws, rounds


@pytest.mark.parametrize(
    ("players", "sentence"),
    [(16, "The winner of each table goes on."), (8, "The best two of each table go on.")],
)
def test_a_knockout_says_how_many_go_on(organiser_client, club, organiser, players, sentence):
    cup = event(club, players, format="knockout")
    start_next(organiser, cup)
    urls = player_url(cup, "P1"), public_url("projector", cup), reverse("desk", args=[cup.pk])
    for url in urls:
        assert sentence in words(organiser_client.get(url))


def test_the_standings_say_where_the_cut_is(client, club):
    cup = event(club, 12, round_count=3, cut="final")
    assert "The best 4 go on after round 3." in words(client.get(public_url("tournament", cup)))


def test_someone_who_is_out_is_not_told_to_wait_for_a_table(client, club, organiser):
    cup = event(club, 16, format="knockout", table_size=2, final_games=1)
    for _ in range(2):
        play_round(organiser, cup, lambda names: [150, 60] if names[0] == "P1" else [60, 150])
    texts = [words(client.get(player_url(cup, f"P{n}"))) for n in range(1, 17)]
    assert sum("Thank you for playing" in text for text in texts) == 8


def test_after_the_last_round_nobody_waits_for_a_table(client, club, organiser):
    cup = event(club, round_count=1)
    play_round(organiser, cup)
    assert "Every round has been played" in words(client.get(player_url(cup, "P1")))


def leader_goes_home(club, organiser, **settings):
    cup = event(club, 5, round_count=2, **settings)
    play_round(organiser, cup, nets(P1=60))
    roster.set_present(by=organiser, entrant=entrant(cup, "P1"), present=False)
    play_round(organiser, cup, nets(P2=3, P3=1, P4=-2, P5=-2))
    return cup


def test_the_desk_names_a_leader_who_misses_the_cut(organiser_client, club, organiser):
    cup = leader_goes_home(club, organiser, cut="final")
    assert "too few games: P1." in words(organiser_client.get(reverse("desk", args=[cup.pk])))


def test_declaring_a_winner_names_a_leader_with_too_few_games(organiser_client, club, organiser):
    url = reverse("finish-tournament", args=[leader_goes_home(club, organiser).pk])
    assert "too few games for the title: P1." in words(organiser_client.get(url))


def test_the_podium_gives_no_figure_from_an_earlier_stage(client, club, organiser):
    cup = event(club, 4, format="knockout", table_size=2)
    play_out(organiser, cup)
    podium = client.get(public_url("podium", cup)).text.split('class="podium"')[1].split("</ol>")[0]
    assert (podium.count("<b>"), podium.count("muted")) == (3, 2)


def test_an_online_event_offers_every_private_link(organiser_client, client, club, organiser):
    cup = event(club, 4, online=True)
    draws.draw(by=organiser, tournament=cup)
    url = reverse("private-links", args=[cup.pk])
    assert url in organiser_client.get(reverse("desk", args=[cup.pk])).text
    links = organiser_client.get(url, {"format": "json"}).json()["links"]
    assert all(row["link"] in organiser_client.get(url).text for row in links)
    client.logout()
    for row in links:
        assert client.get(row["link"], follow=True).context["person"].name == row["player"]
    assert client.get(url).status_code != 200


def test_a_knockout_table_with_no_result_is_not_dropped_in_silence(
    organiser_client, club, organiser
):
    cup = event(club, 8, format="knockout")
    round = start_next(organiser, cup)
    play_table(organiser, matches(round)[0])
    rounds.close_round(by=organiser, round=round)
    assert "first. Tables: 2." in words(organiser_client.get(reverse("desk", args=[cup.pk])))


def test_a_latecomer_is_promised_no_seat_in_a_knockout(organiser_client, club, organiser):
    cup = event(club, 8, format="knockout")
    start_next(organiser, cup)
    assert "Only those who went" in words(organiser_client.get(reverse("roster", args=[cup.pk])))
