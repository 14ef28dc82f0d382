"""What the benchmarks share: the command line, and a qiju to talk to. They need Linux."""

import argparse
import os
import resource
import select
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT_SECONDS = 120
T = TypeVar("T")


def parser(about: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=about)
    arguments.add_argument("--qiju", type=Path, help="the binary to measure; without it, one is built")
    return arguments


def built(program: str, *flags: str) -> Path:
    """Builds a release with these flags for Cargo, and gives the path of one of its programs."""
    subprocess.run(["cargo", "build", "--release", "--quiet", *flags], cwd=ROOT, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / program


def binary(arguments: argparse.Namespace) -> Path:
    return Path(arguments.qiju).resolve() if arguments.qiju else built("qiju")


def with_cpu_seconds(work: Callable[[], T], whose: int = resource.RUSAGE_CHILDREN) -> tuple[T, float]:
    """Other load on the machine disturbs CPU time less than it does the clock."""
    before = resource.getrusage(whose)
    result = work()
    after = resource.getrusage(whose)
    return result, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def output_of(command: list[str | Path], text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def number_after(line: str, name: str) -> int:
    """The number after `name` in a reply."""
    words = line.split()
    return int(words[words.index(name) + 1])


class Engine:
    """A qiju process. An error, an early exit or a long silence raises RuntimeError."""

    def __init__(self, path: Path, *commands: str) -> None:
        to_engine, self.input = os.pipe()
        self.output, from_engine = os.pipe()
        self.process = subprocess.Popen([path], stdin=to_engine, stdout=from_engine)
        os.close(to_engine)
        os.close(from_engine)
        self.unread = b""
        self.send(*commands)

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.input)
        os.close(self.output)

    def send(self, *commands: str) -> None:
        os.write(self.input, "".join(f"{command}\n" for command in commands).encode())

    def line(self) -> str:
        while b"\n" not in self.unread:
            if not select.select([self.output], [], [], TIMEOUT_SECONDS)[0]:
                raise RuntimeError("qiju does not answer")
            if not (chunk := os.read(self.output, 1 << 16)):
                raise RuntimeError(f"qiju ended with status {self.process.wait()}")
            self.unread += chunk
        line, self.unread = self.unread.split(b"\n", 1)
        if line.startswith(b"error"):
            raise RuntimeError(line.decode())
        return line.decode()

    def until(self, start: str) -> list[str]:
        """The replies up to and including one that begins with `start`."""
        lines = [self.line()]
        while not lines[-1].startswith(start):
            lines.append(self.line())
        return lines

    def ask(self, command: str, start: str = "") -> str:
        self.send(command)
        return self.until(start)[-1]

    def mebibytes(self, field: str) -> float:
        """`VmRSS` is the memory held now, and `VmHWM` the most so far."""
        return number_after(Path(f"/proc/{self.process.pid}/status").read_text(), f"{field}:") / 1024
