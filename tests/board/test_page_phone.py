"""On a phone the board and its buttons are in view, and nothing is wider than the screen."""

import pytest
from pages import DARK, FLAG_IN_ONE
from playwright.sync_api import expect

FAULTS = """selector => {
    const box = (element) => element.getBoundingClientRect();
    const shown = [...document.querySelectorAll("#top *, #screen *")].filter((each) => each.checkVisibility() && !each.closest("svg"));
    const tooWide = shown.filter((each) => box(each).right > screen.width + 1 || box(each).left < -1);
    const spilling = shown.filter((each) => each.matches("button, a, li") && each.scrollWidth > each.clientWidth + 1);
    const outOfView = shown.filter((each) => each.matches(selector) && (box(each).top < 0 || box(each).bottom > screen.height + 1));
    return [...tooWide, ...spilling, ...outOfView].map((each) => each.id || each.className || each.tagName);
}"""


def assert_fits(page, in_view=".board, #headline, .dock button"):
    assert page.evaluate(FAULTS, in_view) == []


@pytest.mark.parametrize(("width", "height", "locale"), [(320, 568, "en-US"), (390, 664, "zh-CN")])
def test_every_screen_fits(bridge, visit, width, height, locale):
    size = {"width": width, "height": height}
    page = visit(bridge.link, locale=locale, viewport=size, screen=size, has_touch=True, is_mobile=True)
    page.tap("#variant-junqi4-team")
    page.select_option("#player-p3", "partner")
    page.tap("summary")
    assert_fits(page, "#start")
    page.tap("#variant-cc6")
    page.select_option("#player-p6", "link")
    page.locator("#rule-MoveLimit").scroll_into_view_if_needed()
    assert_fits(page, "#start")
    page.tap("#start")
    page.wait_for_selector("#invitation-p6")
    assert page.evaluate("scrollY") == 0
    assert_fits(page)

    asker, asked = bridge.table("here link", record=f"{DARK} moves a6a7 c7c6")
    asker.act("undo")
    for screen, part in [
        (bridge.create("here engine engine engine", variant="junqi4-dark"), "#ready"),
        (bridge.create("here link", variant="junqi-dark"), "#invitation-p2"),
        (asked, "#agree"),
        (bridge.create("here here", record=f"{FLAG_IN_ONE} moves b11c11 b2b1"), "#review"),
    ]:
        page.goto(screen.link)
        page.wait_for_selector(part)
        assert_fits(page)
    page.tap("#review")
    page.wait_for_selector("#graph")
    assert_fits(page, ".board, #headline, .dock button, #previous")

    page.goto(f"{bridge.link}#referee")
    page.tap("#attack-p1")
    page.tap("#alone-p1")
    expect(page.locator(".kinds button")).to_have_count(12)
    assert_fits(page, "#umpire button")
