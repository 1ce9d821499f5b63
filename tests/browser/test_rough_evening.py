"""Faults that live in the scripts: stale forms, unsent entries, slips and double clicks."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.test_pad import save, type_scores
from tests.support import make
from tests.support.browsers import LAPTOP, log_in
from tests.support.hall import table_url
from tests.support.tournaments import (
    codes,
    entrant,
    event,
    matches,
    play_round,
    play_table,
    seating,
    start_next,
)
from tracker.models import Game
from tracker.selectors.tournaments.schedule import Schedule
from tracker.services.tournaments.seats import substitute

FIRST, SECOND = {"Mei": 92, "Tom": 58, "Ana": 90}, {"Mei": 100, "Tom": 100, "Ana": 40}


def stored():
    games = Game.objects.counted().order_by("number")
    return [{seat.member.name: seat.score for seat in game.seats.all()} for game in games]


def at_the_desk(device, organiser, route, *rows):
    desk = device(LAPTOP)
    log_in(desk, organiser.account)
    desk.goto(reverse(route, args=[row.pk for row in rows]))
    return desk


def test_a_typed_form_stays_with_its_game_when_another_phone_saves(device):
    link, one, other = make.pad(), device(), device()
    for phone, scores in ((one, FIRST), (other, SECOND)):
        phone.goto(link.get_absolute_url())
        type_scores(phone, **scores)
    save(one, 1)
    expect(other.get_by_text("Net after 1 game")).to_be_visible()
    expect(other.locator("game-entry h2")).to_have_text("Game 1")
    other.get_by_role("button", name="Save game 1").dblclick()
    expect(other.get_by_text("already entered as Mei 92")).to_be_visible()
    assert stored() == [FIRST]
    other.get_by_role("button", name="Save mine as the next game").click()
    expect(other.get_by_role("button", name="Save game 3")).to_be_visible()
    assert stored() == [FIRST, SECOND]


def test_an_impossible_entry_made_offline_can_be_mended_and_the_rest_follow(device):
    link, phone = make.pad(), device()
    phone.goto(link.get_absolute_url())
    expect(phone.get_by_text("240 left")).to_be_visible()
    phone.context.set_offline(True)
    for number, scores in enumerate([{"Mei": 1, "Tom": 149, "Ana": 90}, FIRST, SECOND], 1):
        type_scores(phone, **scores)
        expect(phone.locator(".score-box label")).to_have_text(["Mei", "Tom", "Ana"])
        save(phone, number)
    expect(phone.locator(".score-box .role")).to_have_text(["Leads", "", "Deals"])
    expect(phone.locator("unsent-entries [href]")).to_have_count(0)
    phone.context.set_offline(False)
    notice = phone.locator("unsent-entries .notice").first
    expect(notice).to_contain_text("No set of cards makes 1")
    expect(notice).to_contain_text("Game 1 · Score pad")
    notice.get_by_label("Mei").fill("10")
    notice.get_by_label("Tom").fill("140")
    notice.get_by_role("button", name="Save", exact=True).click()
    expect(phone.locator("unsent-entries .notice")).to_have_count(0)
    assert stored() == [{"Mei": 10, "Tom": 140, "Ana": 90}, FIRST, SECOND]


def test_a_wrong_code_stops_at_once_and_a_refusal_selects_its_box(device, club, organiser):
    cup = event(club, 3, games_per_round=2)
    round = start_next(organiser, cup)
    desk = at_the_desk(device, organiser, "slips", cup, round)
    code = desk.get_by_label("Code", exact=True)
    expect(code).to_be_focused()
    desk.keyboard.type("1\n")
    expect(desk.get_by_text("No slip of this round has that code")).to_be_visible()
    expect(code).to_be_focused()
    desk.keyboard.type(f"{codes(round)[1]}\n149\n1\n90\n")
    expect(desk.get_by_text("No set of cards makes 1")).to_be_visible()
    expect(desk.locator("[name=score_1]")).to_be_focused()
    desk.keyboard.type(f"{codes(round)[0]}\n90\n80\n70\n")  # the next slip, without looking up
    expect(desk.get_by_text("Saved table 1, game 1")).to_be_visible()
    assert list(Game.objects.values_list("number", flat=True)) == [1]


def test_a_double_click_closes_the_round_and_draws_nothing(device, club, organiser):
    cup = event(club, 8, round_count=1, cut="semi")
    for match in matches(start_next(organiser, cup)):
        play_table(organiser, match)
    desk = at_the_desk(device, organiser, "desk", cup)
    desk.get_by_role("button", name="Close the round").click()
    following = desk.get_by_role("button", name="Draw the next stage")
    box = following.bounding_box()
    desk.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(following).not_to_have_class("primary settling")
    assert not Schedule(cup).coming
    following.click()
    expect(desk.get_by_role("button", name="Start: Semi-finals")).to_be_visible()


def test_an_open_pad_leads_on_to_the_next_round(device, club, organiser):
    cup, phone = event(club, 3), device()
    start_next(organiser, cup)
    phone.goto(cup.links.get(role="table").get_absolute_url())
    type_scores(phone, P1=70)
    play_round(organiser, cup)
    start_next(organiser, cup)
    phone.get_by_role("link", name="Carry on at table 1").click()
    expect(phone.get_by_role("heading", name="Round 2, table 1")).to_be_visible()


def test_at_200_percent_names_keep_their_words_and_figures_their_digits(device):
    link, phone = make.pad(["Bartholomew", "Wilhelmina", "Maximilian", "Anastasia"]), device()
    phone.goto(link.get_absolute_url())
    type_scores(phone, Bartholomew=104, Wilhelmina=36, Maximilian=70, Anastasia=70)
    save(phone, 1)
    expect(phone.get_by_text("Net after 1 game")).to_be_visible()
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    lines = """cells => cells.map(cell => {
        const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT), name = new Range();
        while (!texts.nextNode().data.trim());
        name.selectNode(texts.currentNode);
        return new Set([...name.getClientRects()].map((line) => line.top)).size;
    })"""
    assert set(
        phone.locator(".games thead th + th, .standings th[scope=row]").evaluate_all(lines)
    ) == {1}
    assert phone.locator(".so-far b").evaluate_all(
        "all => all.every(b => b.scrollWidth <= b.clientWidth)"
    )
    net = phone.locator(".standings td.net").first.bounding_box()
    assert net["x"] + net["width"] <= 360
    assert set(phone.locator(".score-box label").evaluate_all(lines)) == {1}
    assert "gradient" in phone.locator(".scroll").first.evaluate(
        "e => getComputedStyle(e).background"
    )


def pad_whose_second_player_is_replaced(device, club, by):
    """The phone, the names on its pad, and the change."""
    cup = event(club, 4, games_per_round=2)
    start_next(by, cup)
    phone, [names] = device(), seating(cup)[0]
    phone.goto(table_url(cup, 1))
    expect(phone.get_by_text("280 left")).to_be_visible()
    who = {"entrant": entrant(cup, names[1]), "stand_in": "Sub"}
    return phone, names, lambda: substitute(by=by, own_credit=False, for_good=False, **who)


def test_a_half_typed_pad_says_that_its_seats_changed_and_keeps_the_scores(device, club, organiser):
    phone, (first, second, third, last), replace = pad_whose_second_player_is_replaced(
        device, club, organiser
    )
    type_scores(phone, **{first: 90, second: 50})
    replace()
    expect(phone.get_by_text("The seats have changed")).to_be_visible()
    expect(phone.locator("[data-says=seats]")).to_be_hidden()
    phone.get_by_role("button", name="Save game 1").click()
    expect(phone.get_by_text("You typed 50 for someone")).to_be_visible()
    expect(phone.get_by_text("The seats have changed")).to_be_hidden()
    type_scores(phone, **{"Sub": 50, third: 70, last: 70})
    save(phone, 1)
    expect(phone.get_by_role("button", name="Save game 2")).to_be_visible()
    assert stored() == [{first: 90, "Sub": 50, third: 70, last: 70}]


def test_an_offline_entry_can_be_given_to_whoever_sits_there_now(device, club, organiser):
    phone, names, replace = pad_whose_second_player_is_replaced(device, club, organiser)
    scores = dict(zip(names, (100, 80, 60, 40), strict=True))
    phone.context.set_offline(True)
    type_scores(phone, **scores)
    save(phone, 1)
    replace()
    phone.context.set_offline(False)
    notice = phone.locator("unsent-entries .notice")
    expect(notice).to_contain_text("You typed 80 for someone")
    notice.get_by_label("Sub").fill("80")
    notice.get_by_role("button", name="Save", exact=True).click()
    expect(notice).to_have_count(0)
    assert stored() == [{"Sub": scores.pop(names[1])} | scores]
