"""On a phone the board and its buttons are in view, and nothing is wider than the screen."""

import pytest
from pages import DARK, FLAG_IN_ONE
from playwright.sync_api import expect

FAULTS = """selector => {
    const isFaulty = (element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const isTooWide = left < -1 || right > screen.width + 1;
        const spills = element.matches("button, a, li") && element.scrollWidth > element.clientWidth + 1;
        return isTooWide || spills || (element.matches(selector) && (top < 0 || bottom > screen.height + 1));
    };
    return [...document.querySelectorAll("#top *, #screen *")]
        .filter((each) => each.checkVisibility() && !each.closest("svg") && isFaulty(each))
        .map((each) => each.id || each.className || each.tagName);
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
    assert page.evaluate(FAULTS, "#moves") == ["moves"], "the check must notice what is below the fold"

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
