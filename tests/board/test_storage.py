"""The state folder: games of the first release, damaged files, a second board, and kill -9."""

import json
import shutil
import subprocess
import threading

import pytest
from bridges import ENGINE, ROOT, Bridge, Screen, refused

FIRST_RELEASE = ROOT / "tests/board/first-release"


def within(old, new):
    """`new` without the members that `old` lacks."""
    if isinstance(old, dict):
        return {name: within(value, new[name]) for name, value in old.items()}
    if isinstance(old, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_the_first_releases_folder_and_links_open_whole(tmp_path):
    """That release wrote the folder, and told.json has what it answered for each key."""
    shutil.copytree(FIRST_RELEASE / "games", tmp_path / "games")
    told = json.loads((FIRST_RELEASE / "told.json").read_text())
    with Bridge(tmp_path) as bridge:
        host, guest, _, arranging, *_ = screens = [Screen(bridge, key) for key in told]
        for screen, old in zip(screens, told.values(), strict=True):
            assert within(old, {"state": screen.state, **screen.ask("record")}) == old
        assert len(guest.ask("consent", agree=True, ply=2)["verdicts"]) == 2
        host.move(host.state["moves"][0])
        key = bridge.ask("join", invitation=arranging.state["players"][1]["invitation"])["key"]
        assert Screen(bridge, key).ask("arrange", how="best")["phase"] == "arrange"
        assert arranging.state["jql"] == told[arranging.key]["state"]["jql"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-9],
        lambda text: text.replace("d1e5", "d1d2"),
        lambda text: text.replace("cc2", "cc9"),
        lambda text: text.replace('"red",', ""),
        lambda text: text.replace('["p1","p2"]', '["p1","p6"]'),
        lambda text: text.replace('"arranging":[]', '"arranging":["p1"]'),
        lambda text: text.replace('"undo":null', '"undo":{"ply":9,"agreed":[]}'),
        lambda text: text.replace('"changed_at":', '"changed_at":-'),
    ],
    ids=range(8),
)
def test_a_damaged_game_is_set_aside_and_spoils_no_other(own_bridge, damage):
    lost, spared = (own_bridge.create("here here", variant="cc2") for _ in range(2))
    lost.move("d1e5")
    own_bridge.kill()
    folder = own_bridge.folder / "games"
    path = next(path for path in folder.iterdir() if lost.key in path.read_text())
    damaged = damage(path.read_text())
    path.write_text(damaged)
    (folder / "folder.json").mkdir()
    (folder / "bytes.json").write_bytes(b"\xff\x00" * 50)
    own_bridge.start()
    assert spared.move("d1e5")["status"]["turn"] == "p2"
    with refused("410 damaged"):
        lost.ask("open")
    notices = own_bridge.ask("variants", language="zh")["notices"]
    assert len(notices) == 3 and any(path.stem in notice and "损坏" in notice for notice in notices)
    assert path.name in own_bridge.stderr and path.read_text() == damaged


def test_a_second_board_on_the_folder_is_refused(own_bridge):
    screen = own_bridge.create("here here", variant="cc2")
    (own_bridge.folder / "alias").symlink_to("games")
    command = [ENGINE, "board", "--port", "0", "--state", own_bridge.folder / "alias"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stdout) == (2, "") and "another board is already using" in run.stderr
    screen.move("d1e5")


def test_no_answered_move_is_lost_to_kill_9(own_bridge):
    screens = [
        own_bridge.create("here here", variant="cc2", rules={"RepetitionDraw": False}) for _ in range(4)
    ]
    answered, has_played = dict.fromkeys(screens, 0), threading.Semaphore(0)

    def play(screen):
        try:
            for ply in range(10**6):
                screen.ask("move", move=["d1e5", "n1m5", "e5d1", "m5n1"][ply % 4], ply=ply)
                answered[screen] = ply + 1
                has_played.release()
        except Exception:
            return

    threads = [threading.Thread(target=play, args=[screen]) for screen in screens]
    for thread in threads:
        thread.start()
    assert all(has_played.acquire(timeout=60) for _ in range(60))
    own_bridge.kill()
    for thread in threads:
        thread.join()
    own_bridge.start()
    assert all(len(screen.state["verdicts"]) - plies in (0, 1) for screen, plies in answered.items())
