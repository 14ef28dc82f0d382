#!/usr/bin/env python3
"""The CPU time of `find`, `explore` and `convert --to moves`, over that of `check` on the same games."""

import csv
import shlex
import subprocess
import tempfile
from pathlib import Path

from harness import binary, output_of, parser, with_cpu_seconds

DISTINCT_GAMES = 200
COPIES = 100

COMMANDS = [
    "check",
    "find --count --result p1",
    "find --count --pieces '{pieces}' --mirror",
    "find --count --material '1<5 2<5'",
    "find --count --fight M-X --fight F-F",
    "find --count --unique",
    "find",
    "explore",
    "explore --position {move} --mirror",
    "explore --layouts",
    "convert --to moves",
    "convert --to moves --json",
]


def cpu_seconds(command: list[str | Path]) -> float:
    def run() -> None:
        # Status 1 only says that some games are bad.
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        assert done.returncode <= 1, done.stderr

    return with_cpu_seconds(run)[1]


def measure(qiju: Path, name: str, games: Path, runs: int) -> None:
    first = sorted(games.iterdir())[0] if games.is_dir() else games
    head = output_of(["sh", "-c", '"$0" convert --to moves "$1" | head -2', qiju, first])
    row = next(csv.DictReader(head.splitlines()))
    move, start, end = row["move"], row["from"], row["to"]
    # No game has the last of these pieces, so every position is looked at.
    words = [command.format(move=move, pieces=f"{start}=. {end}=1 {end}=2") for command in COMMANDS]
    # Taking turns gives each the same share of whatever else the machine is doing.
    rounds = [[cpu_seconds([qiju, *shlex.split(it), "--jobs=1", games]) for it in words] for _ in range(runs)]
    least = [min(times) for times in zip(*rounds, strict=True)]
    print(f"{name}: check takes {least[0]:.2f} s")
    for command, seconds in zip(words[1:], least[1:], strict=True):
        print(f"  {seconds / least[0]:5.2f}  {command}", flush=True)


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--runs", type=int, default=3, help="the fastest of this many runs counts")
    flags.add_argument("games", type=Path, nargs="*", help="files or folders to use in place of self-play")
    arguments = flags.parse_args()
    qiju = binary(arguments)
    for games in arguments.games:
        measure(qiju, str(games), games, arguments.runs)
    with tempfile.TemporaryDirectory() as folder:
        for variant in () if arguments.games else ("cc2", "junqi-open"):
            games = Path(folder) / variant
            selfplay = ["selfplay", f"--variant={variant}", f"--games={DISTINCT_GAMES}", "--nodes=50"]
            games.write_text(output_of([qiju, *selfplay]) * COPIES)
            measure(qiju, variant, games, arguments.runs)


if __name__ == "__main__":
    main()
