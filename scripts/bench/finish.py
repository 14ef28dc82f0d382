#!/usr/bin/env python3
"""Whether weak settings finish won games of Chinese Checkers, against rivals that move at random or park."""

import itertools
import random
import re
import sys

from harness import Engine, binary, parser

SETTINGS = [
    (20, "depth 1"),
    (20, "nodes 1"),
    (20, "nodes 2000"),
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
    """`random` makes any move. `parking` never leaves its first holes, the goal opposite, unless it must.
    `spoiling` leaves one peg there, and hurries the others home."""

    KINDS = ("random", "parking", "spoiling")

    def __init__(self, kind: str, seed: int, greedy: Engine) -> None:
        self.kind, self.seed, self.chance, self.greedy = kind, seed, random.Random(seed), greedy

    def choose(self, moves: list[str], home: list[str], played: list[str]) -> str:
        if self.kind == "spoiling":
            others = [move for move in moves if ends(move)[:1] != [home[self.seed % len(home)]]]
            self.greedy.send(f"position startpos moves {' '.join(played)}")
            reply = self.greedy.ask(f"go nodes 1 searchmoves {' '.join(others or moves)}", "bestmove")
            return reply.split()[1]
        staying = [move for move in moves if [hole in home for hole in ends(move)] != [True, False]]
        return self.chance.choice(staying if self.kind == "parking" and staying else moves)


def wins(engine: Engine, limit: str, rival: Rival, seat: str, seats: int) -> bool:
    engine.send("ucinewgame", "position startpos")
    homes: dict[str, list[str]] = {}
    for piece in engine.ask("pieces").split()[2:]:
        hole, owner = piece.split(":")[:2]
        homes.setdefault(owner, []).append(hole)
    played: list[str] = []
    for _ in range(MOVES * seats):
        status = engine.ask("status").split()
        if status[1] != "turn":
            return bool(status[2] == seat)
        if status[2] == seat:
            move = engine.ask(f"go {limit}", "bestmove").split()[1]
        else:
            move = rival.choose(engine.ask("moves").split()[2:], homes[status[2]], played)
        engine.ask(f"move {move}")
        played.append(move)
    return False


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--seats", type=int, default=2)
    flags.add_argument("--games", type=int, default=100, help="for each setting and kind of rival")
    arguments = flags.parse_args()
    seats, games, has_missed = arguments.seats, arguments.games, False
    start = [f"variant cc{seats}", "setoption name Hash value 1"]
    with (
        Engine(binary(arguments), *start) as engine,
        Engine(binary(arguments), *start, "setoption name Style value greedy") as greedy,
    ):
        for skill, limit in SETTINGS:
            won = dict.fromkeys(Rival.KINDS, 0)
            for kind, seed in itertools.product(won, range(games)):
                engine.send(f"setoption name Skill value {skill}", f"setoption name SearchSeed value {seed}")
                won[kind] += wins(engine, limit, Rival(kind, seed, greedy), f"p{1 + seed % seats}", seats)
            results = "  ".join(f"{kind} {count} of {games}" for kind, count in won.items())
            print(f"Skill {skill:2}, {limit:10}  {results}", flush=True)
            has_missed |= min(won.values()) < games
    sys.exit("some games were not won" if has_missed else 0)


if __name__ == "__main__":
    main()
