#!/usr/bin/env python3
"""Nodes a second with one thread and with two. It needs two idle cores."""

from pathlib import Path

from harness import Engine, binary, number_after, parser

VARIANTS = [
    *("cc2", "cc3", "cc4", "cc5", "cc6"),
    *("junqi-open", "junqi-dark", "junqi-flip", "junqi4-open", "junqi4-team", "junqi4-dark"),
]
POSITIONS = 3
PLIES_BETWEEN = 8
MILLISECONDS = 600


def measure(qiju: Path, variant: str) -> list[float]:
    nodes, milliseconds = [0, 0], [0, 0]
    with Engine(qiju, f"variant {variant}") as engine:
        for _ in range(POSITIONS):
            engine.send("setoption name Threads value 1", "ucinewgame")
            for _ in range(PLIES_BETWEEN):
                engine.ask(engine.ask("go nodes 2000", "bestmove").removeprefix("best"))
            for index in (0, 1):
                engine.send(f"setoption name Threads value {index + 1}", "ucinewgame")
                engine.send(f"go movetime {MILLISECONDS}")
                last_info = engine.until("bestmove")[-2]
                nodes[index] += number_after(last_info, "nodes")
                milliseconds[index] += number_after(last_info, "time")
    return [1000 * count / max(time, 1) for count, time in zip(nodes, milliseconds, strict=True)]


def main() -> None:
    qiju = binary(parser(__doc__).parse_args())
    for variant in VARIANTS:
        one, two = measure(qiju, variant)
        print(f"{variant:11}  one thread {one:8.0f}  two {two:8.0f}  ratio {two / one:.2f}", flush=True)


if __name__ == "__main__":
    main()
