"""What a game's screen tells its players, and lets them take back, in Chromium."""

import re

import pytest
from bridges import engine
from pages import (
    DARK,
    FLAG_IN_ONE,
    centre,
    click,
    drag,
    expect_on,
    play,
    point,
    wait_for_plies,
    wait_until_movable,
)
from playwright.sync_api import expect


def test_a_refused_move_says_why(bridge, visit):
    host, _ = bridge.table("here link", record=DARK)
    page = visit(host.link)
    notice = page.locator("#notice")
    wait_until_movable(page, "b6")
    drag(page, "b6", "b7")
    expect(notice).to_contain_text("mountain")
    expect(page.locator(".ring.flagged")).to_have_count(2)
    page.click("#language")
    expect(notice).to_contain_text("山界")
    # A piece with no move at all is explained too.
    click(page, "c1", "c4")
    expect(notice).to_contain_text("地雷")
    play(page, "a6a7")
    wait_for_plies(page, 1)
    expect(notice).to_be_hidden()
    click(page, "c6")
    expect(notice).to_contain_text("还没轮到你")


def test_a_refusal_names_seats_by_colour_and_holes_as_they_are(bridge, visit):
    page = visit(bridge.create("here link", record=DARK).link)
    expect(page.locator("#detail")).to_contain_text("Invite Blue by the link")
    wait_until_movable(page, "a6")
    drag(page, "a6", "b6")
    expect(page.locator("#notice")).to_contain_text("b6 is occupied by Red's own piece")
    page.click("#language")
    expect(page.locator("#notice")).to_contain_text("b6 上是红方自己的棋子")
    page.goto(bridge.create("here here", variant="cc2").link)
    play(page, "d1p2")
    expect(page.locator("#notice")).to_contain_text("p2 上已有棋子")


def test_several_people_at_one_screen_are_asked_who_resigns(bridge, visit):
    screen = bridge.create("here here here", variant="cc3")
    page = visit(screen.link)
    page.click("#resign")
    page.get_by_text("Green resigns").click()
    wait_for_plies(page, 1)
    assert screen.state["verdicts"][0]["out"] == ["p3"]
    page.click("#resign")
    expect(page.locator("dialog .choices button")).to_have_text(["Red resigns", "Blue resigns"])


def test_after_resigning_in_a_game_for_four_the_partner_plays_on(bridge, visit):
    (screen,) = bridge.table("here engine engine engine", variant="junqi4-open", rules={"QuietLimit": 4})
    page = visit(bridge.link)
    # The engine moves only while somebody watches, and would finish this short game too soon.
    watches = []
    page.route("**/api/watch", lambda route: watches.append(route))
    page.goto(screen.link)
    expect(page.locator("#players")).to_contain_text("You, with Green")
    page.click("#resign")
    expect(page.locator("dialog")).to_contain_text("Green plays on")
    page.click("dialog [value=p1]")
    expect(page.locator(".request")).to_contain_text("Your partner Green plays on")
    page.click("#hurry")
    expect(page.locator("#hurry")).to_be_hidden()
    assert screen.state["hurried"]
    page.unroute_all()
    expect(page.locator("#detail")).to_contain_text("It took")


def test_undo_during_an_animation_and_with_somebody_out(bridge, visit):
    host, guest, gone = bridge.table("here link link", variant="cc3")
    gone.act("resign")
    host.move("d1e5")
    page = visit(host.link, reduced_motion="no-preference")
    wait_for_plies(page, 2)
    # With the page's timers held, the next animation never ends.
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    guest.move(guest.state["moves"][0])
    expect(page.locator("#moves li")).to_have_count(3)
    page.keyboard.press("u")
    asked = guest.wait_for(lambda state: state["undo"])["undo"]
    guest.ask("consent", agree=True, ply=asked["ply"])
    page.clock.resume()
    wait_for_plies(page, 1)


