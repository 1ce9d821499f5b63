"""A browser table's page says what happened, leads on, and offers only what will work."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support import make, play, tournaments
from tests.support.play import REDRAW, look, offered, press
from tests.support.scenes import scene_of
from tracker.models import Job, Link, Match, Player
from tracker.selectors.links import watch_link
from tracker.services.tournaments import rounds

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup(club):
    return tournaments.event(club, ["Mei", "Tom", "Ana"], online=True, round_count=2)


@pytest.fixture
def round(cup, organiser):
    return tournaments.start_next(organiser, cup)


@pytest.fixture
def match(round):
    return tournaments.matches(round)[0]


@pytest.fixture
def mei(cup):
    return play.own_link(cup, "Mei")


@pytest.mark.parametrize("is_finished", [True, False])
def test_an_old_table_leads_on_to_the_next_round(cup, round, match, mei, organiser, is_finished):
    phone, old = Client(), make.match_url("card-table", mei, match=match)
    if is_finished:
        play.finish_game(match)
    rounds.close_round(by=organiser, round=round)
    page = phone.get(old, headers=REDRAW)
    assert ("This table is done" if is_finished else "has closed this round") in page.text

    [following] = tournaments.matches(tournaments.start_next(organiser, cup))
    new = make.match_url("card-table", mei, match=following)
    assert phone.get(old, headers=REDRAW).url == new
    assert f'href="{new}">Go to your table' in phone.get(old).text
    assert scene_of(phone.get(new, headers=REDRAW))["hand"]


def test_a_table_that_ran_out_of_time_says_so(client, club, organiser):
    cup = tournaments.event(club, ["Mei", "Tom"], online=True, games_per_round=2, round_minutes=5)
    [match] = tournaments.matches(tournaments.start_next(organiser, cup))
    cup.rounds.filter(number=1).update(started_at=timezone.now() - timedelta(minutes=6))
    play.finish_game(match)
    assert "Time is up. No more games" in look(client, play.own_link(cup, "Mei"), match).text


def test_a_table_that_now_has_real_cards_leads_to_its_pad(client, match, mei, organiser):
    rounds.switch_table(by=organiser, table=match.table, online=False)
    assert look(client, mei, match).url == make.match_url("pad", mei, match=match)


def test_a_removed_round_says_so(client, round, match, mei, organiser):
    rounds.remove_round(by=organiser, round=round)
    page = look(client, mei, match).text
    assert "This round was removed" in page
    assert "Back to the tournament" in page


@pytest.mark.parametrize("is_finished", [True, False])
def test_a_removed_game_is_explained_and_dealt_anew(cup, match, mei, organiser_client, is_finished):
    game = play.finish_game(match) if is_finished else play.table_state(match).game
    Job.objects.all().delete()
    link = watch_link(cup)
    press(organiser_client, "game-remove", link, game.pk, match=match, version=game.version)
    page = look(Client(), mei, match)
    assert "The organiser removed game 1" in page.text
    assert "with new cards" in page.text
    assert Job.objects.filter(kind="table-turn", subject=match.pk).exists()
    play.server_steps(match)
    assert play.table_state(match).game.deal != game.deal


def test_a_freed_seat_says_so_and_leads_back_to_the_invitation(client):
    mei, tom = play.lobby()
    press(client, "seat-free", mei, play.table_state(mei.match).member(tom.player).pk)
    page = look(client, tom)
    assert (page.status_code, Player.objects.count()) == (404, 1)
    assert "Your seat at this table was freed" in page.text
    assert make.joining(mei.match).link.token in page.text
    assert Link.objects.get(pk=tom.pk).revoked_at


def test_a_moved_seat_says_so_and_gives_away_no_link(client):
    mei, tom = play.table()
    press(client, "seat-move", mei, play.table_state(mei.match).member(tom.player).pk)
    offer = Link.objects.get(role=Link.Role.JOIN, player=tom.player)
    Client().post(reverse("sit-down", args=[offer.token]))
    page = look(client, tom).text
    assert "moved to another device" in page
    assert not any(link.token in page for link in Link.objects.exclude(pk=tom.pk))
    assert Link.objects.get(pk=offer.pk).revoked_at


@pytest.mark.parametrize("name", ["Bot Plum", " bot  JADE", "電腦阿梅", "电脑小莲"])
def test_nobody_can_take_a_bots_name(client, name):
    [mei] = play.lobby(["Mei"])
    invitation = reverse("sit-down", args=[make.joining(mei.match).link.token])
    for url in (invitation, reverse("new-table")):
        page = client.post(url, {"name": name, "size": 3, "level": "greedy"})
        assert (page.status_code, "is a bot’s name" in page.text) == (422, True)
    assert (Match.objects.count(), Player.objects.count()) == (1, 1)


def test_the_desk_offers_pause_only_while_there_is_play(cup, match, organiser_client):
    desk = reverse("desk", args=[cup.pk])
    assert "Pause" in offered(organiser_client.get(desk))
    play.finish_game(match)
    assert "Pause" not in offered(organiser_client.get(desk))


def test_every_way_back_from_a_watched_table_leads_an_organiser_to_the_desk(
    cup, match, organiser_client
):
    def ways_back(client):
        page = look(client, watch_link(cup), match).text
        back = re.findall(r'class="back" href="([^"]*)"', page)
        return {*back, *re.findall(r'href="([^"]*)">Back to the tournament', page)}

    for _during_and_after in range(2):
        assert ways_back(organiser_client) == {reverse("desk", args=[cup.pk])}
        assert ways_back(Client()) == {watch_link(cup).get_absolute_url()}
        play.finish_game(match)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_script_is_told_the_size_of_the_game(client, size):
    [mei] = play.table(["Mei"], size)
    scene, deal = scene_of(look(client, mei)), play.table_state(mei.match).state.deal
    assert (scene["turns"], scene["handSize"]) == (len(deal.stock), len(deal.hands[0]))
