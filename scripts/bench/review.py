#!/usr/bin/env python3
"""The time that `qiju analyze -o review.html` takes for one game, against one search of each position."""

import tempfile
import time
from pathlib import Path

from harness import binary, output_of, parser, with_cpu_seconds


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument(
        "game", type=Path, help="a file with one game of dark or team Junqi, such as a QQ replay"
    )
    flags.add_argument(
        "--nodes", type=int, default=2000, help="for the baseline: what analyze gives a search"
    )
    arguments = flags.parse_args()
    qiju = binary(arguments)
    load, *moves = output_of([qiju, "convert", "--to", "commands", arguments.game]).splitlines()
    script = "\n".join([load, *(f"go nodes {arguments.nodes}\n{move}" for move in moves)])
    _, baseline = with_cpu_seconds(lambda: output_of([qiju], script))
    print(f"{len(moves)} moves, one search of each: {baseline:.1f} s of CPU time", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        review: list[str | Path] = [
            qiju,
            "analyze",
            arguments.game,
            "--jobs=2",
            "-o",
            Path(folder, "review.html"),
        ]
        for name, command in [("review", review), ("with hindsight", [*review, "--hindsight"])]:
            wall, cpu = timed(command)
            print(
                f"{name}: {wall:.1f} s on two jobs, {cpu:.1f} s of CPU time, {cpu / baseline:.1f}x",
                flush=True,
            )


def timed(command: list[str | Path]) -> tuple[float, float]:
    start = time.monotonic()
    _, cpu = with_cpu_seconds(lambda: output_of(command))
    return time.monotonic() - start, cpu


if __name__ == "__main__":
    main()
