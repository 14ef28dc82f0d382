"""One game as numbers: observations, numbered actions and rewards."""

import functools
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import RuleValue, keywords, seed_bytes
from .errors import GameOverError, IllegalMoveError, NotationError
from .game import Game

Layouts = Literal["random", "best", "chosen"]
_Kind = tuple[str, str, tuple[tuple[str, str], ...]]


@functools.lru_cache(maxsize=64)
def _prototype(variant: str, layouts: str, rules: tuple[tuple[str, str], ...]) -> _core.Environment:
    """Its copies share its tables."""
    return _core.Environment(_core.Config(variant, bytes(32), list(rules), []), layouts)


class Environment:
    """Episodes of one variant. Each seat sees the board turned so that it sits at the bottom."""

    def __init__(
        self,
        variant: str = "cc2",
        *,
        layouts: Layouts = "random",
        seed: int | None = None,
        **rules: RuleValue,
    ) -> None:
        """With `layouts="chosen"`, an episode begins with each seat placing its 25 pieces."""
        self._open((variant, layouts, tuple(keywords(rules))), seed_bytes(seed))

    def _open(self, kind: _Kind, seed: bytes) -> None:
        self._kind = kind
        self._core = _prototype(*kind).copy()
        self.seats = tuple(f"p{number + 1}" for number in range(len(self._core.rewards())))
        self.planes = tuple(self._core.planes())
        """The names of an observation's rows."""
        self.observation_shape = (len(self.planes), len(self.points("p1")))
        self.action_count = self._core.action_count()
        self._begin(seed)

    def _begin(self, seed: bytes) -> None:
        self._core.reset(seed)
        self._seed = seed
        self._steps: tuple[int, ...] = ()

    def reset(self, seed: int | None = None) -> None:
        """Begin an episode. The seed decides its deal, its layouts and its random actions."""
        self._begin(seed_bytes(seed))

    def set_game(self, game: Game) -> None:
        """Go on from a game of the same variant and house rules, which may be one seat's view of it."""
        self._core.set_game(game._core)

    def game(self) -> Game | None:
        """Return a copy of the game, unless layouts are still being chosen."""
        core = self._core.game()
        return None if core is None else Game._of(core)

    @property
    def turn(self) -> str | None:
        """The seat to act, or None once the episode is over."""
        index = self._core.turn()
        return None if index is None else self.seats[index]

    @property
    def is_truncated(self) -> bool:
        """Whether the episode was cut off at qiju's limit on a game's length, and so has no result."""
        return self._core.is_truncated()

    def rewards(self) -> list[float]:
        """Return 1 for each winner and -1 for each loser. All are 0 after a draw, and until the end."""
        return self._core.rewards()

    def _or_turn(self, seat: str | None) -> str:
        if (seat := seat or self.turn) is None:
            raise GameOverError("the episode is over, so name a seat")
        return seat

    def observe(self, seat: str | None = None) -> NDArray[np.float32]:
        """Return what a seat knows, or else the seat to act. Rows are planes, and columns are points."""
        values = np.empty(self.observation_shape, np.float32)
        self._core.observe(self._or_turn(seat), values)
        return values

    def points(self, seat: str) -> list[str]:
        """Return the point that each column of this seat's observations stands for."""
        if not (points := self._core.points(seat)):
            raise NotationError(f"{self._kind[0]} has no seat {seat}")
        return points

    @property
    def action_ends(self) -> NDArray[np.intp]:
        """For each action that is a move between points, the columns that it goes from and to."""
        return np.frombuffer(self._core.action_ends(), np.uint8).reshape(-1, 2).astype(np.intp)

    def legal_actions(self) -> list[int]:
        """Return the actions of the seat to act, in rising order. Only that seat may know them."""
        return self._core.legal_actions()

    def action_mask(self) -> NDArray[np.bool_]:
        mask = np.zeros(self.action_count, np.bool_)
        mask[self.legal_actions()] = True
        return mask

    def action_text(self, action: int, seat: str | None = None) -> str:
        """Return the move that an action stands for, or the letter of the piece that it places."""
        text = (
            self._core.action_text(self._or_turn(seat), action) if 0 <= action < self.action_count else None
        )
        if text is None:
            raise IllegalMoveError(f"{self._kind[0]} has no action {action} for {self._or_turn(seat)}")
        return text

    def action_of(self, move: str) -> int:
        """Return the legal action that `action_text` writes like this."""
        for action in self.legal_actions():
            if self.action_text(action).lower() == move.lower():
                return action
        raise IllegalMoveError(f"{move!r} is no legal action")

    def step(self, action: int) -> None:
        """Take an action for the seat to act."""
        self._core.step(action)
        if self._core.is_placing():
            self._steps += (int(action),)

    def play(self, move: str) -> None:
        """Make a move that is written out. In one seat's view, a fight or a flip needs its ending."""
        self._core.play(move)

    def random_action(self) -> int:
        return self._core.random_action()

    def copy(self) -> Self:
        twin = self.__class__.__new__(self.__class__)
        twin.__dict__.update(self.__dict__, _core=self._core.copy())
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        return self._kind, self._seed, self.game() or self._steps

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        kind, seed, progress = state
        self._open(kind, seed)
        if isinstance(progress, Game):
            self.set_game(progress)
        else:
            for action in progress:
                self.step(action)
