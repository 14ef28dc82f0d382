"""Networks over lists of inputs, with one SCReLU layer and a logit for each head, in floating point."""

from collections.abc import Callable
from typing import Any, TypeAlias

import gpu
import jax
import jax.numpy as jnp
import numpy as np
import optax
from netfile import Network, coarse
from numpy.typing import NDArray

Weights: TypeAlias = dict[str, jax.Array]
Rows: TypeAlias = NDArray[np.int16]
# A loss and some figures to report, from the weights and a batch of rows.
Objective: TypeAlias = Callable[..., tuple[jax.Array, dict[str, jax.Array]]]

# Stored steps in a weight of 1.
STEPS = {"inputs": 255, "biases": 255, "outputs": 32}
LARGEST_OUTPUT = 127 / STEPS["outputs"]


def fresh(inputs: int, units: int, heads: int, rng: np.random.Generator) -> Weights:
    return {
        "inputs": jnp.asarray(rng.normal(0, 0.03, (inputs, units)), jnp.float32).at[0].set(0),
        "biases": jnp.asarray(rng.uniform(0.1, 0.5, units), jnp.float32),
        "outputs": jnp.asarray(rng.normal(0, 0.2, (heads, units)), jnp.float32),
    }


def with_units(weights: Weights, units: int, rng: np.random.Generator) -> Weights:
    """The same network with at least this many hidden units. The new ones as yet change nothing."""
    (inputs, present), heads = weights["inputs"].shape, len(weights["outputs"])
    added = fresh(inputs, max(units - present, 0), heads, rng)
    # Inputs that never occur keep their rows of zeros, which compress to nothing.
    added["inputs"] *= weights["inputs"].any(axis=1, keepdims=True)
    added["outputs"] *= 0
    return {name: jnp.concatenate([weights[name], added[name]], axis=-1) for name in weights}


def dequantise(network: Network) -> Weights:
    parts = network.rows[: network.inputs], network.rows[network.inputs], network.rows[network.inputs + 1 :]
    return {
        name: jnp.asarray(part, jnp.float32) / STEPS[name] for name, part in zip(STEPS, parts, strict=True)
    }


def rounded(weights: Weights, grain: int) -> Weights:
    """The weights as they will be stored, with gradients passed straight through."""
    steps = STEPS | {"inputs": STEPS["inputs"] / grain}
    return {
        name: value + jax.lax.stop_gradient(jnp.round(value * steps[name]) / steps[name] - value)
        for name, value in weights.items()
    }


@jax.custom_vjp
def embed(table: jax.Array, inputs: jax.Array) -> jax.Array:
    """For each list of inputs, the sum of their rows. Going slot by slot is 25 times faster on a CPU."""
    lists, slots = inputs.shape
    width = slots if slots <= 40 else 16

    def add(total: jax.Array, columns: jax.Array) -> tuple[jax.Array, None]:
        return sum((table.at[column].get(mode="promise_in_bounds") for column in columns), total), None

    return jax.lax.scan(add, jnp.zeros((lists, table.shape[1])), inputs.T.reshape(-1, width, lists))[0]


def embed_forward(table: jax.Array, inputs: jax.Array) -> tuple[jax.Array, tuple[jax.Array, jax.Array]]:
    return embed(table, inputs), (table, inputs)


def embed_backward(saved: tuple[jax.Array, jax.Array], gradient: jax.Array) -> tuple[jax.Array, None]:
    table, inputs = saved

    def add(total: jax.Array, column: jax.Array) -> tuple[jax.Array, None]:
        return total.at[column].add(gradient, mode="promise_in_bounds"), None

    # Input 0 fills unused slots, so its row must stay 0.
    return jax.lax.scan(add, jnp.zeros_like(table), inputs.T)[0].at[0].set(0), None


embed.defvjp(embed_forward, embed_backward)


def accumulate(weights: Weights, inputs: jax.Array) -> jax.Array:
    table, lists = weights["inputs"], inputs.reshape(-1, inputs.shape[-1]).astype(jnp.int32)
    sums = gpu.counts(lists, lists != 0, len(table)) @ table if gpu.is_present() else embed(table, lists)
    return sums.reshape(*inputs.shape[:-1], -1)


def logits(weights: Weights, accumulators: jax.Array) -> jax.Array:
    return jnp.clip(accumulators + weights["biases"], 0, 1) ** 2 @ weights["outputs"].T


class Learner:
    """One network with its objective and its optimiser's state. `grain` is that of its inputs' weights."""

    def __init__(self, weights: Weights, objective: Objective, batch: int, decay: float, grain: int) -> None:
        adam = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(eps=1e-6))
        self.weights, self.state, self.batch, self.grain = weights, adam.init(weights), batch, grain

        def loss(weights: Weights, *arguments: Any) -> tuple[jax.Array, dict[str, jax.Array]]:
            return objective(rounded(weights, grain), *arguments)

        def step(weights: Weights, state: Any, rate: float, *arguments: Any) -> tuple[Weights, Any, Any]:
            gradient, figures = jax.grad(loss, has_aux=True)(weights, *arguments)
            change, state = adam.update(gradient, state)
            weights = {name: value - rate * change[name] for name, value in weights.items()}
            weights["inputs"] *= 1 - rate * decay
            weights["outputs"] = weights["outputs"].clip(-LARGEST_OUTPUT, LARGEST_OUTPUT)
            return weights, state, figures

        self.loss, self.step = jax.jit(loss), jax.jit(step, donate_argnums=(0, 1))

    def epoch(
        self, rows: Rows, rates: tuple[float, float], rng: np.random.Generator, *arguments: Any
    ) -> dict[str, float]:
        """Trains once on each whole batch, while the learning rate goes from the first to the second."""
        steps = len(rows) // self.batch
        batches = rng.permutation(len(rows))[: steps * self.batch].reshape(steps, self.batch)
        figures = []
        for batch, rate in zip(batches, np.linspace(*rates, steps), strict=True):
            self.weights, self.state, found = self.step(
                self.weights, self.state, rate, rows[batch], *arguments
            )
            figures.append(found)
        return means(jax.device_get(figures))

    def quantised(self) -> Network:
        inputs, *rest = (np.asarray(self.weights[name]) * steps for name, steps in STEPS.items())
        rows = np.vstack([coarse(inputs, self.grain), *rest])
        return Network(len(self.weights["outputs"]), rows.round().astype(np.int16), 0, (0, 0))

    def forget_unseen(self) -> None:
        """Zeroes the inputs that have never occurred, so that they do no harm and compress to nothing."""
        is_seen = optax.tree_utils.tree_get(self.state, "nu")["inputs"].any(axis=1, keepdims=True)
        self.weights["inputs"] *= is_seen

    def measure(self, rows: Rows, *arguments: Any) -> dict[str, float]:
        starts = range(0, max(len(rows) - self.batch, 0) + 1, self.batch)
        return means([self.loss(self.weights, rows[at : at + self.batch], *arguments)[1] for at in starts])


def means(figures: list[dict[str, jax.Array]]) -> dict[str, float]:
    return {name: float(np.mean([it[name] for it in figures])) for name in (figures[0] if figures else {})}
