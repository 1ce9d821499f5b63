from playwright.sync_api import expect

from tests.support import make, pads
from tests.support.browsers import LAPTOP, scrolls_sideways
from tracker.models import Game


def type_scores(page, **scores):
    for name, score in scores.items():
        box = page.get_by_label(name, exact=True)
        box.clear()
        box.blur()
        box.tap()  # real taps and keys, which fill() would skip
        page.keyboard.type(str(score))


def save(page, number):
    page.get_by_role("button", name=f"Save game {number}").click()


def test_three_players_reach_a_winner(device):
    phone = device()
    phone.goto("/")
    for number, name in enumerate(["Mei", "Tom", "Ana"], 1):
        phone.get_by_label(f"Player {number}", exact=True).fill(name)
    phone.get_by_text("More options").click()
    phone.get_by_label("The match ends").select_option("games")
    phone.get_by_label("How many").fill("2")
    phone.get_by_role("button", name="Start").click()
    expect(phone.get_by_text("Ana deals, Mei leads.")).to_be_visible()

    type_scores(phone, Mei="60+20+12", Tom=58)
    expect(phone.get_by_label("Ana", exact=True)).to_have_value("")
    phone.get_by_role("button", name="Rest: 90").click()
    save(phone, 1)
    expect(phone.get_by_text("Mei deals, Tom leads.")).to_be_visible()
    expect(phone.locator(".so-far .top")).to_have_text("Mei +12")
    expect(phone.locator(".so-far")).to_be_in_viewport()

    type_scores(phone, Mei=70, Tom=40, Ana=100)
    save(phone, 2)
    expect(phone.get_by_role("alert")).to_contain_text("30 short: A♠ scores 30 with three players")
    type_scores(phone, Ana=130)
    save(phone, 2)

    expect(phone.locator(".winners")).to_contain_text("Ana")
    assert not scrolls_sideways(phone)
    phone.get_by_role("button", name="Play again").click()
    expect(phone.get_by_text("Tom deals, Ana leads.")).to_be_visible()


def test_a_second_phone_follows_without_losing_what_it_typed(device):
    link = make.pad()
    first, second = device(), device()
    for phone in (first, second):
        phone.goto(link.get_absolute_url())
    type_scores(second, Mei=100, Tom=100, Ana=40)

    type_scores(first, Mei=92, Tom=58, Ana=90)
    save(first, 1)
    expect(second.locator(".games")).to_contain_text("92")
    expect(second.get_by_label("Mei", exact=True)).to_have_value("100")

    save(second, 1)
    expect(second.get_by_role("alert")).to_contain_text("already entered as Mei 92, Tom 58, Ana 90")
    second.get_by_role("button", name="Save mine as the next game").click()
    expect(first.locator(".games")).to_contain_text("100")
    assert Game.objects.count() == 2


def test_a_pad_keeps_its_stream_through_its_own_save_and_misses_no_other_change(device):
    link, phone, asked = make.pad(), device(), []
    phone.on("request", lambda request: asked.append(request))
    phone.goto(link.get_absolute_url())
    heard = "count => document.querySelector('live-region').heard === count"
    phone.wait_for_function(heard, arg=0)

    def answer_late(route):
        answer = route.fetch()
        for scores in meanwhile:
            pads.play(link, *scores)
        phone.wait_for_function(heard, arg=Game.objects.count())
        route.fulfill(response=answer)

    def count(kind):
        return sum(request.resource_type == kind for request in asked)

    phone.route(lambda url: url == phone.url, answer_late, times=1)
    meanwhile = []
    type_scores(phone, Mei=92, Tom=58, Ana=90)
    save(phone, 1)
    expect(phone.locator(".games")).to_contain_text("92")
    assert (count("eventsource"), count("xhr")) == (1, 1)
    pads.play(link, 101, 79, 60)
    expect(phone.locator(".games")).to_contain_text("101")

    phone.route(lambda url: url == phone.url, answer_late, times=1)
    meanwhile = [(111, 69, 60)]
    type_scores(phone, Mei=93, Tom=57, Ana=90)
    save(phone, 3)
    expect(phone.locator(".games")).to_contain_text("111")


def test_a_long_name_gives_way_to_the_figures_of_the_standings(device):
    pads.fill_pad(link := make.pad(["Mei", "Tom", "陳美玲", "Bartholomew-Fortescue"]), 20)
    phone = device()
    phone.goto(link.get_absolute_url())
    box = phone.get_by_role("group", name="Standings")
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_keyboard_enters_game_after_game_from_the_first_box(device):
    laptop = device(LAPTOP)
    laptop.goto(make.pad().get_absolute_url())
    laptop.get_by_label("Mei", exact=True).click()
    laptop.keyboard.type("92\n58\n90\n")
    expect(laptop.get_by_text("Mei deals, Tom leads.")).to_be_visible()
    expect(laptop.get_by_label("Mei", exact=True)).to_be_focused()
