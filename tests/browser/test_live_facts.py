"""Pages that follow facts show what a fresh page would, and seldom fetch themselves."""

import asyncio
import threading
from collections import Counter

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.support import make, nights
from tests.support.browsers import LAPTOP, PHONE, PROJECTOR, log_in
from tests.support.entries import correct_game, save_totals
from tests.support.hall import player_url, public_url
from tests.support.open_pages import OpenPage
from tests.support.phones import Phone
from tests.support.servers import wait_until
from tests.support.tournaments import (
    entrant,
    event,
    matches,
    nets,
    play_out,
    play_round,
    play_table,
    print_all,
    put_in_teams,
    seating,
    start_next,
)
from tracker.selectors.links import watch_link
from tracker.services import games, players, roster
from tracker.services.links import replace_link
from tracker.services.tournaments import decisions, seats, setup

# The live region as it stands and as the server would draw it now. A slide that waits counts too.
OPEN_AND_FRESH = """async () => {
  const unlike = "round-timer, share-result, score-boxes, live-facts, script, [data-by-name]";
  function read(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data.split(/\\s+/);
    if (!node.matches || node.matches(unlike)) return [];
    if (node.hidden && !node.matches("[data-slide], .entries > li")) return [];
    const marks = [...node.classList, node.dataset.colour, node.dataset.initial];
    if (node.matches("progress")) marks.push(String(node.value));
    return [...marks, ...[...node.childNodes].flatMap(read)];
  }
  await new Promise((resolve) => setTimeout(resolve, 300));
  const fresh = new DOMParser().parseFromString(await (await fetch(location)).text(), "text/html");
  const regions = [document, fresh].map((page) => page.querySelector("live-region"));
  return regions.map((region) => [...region.childNodes].flatMap(read).filter(Boolean));
}"""


class Hall:
    """A player's phone, a spectator's, the projector and the desk."""

    def __init__(self, device, cup, name, **options):
        self.paths = {
            "player": player_url(cup, name),
            "spectator": public_url("tournament", cup),
            "projector": public_url("projector", cup),
            "desk": reverse("night" if cup.is_night else "desk", args=[cup.pk]),
        }
        screens = {"projector": PROJECTOR, "desk": LAPTOP}
        self.pages = {who: device(screens.get(who, PHONE), **options) for who in self.paths}
        self.fetches = Counter()
        log_in(self.pages["desk"], cup.club.organisers.get())
        for who, page in self.pages.items():
            page.on("request", lambda request, who=who: self._note(who, request))
            with page.expect_response("**/events/**"):
                page.goto(self.paths[who])

    def _note(self, who, request):
        if request.headers.get("hx-trigger") == "live":
            self.fetches[who] += 1

    def is_right(self):
        for who, page in self.pages.items():
            try:
                wait_until(lambda page=page: len({*map(tuple, page.evaluate(OPEN_AND_FRESH))}) == 1)
            except TimeoutError:
                shown, fresh = page.evaluate(OPEN_AND_FRESH)
                assert shown == fresh, who
        return True


def correct(by, match, scores):
    game = match.games.get(number=1)
    correct_game(by=by, game=game, scores=scores, seen_version=game.version, reason="Slip")


@pytest.fixture
def club(server):
    return make.club()


@pytest.fixture
def by(club):
    return make.organiser_of(club)


@pytest.mark.parametrize("locale", ["en-GB", "zh-TW"])
def test_results_and_corrections_reach_every_page_with_no_fetch(device, club, by, locale):
    names = ["<b>Al</b>", "陳美玲", *(f"P{n}" for n in range(10))]
    cup = event(club, names, games_per_round=2, round_minutes=30)
    put_in_teams(cup, **{"<i>紅</i>": "<b>Al</b> P0 P1", "Blue Sky": "P2 P3 陳美玲", "C": "P4 P5"})
    play_round(by, cup)
    first, second, third = matches(start_next(by, cup))
    play_table(by, third, games=1)
    hall = Hall(device, cup, seating(cup)[1][0][0], locale=locale)

    play_table(by, first, games=1)
    assert hall.is_right()
    play_table(by, first)
    play_table(by, second, nets())  # level scores bring remarks on ties
    assert hall.is_right()
    correct(by, first, [280, 0, 0, 0])
    assert hall.is_right()
    assert hall.fetches == {}


