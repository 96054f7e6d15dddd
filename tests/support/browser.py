"""Real Chromium, for tests."""

import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.servers import unavailable

WAIT_MS = 90_000


@pytest.fixture(scope="module")
def browser():
    """The chromium on PATH, or else the one that `playwright install chromium` fetched."""
    expect.set_options(timeout=WAIT_MS)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error as error:
            unavailable(f"The browser tests need Chromium on PATH. {error.message.splitlines()[0]}")
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a page. At the end, none may have broken the policy, raised an error or asked another site."""
    contexts, faults = [], []

    def open_page(client, address, also=None, **options):
        site = str(client.base_url)
        sites = (site, str((also or client).base_url))
        contexts.append(browser.new_context(**{"locale": "ja-JP", "base_url": site} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(WAIT_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(sites) or faults.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
