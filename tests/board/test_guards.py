"""What the bridge refuses."""

import json
import re
import socket
import subprocess
import sys

import pytest
from bridges import ENGINE, PATIENCE_SECONDS, ROOT, Bridge, refused


def test_it_listens_on_loopback_unless_told_otherwise(bridge):
    assert bridge.link == f"http://127.0.0.1:{bridge.port}/"


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_host_and_origin_must_be_the_bridges(bridge, method):
    def status(**headers):
        return bridge.request(method, "/" if method == "GET" else "/api/variants", "{}", headers)[0]

    own = f"localhost:{bridge.port}"
    assert status() == status(Host=own, Origin=f"http://{own}") == 200
    for host in ["evil.test", "localhost.evil.test", "localhost@evil.test", "192.0.2.1", ""]:
        assert status(Host=host) == 403, host
    for origin in ["http://evil.test", "null", "http://localhost:1", f"http://{own}.evil.test"]:
        assert status(Host=own, Origin=origin) == 403, origin


def test_on_every_address_any_number_will_do_but_only_known_names(tmp_path):
    def status(*hosts):
        with socket.create_connection(("127.0.0.1", bridge.port)) as connection:
            headers = "".join(f"Host: {host}\r\n" for host in hosts)
            connection.sendall(f"GET / HTTP/1.1\r\n{headers}\r\n".encode())
            return int(connection.makefile("rb").readline().split()[1])

    with Bridge(tmp_path, "--host", "0.0.0.0", "--name", "Club.test") as bridge:
        for host in ["192.0.2.1:8420", "[2001:db8::1]:8420", "club.test", socket.gethostname()]:
            assert status(host) == 200, host
        for hosts in [["evil.test"], ["192.0.2.1.evil.test"], ["club.test", "evil.test"], []]:
            assert status(*hosts) == 403, hosts


def test_only_the_pages_files_are_served(bridge):
    assert bridge.request("GET", "/game/screen.js?v=1")[0] == 200
    for path in [
        "/../__main__.py",
        "/%2e%2e/__main__.py",
        "/game/../../bridge/api.py",
        "/game",
        "/api/variants",
    ]:
        assert bridge.request("GET", path)[0] == 404, path


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (json.dumps({"record": "x" * 300_000}), {}, 413),
        ("{}", {"Content-Length": "9" * 12}, 413),
        (None, {"Content-Length": "-1"}, 400),
        (None, {"Transfer-Encoding": "chunked"}, 411),
        ("{}", {"Content-Type": "text/plain"}, 415),
        ("{", {}, 400),
        ("[]", {}, 400),
        (b"\xff\xff\xff", {}, 400),
        ("[" * 100_000, {}, 400),
    ],
    ids=range(9),
)
def test_malformed_requests_are_refused(bridge, body, headers, status):
    assert bridge.request("POST", "/api/variants", body, headers)[0] == status


def test_one_connection_serves_requests_however_they_are_cut_up(bridge):
    head = "POST /api/variants HTTP/1.1\r\nHost: LocalHost\r\n"
    head += "Content-Type: application/json\r\nContent-Length: 2\r\n"
    with socket.create_connection(("127.0.0.1", bridge.port), PATIENCE_SECONDS) as connection:
        answers = connection.makefile("rb")
        connection.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert answers.readline().split()[1] == b"100"
        connection.sendall(f"{{}}{head}\r\n{{}}{head}\r\n{{}}{head}\r\n{{".encode())
        connection.shutdown(socket.SHUT_WR)
        text = answers.read().decode()
    assert re.findall(r"HTTP/1.1 (\d+)", text) == ["200", "200", "200", "400"]
    assert text.count("Content-Security-Policy: default-src 'self'") == 4


def test_no_field_carries_a_command_or_a_path_to_the_engine(own_bridge, tmp_path):
    heard = tmp_path / "heard"
    own_bridge.use_engine(f"tee -a '{heard}' | '{ENGINE}' \"$@\"")
    own_bridge.kill()
    own_bridge.start()
    (playing,) = own_bridge.table("here here", variant="cc2")
    arranging = own_bridge.create("here engine", variant="junqi-dark")
    requests = [
        lambda value: playing.move(value),
        lambda value: playing.ask("pieces", ply=value),
        lambda value: arranging.ask("arrange", how=value),
        lambda value: arranging.ask("arrange", how="bytes", bytes=value),
        lambda value: arranging.ask("arrange", how="swap", to="a1", **{"from": value}),
        lambda value: own_bridge.ask("open", key=value),
        lambda value: own_bridge.ask("preview", variant=value),
        lambda value: own_bridge.ask("preview", variant="cc2", rules={"Seats": value}),
        lambda value: own_bridge.ask("preview", variant="cc2", rules={"Triangles": value}),
        lambda value: own_bridge.ask("preview", variant="cc2", rules={"MoveLimit": value}),
        lambda value: own_bridge.ask("preview", variant="cc2", rules={"EvalFile": value}),
        lambda value: own_bridge.create("here engine", variant="cc2", skill=value),
    ]
    lines = [
        f"{start}{end}bench" for start in ("d1e5", "cc2", "cc2 startpos") for end in "\n\r\0\x85\u2028\ud800"
    ]
    for request in requests:
        for value in [*lines, "d1e5\n", f"file {tmp_path}/bench", "resign@p2", ["bench"], {}, True, -1, 1.5]:
            with refused("400 bad-request"):
                request(value)
    for line in lines:
        with refused("400 bad-request"):
            own_bridge.ask("preview", record=line)
    playing.act("analysis")
    assert "go movetime" in heard.read_text()
    assert "bench" not in heard.read_text()
    assert playing.state["verdicts"] == []


def test_a_full_bridge_drops_only_finished_games(tmp_path):
    with Bridge(tmp_path, "--max-games", "2") as bridge:
        first, second = (bridge.create("here here", variant="cc2") for _ in range(2))
        with refused("429 too-many-games"):
            bridge.create("here", variant="cc1")
        second.ask("resign")
        third = bridge.create("here", variant="cc1")
        with refused("404 no-game"):
            second.ask("open")
        third.ask("delete")
        assert first.state["phase"] == "play"
        assert [path.stat().st_mode & 0o077 for path in (tmp_path / "games").iterdir()] == [0]


def test_a_bad_start_names_its_cause(bridge, tmp_path):
    (tmp_path / "file").touch()
    for flags, cause in [
        (["--engine", tmp_path / "missing"], "is not a program"),
        (["--engine", "true"], "does not answer"),
        (["--port", str(bridge.port)], "cannot listen"),
        (["--state", tmp_path / "file"], "cannot keep games"),
        (["--movetime", "0"], "--movetime must"),
    ]:
        command = [sys.executable, ROOT / "scripts/board", "--engine", ENGINE, "--state", tmp_path, *flags]
        run = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert run.returncode != 0 and cause in run.stderr and "Traceback" not in run.stderr, run.stderr
