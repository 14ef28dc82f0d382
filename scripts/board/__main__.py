"""Runs `qiju board` with the same flags, and first builds qiju if none here has a board."""

import os
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
RELEASE = CHECKOUT / os.environ.get("CARGO_TARGET_DIR", "target") / "release"


def has_board(name: str) -> bool:
    program = shutil.which(name)
    if not program:
        return False
    usage = subprocess.run([program, "board", "--help"], stdin=subprocess.DEVNULL, capture_output=True)
    return b"--max-games" in usage.stdout


def build() -> str:
    cargo = shutil.which("cargo") or shutil.which("cargo", path=Path.home() / ".cargo" / "bin")
    if not cargo:
        sys.exit("error: qiju is not built, and there is no cargo to build it: install Rust, or set QIJU")
    print("Building qiju, which takes a few minutes the first time.", file=sys.stderr)
    if subprocess.run([cargo, "build", "--release"], cwd=CHECKOUT, stdout=sys.stderr).returncode:
        sys.exit("error: qiju could not be built")
    return str(RELEASE / "qiju")


flags = sys.argv[1:]
engines = [value for flag, value in pairwise(flags) if flag == "--engine"]
candidates = [os.environ.get("QIJU", ""), str(RELEASE / "qiju"), "qiju", *engines]
qiju = next(filter(has_board, candidates), None) or build()
os.execvp(qiju, [qiju, "board", *flags])
