"""The first screen in Chromium: its choices, and files."""

import re

from pages import drop, play, upload, wait_for_plies
from playwright.sync_api import expect


def test_choices_stay(bridge, visit):
    page = visit(bridge.link)
    page.click("#variant-cc3")
    page.select_option("#color-p3", "white")
    page.select_option("#player-p2", "here")
    page.select_option("#clock", "30s")
    page.click("summary")
    page.fill("#rule-MoveLimit", "77")
    # The answer to the typed rule comes while the button is still down.
    page.hover("#rule-LongJumps")
    with page.expect_response(re.compile("preview")):
        page.mouse.down()
    expect(page.locator("summary")).to_contain_text("1 changed")
    page.mouse.up()
    expect(page.locator("summary")).to_contain_text("2 changed")

    page.click("#variant-junqi-dark")
    page.select_option("#preset", "qq")
    expect(page.locator("#rule-SkipLimit")).to_have_value("5")
    page.click("#variant-cc3")
    expect(page.locator("#rule-MoveLimit")).to_have_value("77")
    page.click("#start")
    expect(page.locator("#clocks span")).to_have_count(2)
    page.click("summary")
    expect(page.locator(".in-force .unusual")).to_have_text([re.compile("yes$"), re.compile("77$")])
    page.click("#new-game")
    for control, value in [
        ("rule-MoveLimit", "77"),
        ("color-p3", "white"),
        ("player-p2", "here"),
        ("clock", "30s"),
    ]:
        expect(page.locator(f"#{control}")).to_have_value(value)
    expect(page.locator("#rule-LongJumps")).to_be_checked()


def test_a_refused_rule_stays_to_be_put_right_in_either_language(bridge, visit):
    page = visit(bridge.link, locale="zh-CN")
    page.click("summary")
    assert not re.search("[a-z]{3}", "".join(page.locator("[id^=rule-] option").all_inner_texts()))
    page.clock.install()
    page.fill("#rule-Seats", "S")
    page.keyboard.press("Tab")
    expect(page.locator("#notice")).to_contain_text(re.compile("[一-鿿]{2}"))
    page.clock.fast_forward("10:00")
    expect(page.locator("#notice")).to_be_visible()
    page.click("#dismiss")
    expect(page.locator("#notice")).to_be_hidden()
    page.reload()
    expect(page.locator("#rule-Seats")).to_have_value("S")
    expect(page.locator("#notice")).to_be_visible()
    page.locator("#language").press("Enter")
    expect(page.locator("#notice")).to_contain_text(re.compile("Seats is S"))


def test_a_saved_game_keeps_its_players(bridge, visit):
    page = visit(bridge.create("engine here engine", skill=3, variant="cc3").link)
    wait_for_plies(page, 1)
    with page.expect_download() as download:
        page.click("#save")
    drop(page, download.value.path().read_bytes())
    expect(page.locator("h1")).to_contain_text("From your record")
    for control, value in [
        ("player-p1", "engine"),
        ("skill-p1", "3"),
        ("player-p2", "here"),
        ("color-p2", "blue"),
    ]:
        expect(page.locator(f"#{control}")).to_have_value(value)


def test_a_text_that_is_no_record_and_a_wrapped_record(bridge, visit):
    page = visit(bridge.link)
    upload(page, "#load", b"Dear all,\nthe club meets on Friday.\nBring a board.\n")
    expect(page.locator("#notice")).to_contain_text("Dear")
    expect(page.locator("#notice")).not_to_contain_text(re.compile("several", re.IGNORECASE))
    upload(page, "#load", b"cc2 startpos moves d1e5\r\nn1m5 d2e6\r\nn2m6\r\n")
    expect(page.locator("h1")).to_contain_text("From your record")
    page.click("#start")
    wait_for_plies(page, 4)
    play(page, "d3e7")


def test_a_damaged_game_is_told_of_once(own_bridge, visit):
    own_bridge.kill()
    (own_bridge.folder / "games" / "torn.json").write_text("{")
    own_bridge.start()
    page = visit(own_bridge.link)
    expect(page.locator("#notice")).to_contain_text("torn is damaged")
    page.reload()
    page.wait_for_selector("#start")
    expect(page.locator("#notice")).to_be_hidden()


def test_each_game_has_its_rules_with_a_picture(bridge, visit):
    page = visit(bridge.link)
    for variant, title, phrase in [
        ("cc1", "solo", "as few moves"),
        ("junqi4-team", "Team", "is your partner"),
    ]:
        page.click(f"#variant-{variant}")
        expect(page.locator("h1")).to_contain_text(title)
        page.click("#primer")
        expect(page.locator("dialog")).to_contain_text(phrase)
        assert page.locator("dialog .dot").count() > 1
        page.click("#cancel")
