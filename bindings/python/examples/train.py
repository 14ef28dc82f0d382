"""Trains a small policy for dark Junqi against `random` by REINFORCE, and saves it. It needs only NumPy.

Usage: train.py [FILE]
"""

import sys

import numpy as np
import qiju
from numpy.typing import NDArray

Array = NDArray[np.float32]
SPACE = qiju.Environment("junqi-dark")
PLANES, ENDS = len(SPACE.planes), SPACE.action_ends
GAMES, LEARNING_RATE, WINDOW, WANTED_SCORE = 128, 0.03, 1000, 0.8


def choose(
    weights: Array, planes: Array, masks: NDArray[np.bool_], rng: np.random.Generator
) -> tuple[NDArray[np.intp], Array]:
    """Draw an action for each game, and return them with the gradients of their log probabilities.

    A move's logit is a bias of its own, plus a bilinear form of the planes on its two points.
    """
    games, actions = np.nonzero(masks)
    firsts = np.searchsorted(games, np.arange(len(masks)))
    origins, targets = planes[games, :, ENDS[actions, 0]], planes[games, :, ENDS[actions, 1]]
    biases, form = weights[: SPACE.action_count], weights[SPACE.action_count :].reshape(PLANES, PLANES)
    logits = biases[actions] + (origins @ form * targets).sum(axis=1)
    odds = np.exp(logits - np.maximum.reduceat(logits, firsts)[games])
    chances = odds / np.add.reduceat(odds, firsts)[games]
    noisy = logits + rng.gumbel(size=len(logits))
    is_drawn = noisy == np.maximum.reduceat(noisy, firsts)[games]

    surprise, gradients = is_drawn - chances, np.zeros((len(masks), len(weights)), np.float32)
    gradients[games, actions] = surprise
    for game, rows in enumerate(np.split(np.arange(len(games)), firsts[1:])):
        gradients[game, SPACE.action_count :] = (origins[rows].T * surprise[rows] @ targets[rows]).ravel()
    return actions[is_drawn], gradients


def train(most_steps: int = 40_000) -> Array:
    """Play until the score over the last games is high enough."""
    env, rng = qiju.VectorEnv("junqi-dark", GAMES, opponent="random"), np.random.default_rng(0)
    weights = np.zeros(SPACE.action_count + PLANES**2, np.float32)
    traces, results = np.zeros((GAMES, len(weights)), np.float32), [0.0] * WINDOW
    seen, _ = env.reset(seed=0)
    for step in range(most_steps):
        actions, gradients = choose(weights, seen["observation"], seen["action_mask"], rng)
        seen, rewards, ended, _, _ = env.step(actions)
        # The trace gives recent moves more of the credit for a result.
        traces = 0.98 * traces + gradients
        mean = np.mean(results[-WINDOW:])
        weights += LEARNING_RATE * (rewards[ended] - mean) @ traces[ended]
        traces[ended] = 0
        results += list(rewards[ended])
        score = (1 + mean) / 2
        if step % 500 == 0 or score >= WANTED_SCORE:
            print(f"{len(results) - WINDOW} games: the last {WINDOW} scored {score:.0%}", flush=True)
        if score >= WANTED_SCORE:
            break
    return weights


if __name__ == "__main__":
    np.save(sys.argv[1] if sys.argv[1:] else "policy.npy", train())
