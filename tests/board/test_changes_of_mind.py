"""Undo, redo, resigning, Ready, new invitations and clocks."""

from bridges import Screen, refused
from test_seats import advance


def moves_of(state):
    return [verdict["move"] for verdict in state["verdicts"]]


def test_redo_reverses_each_undo_until_another_move_is_made(bridge):
    screen = bridge.create("here engine", record="cc2 startpos moves d1e5 n1m5 e5f5 n2m6")
    whole = screen.state
    assert moves_of(screen.ask("undo", ply=3)) == ["d1e5", "n1m5"], (
        "the engine's reply need not have been seen"
    )
    with refused("stale"):
        screen.ask("undo", ply=3)
    assert screen.act("undo")["can_redo"]
    screen.act("redo")
    with refused("stale"):
        screen.ask("redo", ply=0)
    again = screen.act("redo")
    assert (again["verdicts"], again["pieces"], again["can_redo"]) == (
        whole["verdicts"],
        whole["pieces"],
        False,
    )
    screen.act("undo")
    screen.move("e5e6")
    with refused("nothing-to-redo"):
        screen.act("redo")


def test_somebody_who_is_out_is_not_asked_and_stays_out(bridge):
    screens = first, second, third = bridge.table("here link link", variant="cc3")
    advance(screens, 1)
    third.ask("resign")
    assert first.act("undo")["undo"]["waiting"] == ["p2"]
    state = second.ask("consent", agree=True, ply=0)
    assert (moves_of(state), state["status"]["turn"]) == (["resign@p3"], "p1")
    assert first.act("redo")["undo"]["redo"]
    assert len(second.ask("consent", agree=True, ply=0)["verdicts"]) == 2


def test_a_game_that_was_resigned_goes_on_only_if_the_loser_agrees(bridge):
    host, guest = bridge.table("here link", variant="cc2")
    host.move("d1e5")
    guest.ask("resign")
    assert host.act("undo")["phase"] == "over"
    assert guest.ask("consent", agree=True, ply=0)["verdicts"] == []


def test_a_named_seat_resigns_and_the_engines_finish_at_once(bridge):
    screen = bridge.create("here here engine engine", variant="cc4", rules={"MoveLimit": 3})
    with refused("400"):
        screen.ask("resign", seat="p3")
    state = screen.ask("resign", seat="p2")
    assert [player["playing"] for player in state["players"]] == [True, False, True, True]
    with refused("still-playing"):
        screen.ask("hurry")
    assert screen.ask("resign")["can_hurry"]
    assert screen.ask("hurry")["hurried"]
    assert screen.wait_for(lambda state: state["phase"] == "over")["status"]["reason"] == "limit"


def test_ready_is_taken_back_until_play_begins(bridge):
    host = bridge.create("here link", variant="junqi-dark")
    guest = Screen(bridge, bridge.ask("join", invitation=host.state["players"][1]["invitation"])["key"])
    assert host.ask("ready", seat="p1")["players"][0]["can_unready"]
    with refused("400"):
        guest.ask("unready", seat="p1")
    host.ask("unready", seat="p1")
    assert guest.ask("ready", seat="p2")["phase"] == "arrange"
    host.ask("arrange", how="random")
    host.ask("ready", seat="p1")
    with refused("has-begun"):
        guest.ask("unready", seat="p2")


def test_a_new_invitation_shows_the_host_no_layout_that_is_played(bridge):
    host = bridge.create("here link engine link", variant="junqi4-team")

    def join(index):
        return Screen(
            bridge, bridge.ask("join", invitation=host.state["players"][index]["invitation"])["key"]
        )

    def layouts():
        return bridge.kept(host.key)["play"]["layouts"]

    friend, partner = join(1), join(3)
    partner.ask("ready", seat="p4")
    before = layouts()
    with refused("403 not-host"):
        partner.ask("reinvite", seat="p2")
    assert host.ask("reinvite", seat="p2")["players"][3]["arranging"]
    assert [seat for seat, layout in layouts().items() if layout != before[seat]] == ["p2", "p4"]
    with refused("410 reinvited"):
        friend.ask("watch", version=0)
    for screen, seat in [(host, "p1"), (join(1), "p2"), (partner, "p4")]:
        screen.ask("ready", seat=seat)
    host.move(host.state["moves"][0])
    with refused("has-begun"):
        host.ask("reinvite", seat="p2")


def test_time_out_skips_turns_as_in_qq_and_otherwise_loses(bridge):
    rules = {"SkipLimit": 2}
    host, _ = bridge.table("here link", variant="junqi-dark", rules=rules, clock={"seconds": 1})
    state = host.wait_for(lambda state: state["phase"] == "over")
    assert moves_of(state) == ["skip@p1", "skip@p2", "skip@p1"]
    assert (state["status"]["winner"], state["clock"]["skips"]) == (["p2"], {"p1": 2, "p2": 1})
    waiting = bridge.create("here link", variant="cc2", clock={"seconds": 1, "total": True})
    assert waiting.state["clock"]["running"] is None
    bridge.ask("join", invitation=waiting.state["players"][1]["invitation"])
    assert moves_of(waiting.wait_for(lambda state: state["phase"] == "over")) == ["timeout@p1"]
