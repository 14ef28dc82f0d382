"""What the networks of dark Junqi are trained to do, given the rows that `qiju datagen` writes."""

import jax
import jax.numpy as jnp
from sparse import Weights, accumulate, logits

Scored = tuple[jax.Array, dict[str, jax.Array]]

POLICY_INPUTS, VALUE_INPUTS, GUESS_INPUTS = 3480, 3700, 2900
ONE, ONE_LOGIT, ABSENT = 8192, 256, -32768
POSITION_SLOTS, MOVE_SLOTS = 7, 25
ARMY_SLOTS, PIECES = 26, 25
ARMY = jnp.array([1, 1, 2, 2, 2, 2, 3, 3, 3, 2, 3, 1], jnp.float32)
SINKHORN_ROUNDS = 4
CLIP = 0.2


def log_policies(weights: Weights, rows: jax.Array) -> tuple[jax.Array, jax.Array, jax.Array]:
    """The log-chances of a row's moves, now and when it was written, and their sampling weights' logs."""
    width = (rows.shape[1] - 1 - POSITION_SLOTS) // (2 + MOVE_SLOTS)
    _, stored, before, position, moves = jnp.split(
        rows, [1, 1 + width, 1 + 2 * width, 1 + 2 * width + POSITION_SLOTS], axis=1
    )
    counts = jnp.where(stored == ABSENT, -1e4, stored / ONE_LOGIT)
    sums = accumulate(weights, position)[:, None] + accumulate(weights, moves.reshape(-1, width, MOVE_SLOTS))
    now, old = (
        x - jax.nn.logsumexp(x + counts, axis=1, keepdims=True)
        for x in (logits(weights, sums)[..., 0], before / ONE_LOGIT)
    )
    return now, old, counts


def imitation(weights: Weights, rows: jax.Array) -> Scored:
    now, _, _ = log_policies(weights, rows)
    loss = -now[:, 0].mean()
    return loss, {"bits": loss / jnp.log(2)}


def proximal(weights: Weights, rows: jax.Array, entropy_bonus: float) -> Scored:
    """PPO's clipped objective, with a pull towards the last policy and another towards an even one."""
    now, old, counts = log_policies(weights, rows)
    advantage, ratio = rows[:, 0] / ONE, jnp.exp(now[:, 0] - old[:, 0])
    gain = jnp.minimum(ratio * advantage, ratio.clip(1 - CLIP, 1 + CLIP) * advantage).mean()
    entropy = -(jnp.exp(now + counts) * now).sum(axis=1).mean()
    drift = (jnp.exp(old + counts) * (old - now)).sum(axis=1).mean()
    return 10 * (0.05 * drift - gain - entropy_bonus * entropy), {"entropy": entropy, "drift": drift}


def result(weights: Weights, rows: jax.Array) -> Scored:
    target = rows[:, :3] / ONE
    found = jax.nn.log_softmax(logits(weights, accumulate(weights, rows[:, 3:])))
    error = (jnp.exp(found) - target) @ jnp.array([1.0, 0.0, -1.0])
    return -(target * found).sum(axis=1).mean(), {"value error": jnp.sqrt((error**2).mean())}


def guessing(weights: Weights, rows: jax.Array, dropout: tuple[float, float], key: jax.Array) -> Scored:
    """The log-loss of a whole army's kinds. The figures count only living pieces, while no seat is out."""
    pieces = rows[:, 1 + ARMY_SLOTS :].reshape(len(rows), PIECES, -1)
    kinds, is_hidden, priors, inputs = (
        pieces[..., 0],
        pieces[..., 1],
        pieces[..., 2:14] / ONE_LOGIT,
        pieces[..., 14:],
    )
    shared = rows[:, 1 : 1 + ARMY_SLOTS]
    # Without dropout the network would learn the few thousand layouts by heart.
    keys = jax.random.split(jax.random.fold_in(key, rows[0].sum()))
    of_army, of_piece = (
        accumulate(weights, part * jax.random.bernoulli(own_key, 1 - share, part.shape)) / (1 - share)
        for part, share, own_key in zip((shared, inputs), dropout, keys, strict=True)
    )
    sums = of_army[:, None] + of_piece
    chances = jax.nn.softmax(priors + logits(weights, sums).clip(-12, 12))
    for _ in range(SINKHORN_ROUNDS):
        chances *= ARMY / (chances.sum(axis=1, keepdims=True) + 1e-6)
        chances /= chances.sum(axis=2, keepdims=True)
    truth, counted = jax.nn.one_hot(kinds, len(ARMY)), is_hidden * rows[:, :1]
    bits = -jnp.log2((chances * truth).sum(axis=2) + 1e-6)
    figures = {"bits": (bits * counted).sum(), "pieces": counted.sum()}
    return (bits * (0.5 + 0.5 * is_hidden)).mean(), figures
