"""The page in the system's Firefox. Playwright needs a build of its own, so this speaks WebDriver BiDi."""

import json
import os
import re
import shutil
import subprocess
import time

import pytest
from bridges import PATIENCE_SECONDS
from pages import DARK
from websockets.sync.client import connect

FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
NO_FIREFOX = "Firefox was not found: install it, or set FIREFOX to its path"
# Firefox would otherwise look for updates and the like.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
}


class Tab:
    def __init__(self, socket):
        self.socket, self.faults = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE_SECONDS)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def find(self, selector, text=""):
        """Waits for an element that has the text, and gives it as the origin of a pointer's move."""
        script = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find((each) => each.textContent.includes({json.dumps(text)}))"""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            answer = self.send(
                "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=False
            )
            if "sharedId" in answer["result"]:
                return {"type": "element", "element": {"sharedId": answer["result"]["sharedId"]}}
            time.sleep(0.05)
        raise AssertionError(f"no {selector} with {text!r}; errors: {self.faults}")

    def drag(self, start, end):
        first, second = (
            {"type": "pointerMove", "x": 0, "y": 0, "origin": self.find(each)} for each in (start, end)
        )
        steps = [first, {"type": "pointerDown", "button": 0}, second, {"type": "pointerUp", "button": 0}]
        self.send(
            "input.performActions",
            context=self.context,
            actions=[{"type": "pointer", "id": "mouse", "actions": steps}],
        )

    def click(self, *selectors):
        for selector in selectors:
            self.drag(selector, selector)


@pytest.fixture
def tab(tmp_path):
    if not FIREFOX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_FIREFOX)
    (tmp_path / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    )
    command = [FIREFOX, "--headless", "--no-remote", "--remote-debugging-port=0", "--profile", tmp_path]
    log = tmp_path / "log"
    with log.open("w") as stderr:
        process = subprocess.Popen(command, stderr=stderr, env=os.environ | {"HOME": str(tmp_path)})
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (address := re.search(r"(ws://\S+)\n", log.read_text())):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        with connect(f"{address[1]}/session", proxy=None, open_timeout=PATIENCE_SECONDS) as socket:
            opened = Tab(socket)
            yield opened
        assert not opened.faults
    finally:
        process.terminate()
        process.wait()


def test_playing_and_reviewing_in_firefox(bridge, tab):
    tab.open(bridge.link)
    tab.click("#start")
    tab.drag(".movable[data-point=d1]", "[data-point=e5]")
    tab.find("#moves li", "d1–e5")
    tab.find("#moves li:nth-child(2)")

    host, guest = bridge.table("here link", record=DARK)
    tab.open(host.link)
    tab.click(
        "[data-point=e7][title*=piece]", "dialog [value=X]", ".movable[data-point=a6]", "[data-point=a7]"
    )
    tab.find("#news", "takes Blue’s piece on a7")
    guest.move("e7e6")
    tab.find('[data-point=e6][title*="guess: bomb"]')
    tab.click("#resign", "dialog [value=p1]", "#review")
    tab.find("#graph")
