"""From what callers pass to what the extension module takes."""

import operator
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import SupportsIndex

from . import _core
from .errors import BadOptionError, TooLongError

RuleValue = str | int | bool | Sequence[str | Sequence[str]] | None
FilePath = str | os.PathLike[str]


def seed_bytes(seed: SupportsIndex | None) -> bytes:
    """Without a seed, nobody can guess what is dealt."""
    if seed is None:
        return os.urandom(32)
    return whole("seed", seed, 0, 2**256 - 1).to_bytes(32, "little")


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        shown = most if most < 2**32 else f"2**{most.bit_length()} - 1"
        raise BadOptionError(f"{name} cannot be {number}: write a whole number from {least} to {shown}")
    return number


def strings(given: Iterable[str]) -> list[str]:
    """One string is a list of one, and not of its letters."""
    return [given] if isinstance(given, str) else list(given)


def keywords(rules: Mapping[str, RuleValue]) -> list[tuple[str, str]]:
    """The preset comes first, so that single rules count on top of it."""
    given = sorted(rules.items(), key=lambda rule: rule[0].lower() != "preset")
    return [(name, _rule_text(value)) for name, value in given if value is not None]


def _rule_text(value: object, separator: str = ",") -> str:
    """A list within a list is a team, as in p1+p3,p2+p4."""
    if isinstance(value, list | tuple):
        return separator.join(_rule_text(item, "+") for item in value)
    return str(value)


def limits(
    nodes: int | None,
    depth: int | None,
    time: float | None = None,
    clocks: Iterable[tuple[str, float, float]] = (),
    moves: Iterable[str] = (),
    infinite: bool = False,
) -> _core.Limits:
    nodes = None if nodes is None else whole("nodes", nodes, 0, 2**64 - 1)
    depth = None if depth is None else whole("depth", depth, 0, 2**32 - 1)
    return _core.Limits(nodes, depth, time, list(clocks), strings(moves), infinite)


def contents(path: FilePath, max_bytes: int) -> bytes:
    with Path(path).open("rb") as file:
        # In pieces, since read(n) sets aside n bytes at once.
        pieces, size = [], 0
        while piece := file.read(1 << 20):
            pieces.append(piece)
            if (size := size + len(piece)) > max_bytes:
                raise TooLongError(f"{path}: the file is larger than {max_bytes >> 20} MiB")
    return b"".join(pieces)


class Stoppable:
    """Keeps the signals of the work that is running, for `stop`."""

    def __init__(self) -> None:
        self._running: set[_core.Signals] = set()

    @contextmanager
    def _signals(self) -> Iterator[_core.Signals]:
        self._running.add(signals := _core.Signals())
        try:
            yield signals
        finally:
            self._running.discard(signals)

    def stop(self) -> None:
        """From a callback or a thread, end the running search or review. It answers with what it has."""
        for signals in tuple(self._running):
            signals.stop()
