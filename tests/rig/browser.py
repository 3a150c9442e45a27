"""Fixtures for tests that drive pages in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


def launch_chromium(playwright):
    """The system's if there is one, and Playwright's own otherwise."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return playwright.chromium.launch(executable_path=next(filter(None, found), None))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def page(browser):
    """A page with its own storage. Any uncaught error in it fails the test."""
    with browser.new_context() as context:
        opened, errors = context.new_page(), []
        opened.set_default_timeout(60_000)
        opened.on("pageerror", lambda error: errors.append(error))
        yield opened
    assert errors == []


@pytest.fixture
def say(page):
    def type_and_wait(text, within=page):
        expect(within.locator(".agent").first).to_be_visible()
        replies = within.locator(".agent").count()
        within.get_by_label("Your message").fill(text)
        within.get_by_label("Your message").press("Enter")
        expect(within.locator(".agent")).to_have_count(replies + 1)
        return within.locator(".agent").last.inner_text()

    return type_and_wait
