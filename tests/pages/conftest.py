import os
import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None and not os.environ.get("MAZEWALK_REQUIRE_BROWSER"):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens a page for a user, and fails the test on any console message or request."""
    from browsing import USERS

    trouble, pages = [], []

    def open_page(file, by="mouse", **settings):
        url = file if isinstance(file, str) else file.as_uri()
        pages.append(page := browser.new_page(**(USERS[by].SETTINGS | settings)))
        page.set_default_timeout(20_000)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("request", lambda it: it.url == url or it.url.startswith("data:") or trouble.append(it.url))
        page.goto(url)
        (user := USERS[by](page)).await_page()
        return user

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []
