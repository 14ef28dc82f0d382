#!/usr/bin/env python3
"""Whole random games of cc2 a second, beside OpenSpiel's if it is installed (`pip install open_spiel`)."""

import argparse
import importlib
import resource
from pathlib import Path

from harness import built, output_of, with_cpu_seconds


def qiju_games(example: Path, games: int, *words: str) -> tuple[int, float]:
    moves, seconds = with_cpu_seconds(lambda: output_of([example, str(games), *words]))
    return int(moves), seconds


def open_spiel_games(games: int) -> tuple[int, float]:
    pyspiel = importlib.import_module("pyspiel")
    game = pyspiel.load_game("chinese_checkers", {"players": 2, "max_moves": 1000})
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    states = [game.new_initial_state() for _ in range(games)]
    # Each game is played inside its C++, so Python's speed does not count.
    _, seconds = with_cpu_seconds(
        lambda: [pyspiel.evaluate_bots(state, bots, 0) for state in states], resource.RUSAGE_SELF
    )
    # There each hop of a chain is an action, so a move ends when the player changes.
    players = [[action.player for action in state.full_history()] for state in states]
    return sum(1 + sum(map(int.__ne__, game, game[1:])) for game in players), seconds


def report(name: str, games: int, moves: int, seconds: float) -> None:
    print(f"{name:9}  {games / seconds:6.0f} games/s  {moves / seconds:9.0f} moves/s", flush=True)


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument(
        "--example", type=Path, help="examples/random_games.rs, built; without it, it is built"
    )
    flags.add_argument("--games", type=int, default=2000)
    arguments = flags.parse_args()
    example = arguments.example or built("examples/random_games", "--example", "random_games")
    report("chosen", arguments.games, *qiju_games(example, arguments.games))
    report("listed", arguments.games, *qiju_games(example, arguments.games, "listed"))
    try:
        report("OpenSpiel", arguments.games, *open_spiel_games(arguments.games))
    except ModuleNotFoundError:
        print("OpenSpiel is not installed, so there is nothing to compare with")


if __name__ == "__main__":
    main()
