"""Scores that were typed before the organiser changed the table's seats."""

import pytest

from tests.support import make
from tests.support.pages import Page, visit
from tests.support.tournaments import entrant, event, matches, play_table, seating, start_next
from tracker.models import Game, Link
from tracker.selectors.matches import Scorecard
from tracker.services import roster
from tracker.services.links import link_for
from tracker.services.tournaments import rounds, seats

TYPED = {"score_0": 90, "score_1": 40, "score_2": 80, "score_3": 70}
FROM_OUTBOX = {"Accept": "application/json"}


class Table:
    """The first of two, whose pad is open. Its second player is the one who goes."""

    def __init__(self, client, club, by, played=0, size=4):
        self.by, self.cup = by, event(club, 2 * size, games_per_round=3, table_size=size)
        self.round = start_next(by, self.cup)
        self.match, elsewhere = matches(self.round)
        self.names, others = seating(self.cup)[0]
        self.goes, self.comes = entrant(self.cup, self.names[1]), entrant(self.cup, others[0])
        for match in (self.match, elsewhere) if played else ():
            play_table(by, match, games=played)
        link = link_for(Link.Role.TABLE, tournament=self.cup, table_number=1)
        self.client, self.number = client, played + 1
        self.form = visit(client, make.match_url("pad", link, match=self.match)).form("Save game")

    def swap(self):
        ids = {"one": self.goes.player_id, "other": self.comes.player_id}
        seats.swap(by=self.by, round=self.round, all_along=False, **ids)
        return self.comes.player.name

    def substitute(self):
        who = {"entrant": self.goes, "stand_in": "Sub"}
        seats.substitute(by=self.by, own_credit=False, for_good=False, **who)
        return "Sub"

    def leave(self):
        roster.set_present(by=self.by, entrant=self.goes, present=False)

    def send(self, fields, headers=None, path=""):
        return self.client.post(self.form.action + path, self.form.values | fields, headers=headers)

    def stored(self):
        game = Scorecard(self.match).game(self.number)
        return game and {seat.member.name: seat.score for seat in game.seats.all()}

    def as_typed(self, newcomer):
        staying = {self.names[0]: 90, self.names[2]: 80, self.names[3]: 70}
        return staying | ({newcomer: 40} if newcomer else {})


@pytest.fixture
def table(client, club, organiser):
    return lambda **options: Table(client, club, organiser, **options)


@pytest.mark.parametrize("played", [0, 1])
@pytest.mark.parametrize("change", [Table.swap, Table.substitute, Table.leave])
def test_the_form_comes_back_for_those_who_sit_there_now(table, change, played):
    """The three who stay add up to a table of three's total, and that must not save it either."""
    table = table(played=played)
    newcomer = change(table)

    answer = table.send(TYPED)

    assert (answer.status_code, table.stored()) == (409, None)
    assert "You typed 40 for someone who no longer sits here" in Page(table.client, answer).html
    form = Page(table.client, answer).form("Save game")
    boxes = {name: typed for name, typed in form.values.items() if name.startswith("score_")}
    empty = {"score_4": ""} if newcomer else {}
    assert boxes == {"score_0": "90", "score_2": "80", "score_3": "70"} | empty
    table.client.post(form.action, form.values | {"score_4": 40})
    assert table.stored() == table.as_typed(newcomer)


@pytest.mark.parametrize("played", [0, 1])
@pytest.mark.parametrize("change", [Table.swap, Table.substitute, Table.leave])
def test_an_unsent_entry_gets_boxes_for_those_who_sit_there_now(table, change, played):
    table = table(played=played)
    newcomer = change(table)

    refusal = table.send(TYPED, FROM_OUTBOX).json()

    assert (refusal["stored"], table.stored()) == (False, None)
    assert [name for _, name in refusal["boxes"]] == list(table.as_typed(newcomer))
    mended = TYPED | {"score_4": 40, "seating": refusal["seating"]}
    assert table.send(mended, FROM_OUTBOX).json()["stored"]
    assert table.stored() == table.as_typed(newcomer)


def test_a_table_of_two_is_asked_again_too(table):
    table = table(size=2)
    table.substitute()
    refusal = table.send({"score_0": 110, "score_1": 100}, FROM_OUTBOX)
    assert refusal.status_code == 409
    assert [name for _, name in refusal.json()["boxes"]] == [table.names[0], "Sub"]


def test_counted_piles_are_not_offered_to_be_saved_again(table):
    table = table()
    table.swap()
    refusal = table.send({"pile_0": "AH"}, FROM_OUTBOX, "piles/1/").json()
    assert "Enter this game again" in refusal["message"]
    assert "boxes" not in refusal


def test_once_the_round_is_closed_that_is_the_reason(table):
    table = table()
    table.swap()
    rounds.close_round(by=table.by, round=table.round)
    refusal = table.send(TYPED, FROM_OUTBOX).json()
    assert "This round is closed" in refusal["message"]
    assert "This round is closed" in table.send(TYPED).text
    assert not Game.objects.exists()
