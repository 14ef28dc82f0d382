"""The page's parts, in Chromium."""

import re

from bridges import ROOT, engine, refused
from pages import (
    DARK,
    LAYOUT,
    QQ_ATTACK,
    click,
    drag,
    expect_on,
    play,
    point,
    qq_replay,
    upload,
    wait_for_plies,
    wait_until_movable,
)
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 340, "height": 700}, "has_touch": True, "is_mobile": True}


def test_arranging_a_layout(bridge, visit):
    page = visit(bridge.create("here engine", variant="junqi-dark").link, viewport=PHONE["viewport"])
    page.wait_for_selector("#ready")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    upload(page, "#load-layout", ("司令军长师长师长工兵\r\n" + LAYOUT[5:]).encode("gbk"))
    expect_on(page, "b1", "flag")
    expect_on(page, "a6", "commander")
    expect_on(page, "b6", "army")
    expect_on(page, "e2", "bomb")
    click(page, "a6", "e2")
    expect(page.locator("#notice")).to_contain_text("no bomb may stand in the front row")
    play(page, "a6b6", by=drag)
    expect_on(page, "b6", "commander")
    with page.expect_download() as download:
        page.click("#save-layout")
    saved = download.value.path()
    assert saved.read_bytes().startswith(b"QQGame JQL")
    assert engine("variant junqi-dark", f"setup p1 file {saved}")[0]["layout"] == "GM" + LAYOUT[2:]
    play(page, "a6b6")
    expect_on(page, "a6", "commander")
    upload(page, "#load-layout", saved.read_bytes()[:-1])
    expect(page.locator("#notice")).to_contain_text("50 bytes")
    upload(page, "#load-layout", saved.read_bytes())
    expect_on(page, "b6", "commander")

    page.click("#language")
    for swap, reason in [("a6e2", "炸弹不能"), ("a6e1", "地雷只能"), ("a1b1", "军旗必须")]:
        play(page, swap)
        expect(page.locator("#notice")).to_contain_text(reason)


def test_guesses_follow_their_piece_and_fights_are_announced(bridge, visit):
    host, guest = bridge.table("here link", record=DARK)
    page = visit(host.link)
    point(page, "e7").click()
    page.click("dialog [value=X]")
    expect_on(page, "e7", "guess: bomb")
    page.click("#show-beliefs")
    point(page, "b12").hover()
    guesses = engine(f"load {DARK}", "guess p1")[0]["pieces"]
    flag = next(piece["chances"]["F"] for piece in guesses if piece["point"] == "b12")
    expect(page.locator("#chances")).to_contain_text(re.compile(f"b12.*flag{flag:.0%}"))
    play(page, "a6a7")
    expect(page.locator("#news")).to_contain_text("Red’s commander takes Blue’s piece on a7.")
    guest.move("e7e6")
    expect_on(page, "e6", "guess: bomb")
    page.reload()
    expect_on(page, "e6", "guess: bomb")

    page.click("#undo")
    other = visit(guest.link)
    other.click("#decline")
    expect(page.locator("#notice")).to_contain_text("turned down")
    page.click("#undo")
    other.click("#agree")
    expect_on(page, "e7", "guess: bomb")


