"""Reviews, trying moves, puzzles and the referee for a real set, in Chromium."""

import re

from pages import (
    DARK,
    FLAG_IN_ONE,
    QQ_ATTACK,
    QQ_RESIGNATION,
    drop,
    expect_on,
    play,
    qq_replay,
    wait_for_plies,
)
from playwright.sync_api import expect

BLUNDER = f"{FLAG_IN_ONE} moves b11c11 b2b1"
# Red has no forced win, so the blunder has the same reason at any depth.
OPENED_FLAG = f"junqi-open fen .2F.../....2C/{'...../' * 8}1X2M.../.1F1C.. p1 moves c1c2 b2b1"


def test_reviewing_a_dropped_file_and_trying_other_moves(bridge, visit):
    page = visit(bridge.link)
    page.wait_for_selector("#start")
    drop(page, BLUNDER.encode())
    page.click("#review")
    expect(page.locator("#accuracies li")).to_contain_text(["accuracy 0%", "accuracy 100%"])
    expect(page.locator("#moves .blunder")).to_have_count(1)
    page.click("#next-mark")
    expect(page.locator("#detail")).to_contain_text("It misses a win in 1 move")
    expect(page.locator(".arrow.better")).to_have_count(1)
    page.click("#language")
    expect(page.locator("#detail")).to_contain_text("错过了 1 步取胜")
    page.click("#language")
    page.click("#graph", position={"x": 2, "y": 20})
    expect(page.locator("#headline")).to_have_text("Move 0 of 2")

    page.keyboard.press("m")
    page.click("#try-best")
    expect(page.locator("#headline")).to_have_text("Red wins")
    page.click("#undo")
    play(page, "b11a11")
    play(page, "b2c2")
    expect_on(page, "c2", "Blue commander")
    page.click("#backToGame")
    expect(page.locator("#headline")).to_have_text("Move 1 of 2")
    page.keyboard.press("End")
    expect(page.locator("#headline")).to_have_text("Blue wins")
    page.click("#try")
    expect(page.locator("#headline")).to_have_text("Blue to move")


def test_show_why_plays_out_the_reason_which_can_be_left_at_any_move(bridge, visit):
    page = visit(bridge.create("here here", record=OPENED_FLAG).link)
    page.click("#review")
    page.click("#next-mark")
    expect(page.locator("#detail")).to_contain_text("Blue's commander")
    page.click("#show-line")
    expect(page.locator("#detail")).to_contain_text("Step on")
    page.click("#next")
    expect(page.locator("#headline")).to_have_text("Blue wins")
    page.click("#previous")
    page.click("#try")
    expect(page.locator("#headline")).to_have_text("Blue to move")
    play(page, "b2c2")
    expect_on(page, "c2", "Blue commander")


def test_a_dropped_qq_replay_is_reviewed_with_hindsight(bridge, visit):
    page = visit(bridge.link)
    page.wait_for_selector("#start")
    drop(page, qq_replay(QQ_ATTACK, QQ_RESIGNATION))
    page.click("#review")
    expect(page.locator("#detail")).to_contain_text("by resignation. It took one move.")
    with page.expect_response(lambda response: '"hindsight":{' in response.text()):
        page.click("#hindsight")
    page.wait_for_selector("#graph")
    page.click("#try")
    with page.expect_request(lambda request: '"hindsight":true' in (request.post_data or "")):
        page.click("#backToGame")
    page.wait_for_selector("#graph")
    expect(page.locator("#hindsight")).to_have_count(0)


def test_the_puzzles_of_a_finished_game(bridge, visit):
    page = visit(bridge.create("here here", record=BLUNDER).link)
    page.click("#puzzles")
    expect(page.locator("#headline")).to_have_text("Find the best move for Red")
    expect(page.locator("#detail")).to_contain_text("Take the flag")
    expect(page.locator("#score")).to_have_count(0)
    play(page, "b11a11")
    expect(page.locator("#notice")).to_contain_text("There is a better move")
    play(page, "b11b12")
    expect(page.locator("#headline")).to_have_text("Solved")


def test_a_file_of_puzzles_with_a_reply_and_a_hidden_fight(bridge, visit):
    view = bridge.table("here link", record=DARK)[0].ask("record")["record"]
    puzzles = ['cc2 solution="d1e5 n1m5 b1f4" startpos', view.replace(" fen", " solution=a6a7 fen")]
    page = visit(bridge.link)
    page.wait_for_selector("#start")
    drop(page, "\n".join(puzzles).encode())
    play(page, "d1e5")
    wait_for_plies(page, 2)
    page.click("#hint")
    expect(page.locator("#detail")).to_have_text("Try b1–f4.")
    play(page, "b1f4")
    expect(page.locator("#headline")).to_have_text("Solved")
    page.click("#nextPuzzle")
    expect(page.locator("#detail")).to_contain_text("Puzzle 2 of 2")
    play(page, "a6a7")
    expect(page.locator("#headline")).to_have_text("Solved")


def test_the_referee_for_a_real_set_names_no_piece(bridge, visit):
    page = visit(bridge.link)
    page.click("#referee")

    def fight(attacker, defender, ruling):
        page.click(f"#attack-{attacker[0]}")
        for seat, letter in [attacker, defender]:
            page.click(f"#alone-{seat}")
            page.click(f"#kind-{letter}")
        page.click("#reveal")
        expect(page.locator("#headline")).to_have_text(ruling)
        assert not re.search("commander|bomb|engineer|mine", page.inner_text("main"))

    fight(("p1", "E"), ("p2", "L"), "The Blue piece comes off.")
    fight(("p2", "X"), ("p1", "M"), "Both pieces come off. Red must show the flag.")
    page.reload()
    page.click("#attack-p1")
    page.click("#alone-p1")
    page.click("#kind-M")
    expect(page.locator("#notice")).to_contain_text("commander")
    page.click("#abandon")
    expect(page.locator("#notice")).to_be_hidden()
    fight(("p2", "E"), ("p1", "F"), re.compile("Blue has won"))
    page.click("#take-back")
    page.click("dialog [value=yes]")
    expect(page.locator("#headline")).to_contain_text("Both pieces")
