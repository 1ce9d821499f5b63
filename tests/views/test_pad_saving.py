"""How the pad answers a save."""

import re

from tests.support import make
from tests.support.pads import nets, pad
from tests.support.pages import Page, visit
from tracker.live.signals import as_drawn

SCORES = {"score_0": 110, "score_1": 70, "score_2": 60}


def save(page, **fields):
    form = page.form("Save game")
    headers = {"HX-Request": "true", "X-Fragment": "live"}
    return page.client.post(form.action, form.values | SCORES | fields, headers=headers)


def region(html):
    whole = re.search(r"<live-region.*</live-region>", html, re.DOTALL)[0]
    return re.sub(r'(drawn=|name="(csrfmiddlewaretoken|key)" value=)"[^"]*"', "", whole)


def test_an_open_pad_gets_the_region_that_a_reload_would_show(db):
    page = pad(make.pad())
    response = save(page)
    assert (response.status_code, response["HX-Retarget"]) == (200, "#live")
    assert response.text.startswith("<live-region")
    assert "Net after 1 game" in response.text
    assert region(response.text) == region(visit(page.client, page.path).html)


def test_so_does_a_tournaments_table(db, client):
    match = make.tournament_table(make.club())
    page = visit(client, make.match_url("pad", make.phone_at(match).link, match=match))
    answer = save(page).text
    assert "This table is done" in answer
    assert region(answer) == region(visit(client, page.path).html)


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
