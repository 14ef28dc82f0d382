"""What the board explains: refusals, rules, files, reviews, puzzles, and fights on a real set."""

import json

import pytest
from bridges import engine, refused
from pages import DARK, FLAG_IN_ONE, LAYOUT

MISSED = f"{FLAG_IN_ONE} moves b11c11"


def poll(screen, name):
    return next(answer[name] for _ in range(200) if (answer := screen.ask(name))[name] is not None)


def test_refusals_have_their_cause_in_the_language_asked_for(bridge):
    host, guest = bridge.table("here link", variant="cc2")

    def refusal(screen, move):
        body = json.dumps({"key": screen.key, "move": move, "ply": 0, "language": "zh"})
        return json.loads(bridge.request("POST", "/api/move", body)[1])

    occupied = refusal(host, "d1d2")
    assert (occupied["cause"], occupied["points"], occupied["text"]) == (
        "occupied",
        ["d2"],
        "d1d2：d2 上已有棋子",
    )
    assert refusal(guest, "d1d2")["text"] == "还没有轮到你"


def test_a_presets_rules_give_the_engines_preset(bridge):
    presets = bridge.ask("preview", variant="junqi-dark")["presets"]
    assert [preset["name"] for preset in presets] == ["qq", "ccgc"]
    for preset in presets:
        rules = bridge.create("here here", variant="junqi-dark", rules=preset["rules"]).ask("open")["rules"]
        wanted = engine("variant junqi-dark", f"preset {preset['name']}", "rules")[0]["rules"]
        assert [rule["value"] for rule in rules] == [rule["value"] for rule in wanted]
        assert {rule["name"] for rule in rules if rule["value"] != rule["usual"]} == set(preset["rules"])


def test_a_seat_is_told_only_its_own_losses_and_its_guesses(bridge):
    host, guest = bridge.table("here link", record=f"{DARK} moves a6a7 e7e6")
    assert (host.state["lost"], guest.state["lost"]) == (["E"], ["E"])
    host.move("a7a8")
    assert (host.state["lost"], guest.state["lost"]) == (["E"], ["E", "R"])
    view = guest.ask("record")["record"]
    assert guest.act("beliefs", guess=True)["pieces"] == engine(f"load {view}", "guess p2")[0]["pieces"]
    for name in ["review", "puzzles"]:
        with refused("403 not-over"):
            guest.ask(name)


def test_the_first_flip_tells_the_armies(bridge):
    screen = bridge.create("here here", variant="junqi-flip")
    assert [player["army"] for player in screen.state["players"]] == [None, None]
    state = screen.move("a1a1")
    army = int(state["verdicts"][0]["piece"][0])
    assert [player["army"] for player in state["players"]] == [army, 3 - army]


def test_places_follow_the_order_of_coming_home(bridge):
    goals = {each["point"]: each["goal"] for each in engine("variant cc3", "board")[0]["points"]}
    rows = engine("variant cc3", "fen")[0]["fen"].split()[0].split("/")
    homes = iter(goal[1] if goal else "." for goal in goals.values())
    home = "/".join("".join(next(homes) for _ in row) for row in rows)
    # Each seat has one peg a step short of its goal.
    links = [link["ends"] for link in engine("variant cc3", "board")[0]["links"]]
    steps = {goals[b]: (a, b) for ends in links for a, b in (ends, ends[::-1]) if goals[b] and not goals[a]}
    holes, places = list(home), dict(zip(goals, (at for at, c in enumerate(home) if c != "/"), strict=True))
    for seat, (outside, inside) in steps.items():
        holes[places[outside]], holes[places[inside]] = seat[1], "."
    screen = bridge.create("here here here", record=f"cc3 PlayOut=true fen {''.join(holes)} p2")
    states = [screen.move("".join(steps[seat])) for seat in ["p2", "p3"]]
    assert [[player["place"] for player in state["players"]] for state in states] == [
        [None, 1, None],
        [3, 1, 2],
    ]


