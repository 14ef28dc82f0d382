"""A real bridge in a process of its own, and requests to it."""

import http.client
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
ENGINE = str(Path(shutil.which(os.environ.get("QIJU") or ROOT / "target/debug/qiju") or "qiju").resolve())
# scripts/board runs this program, which serves the page as it is in the tree.
os.environ["QIJU"] = ENGINE
os.environ.setdefault("QIJU_PAGE", str(ROOT / "scripts/board/page"))
COLORS = ["red", "blue", "green", "yellow", "purple", "orange"]
PATIENCE_SECONDS = 60


class Refused(Exception):
    def __init__(self, status, answer):
        super().__init__(f"{status} {answer['code']}: {answer['text']}")


def refused(pattern):
    return pytest.raises(Refused, match=pattern)


def engine(*commands):
    """The replies of an engine that has nothing to do with the bridge."""
    run = subprocess.run(
        [ENGINE, "--json", "--strict"], input="\n".join(commands).encode(), capture_output=True
    )
    assert run.returncode == 0, run.stdout
    return [json.loads(line) for line in run.stdout.splitlines()]


class Bridge:
    """Its engines start through a script, which notes their ids so that a test can kill them."""

    def __init__(self, folder, *flags):
        self.folder, self.flags, self.port = folder, flags, 0
        self.use_engine(f'exec {shlex.quote(ENGINE)} "$@"')
        self.start()

    def use_engine(self, script):
        draft = self.folder / "engine.draft"
        draft.write_text(f"#!/bin/sh\necho $$ >> {shlex.quote(str(self.folder / 'pids'))}\n{script}\n")
        draft.chmod(0o755)
        draft.replace(self.folder / "engine")

    def start(self):
        places = ["--state", self.folder / "games", "--engine", self.folder / "engine"]
        command = [
            sys.executable,
            ROOT / "scripts/board",
            "--port",
            str(self.port),
            "--movetime",
            "5",
            *places,
        ]
        with (self.folder / "stderr").open("a") as stderr:
            self.process = subprocess.Popen(
                [*command, *self.flags], stdout=subprocess.PIPE, stderr=stderr, text=True
            )
        self.link = self.process.stdout.readline().strip()
        assert self.link, self.stderr
        self.port = int(self.link.rpartition(":")[2].strip("/"))

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.stderr and "panicked" not in self.stderr

    @property
    def stderr(self):
        return (self.folder / "stderr").read_text()

    def kill_engines(self):
        """Only those that are still the bridge's children, since an id may have been used again."""
        killed = 0
        for pid in (self.folder / "pids").read_text().split():
            parent = subprocess.run(["ps", "-o", "ppid=", "-p", pid], capture_output=True, text=True).stdout
            if parent.strip() == str(self.process.pid):
                os.kill(int(pid), signal.SIGKILL)
                killed += 1
        assert killed

    def request(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body, {"Content-Type": "application/json", **dict(headers)})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def ask(self, name, **fields):
        status, body = self.request("POST", f"/api/{name}", json.dumps(fields))
        if status != 200:
            raise Refused(status, json.loads(body))
        return json.loads(body)

    def create(self, kinds, skill=0, **source):
        players = [
            {"kind": kind, "skill": skill, "color": COLORS[at]} for at, kind in enumerate(kinds.split())
        ]
        return Screen(self, self.ask("create", players=players, **source)["key"])

    def table(self, kinds, **source):
        """The host and each guest of a new game, all ready to play."""
        host = self.create(kinds, **source)
        invitations = [player["invitation"] for player in host.state["players"] if player["invitation"]]
        screens = [host, *(Screen(self, self.ask("join", invitation=each)["key"]) for each in invitations)]
        for screen in screens:
            for player in screen.state["players"]:
                if player["kind"] == "here" and player["arranging"]:
                    screen.ask("ready", seat=player["seat"])
        return screens

    def kept(self, key):
        """The game as the bridge has it on disk, secrets and all."""
        texts = (path.read_text() for path in (self.folder / "games").glob("*.json"))
        return json.loads(next(text for text in texts if key in text))


class Screen:
    """What one key can do."""

    def __init__(self, bridge, key):
        self.bridge, self.key = bridge, key

    def ask(self, name, **fields):
        return self.bridge.ask(name, key=self.key, **fields)

    def act(self, name, **fields):
        return self.ask(name, ply=len(self.state["verdicts"]), **fields)

    def move(self, move):
        return self.act("move", move=move)

    @property
    def state(self):
        return self.ask("open")["state"]

    @property
    def link(self):
        return f"{self.bridge.link}#seat={self.key}"

    def wait_for(self, condition):
        state = self.state
        for _ in range(2000):
            if condition(state):
                return state
            version = state["version"]
            state = self.ask("watch", version=version)
            assert state["version"] != version, "the game has stopped"
        raise AssertionError("the game never came to that")
