"""Games of every kind, their records, and what they survive."""

import pytest
from bridges import ENGINE, engine, refused

VARIANTS = engine("variants")[0]["variants"]


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant["name"])
def test_every_variant_is_played_saved_and_loaded(bridge, variant):
    kinds = "here" + " engine" * (variant["seats"] - 1)
    (screen,) = bridge.table(kinds, variant=variant["name"])
    screen.move(screen.act("analysis", thorough=True)["move"])
    state = screen.wait_for(lambda state: state["moves"] or state["phase"] == "over")
    (loaded,) = bridge.table(kinds, record=screen.ask("record", whole=True)["record"])
    for part in ["pieces", "verdicts", "status", "moves", "phase"]:
        assert loaded.state[part] == state[part], part
    assert loaded.act("undo")["pieces"] == screen.ask("pieces", ply=0)["pieces"]


def test_house_rules_reach_the_referee_and_the_record(bridge):
    rules = {"MoveLimit": 2, "GoalLock": True, "Triangles": "own", "Seats": "S,NW", "First": "p2"}
    watcher = bridge.create("engine engine", variant="cc2", rules=rules)
    state = watcher.wait_for(lambda state: state["phase"] == "over")
    assert [verdict["seat"] for verdict in state["verdicts"]] == ["p2", "p1"] * 2
    assert state["status"]["reason"] == "limit"
    kept = engine(f"load {watcher.ask('record')['record']}", "rules")[0]["rules"]
    assert {rule["name"]: rule["value"] for rule in kept if rule["name"] in rules} == rules
    with refused("bad-option.*Seats"):
        bridge.create("here here", variant="cc2", rules={"Seats": "S"})


def test_arranging_keeps_the_house_rules_and_the_other_layout(bridge):
    screen = bridge.create("here engine", variant="junqi-open", rules={"Mines": "explode"})
    before = screen.state["pieces"]
    after = screen.ask("arrange", how="random")["pieces"]
    assert after[:25] == before[:25] and after[25:] != before[25:]
    assert "Mines=explode" in screen.ask("record")["record"]


def test_a_record_keeps_its_tags_and_paths(bridge):
    record = 'cc2 event="two moves a day" startpos moves c1-e5 n1m5 resign@p2'
    screen = bridge.create("here here", record=record)
    assert [verdict["seat"] for verdict in screen.state["verdicts"]] == ["p1", "p2", "p2"]
    assert screen.ask("record")["record"] == engine(f"load {record}", "record")[0]["record"]
    with refused("illegal-move.*move 2"):
        bridge.create("here here", record="cc2 startpos moves d1e5 d2e6")


@pytest.mark.parametrize("variant", ["junqi-dark", "junqi-flip"])
def test_one_seats_record_can_be_replayed_but_not_played_on(bridge, variant):
    host, guest = bridge.table("here link", variant=variant)
    host.move("c6c7" if "c6c7" in host.state["moves"] else host.state["moves"][0])
    loaded = bridge.create("here engine", record=guest.ask("record")["record"])
    assert (loaded.state["phase"], loaded.state["partial"]) == ("over", True)
    assert loaded.state["verdicts"] == guest.state["verdicts"]
    assert loaded.ask("pieces", ply=0) == guest.ask("pieces", ply=0)


def test_killed_engines_lose_nothing(own_bridge):
    (screen,) = own_bridge.table("here engine", variant="junqi-dark")
    for plies in [2, 4]:
        move = screen.state["moves"][0]
        own_bridge.kill_engines()
        screen.move(move)
        assert len(screen.wait_for(lambda state: state["moves"])["verdicts"]) == plies


def test_an_engine_that_dies_in_every_search_is_reported_and_tried_again(own_bridge):
    own_bridge.use_engine(
        f"""while read -r line; do case $line in go*) exit;; esac; echo "$line"; done | '{ENGINE}' "$@" """
    )
    screen = own_bridge.create("engine here", variant="cc2")
    assert "does not answer" in screen.wait_for(lambda state: state["trouble"])["trouble"]
    assert screen.ask("open", language="zh")["state"]["trouble"] == "引擎没有响应：它已退出"
    own_bridge.use_engine(f"exec '{ENGINE}' \"$@\"")
    assert screen.wait_for(lambda state: state["moves"])["trouble"] is None


def test_a_restart_loses_nothing(own_bridge):
    host, guest = own_bridge.table("here link", variant="junqi-dark")
    host.move("c6c7")
    host.act("undo")
    arranging = own_bridge.create("here link", variant="junqi-dark")
    arranging.ask("arrange", how="random")
    before = [screen.state for screen in (host, guest, arranging)]
    own_bridge.kill()
    (own_bridge.folder / "games/torn.json").write_text('{"play": ')
    own_bridge.start()
    assert [screen.state for screen in (host, guest, arranging)] == before
    assert "torn.json" in own_bridge.stderr
    assert guest.ask("consent", agree=True, ply=0)["verdicts"] == []


def test_a_move_that_cannot_be_saved_is_not_made(own_bridge):
    screen = own_bridge.create("here here", variant="cc2")
    (own_bridge.folder / "games").rename(own_bridge.folder / "away")
    with refused("507 io"):
        screen.move("d1e5")
    assert screen.state["verdicts"] == []
