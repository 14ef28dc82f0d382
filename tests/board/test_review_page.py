"""The page that `qiju analyze -o review.html` writes, in Chromium."""

import subprocess

from bridges import ENGINE
from playwright.sync_api import expect

ROWS = "/".join([".2F...", ".....", *["....."] * 8, "2D1M...", ".1F..."])
# p1 could take the division, which then walks into its reach. It steps aside twice, and loses its flag.
THROWN_AWAY = f"junqi-open fen {ROWS} p1 moves b2c2 a2b2 c2c3 b2b1\n"
DARK = "junqi-dark setup1=MGBRDCTPDBXERXTCEPLCLFLPE setup2=MRBGDCTPDBXERXTCEPLCLPLFE startpos moves a6a7\n"


def review(visit, tmp_path, games, *flags, **options):
    path = tmp_path / "review.html"
    subprocess.run([ENGINE, "analyze", "--nodes=300", "-o", path, *flags], input=games, text=True, check=True)
    return visit(path.as_uri(), **options)


def test_a_mistake_has_its_arrows_its_reason_and_its_line(visit, tmp_path):
    page = review(visit, tmp_path, THROWN_AWAY, "--lang=en")
    expect(page.locator("#note")).to_contain_text("Better was to attack a2 with the commander on b2.")
    expect(page.locator("#arrows .best polygon:not(.halo)")).to_be_visible()
    page.keyboard.press("m")
    expect(page.locator("#moves [aria-current]")).to_contain_text("2. p2 a2b2")
    expect(page.locator("#pieces use")).to_have_count(4)
    page.keyboard.press("End")
    expect(page.locator("#note")).to_contain_text("p2 wins")
    page.locator("#turns button").last.click()
    page.locator("#note button").last.click()
    expect(page.locator("#arrows .arrow")).to_have_count(1)


def test_a_phone_shows_each_game_in_chinese_and_as_the_mover_saw_it(visit, tmp_path):
    page = review(visit, tmp_path, THROWN_AWAY + DARK, "--lang=zh", viewport={"width": 360, "height": 700})
    page.locator("#games").select_option(index=1)
    expect(page.locator("#note")).to_contain_text("司令进攻")
    hidden = page.locator('#pieces use[href="#u2U"]')
    expect(hidden).to_have_count(0)
    page.locator("#veil").check()
    expect(hidden).to_have_count(25)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
