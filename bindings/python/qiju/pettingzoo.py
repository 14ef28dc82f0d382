"""qiju's games as PettingZoo AEC environments. It needs the package pettingzoo."""

import random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._arguments import RuleValue
from .environment import Environment, Layouts
from .errors import BadOptionError, IllegalMoveError

Observation = dict[str, NDArray[Any]]


class QijuEnv(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """`player_0` is p1. A seat that is out stays an agent to the end, since its team may win."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "qiju_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        variant: str = "cc2",
        *,
        layouts: Layouts = "random",
        render_mode: str | None = None,
        **rules: RuleValue,
    ) -> None:
        super().__init__()
        self.environment = Environment(variant, layouts=layouts, seed=0, **rules)
        """The episode itself, which knows what the numbers mean."""
        if len(self.environment.seats) < 2:
            raise BadOptionError(f"{variant} has only one seat: use qiju.Environment or qiju.VectorEnv")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadOptionError(f"render_mode cannot be {render_mode!r}: write ansi or human")
        self.render_mode = render_mode
        self._seats = {f"player_{index}": seat for index, seat in enumerate(self.environment.seats)}
        self.possible_agents = list(self._seats)
        shape, count = self.environment.observation_shape, self.environment.action_count
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self._seats
        }
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self._seats}
        self._seeds: random.Random | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin an episode. After one with a seed, those without repeat too."""
        self.environment.reset(self._seeds.getrandbits(256) if seed is None and self._seeds else seed)
        if seed is not None:
            self._seeds = random.Random(int(seed))
        self.agents = list(self._seats)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {"seat": seat} for agent, seat in self._seats.items()}
        self._follow()

    def _follow(self) -> None:
        turn, is_truncated = self.environment.turn, self.environment.is_truncated
        self.rewards = dict(zip(self.agents, self.environment.rewards(), strict=True))
        self.terminations = dict.fromkeys(self.agents, turn is None and not is_truncated)
        self.truncations = dict.fromkeys(self.agents, is_truncated)
        self.agent_selection = self.agents[self.environment.seats.index(turn) if turn else 0]

    def observe(self, agent: str) -> Observation:
        """Return what the agent's seat knows. Its mask is empty unless it is to act."""
        seat, environment = self._seats[agent], self.environment
        mask = (
            environment.action_mask()
            if seat == environment.turn
            else np.zeros(environment.action_count, np.bool_)
        )
        return {"observation": environment.observe(seat), "action_mask": mask.view(np.int8)}

    def step(self, action: int | None) -> None:
        """Take an action. One that the mask forbids raises `IllegalMoveError`, and changes nothing."""
        if self.environment.turn is None:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMoveError(f"{self.agent_selection} is still playing, and needs an action")
        self.environment.step(action)
        self._follow()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Draw the board as text, with every piece shown."""
        text = str(self.environment.game() or "The layouts are being chosen.")
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


raw_env = QijuEnv


def env(
    variant: str = "cc2", *, layouts: Layouts = "random", render_mode: str | None = None, **rules: RuleValue
) -> AECEnv[str, Observation, int | None]:
    """Return an environment for a variant with two seats or more. Other keywords are house rules."""
    return OrderEnforcingWrapper(QijuEnv(variant, layouts=layouts, render_mode=render_mode, **rules))
