"""The static site in Chromium. tests/bindings/site/run builds it, and names its folder in QIJU_SITE."""

import functools
import http.server
import os
import threading
from pathlib import Path

import pytest
from pages import FLAG_IN_ONE, play, wait_for_plies
from playwright.sync_api import expect

ASK = """async ([name, fields]) => (await import("./bridge.js")).ask(name, fields)"""
IOS_ICON_WIDTH = """async () => {
    const icon = await (await fetch(document.querySelector("[rel=apple-touch-icon]").href)).blob();
    return icon.type === "image/png" && (await createImageBitmap(icon)).width;
}"""
MISSED = f"{FLAG_IN_ONE} moves b11c11"


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def host(tmp_path):
    """A plain file server, which has the site below its root."""
    (tmp_path / "games").symlink_to(Path(os.environ["QIJU_SITE"]).resolve())
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Files, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.link = f"http://127.0.0.1:{server.server_address[1]}/games/"
        yield server
        server.shutdown()


def ask(page, name, **fields):
    return page.evaluate(ASK, [name, fields])


def create(page, kinds, **fields):
    players = [{"kind": kind, "skill": 0, "color": "red"} for kind in kinds.split()]
    return ask(page, "create", players=players, **fields)["key"]


def test_it_can_be_installed_and_then_plays_offline(host, visit):
    page = visit(host.link)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    host.shutdown()
    host.server_close()
    page.reload()
    assert page.evaluate(IOS_ICON_WIDTH) >= 180
    page.click("#variant-cc2")
    expect(page.locator("#player-p2 option[value=engine]")).to_have_count(1)
    expect(page.locator("#player-p2 option[value=link]")).to_have_count(0)
    page.click("#start")
    play(page, "d1e5")
    wait_for_plies(page, 2)
    page.reload()
    wait_for_plies(page, 2)

    dark = create(page, "here engine", variant="junqi-dark")
    state = ask(page, "ready", key=dark, seat="p1")
    assert {piece["owner"] for piece in state["pieces"] if piece["letter"] != "U"} == {"p1"}
    assert len(ask(page, "beliefs", key=dark, ply=0, guess=True)["pieces"]) == 25
    assert ask(page, "analysis", key=dark, ply=0)["move"] in state["moves"]
    studied = create(page, "here here", record=MISSED, study=True)
    review = next(done for _ in range(200) if (done := ask(page, "review", key=studied)["review"]))
    assert review["analysis"][0]["best"] == "b11b12"


def test_two_tabs_share_their_games_and_a_damaged_one_is_set_aside(host, visit):
    first = visit(host.link)
    first.evaluate("localStorage.setItem('qiju.game.torn', '{')")
    link = f"{host.link}#seat={create(first, 'here here', variant='cc2')}"
    second = first.context.new_page()
    for page in (first, second):
        page.goto(link)
    play(second, "d1e5")
    first.bring_to_front()
    play(first, "n1m5")
    for page in (first, second):
        wait_for_plies(page, 2)
    (notice,) = ask(second, "variants")["notices"]
    assert "torn" in notice
