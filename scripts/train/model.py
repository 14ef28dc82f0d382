"""An NNUE in floating point: fitting it to samples, and quantising it."""

from typing import Any, TypeAlias

import gpu
import jax
import jax.numpy as jnp
import numpy as np
import optax
from netfile import Network, coarse
from numpy.typing import NDArray
from scipy.sparse import csr_array
from tasks import BASE, FIRST_INPUT, TARGET, UNSEEN, Indices, Task

Weights: TypeAlias = dict[str, Any]
Samples: TypeAlias = NDArray[np.int16]

UNIT_MAX = 255
OUTPUT_SCALE = 128  # hundredths
OUTPUT_STEPS = 64  # stored steps in an output weight of 1
LARGEST_WEIGHT = 127 / OUTPUT_STEPS
# In Junqi the value of one logit, and in Chinese Checkers the lead around which the loss flattens out.
PER_LOGIT, SATURATION = 880.0, 700.0
BATCH = 2048
# The network that is stored is a moving average of the weights, over about this many steps.
AVERAGED_STEPS = 200


def fresh(task: Task, units: int, rng: np.random.Generator) -> Network:
    """Random hidden units, whose output is 0 as yet."""
    rows = rng.normal(0, 0.2 / task.max_active_inputs**0.5, (task.inputs + 1 + len(task.perspectives), units))
    rows[task.inputs], rows[task.inputs + 1 :] = 0.3, 0
    return Network(len(task.perspectives), (rows * UNIT_MAX).round().astype(np.int16), 0, (900, 300))


def active_inputs(samples: Samples, symmetry: Indices) -> csr_array:
    """A row for each sample, which counts how often each input is active."""
    is_active = samples[:, FIRST_INPUT:] >= 0
    inputs = symmetry.astype(np.int32)[samples[:, FIRST_INPUT:][is_active]]
    ends = np.append(0, np.count_nonzero(is_active, axis=1).cumsum()).astype(np.int32)
    return csr_array((np.ones(len(inputs), np.float32), inputs, ends), shape=(len(samples), len(symmetry)))


def output(weights: Weights, accumulators: jax.Array) -> jax.Array:
    """SCReLU and the output layer. `accumulators` has all perspectives side by side, less the biases."""
    units = jnp.clip(accumulators + jnp.tile(weights["biases"], len(weights["outputs"])), 0, 1)
    return OUTPUT_SCALE * (units**2 @ weights["outputs"].ravel() + weights["bias"])


def error(task: Task, value: jax.Array, target: jax.Array) -> jax.Array:
    if task.scale == "logit":
        chance = jax.nn.sigmoid(target / PER_LOGIT)
        found, least = (optax.sigmoid_binary_cross_entropy(x / PER_LOGIT, chance) for x in (value, target))
        return 100 * jnp.mean(found - least)
    if task.scale == "lead":
        value, target = (SATURATION * jnp.arcsinh(x / SATURATION) for x in (value, target))
    return jnp.mean(optax.huber_loss(value / 100, target / 100))


