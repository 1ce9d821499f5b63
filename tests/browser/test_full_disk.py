from playwright.sync_api import expect

from tests.browser.test_pad import save, type_scores
from tests.support.browsers import PHONE
from tests.support.faults import CLEAR_MESSAGE, full_disk
from tests.support.servers import ProcessServer


def test_a_full_disk_is_explained_and_what_was_typed_is_saved_afterwards(browser, tmp_path):
    with ProcessServer(tmp_path) as server, browser.new_context(**PHONE) as context:
        phone = context.new_page()
        phone.goto(server.url)
        for number, name in enumerate(["Mei", "Tom"], 1):
            phone.get_by_label(f"Player {number}", exact=True).fill(name)
        with full_disk(server):
            phone.get_by_role("button", name="Start").click()
            expect(phone.get_by_role("alert")).to_contain_text(CLEAR_MESSAGE)
            expect(phone.get_by_label("Player 2", exact=True)).to_have_value("Tom")
        phone.get_by_role("button", name="Start").click()

        type_scores(phone, Mei=110, Tom=100)
        with full_disk(server):
            save(phone, 1)
            unsent = phone.locator("unsent-entries")
            expect(unsent).to_contain_text(CLEAR_MESSAGE)
            expect(unsent).to_contain_text("110")
        expect(phone.get_by_role("link", name="Correct game 1")).to_be_visible()
        expect(unsent).not_to_contain_text("110")