def test_the_first_results_rank_people_and_a_removal_unranks_them(device, club, by):
    cup = event(club, 12, games_per_round=1)
    first, second, third = matches(start_next(by, cup))
    hall = Hall(device, cup, seating(cup)[0][1][0])
    play_table(by, first)
    assert hall.is_right()

    hall.fetches.clear()
    play_table(by, second)
    assert hall.is_right()
    expect(hall.pages["player"].get_by_role("link", name="Your games")).to_be_visible()
    expect(hall.pages["projector"].locator("[data-rows] li")).to_have_count(8)
    game = second.games.get()
    games.remove_game(by=by, game=game, seen_version=game.version)
    assert hall.is_right()
    assert hall.fetches == {}

    games.restore_game(by=by, game=game)
    play_table(by, third)
    assert hall.is_right()
    expect(hall.pages["desk"].get_by_role("button", name="Close the round")).to_be_visible()


def test_whatever_is_not_a_result_is_fetched(device, club, by):
    cup = event(club, 12, round_count=2, games_per_round=2, cut="final")
    earlier = matches(play_round(by, cup))
    first, second, _ = matches(start_next(by, cup))
    me, other, *_ = seating(cup)[1][0]
    hall = Hall(device, cup, me)

    play_table(by, first, games=1)
    for scores in ([70, 70, 70, 70], [100, 40, 70, 70]):
        save_totals(by=make.phone_at(second, str(scores)), match=second, number=1, scores=scores)
    assert hall.is_right()
    expect(hall.pages["desk"].get_by_role("link", name="Settle it")).to_be_visible()
    save_totals(by=by, match=second, number=1, scores=[70, 70, 70, 70], overwrite=True)
    roster.set_present(by=by, entrant=entrant(cup, other), present=False)
    correct(by, earlier[0], [280, 0, 0, 0])
    assert hall.is_right()
    players.rename(by=by, player=entrant(cup, me).player, name="Mei")
    decisions.adjust(by=by, entrant=entrant(cup, "Mei"), net=-20, reason="Late")
    assert hall.is_right()
    play_out(by, cup)
    assert hall.is_right()
    expect(hall.pages["player"].get_by_role("link", name="See the podium")).to_be_visible()


def test_someone_who_is_moved_does_not_wait_for_the_hall(device, club, by):
    cup = event(club, 12)
    round = start_next(by, cup)
    (moved, *_), (other, *_), (staying, *_) = seating(cup)[0]
    phones = {name: device(PHONE) for name in (moved, staying)}
    for name, phone in phones.items():
        with phone.expect_response("**/events/**"):
            phone.goto(player_url(cup, name))
        phone.evaluate("document.querySelector('live-facts').setAttribute('spread', 1e9)")
        phone.evaluate("Math.random = () => 0.5")

    one, another = (entrant(cup, name).player_id for name in (moved, other))
    seats.swap(by=by, round=round, one=one, other=another)

    expect(phones[moved].locator(".whereabouts dd").first).to_have_text("2")
    phones[staying].wait_for_function("() => document.querySelector('live-facts').due > 1e8")


def test_a_table_that_finishes_needs_no_new_slip(device, club, by):
    cup = event(club, 12, games_per_round=1)
    first, _, third = matches(start_next(by, cup))
    print_all(by, cup)
    roster.set_present(by=by, entrant=entrant(cup, seating(cup)[0][0][1]), present=False)
    play_table(by, third)
    hall = Hall(device, cup, seating(cup)[0][0][0])
    play_table(by, first)
    assert hall.is_right()


