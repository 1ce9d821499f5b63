"""How the pad answers a save."""

import re
from collections import Counter
from itertools import chain

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support import make
from tests.support.pads import fill_pad, nets, pad, play
from tests.support.pages import Page, visit
from tracker.live.signals import as_drawn
from tracker.selectors.matches import RECENT_GAMES
from tracker.services.writes import announce
from tracker.views.pad.entries import Entry

SCORES = {"score_0": 110, "score_1": 70, "score_2": 60}


def save(page, **fields):
    form = page.form("Save game")
    headers = {"HX-Request": "true", "X-Fragment": "live"}
    return page.client.post(form.action, form.values | SCORES | fields, headers=headers)


def region(html):
    whole = re.search(r"<live-region.*</live-region>", html, re.DOTALL)[0]
    return re.sub(r'(drawn=|name="(csrfmiddlewaretoken|key)" value=)"[^"]*"', "", whole)


def assert_is_as_a_reload(page, answer):
    assert answer.status_code == 200
    assert region(answer.text) == region(visit(page.client, page.path).html)


def test_an_open_pad_gets_the_region_that_a_reload_would_show(db):
    page = pad(make.pad())
    response = save(page)
    assert (response.status_code, response["HX-Retarget"]) == (200, "#live")
    assert response.text.startswith("<live-region")
    assert "Net after 1 game" in response.text
    assert_is_as_a_reload(page, response)


def test_so_does_a_tournaments_table(db, client):
    match = make.tournament_table(make.club())
    page = visit(client, make.match_url("pad", make.phone_at(match).link, match=match))
    answer = save(page)
    assert "This table is done" in answer.text
    assert_is_as_a_reload(page, answer)


@pytest.mark.parametrize("games", [RECENT_GAMES - 1, RECENT_GAMES, RECENT_GAMES + 5])
def test_so_does_a_pad_whose_oldest_games_are_a_tap_away(db, games):
    fill_pad(link := make.pad(), games)
    page = pad(link)
    assert_is_as_a_reload(page, save(page))


def test_so_does_a_second_report_that_confirms_or_disputes_and_a_slip_out_of_order(db):
    match = make.tournament_table(make.club(), games=3, needs_confirmation=True)
    path = make.match_url("pad", make.phone_at(match).link, match=match)
    first, second, third = (visit(Client(), path) for _ in range(3))
    for page, fields, status in (
        (first, {"number": 2, "seating": "1 2 0"}, "waiting"),
        (first, {}, "waiting"),
        (second, {}, "counted"),
        (third, {"score_0": 100, "score_1": 80}, "disputed"),
    ):
        assert_is_as_a_reload(page, save(page, **fields))
        assert match.games.get(number=fields.get("number", 1)).status == status


def test_the_region_counts_its_own_result_as_shown_and_a_repeat_counts_none(db):
    page = pad(make.pad())
    answers = [save(page).text for _ in range(2)]
    assert [as_drawn(re.search(r'drawn="([^"]*)"', html)[1])[1] for html in answers] == [1, 0]


def test_a_repeat_is_stored_once_and_answered_alike(db):
    link = make.pad()
    page = pad(link)
    assert region(save(page).text) == region(save(page).text)
    assert nets(link) == {"Mei": 30, "Tom": -10, "Ana": -20}


def test_a_refusal_is_a_whole_page_that_keeps_what_was_typed(db):
    page = pad(make.pad())
    response = save(page, score_2=61)
    assert (response.status_code, "HX-Retarget" in response) == (422, False)
    assert Page(page.client, response).form("Save game").values["score_2"] == "61"


def test_a_plain_form_is_redirected(db):
    page = pad(make.pad())
    form = page.form("Save game")
    assert page.client.post(form.action, form.values | SCORES)["Location"] == page.path


@pytest.fixture
def meanwhile(monkeypatch):
    """Do something once, after a save has read its match and before it takes the lock."""

    def arrange(change):
        def store(entry, content):
            monkeypatch.undo()
            change()
            return entry.store(content)

        monkeypatch.setattr(Entry, "store", store)

    return arrange


def test_a_game_that_arrives_just_before_the_lock_is_not_overwritten(db, meanwhile):
    page = pad(link := make.pad())
    meanwhile(lambda: play(link, 80, 80, 80))
    assert save(page).status_code == 409
    assert nets(link) == {"Mei": 0, "Tom": 0, "Ana": 0}


def test_seats_that_change_just_before_the_lock_are_noticed(db, client, meanwhile):
    match = make.tournament_table(make.club())
    page = visit(client, make.match_url("pad", make.phone_at(match).link, match=match))

    def swap():
        for position, seat in ((0, 1), (1, 0)):
            match.members.filter(position=position).update(seat=seat)
        announce(match.tournament)

    meanwhile(swap)
    assert "The seats were changed meanwhile" in save(page).text
    assert not match.games.exists()


def test_a_tables_save_reads_its_people_and_its_games_once(db, client):
    match = make.tournament_table(make.club())
    page = visit(client, make.match_url("pad", make.phone_at(match).link, match=match))
    with CaptureQueriesContext(connection) as queries:
        save(page)
    reads = (query["sql"] for query in queries if query["sql"].startswith("SELECT"))
    tables = Counter(chain(*(re.findall(r'FROM "tracker_(\w+)"', sql) for sql in reads)))
    assert (tables["member"], tables["game"], tables["link"], tables["club"]) == (1, 1, 1, 0)
