import io
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from tests.support import make
from tests.support.history import club_url, evening, people, play, season
from tracker.models import Club, Entrant, Link, Player, Tournament
from tracker.selectors.history.careers import History
from tracker.selectors.history.games import Profile
from tracker.services.recount import recount
from tracker.services.seasons import close_season

FORMATS = ({}, {"format": "csv"}, {"format": "xlsx"}, {"format": "json"})


@pytest.fixture
def players(club):
    Club.objects.update(public=True)
    mei, tom, ana, raj = players = people(club, "Mei <b>Tom</b> =1+1 Raj")
    play(club, {mei: 120, tom: 90})
    play(club, {tom: 100, ana: 40, mei: 100}, evening(1))
    play(club, {mei: 60, tom: 80, ana: 70, raj: 70}, evening(2))
    recount(club.pk)
    return players


@pytest.fixture
def pages(club, players, organiser):
    made = season(club)
    close_season(by=organiser, season=made)
    return [
        club_url(club),
        club_url(club, "club-season", made.pk),
        club_url(club, "club-ratings"),
        club_url(club, "club-records"),
        club_url(club, "club-player", players[0].pk),
    ]


def tables(client, url, **query):
    return client.get(url, {"format": "json", **query}).json()


def statuses(client, pages):
    return {client.get(url, query).status_code for url in pages for query in FORMATS}


def test_a_public_clubs_pages_and_downloads_are_open_to_its_link(client, pages):
    assert statuses(client, pages) == {200}


def test_a_long_career_is_thinned_for_its_chart_and_keeps_its_last_day(club, players):
    profile = Profile(History(club), players[1])
    first, _second, last = profile.days()
    assert list(profile.days(2)) == [first, last]
    assert len(list(profile.days(3))) == 3


def test_a_private_club_is_seen_only_by_its_own_organisers(client, club, pages):
    Club.objects.update(public=False)
    assert statuses(client, pages) == {403}
    client.force_login(make.club("Other").organisers.get())
    assert statuses(client, pages) == {403}
    client.force_login(club.organisers.get())
    assert statuses(client, pages) == {200}


def test_no_other_link_opens_the_club(client, club, players):
    match = make.tournament_table(club)
    for scope in (
        {"role": "watch", "tournament": match.tournament},
        {"role": "watch", "match": match},
        {"role": "invite", "club": club},
        {"role": "watch", "club": club, "revoked_at": timezone.now()},
    ):
        token = Link.objects.create(**scope).token
        assert client.get(reverse("club-home", args=[token])).status_code == 404


def test_another_clubs_players_and_seasons_are_not_found(client, club, players):
    other = make.club("Other")
    for name, pk in (("club-player", people(other)[0].pk), ("club-season", season(other).pk)):
        assert client.get(club_url(club, name, pk)).status_code == 404
        assert client.get(club_url(club, name, uuid4())).status_code == 404


def test_what_is_on_now_is_linked_only_for_watching(client, club, players):
    tournament = make.tournament_table(club).tournament
    game = play(club, {players[0]: 110, players[3]: 100}, timezone.now())
    recount(club.pk)
    secrets = [Link.objects.create(role=role, tournament=tournament) for role in ("join", "table")]
    secrets.append(Link.objects.create(role="edit", match=game.match))
    watch = Link.objects.create(role="watch", tournament=tournament)
    pad = club_url(club, "pad", game.match_id)
    home = client.get(club_url(club)).text
    assert all(part in home for part in (watch.token, "Follow the score", pad))
    shown = home + client.get(pad).text
    assert not any(link.token in shown for link in secrets)


def test_a_club_with_nothing_yet_says_so(organiser_client, club):
    (mei,) = people(club, "Mei")
    assert "Start a season" in organiser_client.get(club_url(club)).text
    assert "No games yet" in organiser_client.get(club_url(club, "club-player", mei.pk)).text
    empty = [club_url(club), club_url(club, "club-season", season(club).pk)]
    assert statuses(organiser_client, [*empty, club_url(club, "club-records")]) == {200}


