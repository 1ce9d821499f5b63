import pytest
from django.test import Client
from django.urls import reverse

from tests.support.tournaments import entrant, event, seating, start_next
from tracker.models import Link, Player
from tracker.selectors.links import find_link
from tracker.selectors.sign_up import namesakes
from tracker.services import roster


@pytest.fixture
def cup(club):
    return event(club, 4)


@pytest.fixture
def url(cup):
    return reverse("sign-up", args=[find_link(Link.Role.JOIN, tournament=cup).token])


def test_signing_up_gives_a_private_link_once(client, cup, url):
    first, again = (client.post(url, {"name": " Mei  Lin", "key": "once"}) for _ in range(2))
    mei = entrant(cup, "Mei Lin")
    token = find_link(Link.Role.PLAYER, player=mei.player).token
    assert first.url == again.url == reverse("player", args=[token])
    assert (mei.number, mei.present) == (5, True)
    assert token in client.get(url).text
    assert token not in Client().get(url).text


def test_typing_an_entrants_name_does_not_give_their_link(client, cup, url):
    taken = cup.entrants.first().player
    response = client.post(url, {"name": taken.name.upper()})
    assert response.status_code == 422
    assert find_link(Link.Role.PLAYER, player=taken).token not in response.text
    assert cup.entrants.count() == 4


def test_a_club_players_name_is_theirs_only_once_the_organiser_agrees(
    organiser_client, cup, club, url
):
    known = Player.objects.create(club=club, name="Mei Lin")
    Client().post(url, {"name": "mei lin"})
    assert not known.links.exists()
    ((claimant, proposed),) = namesakes(cup)
    assert proposed == known
    assert "Yes, it is them" in organiser_client.get(reverse("roster", args=[cup.pk])).text
    assert organiser_client.get(reverse("pick-known", args=[cup.pk])).context["choices"] == []
    organiser_client.post(reverse("recognise", args=[cup.pk]), {"entrant": claimant.pk})
    assert known.aliases.get() == claimant.player
    assert namesakes(cup) == []


def test_a_sign_up_after_the_draw_moves_nobody(client, organiser, cup, url):
    start_next(organiser, cup)
    before = seating(cup)
    client.post(url, {"name": "Late"})
    assert seating(cup) == before
    assert not entrant(cup, "Late").present


def test_the_organiser_closes_and_opens_it_with_the_same_code(organiser_client, cup, url):
    code = reverse("sign-up-code", args=[cup.pk])
    organiser_client.post(code, {"do": "close"})
    assert "closed" in Client().get(url).text
    assert Client().post(url, {"name": "Mei"}).status_code == 422
    organiser_client.post(code, {"do": "open"})
    assert Client().post(url, {"name": "Mei"}).status_code == 302
    organiser_client.post(code, {"do": "replace"})
    assert Client().get(url).status_code == 404


def test_one_browser_and_one_event_take_only_so_many(client, cup, url, monkeypatch):
    monkeypatch.setattr(roster, "MAX_SIGN_UPS", 11)
    answers = [client.post(url, {"name": f"Guest {n}"}).status_code for n in range(11)]
    assert answers == [302] * 10 + [429]
    assert [Client().post(url, {"name": name}).status_code for name in "AB"] == [302, 429]


def test_a_spectators_link_signs_nobody_up(client, cup):
    url = reverse("sign-up", args=[find_link(Link.Role.WATCH, tournament=cup).token])
    assert client.post(url, {"name": "Mei"}).status_code == 404
