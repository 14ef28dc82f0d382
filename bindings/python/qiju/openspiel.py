"""Importing this registers qiju's games with OpenSpiel, as `qiju_cc2`, `qiju_junqi_dark` and so on.

The seats choose their Junqi layouts, and each flip is a chance node, so no game depends on a seed.
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyspiel

from . import _core
from .environment import Environment
from .game import Game
from .session import rules, variants
from .values import VariantInfo

Parameter = str | int | bool
_PIECES = [f"{army}{kind['letter']}" for army in (1, 2) for kind in Game("junqi-flip").geometry()["kinds"]]
"""The outcomes of a flip."""


def _defaults(variant: VariantInfo) -> dict[str, Parameter]:
    """Each house rule in snake case, with the type that OpenSpiel reads its values as."""
    defaults: dict[str, Parameter] = {"preset": "none"}
    for rule in rules(variant.name):
        value = int(rule.value) if str(rule.value).isdigit() else rule.value
        defaults[re.sub("(?<=.)(?=[A-Z])", "_", rule.name).lower()] = "default" if value == "" else value
    return defaults


def _has_flips(variant: VariantInfo) -> bool:
    return variant.secrets and not variant.layouts


def _is_zero_sum(variant: VariantInfo) -> bool:
    return variant.seats == 2 or variant.layouts


def _game_type(variant: VariantInfo) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"qiju_{variant.name.replace('-', '_')}",
        long_name=f"qiju {variant.name}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC
        if _has_flips(variant)
        else kinds.ChanceMode.DETERMINISTIC,
        # Even in open play, the layouts are chosen unseen.
        information=kinds.Information.IMPERFECT_INFORMATION
        if variant.layouts
        else kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if _is_zero_sum(variant) else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=variant.seats,
        min_num_players=variant.seats,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(variant),
    )


class QijuGame(pyspiel.Game):  # type: ignore[misc]
    """Each variant has a subclass."""

    variant: VariantInfo
    game_type: Any

    def __init__(self, params: Mapping[str, Parameter] | None = None) -> None:
        variant, defaults = self.variant, self.game_type.parameter_specification
        changed: dict[str, Any] = {
            name: it for name, it in (params or {}).items() if it != defaults.get(name)
        }
        self.start = Environment(
            variant.name, layouts="chosen" if variant.layouts else "random", seed=0, **changed
        )
        if _has_flips(variant):
            self.start.set_game(Game(variant.name, **changed).seen_by("p1"))
        info = pyspiel.GameInfo(
            num_distinct_actions=self.start.action_count,
            max_chance_outcomes=len(_PIECES) if _has_flips(variant) else 0,
            num_players=variant.seats,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if _is_zero_sum(variant) else None,
            max_game_length=_core.MAX_PLIES + len(self.start.points("p1")),
        )
        super().__init__(self.game_type, info, dict(params or {}))

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (self.game_type.short_name, self.get_parameters())

    def new_initial_state(self) -> "QijuState":
        return QijuState(self)

    def make_py_observer(
        self, kind: Any = None, params: Mapping[str, Parameter] | None = None
    ) -> "QijuObserver":
        if params or (
            kind and (not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER)
        ):
            raise ValueError("qiju's observers show what one player knows, and take no parameters")
        return QijuObserver(self.start, has_recall=bool(kind and kind.perfect_recall))


def _load(name: str, params: Mapping[str, Parameter]) -> Any:
    """Unpickling imports this module, and so registers the game in a new process."""
    return pyspiel.load_game(name, params)


class QijuState(pyspiel.State):  # type: ignore[misc]
    """`environment` is the episode itself, and `environment.game()` is what `qiju.Engine` can search."""

    def __init__(self, game: QijuGame) -> None:
        super().__init__(game)
        self.environment = game.start.copy()
        self._has_flips = _has_flips(game.variant)
        self._flip = ""
        """The point of a flip that waits for chance."""
        self._placed = dict.fromkeys(self.environment.seats, "")

    def current_player(self) -> int:
        if self._flip:
            return int(pyspiel.PlayerId.CHANCE)
        turn = self.environment.turn
        return int(pyspiel.PlayerId.TERMINAL) if turn is None else self.environment.seats.index(turn)

    def _legal_actions(self, player: int) -> list[int]:
        return self.environment.legal_actions()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        game = self.environment.game()
        chances = game.belief()[self._flip] if game else {}
        return [(outcome, chances[piece]) for outcome, piece in enumerate(_PIECES) if chances[piece] > 0]

    def _apply_action(self, action: int) -> None:
        environment = self.environment
        if self._flip:
            environment.play(f"{self._flip}:{_PIECES[action]}")
            self._flip = ""
            return
        seat, text = environment.turn or "", environment.action_text(action)
        point = text[: len(text) // 2]
        if self._has_flips and text == 2 * point and action in environment.legal_actions():
            self._flip = point
            return
        environment.step(action)
        if len(text) == 1:
            self._placed[seat] += text

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return _PIECES[action]
        return self.environment.action_text(action, self.environment.seats[player])

    def is_terminal(self) -> bool:
        return self.environment.turn is None

    def returns(self) -> list[float]:
        return self.environment.rewards()

    def _text(self, seat: str | None, has_recall: bool) -> str:
        """What a seat knows, or else the referee."""
        if (game := self.environment.game()) is None:
            return f"layout {self._placed[seat] if seat else ' '.join(self._placed.values())}"
        known = str(game.record(seat)) if has_recall else game.fen(seat)
        return f"{known} flip {self._flip}" if self._flip else known

    def __str__(self) -> str:
        return self._text(None, has_recall=False)


class QijuObserver:
    """With perfect recall it has only a string: the record as the seat knows it."""

    def __init__(self, environment: Environment, has_recall: bool) -> None:
        planes = np.zeros(environment.observation_shape, np.float32)
        self.tensor = None if has_recall else planes.reshape(-1)
        self.dict = {} if has_recall else {"observation": planes}
        self._has_recall = has_recall

    def set_from(self, state: QijuState, player: int) -> None:
        for planes in self.dict.values():
            planes[:] = state.environment.observe(state.environment.seats[player])

    def string_from(self, state: QijuState, player: int) -> str:
        seat = state.environment.seats[player]
        return f"{seat} {state._text(seat, self._has_recall)}"


def _register(variant: VariantInfo) -> type[QijuGame]:
    game_type = _game_type(variant)
    game = type(game_type.short_name, (QijuGame,), {"variant": variant, "game_type": game_type})
    pyspiel.register_game(game_type, game)
    return game


GAMES = {variant.name: _register(variant) for variant in variants()}
