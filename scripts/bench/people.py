#!/usr/bin/env python3
"""How well qiju reads and imitates people, in four-player games before any seat is out or skips."""

import math
import random
import statistics
import time
import zlib
from collections import defaultdict
from pathlib import Path

from harness import Engine, binary, output_of, parser


def early_moves(engine: Engine, start: str, moves: list[str]) -> list[str]:
    """The moves up to the first that puts a seat out or is not on the board."""
    engine.send(f"load {start}")
    for ply, move in enumerate(moves):
        if "@" in move or {"out", "winner"} & set(engine.ask(f"move {move}", "verdict").split()):
            return moves[:ply]
    return moves


def replies(engine: Engine, command: str) -> list[list[str]]:
    engine.send(command, "isready")
    return [line.split() for line in engine.until("readyok")[:-1]]


def measure(engine: Engine, played: str, nodes: int, figures: dict[str, list[float]]) -> None:
    """Adds the figures of the engine's position, in which a person played this move."""
    truth = {word.split(":")[0]: word.split(":")[3] for word in engine.ask("pieces").split()[2:]}
    for command in ("belief", "guess"):
        started = time.perf_counter()
        lines = [words for words in replies(engine, command) if len(words) > 20]
        figures[f"{command}, ms"].append(1000 * (time.perf_counter() - started))
        chances = [float(words[words.index(truth[words[1]], 2) + 1]) for words in lines]
        figures[f"{command}, bits a piece"] += [-math.log2(chance) for chance in chances]
    if nodes:
        best = engine.ask(f"go nodes {nodes}", "bestmove").split()[1]
        figures["Style=human plays the person's move, %"].append(100 * (best == played))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("games", type=Path, nargs="+", help="records or QQ replays")
    arguments.add_argument("--all", action="store_true", help="not only the files that training holds out")
    arguments.add_argument("--plies", type=int, default=4, help="positions from each game")
    arguments.add_argument("--nodes", type=int, default=5000, help="for Style=human; 0 to leave that out")
    arguments.add_argument("--networks", type=Path, help="a network file to use")
    args = arguments.parse_args()
    qiju, rng = binary(args), random.Random(1)
    files = [file for file in args.games if args.all or zlib.crc32(file.name.encode()) % 10 == 0]
    figures: dict[str, list[float]] = defaultdict(list)
    with Engine(qiju, "setoption name Style value human") as engine:
        if args.networks:
            engine.send(f"setoption name EvalFile value {args.networks}")
        for record in output_of([qiju, "convert", *files]).splitlines():
            start, _, rest = record.partition(" moves ")
            moves = early_moves(engine, start, rest.split()) if start.startswith("junqi4-dark") else []
            for ply in rng.choices(range(len(moves)), k=args.plies) if moves else []:
                engine.send(f"load {start} moves {' '.join(moves[:ply])}")
                measure(engine, moves[ply], args.nodes, figures)
    for name, values in figures.items():
        most = f", at most {max(values):.1f}" if name.endswith("ms") else ""
        print(f"{name}: {statistics.mean(values):.3f} over {len(values)}{most}")


if __name__ == "__main__":
    main()
