import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsers import PHONE, launch
from tests.support.servers import ThreadServer

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def server(transactional_db):
    running = ThreadServer().start()
    yield running
    running.stop()


@pytest.fixture
def device(browser, server):
    """Opens a page in a browser of its own. Script errors and CSP violations fail the test."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_device(screen=PHONE, **options):
        context = browser.new_context(base_url=server.url, **screen, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", note)
        contexts.append(context)
        return context.new_page()

    yield open_device
    for context in contexts:
        context.close()
    assert errors == []
