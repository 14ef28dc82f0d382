"""Training on a GPU, where a dense product is far faster than adding up the rows of a few inputs."""

import jax
import jax.numpy as jnp


def is_present() -> bool:
    return jax.default_backend() != "cpu"


def counts(inputs: jax.Array, is_active: jax.Array, size: int) -> jax.Array:
    """For each list of inputs, how often each of the `size` inputs is active."""
    lists = jnp.arange(len(inputs))[:, None]
    return jnp.zeros((len(inputs), size)).at[lists, jnp.where(is_active, inputs, size)].add(1, mode="drop")
