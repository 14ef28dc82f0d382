#!/usr/bin/env python3
"""The Elo between levels of `Skill`: each level against the one some steps below it."""

import json
from pathlib import Path

from harness import binary, output_of, parser

FULL = 20


def step(qiju: Path, lower: int, higher: int, flags: list[str]) -> str:
    engines = [f"qiju Skill={level}" for level in (higher, lower)]
    (duel,) = json.loads(output_of([qiju, "match", *engines, "--json", *flags]))["duels"]
    games = f"{duel['wins']}-{duel['draws']}-{duel['losses']}"
    elo = {name: "?" if value is None else f"{value:+.0f}" for name, value in duel["elo"].items()}
    return f"{higher:2} against {lower:2}  {games:10} {elo['value']} Elo ({elo['low']} to {elo['high']})"


def main() -> None:
    flags = parser(f"{__doc__} Other flags go to `qiju match`, which needs a limit.")
    flags.add_argument("--step", type=int, default=5, help="the levels between the two engines")
    arguments, match_flags = flags.parse_known_args()
    qiju = binary(arguments)
    for lower in range(0, FULL, arguments.step):
        print(step(qiju, lower, min(lower + arguments.step, FULL), match_flags), flush=True)


if __name__ == "__main__":
    main()