def test_a_hop_is_animated_along_its_path(bridge, visit):
    screen = bridge.create("here here", record="cc2 startpos moves d1e5 n1m5")
    page = visit(screen.link, reduced_motion="no-preference")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            window.landings = frames.filter((frame) => frame.transform.endsWith("scale(1)")).length;
            return animate.call(this, frames, timing);
        };
    }""")
    wait_until_movable(page, "b1")
    click(page, "b1")
    targets = page.locator(".points .target").evaluate_all(
        "all => all.map((each) => 'b1' + each.dataset.point)"
    )
    assert sorted(targets) == engine("position startpos moves d1e5 n1m5", "moves b1")[0]["moves"]
    click(page, "f4")
    expect_on(page, "f4", "Red peg")
    assert page.evaluate("landings") == len(screen.state["verdicts"][-1]["path"]) == 3


def test_by_keyboard_alone(bridge, visit):
    screen = bridge.create("here engine", variant="cc2")
    page = visit(screen.link)
    wait_until_movable(page, "d1")
    for key in ["Tab"] * 4:
        page.keyboard.press(key)
    expect(point(page, "a1")).to_be_focused()
    for key in ["ArrowUp", "ArrowUp", "ArrowUp", "Enter", "n", "Enter"]:
        page.keyboard.press(key)
    wait_for_plies(page, 2)
    assert screen.state["verdicts"][0]["move"].startswith("d")
    page.keyboard.press("h")
    expect(page.locator(".stage .hint")).to_have_count(1)
    page.keyboard.press("[")
    expect(page.locator("#headline")).to_have_text("Move 1 of 2")
    page.keyboard.press("u")
    wait_for_plies(page, 0)


def test_on_a_phone_in_chinese(bridge, visit):
    page = visit(bridge.link, locale="zh-CN", **PHONE)
    overflow = "document.documentElement.scrollWidth"
    page.tap("#variant-junqi-flip")
    expect(page.locator("h1")).to_have_text("军棋 · 翻棋")
    page.tap("summary")
    assert page.evaluate(overflow) == 340
    page.tap("#start")
    expect(page.locator("#headline")).to_have_text("轮到你了")
    point(page, "c1").tap()
    wait_for_plies(page, 2)
    expect_on(page, "c1", "[红蓝]方")
    assert page.evaluate(overflow) == 340
    page.tap("#language")
    expect(page.locator("#headline")).to_have_text("Your move")
    assert page.evaluate(overflow) == 340


def test_a_screen_that_is_passed_round_hides_the_pieces_between_turns(bridge, visit):
    page = visit(bridge.create("here here", record=DARK).link)
    mines = page.locator('[data-point][title*="mine"]')
    for seat, move in [("Red", "a6a7"), ("Blue", "e7e6")]:
        expect(page.locator("#headline")).to_have_text(f"Pass the screen to {seat}")
        expect(mines).to_have_count(0)
        assert "commander" not in page.inner_text("main")
        page.click("#unveil")
        expect(mines).to_have_count(3)
        play(page, move)


def test_loading_a_record_as_an_editor_saved_it(bridge, visit):
    page = visit(bridge.link)
    games = '# 棋谱\r\n\r\ncc2 startpos\r\ncc3 event="<img src=x> 俱乐部"\tstartpos moves d1e5 \r\n'
    for encoding in ["utf-8-sig", "utf-16", "utf-16-be", "gbk"]:
        upload(page, "#load", games.encode(encoding))
        expect(page.locator("dialog .choices button")).to_contain_text(
            ["for two · 0 moves", "<img src=x> 俱乐部"]
        )
        expect(page.locator("dialog .choices button").last).to_be_in_viewport(ratio=1)
        page.click("#cancel")
    upload(page, "#load", b"cc2 startpos moves d1e9")
    expect(page.locator("#notice")).to_contain_text("move 1")
    upload(page, "#load", games.encode())
    page.click("dialog .choices :nth-child(2)")
    expect(page.locator("h1")).to_contain_text("three")
    page.click("#start")
    wait_for_plies(page, 3)
    page.click("#new-game")
    page.click(".known a")
    wait_for_plies(page, 3)


def test_loading_a_typed_game_and_a_qq_replay(bridge, visit):
    page = visit(bridge.link)
    upload(page, "#load", b"cc3 startpos moves d1e5\r\nresign@p2 {gone}\r\n")
    expect(page.locator("h1")).to_contain_text("three")
    upload(page, "#load", b"QQGame JQS\0")
    expect(page.locator("#notice")).to_contain_text("byte 11")
    upload(page, "#load", qq_replay(QQ_ATTACK))
    expect(page.locator("h1")).not_to_contain_text("three")
    page.click("#start")
    wait_for_plies(page, 1)


def test_a_record_cannot_name_a_file_of_the_host(bridge, tmp_path):
    (tmp_path / "game").write_text("cc2 startpos")
    with refused("'file' is no variant"):
        bridge.ask("preview", record=f"file {tmp_path / 'game'}")


def test_the_page_outlives_the_bridge(own_bridge, visit):
    page = visit(own_bridge.create("here engine", variant="cc2").link)
    play(page, "d1e5")
    wait_for_plies(page, 2)
    own_bridge.kill()
    expect(page.locator(".request")).to_contain_text("does not answer")
    own_bridge.start()
    expect(page.locator(".request")).to_be_hidden()
    play(page, "d2e6")
    wait_for_plies(page, 4)


def test_chinese_has_every_text():
    def keys(language):
        text = (ROOT / f"scripts/board/page/words/{language}.js").read_text(encoding="utf-8")
        return set(re.findall(r'^  "?([\w.-]+)"?:', text, re.MULTILINE))

    variants = {f"variant.{variant['name']}" for variant in engine("variants")[0]["variants"]}
    assert variants <= keys("en") <= keys("zh")
