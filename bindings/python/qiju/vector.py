"""Many games that are stepped in one call."""

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import RuleValue, limits, seed_bytes, whole
from .engine import Engine, Style
from .environment import Environment, Layouts
from .errors import BadOptionError
from .game import Game

MAX_GAMES = 1 << 20
MAX_THREADS = 1024
FULL_STRENGTH_NODES = 200_000
"""Above the node cap of every lower `Skill`."""

Arrays = dict[str, NDArray[Any]]
_Outputs = tuple[NDArray[np.float32], NDArray[np.uint8], NDArray[np.float32], NDArray[np.uint8]]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class VectorEnv:
    """Steps `num_envs` games on all cores. A game that ends is replaced within the same step."""

    def __init__(
        self,
        variant: str,
        num_envs: int,
        *,
        layouts: Layouts = "random",
        opponent: int | Style | Engine | None = None,
        opponent_nodes: int = FULL_STRENGTH_NODES,
        seat: str | None = None,
        threads: int | None = None,
        seed: int | None = None,
        **rules: RuleValue,
    ) -> None:
        """Without an `opponent` the caller acts for every seat. Other keywords are house rules.

        An opponent is a `Skill` from 0 to 20, a style such as "random", or an `Engine` whose options
        count. It plays all seats but the caller's, which is `seat`, or else changes with each episode.
        """
        self.single = Environment(variant, layouts=layouts, seed=0, **rules)
        """An environment of the same kind, which knows the shapes and what the numbers mean."""
        self.num_envs = whole("num_envs", num_envs, 1, MAX_GAMES)
        threads = min(
            whole("threads", _cores() if threads is None else threads, 1, MAX_THREADS), self.num_envs
        )
        if seat is not None and (opponent is None or seat not in self.single.seats):
            raise BadOptionError(f"seat needs an opponent, and is one of {', '.join(self.single.seats)}")
        if opponent is not None and not isinstance(opponent, Engine):
            opponent = (
                Engine(hash=1, style=opponent)
                if isinstance(opponent, str)
                else Engine(hash=1, skill=opponent)
            )
        rival = None if opponent is None else (opponent._core, limits(opponent_nodes, None), seat)
        self._core = _core.Batch(self.single._core, self.num_envs, threads, rival)
        self._core.reset(seed_bytes(seed), self._outputs())

    def _outputs(self) -> _Outputs:
        count, single = self.num_envs, self.single
        return (
            np.empty((count, *single.observation_shape), np.float32),
            np.empty((count, single.action_count), np.uint8),
            np.zeros((count, len(single.seats) + 1), np.float32),
            np.zeros((count, 3), np.uint8),
        )

    @staticmethod
    def _seen(outputs: _Outputs) -> tuple[Arrays, Arrays]:
        observation, mask, rewards, flags = outputs
        seen: Arrays = {"observation": observation, "action_mask": mask.view(np.bool_)}
        return seen, {"seat": flags[:, 2], "rewards": rewards[:, :-1]}

    def reset(self, seed: int | None = None) -> tuple[Arrays, Arrays]:
        """Begin new games, and return their observations and infos, as `step` does."""
        self._core.reset(None if seed is None else seed_bytes(seed), outputs := self._outputs())
        return self._seen(outputs)

    def observe(self) -> tuple[Arrays, Arrays]:
        """Return the present observations and infos again, as after a step that Ctrl-C cut short."""
        self._core.observe(outputs := self._outputs())
        return self._seen(outputs)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Arrays, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Arrays]:
        """Take one action in each game. Return observations, rewards, terminations, truncations and infos.

        The observations have `observation` and `action_mask`, for the seat to act. A reward is for the seat
        that acted. The infos have `seat`, the index of the seat to act, and `rewards`, with a column for
        each seat. Every array is new.
        """
        chosen = np.asarray(actions)
        if chosen.shape != (self.num_envs,) or chosen.dtype.kind not in "iu":
            raise ValueError(
                f"the actions must be {self.num_envs} integers, and are {chosen.dtype} {chosen.shape}"
            )
        self._core.step(chosen.astype(np.int64, copy=False), outputs := self._outputs())
        observations, infos = self._seen(outputs)
        ends = outputs[3].view(np.bool_)
        return observations, outputs[2][:, -1], ends[:, 0], ends[:, 1], infos

    def random_actions(self) -> NDArray[np.int64]:
        """Return a legal action for each game, drawn from that game's seed."""
        self._core.random_actions(actions := np.empty(self.num_envs, np.int64))
        return actions

    def game(self, index: int) -> Game | None:
        """Return a copy of one game, with every piece, unless its layouts are still being chosen."""
        core = self._core.game(range(self.num_envs)[index])
        return None if core is None else Game._of(core)
