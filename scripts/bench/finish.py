#!/usr/bin/env python3
"""Whether weak settings finish won games of Chinese Checkers, against rivals that move at random or park."""

import random
import re
import sys

from harness import Engine, binary, parser

SETTINGS = [
    (20, "depth 1"),
    (20, "nodes 1"),
    (10, "nodes 1"),
    (5, "nodes 2000"),
    (0, "depth 1"),
    (0, "nodes 2000"),
]
# The most moves that any seat gets.
MOVES = 1000


def ends(move: str) -> list[str]:
    return re.findall(r"[a-q]\d+", move)


class Rival:
    """Moves at random. One that parks never leaves its first holes, the goal opposite, unless it must."""

    def __init__(self, parks: bool, seed: int) -> None:
        self.parks, self.chance = parks, random.Random(seed)

    def choose(self, moves: list[str], home: set[str]) -> str:
        staying = [move for move in moves if [hole in home for hole in ends(move)] != [True, False]]
        return self.chance.choice(staying if self.parks and staying else moves)


def wins(engine: Engine, limit: str, rival: Rival, seat: str, seats: int) -> bool:
    engine.send("ucinewgame", "position startpos")
    home = {piece.split(":")[0] for piece in engine.ask("pieces").split()[2:]}
    for _ in range(MOVES * seats):
        status = engine.ask("status").split()
        if status[1] != "turn":
            return bool(status[2] == seat)
        if status[2] == seat:
            move = engine.ask(f"go {limit}", "bestmove").split()[1]
        else:
            move = rival.choose(engine.ask("moves").split()[2:], home)
        engine.ask(f"move {move}")
    return False


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--seats", type=int, default=2)
    flags.add_argument("--games", type=int, default=100, help="for each setting and kind of rival")
    arguments = flags.parse_args()
    seats, games, has_missed = arguments.seats, arguments.games, False
    with Engine(binary(arguments), f"variant cc{seats}", "setoption name Hash value 1") as engine:
        for skill, limit in SETTINGS:
            won = [0, 0]
            for parks in (False, True):
                for seed in range(games):
                    engine.send(
                        f"setoption name Skill value {skill}", f"setoption name SearchSeed value {seed}"
                    )
                    won[parks] += wins(engine, limit, Rival(parks, seed), f"p{1 + seed % seats}", seats)
            print(
                f"Skill {skill:2}, {limit:10}  random {won[0]} of {games}  parking {won[1]} of {games}",
                flush=True,
            )
            has_missed |= min(won) < games
    sys.exit("some games were not won" if has_missed else 0)


if __name__ == "__main__":
    main()