def test_undo_is_one_visible_step_and_can_be_redone(bridge, visit):
    screen = bridge.create("here here", record="cc2 startpos moves d1e5 n1m5 d2e6 n2m6")
    page = visit(screen.link)
    page.dblclick("#undo", delay=150)
    page.click("#first")
    expect(page.locator("#headline")).to_have_text("Move 0 of 3")
    page.click("#undo")
    expect(page.locator("#headline")).to_have_text("Red to move")
    expect(page.locator("#notice")).to_contain_text("One move was taken back")
    expect_on(page, "m5", "Blue peg")
    page.click("#redo")
    expect_on(page, "e6", "Red peg")
    assert len(screen.state["verdicts"]) == 3


def test_a_double_click_on_a_guess_acts_once(bridge, visit):
    page = visit(bridge.table("here link", record=DARK)[0].link)
    wait_until_movable(page, "a6")
    page.mouse.dblclick(*centre(page, "e7"), delay=50)
    expect(page.locator("dialog")).to_have_count(1)
    page.dblclick("dialog [value=G]", delay=50)
    expect_on(page, "e7", "guess: army")
    expect(page.locator("dialog, .ring.selected")).to_have_count(0)


def test_a_move_draws_no_other_piece_again(bridge, visit):
    host, guest = bridge.table("here link", record=f"{DARK} moves a6b5")
    page = visit(host.link)
    page.emulate_media(reduced_motion="no-preference")
    click(page, "e7")
    page.click("dialog [value=G]")
    expect_on(page, "e7", "guess: army")
    page.evaluate("() => document.querySelectorAll('.stage .piece').forEach((it) => it.classList.add('old'))")
    guest.move("a7b8")
    wait_until_movable(page, "b5")
    expect(page.locator(".stage .piece.old")).to_have_count(49)
    expect(page.locator(".stage .piece.old .guess")).to_have_count(1)


def test_a_turn_and_a_fight_are_told_to_somebody_who_looked_away(bridge, visit):
    host, guest = bridge.table("here link", record=f"{DARK} moves a6a7")
    page = visit(host.link)
    page.click("#first")
    expect(page.locator("#headline")).to_have_text("Move 0 of 1")
    guest.move("c7c6")
    expect(page.locator(".request")).to_contain_text("It is your move")
    expect(page).to_have_title(re.compile("Your move"))
    page.click("#to-turn")
    news = ["Blue’s piece and Red’s division both fall on c6", "Red’s commander takes Blue’s piece on a7"]
    expect(page.locator("#news li")).to_contain_text(news)
    page.reload()
    expect(page.locator("#news li")).to_contain_text(news)
    expect(page.locator("#lost li")).to_have_text(["division"])


def test_the_first_flip_tells_each_player_its_colour(bridge, visit):
    screens = bridge.table("here link", variant="junqi-flip")
    pages = [visit(screen.link) for screen in screens]
    pages[1].click("#show-beliefs")
    play(pages[0], "c1c1")
    army = screens[0].wait_for(lambda state: state["verdicts"])["verdicts"][0]["piece"][0]
    for page, colour in zip(pages, ["Red", "Blue"] if army == "1" else ["Blue", "Red"], strict=True):
        expect(page.locator("#notice")).to_contain_text(f"You play {colour}")
    expect(pages[1].locator("#chances")).to_contain_text("%")


def test_an_invitation_and_ready_can_be_taken_back(bridge, visit):
    page = visit(bridge.create("here link", variant="junqi-dark").link)
    first = page.input_value("#invitation-p2")
    wrong = visit(first)
    wrong.wait_for_selector("#ready")
    page.dblclick("#ready", delay=150)
    expect(page.locator("#headline")).to_have_text("Waiting for the others")
    page.click("#unready")
    expect(page.locator("#headline")).to_have_text("Arrange your pieces")

    page.click("#reinvite-p2")
    page.click("dialog [value=yes]")
    expect(wrong.locator(".request")).to_contain_text(re.compile("invit"))
    expect(wrong.locator("#ready")).to_be_hidden()
    assert page.input_value("#invitation-p2") != first
    visit(page.input_value("#invitation-p2")).click("#ready")
    page.click("#ready")
    expect(page.locator("#headline")).to_have_text("Your move")


def test_taking_back_ready_at_one_screen_shows_nobody_the_pieces(bridge, visit):
    page = visit(bridge.create("here here", variant="junqi-dark").link)
    page.click("#unveil")
    page.click("#ready")
    expect(page.locator("#headline")).to_have_text("Pass the screen to Blue")
    page.click("#unready")
    expect(page.locator("#headline")).to_have_text("Pass the screen to Red")
    expect(page.locator('[data-point][title*="mine"]')).to_have_count(0)


