import re

from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, scrolls_sideways
from tests.support.records import blunder, missed_sweep
from tracker.engine import write_record


def expect_turn(page, heading):
    expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()


def test_a_faulty_upload_opens_on_the_missed_sweep(device):
    phone = device()
    phone.goto("/audit/")
    text = write_record(missed_sweep()).encode()
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": text}
    phone.get_by_label("Or choose a file").set_input_files(file)
    phone.get_by_role("button", name="Check").click()

    expect_turn(phone, "Turn 3: Ana")
    expect(phone.locator(".notes.current")).to_contain_text("K♣ had to capture K♥ K♠ K♦")
    expect(phone.locator(".current .table-cards .lit")).to_have_count(4)
    assert not scrolls_sideways(phone)

    expect(phone.get_by_role("slider")).to_have_attribute("aria-valuetext", "Turn 3: Ana")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Next").click()
    expect_turn(phone, "Turn 4: Mei")
    phone.get_by_role("slider").fill("24")
    phone.keyboard.press("ArrowLeft")
    expect(phone).to_have_url(re.compile(r"\?turn=23$"))
    phone.context.set_offline(False)
    phone.goto(phone.get_by_label("Link to this turn").input_value())
    expect_turn(phone, "Turn 23: Tom")


def test_a_mistyped_game_is_fixed_in_place_and_reviewed(device):
    laptop = device(LAPTOP)
    laptop.goto("/audit/")
    laptop.get_by_label("Paste or type").fill(write_record(blunder()).replace("1. KS", "1. KZ"))
    laptop.get_by_role("button", name="Check").click()
    expect(laptop.locator(".marked mark")).to_have_text("KZ")
    laptop.get_by_role("button", name="Fix it").click()
    laptop.keyboard.type("KS")
    expect(laptop.locator(".marked mark")).to_have_count(0)
    laptop.get_by_role("button", name="Check again").click()

    laptop.get_by_role("button", name="Review this game").click()
    expect(laptop.get_by_role("progressbar")).to_be_visible()
    laptop.get_by_role("link", name="Turn 1, Mei: a better play").click(timeout=120_000)
    expect(laptop.locator(".notes.current")).to_contain_text("9♥ takes A♣")