def test_pages_catch_up_after_a_lost_connection(device, server, club, by):
    cup = event(club, games_per_round=2)
    play_round(by, cup)
    first, second = matches(start_next(by, cup))
    hall = Hall(device, cup, seating(cup)[1][0][0])
    play_table(by, first, games=1)
    assert hall.is_right()

    server.stop()
    expect(hall.pages["player"].locator("#offline")).to_be_visible()
    correct(by, first, [280, 0, 0, 0])
    play_table(by, second)
    server.start()
    assert hall.is_right()
    expect(hall.pages["player"].locator("#offline")).to_be_hidden()
    play_table(by, first)
    assert hall.is_right()


def test_a_drop_in_night_stays_right(device, club, by):
    tonight = nights.night(club, 6)
    nights.move_on()
    hall = Hall(device, tonight, "P1")
    match = nights.match_at(tonight, 1)
    play_table(by, match, games=1)
    assert hall.is_right()
    play_table(by, match)
    nights.arrive(tonight, "Mei", "Tom")
    assert hall.is_right()
    expect(hall.pages["spectator"].locator(".ranking")).to_contain_text("Mei")


def test_a_replaced_link_ends_only_the_public_pages(device, club, by):
    cup = event(club, games_per_round=2)
    first, _ = matches(start_next(by, cup))
    hall = Hall(device, cup, seating(cup)[0][0][0])
    replace_link(by=by, link=watch_link(cup))
    for who in ("spectator", "projector"):
        expect(hall.pages.pop(who).get_by_text("This link was replaced")).to_be_visible()
    play_table(by, first, games=1)
    assert hall.is_right()

    desk = hall.pages["desk"]
    setup.remove_tournament(by=by, tournament=cup)
    expect(desk.locator(".desk-tables")).to_be_hidden()
    setup.restore_tournament(by=by, tournament=cup)
    expect(desk.locator(".desk-tables")).to_be_visible()


def test_what_is_shared_has_the_results_that_facts_brought(device, club, by):
    cup = event(club, games_per_round=1)
    first, second = matches(start_next(by, cup))
    play_table(by, first, nets())
    phone, winner = device(), seating(cup)[0][1][0]
    phone.goto(public_url("tournament", cup))
    play_table(by, second, nets(**{winner: 55}))
    expect(phone.locator(".ranking tbody tr").first).to_contain_text("+55")

    phone.context.set_offline(True)
    phone.get_by_role("button", name="Share the result").click()
    expect(phone.get_by_text("The latest result could not be fetched")).to_be_visible()
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Share the result").click()
    assert f"🥇 {winner} +55" in phone.get_by_label("The result as text").input_value()


def test_the_benchmarks_pages_fetch_when_a_browser_does(device, server, club, by):
    cup = event(club, 12, games_per_round=1)
    first, second, third = matches(start_next(by, cup))
    hall = Hall(device, cup, seating(cup)[0][0][0])
    cookies = {one["name"]: one["value"] for one in hall.pages["desk"].context.cookies()}
    simulated = {
        who: OpenPage(Phone(server.port, **cookies if who == "desk" else {}), path)
        for who, path in hall.paths.items()
    }
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()

    def settle():
        cup.refresh_from_db()
        assert hall.is_right()
        for page in simulated.values():
            wait_until(lambda page=page: page.is_at_rest and page.versions[-1][1] == cup.version)
        assert +Counter({who: len(page.waits) for who, page in simulated.items()}) == hall.fetches

    try:
        for page in simulated.values():
            asyncio.run_coroutine_threadsafe(page.open(), loop).result()
        settle()
        for match in (first, second, third):
            play_table(by, match)
            settle()
        players.rename(by=by, player=entrant(cup, "P1").player, name="Mei")
        settle()
    finally:
        for page in simulated.values():
            asyncio.run_coroutine_threadsafe(page.close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
    assert hall.fetches == {"player": 1, "spectator": 2, "projector": 2, "desk": 3}