def test_the_score_bar_says_whose_it_is(bridge, visit):
    page = visit(bridge.create("here here here", variant="cc3").link)
    for colour, move in [("Red", "d1e5"), ("Blue", None)]:
        expect(page.locator("#whose-score")).to_have_text(colour)
        expect(page.locator(".score b")).to_contain_text(".")
        if move:
            play(page, move)

    host, _ = bridge.table("here link", record=DARK)
    page = visit(host.link)
    expect(page.locator(".score b")).to_contain_text(".")
    play(page, "a6a7")
    expect(page.locator("#whose-score")).to_have_text("Red, at move 1")


def nearly_home(variant, rules, turn):
    """A record in which every seat starts one step from home, and the first `turn` seats take that step."""
    board = engine(f"variant {variant}", "board")[0]
    rows = {}
    for site in board["points"]:
        rows.setdefault(site["point"][0], {})[site["point"]] = site["goal"][1] if site["goal"] else "."
    pegs = {point: seat for row in rows.values() for point, seat in row.items()}
    moves = []
    for seat in board["seats"]:
        number = seat["seat"][1]
        pairs = (pair for link in board["links"] for pair in (link["ends"], link["ends"][::-1]))
        outside, inside = next((a, b) for a, b in pairs if pegs[a] == "." and pegs[b] == number)
        pegs[outside], pegs[inside] = number, "-"
        moves.append(outside + inside)
    fen = "/".join("".join(pegs[point] for point in rows[row]) for row in sorted(rows, reverse=True))
    return f"{variant} {rules} fen {fen.replace('-', '.')} p1 moves {' '.join(moves[:turn])}"


@pytest.mark.parametrize(
    ("variant", "rules", "moves", "headline", "detail"),
    [
        ("cc1", "", 1, "Home in one move", "All the pegs are home"),
        ("cc2", "LastReply=true", 1, "Nobody wins", "Red is home, but the other side could follow"),
        ("cc3", "PlayOut=true", 2, "Red wins", "Places: 1st Red, 2nd Blue, 3rd Green. It took 2 moves."),
    ],
)
def test_the_end_of_a_game_is_explained(bridge, visit, variant, rules, moves, headline, detail):
    page = visit(bridge.create("here " * int(variant[2]), record=nearly_home(variant, rules, moves)).link)
    expect(page.locator("#headline")).to_have_text(headline)
    expect(page.locator("#detail")).to_contain_text(detail)


def test_nothing_covers_the_board_at_the_end_and_it_has_coordinates(bridge, visit):
    page = visit(bridge.create("here engine", record=FLAG_IN_ONE).link)
    play(page, "b11b12")
    expect(page.locator("#detail")).to_have_text("The flag was taken. It took one move.")
    assert page.locator(".table").evaluate(
        "table => [...table.children].slice(1).every((part) => !part.textContent)"
    )
    for name, site, axis, size in [("e", "e1", "x", "width"), ("12", "a12", "y", "height")]:
        label, cell = (
            page.locator(f".coordinates text:text-is('{name}')").bounding_box(),
            point(page, site).bounding_box(),
        )
        assert cell[axis] < label[axis] + label[size] / 2 < cell[axis] + cell[size]
    page.click("#show-coordinates")
    expect(page.locator(".coordinates text")).to_have_count(0)


def test_a_clock_skips_a_turn_and_then_ends_the_game(bridge, visit):
    players = [{"kind": "here", "skill": 0, "color": colour} for colour in ["red", "blue"]]
    record = FLAG_IN_ONE.replace(" fen", " rules SkipLimit=2 fen")
    key = bridge.ask("create", record=record, players=players, clock={"seconds": 1})["key"]
    page = visit(f"{bridge.link}#seat={key}")
    expect(page.locator("#clock-p2")).to_contain_text("skips 1/2")
    expect(page.locator("#headline")).to_have_text("Blue wins")
    expect(page.locator("#detail")).to_contain_text("The time ran out")