class Learner:
    """One network with its optimiser's state. On a CPU, SciPy multiplies the sparse inputs for JAX."""

    def __init__(self, task: Task, network: Network) -> None:
        self.task, self.adam = task, optax.scale_by_adam(eps=1e-7)
        # The shared factors learn at the full rate, and each input's own weights more slowly.
        self.own_rate = 0.3 if task.factors else 1.0
        rows = jnp.asarray(network.rows, jnp.float32)
        self.weights: Weights = {
            "inputs": rows[: network.inputs] / UNIT_MAX / self.own_rate,
            "factors": [jnp.zeros((numbers.max() + 1, rows.shape[1])) for numbers, _ in task.factors],
            "biases": rows[network.inputs] / UNIT_MAX,
            "outputs": rows[network.inputs + 1 :] / OUTPUT_STEPS,
            "bias": jnp.asarray(network.output_bias / OUTPUT_SCALE, jnp.float32),
        }
        self.average, self.state = self.weights, self.adam.init(self.weights)
        self.table, self.step = jax.jit(self.side_by_side), jax.jit(self.stepped)
        self.gradients, self.sweep = jax.jit(self.head_gradients), jax.jit(self.swept)

    def merged(self, weights: Weights) -> jax.Array:
        factors = zip(self.task.factors, weights["factors"], strict=True)
        shared = (share[:, None] * rows[numbers] for (numbers, share), rows in factors)
        return sum(shared, self.own_rate * weights["inputs"])

    def side_by_side(self, weights: Weights) -> jax.Array:
        """For each input, its row in every perspective."""
        rows = self.merged(weights)
        return jnp.hstack([rows[seen] * (seen != UNSEEN)[:, None] for seen in self.task.perspectives])

    def head_gradients(self, weights: Weights, accumulators: jax.Array, labels: jax.Array) -> Any:
        """For the weights after the first layer, and for the accumulators."""

        def loss(weights: Weights, accumulators: jax.Array) -> jax.Array:
            return error(self.task, labels[:, BASE] + output(weights, accumulators), labels[:, TARGET])

        head = {name: weights[name] for name in ("biases", "outputs", "bias")}
        return jax.grad(loss, (0, 1))(head, accumulators)

    def stepped(self, current: Any, of_head: Weights, of_table: jax.Array, rate: float) -> Any:
        """The weights, their average and the optimiser's state after one step of AdamW."""
        weights, average, state = current
        gradient = jax.vjp(self.side_by_side, weights)[1](of_table)[0] | of_head
        change, state = self.adam.update(gradient, state)
        weights = jax.tree.map(lambda old, it: old - rate * (it + 0.02 * old), weights, change)
        # Or the network would learn to know each game by its mines and flags.
        weights["inputs"] *= 1 - rate * (0.3 if self.task.scale == "logit" else 0)
        weights["outputs"] = weights["outputs"].clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        share = jnp.maximum(1 / AVERAGED_STEPS, 4 / (3 + state.count))
        return weights, optax.incremental_update(weights, average, share), state

    def swept(self, current: Any, samples: jax.Array, plan: tuple[jax.Array, jax.Array], rate: float) -> Any:
        """The steps for many batches at once, for a GPU. `plan` has each batch's samples and its symmetry."""
        symmetries = jnp.asarray(np.stack(self.task.symmetries))

        def step(current: Any, planned: tuple[jax.Array, jax.Array]) -> tuple[Any, None]:
            labels, active = jnp.split(samples[planned[0]], [FIRST_INPUT], axis=1)
            inputs = gpu.counts(symmetries[planned[1]][active], active >= 0, self.task.inputs)
            accumulators = inputs @ self.side_by_side(current[0])
            of_head, of_sums = self.head_gradients(current[0], accumulators, labels.astype(jnp.float32))
            return self.stepped(current, of_head, inputs.T @ of_sums, rate), None

        return jax.lax.scan(step, current, plan)[0]

    def fit(self, samples: Samples, rate: float, rng: np.random.Generator) -> None:
        """Trains once on each whole batch of these samples."""
        samples, current = samples[: len(samples) // BATCH * BATCH], (self.weights, self.average, self.state)
        batches = rng.permutation(len(samples)).reshape(-1, BATCH)
        symmetries = rng.integers(len(self.task.symmetries), size=len(batches))
        if gpu.is_present():
            current = self.sweep(current, samples, (batches, symmetries), rate)
        else:
            for batch, symmetry in zip(batches, symmetries, strict=True):
                rows = samples[batch]
                inputs = active_inputs(rows, self.task.symmetries[symmetry])
                sums, labels = inputs @ np.asarray(self.table(current[0])), rows[:, :FIRST_INPUT]
                of_head, of_sums = self.gradients(current[0], sums, labels.astype(np.float32))
                current = self.step(current, of_head, inputs.T @ np.asarray(of_sums), rate)
        self.weights, self.average, self.state = current

    def values(self, samples: Samples) -> NDArray[np.float32]:
        accumulators = active_inputs(samples, self.task.symmetries[0]) @ np.asarray(self.table(self.average))
        return np.asarray(samples[:, BASE] + output(self.average, accumulators), np.float32)

    def mean_error(self, samples: Samples) -> float:
        return float(error(self.task, jnp.asarray(self.values(samples)), jnp.asarray(samples[:, TARGET])))

    def quantised(self, calibration: tuple[int, int]) -> Network:
        weights = self.average
        rows = [
            coarse(self.merged(weights) * UNIT_MAX),
            weights["biases"] * UNIT_MAX,
            weights["outputs"] * OUTPUT_STEPS,
        ]
        bias = round(float(weights["bias"]) * OUTPUT_SCALE)
        return Network(len(weights["outputs"]), np.vstack(rows).round().astype(np.int16), bias, calibration)
