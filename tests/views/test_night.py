"""A drop-in night's pages."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.support import make, nights, play
from tests.support import tournaments as events
from tests.support.nights import match_at, player, queue, seated
from tests.support.pages import Page, visit
from tracker.models import Tournament
from tracker.selectors.links import watch_link
from tracker.selectors.matches import Scorecard
from tracker.selectors.tournaments.standings import Standings
from tracker.services import roster
from tracker.services.night import hours, tables
from tracker.services.tournaments import decisions

FIRST = {"P1", "P2", "P3", "P4"}


@pytest.fixture
def desk(organiser_client):
    return lambda night: visit(organiser_client, "desk", night)


def own_page(night, name):
    return visit(Client(), "player", nights.phone(night, name).link.token)


def tap(client, night, name, do):
    address = reverse("night-player", args=[night.pk, player(night, name).pk])
    return client.post(address, {"do": do}, headers={"HX-Request": "true"})


def scores_for(night, number, *scores):
    names = [member.name for member in Scorecard(match_at(night, number)).lineup(1).members]
    return dict(zip(names, scores, strict=True))


def test_one_tap_on_the_clubs_page_starts_tonight(organiser_client, club):
    page = visit(organiser_client, "club-desk", club)
    assert "Check people in" in page.press("Start tonight")
    page.press("Start tonight")  # in a second tab
    assert Tournament.objects.get().is_night
    assert "Check people in" in visit(organiser_client, "club-desk", club).follow("Go to tonight")


def test_the_desk_checks_in_a_member_with_one_tap_and_a_walk_in_by_name(desk, client, club):
    night = nights.night(club)
    club.players.create(name="Mei")
    assert "Mei Check in" in desk(night)
    assert tap(client, night, "Mei", "arrive").status_code == 204
    assert "Tom is checked in." in desk(night).press("Add and check in", name="Tom")
    refused = desk(night).press("Add and check in", name="tom")
    assert (refused.status, refused.form("Add").values["name"]) == (422, "tom")
    assert "Tom is here already" in refused
    assert "Mei Tom 2 more players make a table." in desk(night)


def test_a_number_at_the_door_is_a_members_and_never_a_new_name(desk, club):
    night = nights.night(club)
    club.players.create(name="Mei", member_number="012")
    assert "Mei is checked in." in desk(night).press("Add and check in", name="１２")
    assert "No member has the number 13." in desk(night).press("Add and check in", name="13")
    assert [one.name for one in club.players.all()] == queue(night) == ["Mei"]


def test_a_finished_night_offers_certificates_and_the_days_second_has_its_own_name(
    desk, organiser, club
):
    first = nights.night(club, ["Mei", "Tom", "Ana", "Raj"])
    nights.play(first, 1, events.nets(Mei=30, Tom=10, Ana=-10, Raj=-30))
    decisions.finish(by=organiser, tournament=first, chosen=[])
    assert "Honour Mei for outstanding" in desk(first).follow("Certificates")
    assert hours.start_night(by=organiser, club=club).name == f"{first.name} (2)"


def test_the_desk_saves_a_table_and_says_whom_to_call(desk, club):
    night = nights.night(club, 5)
    page = desk(night).press("Save table 1", scores_for(night, 1, "60+40", 80, 60, 40))
    assert "Saved table 1, game 1" in page
    assert re.search(r"Now call to table 1: (P\d, )*P5", page.text)
    assert sorted(line.tally.net for line in Standings(night).lines) == [-30, -10, 0, 10, 30]


def test_scores_that_do_not_add_up_stay_in_their_boxes(desk, club):
    night = nights.night(club, 8)
    page = desk(night).press("Save table 2", scores_for(night, 2, 100, 80, 60, 41))
    assert page.status == 422
    assert "41" in page.form("Save table 2").values.values()
    assert "41" not in page.form("Save table 1").values.values()
    assert (len(seated(night)), Standings(night).games) == (2, [])


def test_a_form_for_a_table_that_has_moved_on_does_not_score_the_next_players(desk, club):
    night = nights.night(club, 5)
    stale, typed = desk(night), scores_for(night, 1, 100, 80, 60, 40)
    nights.play(night, 1, lambda names: [70] * 4)
    assert "Game 1 was already entered as" in stale.press("Save table 1", typed)
    assert "That table has finished meanwhile." in stale.press("Save table 1")
    assert [seat.result.net for game in Standings(night).games for seat in game.seats] == [0] * 4


def test_a_phone_follows_its_owner_through_the_evening(club):
    night = nights.night(club, 3)
    waiting = own_page(night, "P3")
    assert "Your place in line 3 If nobody else comes free, three will play in" in waiting
    assert "You are resting" in waiting.press("Take a rest")
    nights.arrive(night, "P4")
    called = own_page(night, "P3").press("I am ready to play")
    assert re.search(r"Your table Table 1 Seat \d", called.text)
    pad = called.press("I will go home").follow("Enter the scores")
    pad.press("Save game 1", scores_for(night, 1, 100, 80, 60, 40))
    nights.move_on()
    assert "You have left, and your games still count." in own_page(night, "P3")
    assert "Your table" in own_page(night, "P3").press("I am here")


def test_a_pad_that_is_left_open_says_where_its_reader_is_called(club):
    night = nights.night(club, 4)
    code = make.phone_at(match := match_at(night, 1)).link
    nights.play(night, 1)
    own = nights.phone(night, "P1").link
    assert "You are called to table 1." in visit(Client(), "pad", own.token, match)
    old = visit(Client(), "pad", code.token, match)
    assert "New players have been called to this table." in old
    assert str(match_at(night, 1).pk) in old.follow("Carry on at table 1").path


def test_a_members_card_checks_in_late_and_shows_their_table(club):
    night = nights.night(club, 7)
    card = make.card(club.players.create(name="Mei"))
    page = visit(Client(), card.get_absolute_url()).press("I am here")
    assert "Your table Table 2" in page
    [seat] = [one.seat for one in nights.now(night).table(2).sitters if one.name == "Mei"]
    assert f"Table 2 Seat {seat}" in page.follow("My member page")
    assert "You rest after this table." in page.press("I will rest")


def test_a_player_registers_their_table_and_a_visitor_is_not_shown_the_club(club):
    night = nights.night(club, 1, short_table_minutes=None)
    kim = club.players.create(name="Kim")
    link = roster.sign_up(by=make.joining(night, "new"), tournament=night, name="Visitor")
    assert "Kim" not in visit(Client(), "night-register", link.token)
    page = own_page(night, "P1").follow("We sat down").press("Register", seat_2=kim.pk, number=4)
    assert "Table 4" in page
    assert (seated(night), queue(night)) == ({4: {"P1", "Kim"}}, ["Visitor"])


def test_the_organiser_changes_and_frees_a_table(desk, club):
    night = nights.night(club, 5)
    leader = Scorecard(match_at(night, 1)).lineup(1).leader.name
    desk(night).follow("Change").press("Save", seat_0=player(night, "P5").pk)
    assert seated(night) == {1: FIRST - {leader} | {"P5"}}
    page = desk(night).press("Stop calling").follow("Change").press("Free this table")
    assert "Freed with games unplayed" in page
    page.follow("Seat a table by hand").press("Seat them", number=7)
    assert list(seated(night)) == [7]


def test_settings_keep_never_apart_from_the_default(desk, club):
    night = nights.night(club, 4)
    form = desk(night).follow("Settings")
    assert form.press("Save", table_count=0).status == 422
    page = form.press("Save", short_table_minutes="", rank_by="average", least_games=6)
    night.refresh_from_db()
    assert (night.short_table_minutes, night.minimum_games, night.is_night) == (None, 6, True)
    assert "Rank by: from Net to Net per game" in page.follow("Log of changes")


def test_teammates_at_one_table_are_pointed_out(desk, club):
    night = nights.night(club, 4)
    night.entrants.filter(player__name__in=["P1", "P2"]).update(team="Lin")
    assert re.search(r"Teammates at one table: P[12], P[12] \(Lin\)", desk(night).text)
    night.entrants.filter(team="").update(team="Chen")
    assert "Teammates" not in desk(night)


def test_finishing_names_the_tables_that_it_would_cut_short(desk, club):
    night = nights.night(club, 4)
    nights.play(night, 1, events.nets(P1=0, P2=30, P3=-10))
    page = desk(night).follow("Declare the winner")
    assert "These tables have games still to enter" in page
    assert "Winner P2" in page.press("Finish the night")
    assert "Winner P2" in own_page(night, "P1")


def test_only_the_organisers_projector_shows_the_code_that_checks_in(
    organiser_client, club, settings
):
    settings.PUBLIC_URL = "http://club.example"
    night = nights.night(club, 6)
    token = watch_link(night).token
    assert "Scan to check in" in visit(organiser_client, "projector", token)
    assert "Next to play P5 P6" in visit(Client(), "tournament", token)
    page = visit(Client(), "projector", token)
    assert "Scan to check in" not in page
    assert re.search(r"Table 1 Please sit 1 P\d .* Next to play P5 P6 2 more players", page.text)


def every_page(client, *starts):
    """All that links lead to within the night, with addresses that differ only by an id as one."""
    seen, waiting = set(), list(starts)
    while waiting:
        response = client.get(address := waiting.pop(), follow=True)
        assert response.status_code == 200, address
        if "html" in response["Content-Type"]:
            yield (page := Page(client, response))
            for link in re.findall(r'<a [^>]*href="(/(?:k|tournament)/[^"#?]*)', page.html):
                if (shape := re.sub(r"[0-9a-f-]{32,}", "", link)) not in seen:
                    seen.add(shape)
                    waiting.append(link)


@pytest.mark.parametrize("online", [False, True])
def test_no_page_speaks_of_rounds(organiser_client, organiser, club, online):
    night = nights.night(club, 5, online=online, rank_by="average" if online else "net")
    first, own = match_at(night, 1), nights.phone(night, "P1").link
    if online:
        play.finish_game(first)
        nights.move_on()
    else:
        nights.play(night, 1)
    tables.stop_table(by=organiser, match=(stopped := match_at(night, 1)))
    token, sitting = watch_link(night).token, night.rounds.first()
    starts = [
        *(reverse(name, args=[night.pk]) for name in ("desk", "pins", "substitutes")),
        *(reverse("print-sheet", args=[night.pk, kind]) for kind in ("cards", "seating")),
        *(reverse(name, args=[night.pk, sitting.pk]) for name in ("desk-round", "slips")),
        reverse("tournament-round", args=[token, 1]),
        reverse("tournament-player", args=[token, 1]),
        own.get_absolute_url(),
        make.phone_at(first).link.get_absolute_url(),
        *(
            make.match_url("card-table" if online else "pad", own, match=match)
            for match in (first, stopped)
        ),
    ]
    pages = list(every_page(organiser_client, *starts))
    hours.set_calling(by=organiser, tournament=night, calling=False)
    events.play_out(organiser, night)
    pages += every_page(organiser_client, reverse("podium", args=[token]), starts[0])
    said = {
        (page.path.split("/")[-2], found)
        for page in pages
        for found in re.findall(r"(?i).{0,40}\brounds?\b.{0,20}", page.text)
    }
    assert len(pages) > 30
    assert said == set()
