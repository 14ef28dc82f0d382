"""The page in the system's Firefox, which Playwright drives by WebDriver BiDi."""

import os
import shutil

import pytest
from pages import DARK, click, drag, expect_on, play, wait_for_plies
from playwright.sync_api import expect

FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
# Firefox would otherwise look for updates and the like.
OFFLINE = {"network.dns.disabled": True}


@pytest.fixture
def page(playwright):
    if not FIREFOX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox was not found: install it, or set FIREFOX to its path")
    browser = playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=OFFLINE)
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    yield page
    browser.close()
    assert not faults


def test_playing_and_reviewing_in_firefox(bridge, page):
    page.goto(bridge.link)
    page.click("#start")
    play(page, "d1e5", by=drag)
    wait_for_plies(page, 2)

    host, guest = bridge.table("here link", record=DARK)
    page.evaluate("link => location.assign(link)", host.link)
    expect_on(page, "a6", "commander")
    click(page, "e7")
    page.click("dialog [value=X]")
    play(page, "a6a7")
    expect(page.locator("#news")).to_contain_text("takes Blue’s piece on a7")
    guest.move("e7e6")
    expect_on(page, "e6", "guess: bomb")
    page.click("#resign")
    page.click("dialog [value=p1]")
    page.click("#review")
    expect(page.locator("#graph")).to_be_visible()
