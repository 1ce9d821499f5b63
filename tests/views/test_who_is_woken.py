"""A change to a few seats reaches every page that shows it, and hurries only their tables."""

import re

import pytest
from django.urls import reverse

from tests.support import make
from tests.support.hall import player_url, public_url, table_url, words
from tests.support.tournaments import entrant, event, matches, play_table, seating, start_next
from tracker.live.signals import followed_by
from tracker.models import Link
from tracker.services import roster, teams
from tracker.services.links import link_for
from tracker.services.tournaments import draws, rounds, seats
from tracker.views.tournament_pages.feeds import read_feeds


class Page:
    def __init__(self, client, path):
        self.client, self.path = client, path
        page = client.get(path, follow=True)
        self.words = words(page)
        self.quick, self.slow, self.feed = followed_by(re.search('stream="(.+?)"', page.text)[1])
        self.facts = self._facts()

    def _facts(self):
        return read_feeds([self.feed])[self.feed] if self.feed else {}

    def fetches(self, told):
        """When it will: "now", "soon" or never."""
        facts = self._facts()
        differs = {name for name in ("seat", "outline") if facts.get(name) != self.facts.get(name)}
        if told & {*self.quick} or "seat" in differs:
            return "now"
        return "soon" if told & {*self.slow} or differs else None

    @property
    def is_stale(self):
        page = self.client.get(self.path, follow=True)
        return page.status_code == 404 or words(page) != self.words


def open_hall(client, cup, round, names):
    paths = {name: player_url(cup, name) for name in names}
    for number, match in enumerate(matches(round), 1):
        link = link_for(Link.Role.TABLE, tournament=cup, table_number=number)
        paths[f"pad {number}"] = make.match_url("pad", link, match=match)
        paths[f"table {number}"] = table_url(cup, number)
    paths["spare table"] = table_url(cup, len(matches(round)) + 1)
    paths["standings"] = public_url("tournament", cup)
    paths["card"] = reverse("member", args=[make.card(entrant(cup, names[0]).player).token])
    return {who: Page(client, path) for who, path in paths.items()}


@pytest.fixture
def told(monkeypatch):
    topics = set()
    monkeypatch.setattr("tracker.live.notify", lambda topic: topics.add(str(topic)))
    return topics


def leave(by, cup, round, one, other):
    roster.set_present(by=by, entrant=one, present=False)


def remove(by, cup, round, one, other):
    roster.remove_entrant(by=by, entrant=one)


def come_late(by, cup, round, one, other):
    roster.enter(by=by, tournament=cup, people=["Late"])


def swap(by, cup, round, one, other):
    seats.swap(by=by, round=round, one=one.player_id, other=other.player_id)


def substitute(by, cup, round, one, other):
    seats.substitute(by=by, entrant=one, stand_in="Sub", own_credit=False, for_good=True)


def pin(by, cup, round, one, other):
    draws.pin(by=by, entrant=one, table=3)


def join_a_team(by, cup, round, one, other):
    teams.set_teams(by=by, tournament=cup, teams={one.player_id: "Red", other.player_id: "Blue"})


def get_more_time(by, cup, round, one, other):
    rounds.add_table_time(by=by, table=round.tables.get(number=1), minutes=5)


HURRIED = {
    leave: [1],
    remove: [1],
    come_late: [],
    swap: [1, 2],
    substitute: [1],
    pin: [],
    join_a_team: [],
    get_more_time: [1],
}


@pytest.mark.parametrize("change", HURRIED)
def test_in_a_round_only_the_tables_concerned_fetch_at_once(client, club, organiser, told, change):
    cup = event(club, 16, round_count=3, games_per_round=2, round_minutes=30)
    round = start_next(organiser, cup)
    play_table(organiser, matches(round)[3])
    tables = seating(cup)[0]
    pages = open_hall(client, cup, round, [name for table in tables for name in table])
    told.clear()

    change(organiser, cup, round, *(entrant(cup, table[0]) for table in tables[:2]))

    fetches = {who: page.fetches(told) for who, page in pages.items()}
    assert [who for who, page in pages.items() if page.is_stale and not fetches[who]] == []
    moved = {leave: tables[:1], remove: tables[:1], swap: tables[:2]}.get(change, [])
    hurried = {f"{page} {number}" for page in ("pad", "table") for number in HURRIED[change]}
    assert {who for who in pages if fetches[who] == "now"} == hurried | {t[0] for t in moved}


@pytest.mark.parametrize("change", [each for each in HURRIED if each is not get_more_time])
def test_before_a_round_no_page_is_left_with_old_seats(client, club, organiser, told, change):
    cup = event(club, 16, round_count=3)
    draws.draw(by=organiser, tournament=cup)
    round, before = cup.rounds.get(number=1), seating(cup)[0]
    pages = open_hall(client, cup, round, [name for table in before for name in table])
    told.clear()

    change(organiser, cup, round, *(entrant(cup, table[0]) for table in before[:2]))

    stale = [who for who, page in pages.items() if page.is_stale]
    assert stale
    assert [who for who in stale if not pages[who].fetches(told)] == []
    assert pages["standings"].fetches(told) == "soon"