def test_names_stay_text_on_pages_and_in_sheets(client, pages):
    assert not any("<b>Tom" in client.get(url).text for url in pages)
    assert "'=1+1" in client.get(pages[1], {"format": "csv"}).text
    book = load_workbook(io.BytesIO(client.get(pages[1], {"format": "xlsx"}).content))
    assert {cell.data_type for cell in book.active["B"]} == {"s"}


def test_a_players_page_adds_up_their_games(client, pages):
    found = tables(client, pages[4])

    def rows(table, *keys):
        return [tuple(row[key] for key in keys) for row in found[table]]

    assert rows("ratings", "games", "net", "wins", "firsts", "provisional") == [(3, 25, 2, 2, True)]
    assert rows("history", "date", "net") == [
        ("2025-01-03", 15),
        ("2025-01-04", 35),
        ("2025-01-05", 25),
    ]
    assert rows("by_size", "players", "net") == [(2, 15), (3, 20), (4, -10)]
    assert rows("by_seat", "players", "seat", "games") == [(2, 1, 1), (3, 3, 1), (4, 1, 1)]
    assert rows("head_to_head", "player", "ahead", "level", "behind") == [
        ("<b>Tom</b>", 1, 1, 1),
        ("=1+1", 1, 0, 1),
        ("Raj", 0, 0, 1),
    ]
    assert [net for who, net in rows("best_games", "player", "net") if who == "Mei"] == [
        20,
        15,
        -10,
    ]
    assert rows("titles", "event") == [("2025",)]


def test_records_name_their_holders_and_tournament_titles_count(client, club, pages):
    tournament = Tournament.objects.create(club=club, name="Cup", finished_at=timezone.now())
    mei = club.players.get(name="Mei")
    Entrant.objects.create(tournament=tournament, player=mei, number=1, champion=True)
    found = tables(client, pages[3])
    records = {(row["kind"], row["value"], row["player"]) for row in found["records"]}
    assert records >= {
        ("score-3", 100, "Mei"),
        ("score-3", 100, "<b>Tom</b>"),
        ("titles", 2, "Mei"),
    }
    assert [row["event"] for row in found["titles"]] == ["Cup", "2025"]
    watch = Link.objects.create(role=Link.Role.WATCH, tournament=tournament)
    join = Link.objects.create(role=Link.Role.JOIN, tournament=tournament)
    text = client.get(pages[3]).text
    assert (watch.token in text, join.token in text) == (True, False)


def test_search_ignores_case_and_width_and_leaves_out_the_forgotten(client, club, players):
    url = club_url(club, "club-ratings")
    assert [row["player"] for row in tables(client, url, q=" ｍＥ ")["ratings"]] == ["Mei"]
    assert "Nobody is called" in client.get(url, {"q": "zz\0", "page": "x"}).text
    Player.objects.filter(name="Mei").update(forgotten=True)
    assert tables(client, url, q="mei")["ratings"] == []


def test_only_established_players_who_still_play_are_ranked(client, club, monkeypatch, players):
    monkeypatch.setattr("tracker.competition.careers.PROVISIONAL_GAMES", 2)
    Player.objects.filter(name="Mei").update(retired=True)
    listed = tables(client, club_url(club, "club-ratings"))["ratings"]
    assert [(row["rank"], row["player"]) for row in listed] == [
        (1, "<b>Tom</b>"),
        (2, "=1+1"),
        (None, "Raj"),
        (None, "Mei"),
    ]


def test_a_merged_players_address_leads_to_the_one_who_was_kept(client, club, players):
    twin = Player.objects.create(club=club, name="May", merged_into=players[0])
    answer = client.get(club_url(club, "club-player", twin.pk), {"format": "json"})
    assert answer.url == club_url(club, "club-player", players[0].pk) + "?format=json"


def test_points_lost_are_charted(client, pages, monkeypatch):
    lost = [(evening(day), 2.5) for day in range(200)]
    monkeypatch.setattr("tracker.views.history.player.points_lost", lambda ids: lost)
    assert "Points lost per game" in client.get(pages[4]).text
    assert len(tables(client, pages[4])["points_lost"]) == 200
