"""A friend on another address. The computers are two new network namespaces, joined only to each other."""

import contextlib
import json
import shutil
import subprocess
import sys

import pytest
from bridges import ENGINE

HOST, FRIEND = "192.0.2.1", "192.0.2.2"
REQUEST = """
import http.client, json, sys
address, path, body, headers = json.loads(sys.argv[1])
connection = http.client.HTTPConnection(address, timeout=60)
connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json", **headers})
response = connection.getresponse()
print(json.dumps([response.status, response.read().decode()]))
"""


@contextlib.contextmanager
def running(command):
    """A process, with the first line that it prints."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


def inside(process, *namespaces):
    return ["nsenter", f"--target={process.pid}", "--preserve-credentials", "--user", *namespaces]


@pytest.fixture
def computers():
    """For the host and the friend, the words that run a command there."""
    if not all(map(shutil.which, ["unshare", "nsenter", "ip"])):
        pytest.skip("network namespaces need Linux, with unshare, nsenter and ip")
    hold = ["sh", "-c", "echo ready; exec cat"]
    with running(["unshare", "--user", "--map-root-user", "--net", *hold]) as (first, ready):
        if not ready:
            pytest.skip("this system does not let its users make network namespaces")
        with running([*inside(first), "unshare", "--net", *hold]) as (second, _):
            host, friend = inside(first, "--net"), inside(second, "--net")
            cable = f"ip link add cable type veth peer name cable netns {second.pid}"
            if subprocess.run([*host, *cable.split()]).returncode:
                pytest.skip("this system cannot join network namespaces with a veth pair")
            for computer, address in [(host, HOST), (friend, FRIEND)]:
                script = f"ip address add {address}/24 dev cable; ip link set cable up; ip link set lo up"
                subprocess.run([*computer, "sh", "-ec", script], check=True)
            yield host, friend


def request(computer, address, path, body=None, **headers):
    command = [*computer, sys.executable, "-c", REQUEST, json.dumps([address, path, body, headers])]
    run = subprocess.run(command, capture_output=True, text=True)
    return json.loads(run.stdout) if run.returncode == 0 else run.stderr


def test_a_friend_on_another_address_joins_and_plays(computers, tmp_path):
    host, friend = computers
    board = [*host, ENGINE, "board", "--port", "8420", "--state", tmp_path]

    def ask(computer, name, **fields):
        address = "localhost:8420" if computer is host else f"{HOST}:8420"
        status, body = request(
            computer, address, f"/api/{name}", json.dumps(fields), Origin=f"http://{address}"
        )
        assert status == 200, body
        return json.loads(body)

    with running(board):
        assert "ConnectionRefusedError" in request(friend, f"{HOST}:8420", "/")
    with running([*board, "--host", "0.0.0.0", "--name", HOST]) as (_, link):
        assert link == f"http://{HOST}:8420/"
        assert request(friend, f"{HOST}:8420", "/")[0] == 200
        assert request(friend, f"{HOST}:8420", "/", Host="other.test")[0] == 403
        players = [{"kind": "here", "color": "red"}, {"kind": "link", "color": "blue"}]
        own = ask(host, "create", variant="junqi-dark", players=players)["key"]
        invitation = ask(host, "ready", key=own, seat="p1")["players"][1]["invitation"]
        key = ask(friend, "join", invitation=invitation)["key"]
        version = ask(friend, "ready", key=key, seat="p2")["version"]
        ask(host, "move", key=own, move="c6c7", ply=0)
        state = ask(friend, "watch", key=key, version=version)
        assert {piece["owner"] for piece in state["pieces"] if piece["letter"] not in "UF"} == {"p2"}
        ask(friend, "move", key=key, move=state["moves"][0], ply=1)
        assert len(ask(host, "open", key=own)["state"]["verdicts"]) == 2