def test_a_saved_game_keeps_its_players_and_clock(bridge):
    clock = {"seconds": 600, "total": True, "increment": 5}
    screen = bridge.create("link engine partner here", skill=7, variant="junqi4-dark", clock=clock)
    loaded = bridge.ask("preview", record=screen.ask("record", players=True)["record"])
    players = [(player["kind"], player["skill"], player["color"]) for player in loaded["players"]]
    assert players == [
        ("link", 0, "red"),
        ("engine", 7, "blue"),
        ("partner", 0, "green"),
        ("here", 0, "yellow"),
    ]
    assert loaded["clock"] == clock
    assert bridge.ask("preview", record='cc2 seating="here:0:<b> here:0:red" startpos')["players"] is None


def test_a_file_gives_its_games_or_the_real_cause(bridge):
    def read(text, encoding="utf-8"):
        return bridge.ask("read", bytes=text.encode(encoding).hex(), several=True)

    game = "cc2 startpos moves d1e5 n1m5"
    for text in ["cc2 startpos moves d1e5\r\nn1m5\r\n", f"record {game}", "1. d1e5 n1m5", f"# 棋谱\n{game}"]:
        assert read(text, "gbk")["records"] == read(text, "utf-16")["records"] == [game], text
    many = read(f"{game}\ncc2 startpos moves d1d2\n" + f"{game}\n" * 9000)
    assert (len(many["records"]), many["count"], many["errors"][0][:7]) == (200, 9001, "line 2:")
    for text, cause in [("", "empty"), ("Dear all,\nsee you soon\n", "variant"), (f"{game} e5e9", "move 3")]:
        with refused(cause):
            read(text)
    with refused("write it there$"):
        read("1. a6a7 a8a9")
    for layout in [LAYOUT, "QQGame JQL File"]:
        with refused("load it while you arrange your pieces$"):
            read(layout)
    with refused("413"):
        bridge.ask("read", bytes=(game * 9000).encode().hex())


def test_a_dropped_game_is_reviewed_and_its_puzzle_tried(bridge):
    screen = bridge.create("here engine", record=MISSED, study=True)
    assert (screen.state["phase"], screen.state["can_undo"]) == ("over", False)
    (judged,) = poll(screen, "review")["analysis"]
    assert (judged["mark"], judged["best"], judged["reason"]["code"]) == ("blunder", "b11b12", "misses-win")
    (puzzle,) = poll(screen, "puzzles")
    asked = bridge.ask("study", record=puzzle["record"], think=True)
    assert asked["puzzle"]["solution"] == [asked["analysis"]["move"]] == ["b11b12"]
    tried = bridge.ask("study", record=MISSED, ply=0, moves=["b11b12"])["state"]
    assert (tried["status"]["winner"], tried["players"][0]["place"]) == (["p1"], 1)
    with refused("illegal-move"):
        bridge.ask("study", record=MISSED, moves=["b11b12"])


def umpire(bridge, fights, **fields):
    """Each fight is the attacker's number, p1's piece and p2's."""
    listed = [
        {"attacker": f"p{each[0]}", **dict(zip(["p1", "p2"], each[1:], strict=False))}
        for each in fights.split()
    ]
    return bridge.ask("umpire", fights=listed, **fields)


@pytest.mark.parametrize(
    ("fights", "rules", "told"),
    [
        ("1GD", {}, (["p2"], [], None)),
        ("2MM", {}, (["p1", "p2"], ["p1", "p2"], None)),
        ("1ML", {}, (["p1"], ["p1"], None)),
        ("1ML", {"Mines": "explode", "RevealFlag": False}, (["p1", "p2"], [], None)),
        ("1XF", {}, (["p1", "p2"], [], ["p1"])),
        (
            " ".join(f"1{kind}L" for kind in "MGDDBBRRTTCCCPPP") + " 1EM 1EM 1EM 1XL 1XL",
            {},
            (["p1", "p2"], [], ["p2"]),
        ),
    ],
)
def test_the_umpire_says_who_comes_off(bridge, fights, rules, told):
    answer = umpire(bridge, fights, rules=rules)
    assert (answer["off"], answer["flag"], answer["winner"]) == told


def test_the_umpire_refuses_a_piece_that_cannot_be_there(bridge):
    assert umpire(bridge, "1GM 1D") == {}
    for fights, cause in [("1GM 1G", "no army left"), ("1L", "never moves"), ("1PF 1MM", "game-over")]:
        with refused(cause):
            umpire(bridge, fights)
