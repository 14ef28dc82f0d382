#!/usr/bin/env python3
"""Random moves a second from Python on one core, with observations and masks, against two baselines.

It needs the packages qiju and open-spiel. The second baseline is the program that --qiju names.
"""

import json
import random
import resource
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import harness
import numpy as np
import pyspiel
import qiju


def rate(play: Callable[[], int], seconds: float) -> float:
    """Moves a second of this process's CPU time. `play` returns how many it made."""
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        moves += play()
    return moves / spent


def vector(variant: str, games: int) -> Callable[[], int]:
    env = qiju.VectorEnv(variant, games, threads=1, seed=0)

    def play() -> int:
        for _ in range(100):
            env.step(env.random_actions())
        return 100 * games

    return play


def openspiel_game(as_arrays: bool) -> int:
    """A chain of hops takes several actions there, and counts as one move."""
    state, moves = pyspiel.load_game("chinese_checkers").new_initial_state(), 0
    while not state.is_terminal():
        player = state.current_player()
        observation, mask = state.observation_tensor(player), state.legal_actions_mask()
        if as_arrays:
            np.array(observation, np.float32), np.array(mask, np.bool_)
        state.apply_action(random.choice(state.legal_actions()))
        moves += state.current_player() != player
    return moves


def protocol_moves(binary: Path, games: int) -> int:
    """Plays dark Junqi, and asks for the mover's pieces, beliefs and moves before each move."""
    pipe, moves = subprocess.PIPE, 0
    with subprocess.Popen(
        [binary, "--json", "--variant", "junqi-dark"], stdin=pipe, stdout=pipe, text=True
    ) as engine:
        assert engine.stdin and engine.stdout
        for seed in range(games):
            commands = f"setoption name Seed value {seed}\nposition startpos\nstatus"
            while True:
                print(commands, file=engine.stdin, flush=True)
                if not (turn := json.loads(engine.stdout.readline())["turn"]):
                    break
                print(f"pieces {turn}\nbelief {turn}\nmoves", file=engine.stdin, flush=True)
                *_, legal = (json.loads(engine.stdout.readline()) for _ in range(3))
                commands, moves = f"move {random.choice(legal['moves'])}", moves + 1
    return moves


def protocol_rate(binary: Path) -> float:
    """By the CPU time of both processes."""
    (moves, theirs), ours = harness.with_cpu_seconds(
        lambda: harness.with_cpu_seconds(lambda: protocol_moves(binary, 6)), resource.RUSAGE_SELF
    )
    return moves / (theirs + ours)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--games", type=int, default=64, help="the size of the VectorEnv")
    parser.add_argument("--seconds", type=float, default=3, help="the CPU time for each figure")
    arguments = parser.parse_args()
    random.seed(0)
    baselines = {
        "cc2": {
            "OpenSpiel giving lists": partial(rate, partial(openspiel_game, False), arguments.seconds),
            "OpenSpiel giving arrays": partial(rate, partial(openspiel_game, True), arguments.seconds),
        },
        "junqi-dark": {"the protocol": partial(protocol_rate, harness.binary(arguments))},
    }
    for variant in (*baselines, "cc6", "junqi-flip", "junqi4-dark"):
        ours = rate(vector(variant, arguments.games), arguments.seconds)
        print(f"{variant:12}{ours:12,.0f}")
        for name, measure in baselines.get(variant, {}).items():
            print(f"{(theirs := measure()):24,.0f} for {name}: a ratio of {ours / theirs:.1f}")


if __name__ == "__main__":
    main()
