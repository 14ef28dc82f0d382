"""The line protocol without a process, and what it can answer about the games."""

import json
import os
from collections.abc import Callable
from typing import Any

from . import _core, errors
from ._arguments import Stoppable, contents, whole
from .game import Game
from .values import RuleInfo, VariantInfo

MAX_LAYOUT_FILE_BYTES = 1 << 20
_language = "en"


class Session(Stoppable):
    """One client's options, game and engine. It speaks the protocol and its dialects."""

    def __init__(self, *, json: bool = False) -> None:
        super().__init__()
        self._core = _core.Session(json)
        self.has_quit = False

    def send(self, line: str, on_reply: Callable[[str], object] | None = None) -> list[str]:
        """Run a line to its end, and return the lines of its replies. A refusal is one of them.

        `on_reply` gets each as soon as it is ready.
        """
        replies: list[str] = []

        def hear(text: str) -> None:
            for reply in text.split("\n")[:-1]:
                replies.append(reply)
                if on_reply:
                    on_reply(reply)

        with self._signals() as signals:
            self.has_quit |= not self._core.send(line, signals, hear)
        return replies

    def game(self) -> Game:
        """Return a copy of the game, as the commands so far have left it."""
        return Game._of(self._core.game())


def ask(*lines: str) -> dict[str, Any]:
    """Run commands in a new session, and return the last reply."""
    session, reply = Session(json=True), "{}"
    for line in (f"setoption name Language value {_language}", *lines):
        # A line break in a caller's word must not begin another command.
        for reply in session.send(" ".join(line.split())):
            if json.loads(reply)["type"] == "error":
                raise errors.from_json(reply)
    members: dict[str, Any] = json.loads(reply)
    return members


def set_language(language: str) -> None:
    """Choose "en" or "zh" for errors, the titles of rules, and reviews."""
    global _language
    ask(f"setoption name Language value {language}")
    _language = language.strip()
    _core.set_language(_language)


def variants() -> list[VariantInfo]:
    """Return the games that qiju plays."""
    return [VariantInfo._of(variant) for variant in ask("variants")["variants"]]


def rules(variant: str) -> list[RuleInfo]:
    """Return the house rules of a variant."""
    return [RuleInfo._of(rule) for rule in ask(f"variant {variant}", "rules")["rules"]]


def layout(
    source: str | bytes | os.PathLike[str], *, variant: str = "junqi-dark", seed: int | None = None
) -> str:
    """Return a checked Junqi layout as 25 letters.

    `source` is "best", "random", a layout as text, or a `.jql` or text file as a `Path` or as its bytes.
    """
    if isinstance(source, os.PathLike):
        source = contents(source, MAX_LAYOUT_FILE_BYTES)
    if source not in ("best", "random"):
        source = f"bytes {(source.encode() if isinstance(source, str) else source).hex() or '20'}"
    number = "random" if seed is None else whole("seed", seed, 0, 2**64 - 1)
    letters: str = ask(f"variant {variant}", f"setoption name Seed value {number}", f"setup p1 {source!s}")[
        "layout"
    ]
    return letters
