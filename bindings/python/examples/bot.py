"""A starter bot for `qiju match`, which plays the policy that train.py saved. Usage: bot.py [FILE]

A session does the handshake, chooses the layout and follows the game. Only `go` is the bot's own work, so to
make another bot, change `best_move`.
"""

import sys

import numpy as np
import qiju
from train import choose

weights = np.load(sys.argv[1] if sys.argv[1:] else "policy.npy")
rng = np.random.default_rng(0)


def best_move(game: qiju.Game) -> str:
    """`game` holds only what the bot's seat knows."""
    environment = qiju.Environment(game.variant, **game.rules)  # type: ignore[arg-type]
    environment.set_game(game)
    actions, _ = choose(weights, environment.observe()[None], environment.action_mask()[None], rng)
    return environment.action_text(actions[0])


def main() -> None:
    session = qiju.Session()
    for line in sys.stdin:
        if line.split()[:1] == ["go"]:
            game = session.game()
            replies = [f"bestmove {'0000' if game.is_over else best_move(game)}"]
        else:
            replies = session.send(line)
        for reply in replies:
            print("id name starter" if reply.startswith("id name") else reply, flush=True)
        if session.has_quit:
            break


if __name__ == "__main__":
    main()
