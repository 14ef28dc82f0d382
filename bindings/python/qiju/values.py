"""What qiju answers, as plain data. Attributes have the names and meanings of the protocol's JSON."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from .errors import QijuError

Chances = dict[str, dict[str, float]]
"""By point, and then by kind."""


class Value:
    """A dataclass that is read from JSON."""

    __slots__ = ()

    @classmethod
    def _of(cls, members: Mapping[str, Any]) -> Self:
        names = getattr(cls, "__dataclass_fields__", ())
        return cls(**{name: _converted(name, members[name]) for name in names if name in members})


def _converted(name: str, value: Any) -> Any:
    if name in ("score", "best_score"):
        return Score(**value)
    if name == "lines":
        return tuple(map(Line._of, value))
    return tuple(value) if isinstance(value, list) else value


@dataclass(frozen=True, slots=True)
class Verdict(Value):
    """What every seat may know about a move."""

    move: str
    outcome: str
    path: tuple[str, ...]
    piece: str | None
    """What a flip showed, such as `2M`."""
    flag: tuple[str, ...]
    out: tuple[str, ...]
    done: tuple[str, ...]
    turn: str | None
    winner: tuple[str, ...] | None
    """Empty for a draw, and None while the game goes on."""
    reason: str | None


@dataclass(frozen=True, slots=True)
class Correction:
    """What became of the later moves after `Game.correct`."""

    kept: int
    dropped: tuple[str, ...]
    refusal: QijuError | None
    """Why the first of the dropped moves is not legal."""


@dataclass(frozen=True, slots=True)
class Piece(Value):
    """A peg or piece on the board, as far as it is known."""

    point: str
    owner: str | None
    army: int
    letter: str | None
    """`U` if it is hidden, and None for a peg."""
    down: bool


@dataclass(frozen=True, slots=True)
class Comment(Value):
    """What a record says after so many moves."""

    ply: int
    mark: str = ""
    text: str = ""


@dataclass(frozen=True, slots=True)
class Score:
    """For the mover: an estimate in hundredths, or the moves to a proved win, negative for a loss."""

    cp: int | None = None
    mate: int | None = None

    def __str__(self) -> str:
        return f"cp {self.cp}" if self.mate is None else f"mate {self.mate}"


@dataclass(frozen=True, slots=True)
class Line(Value):
    """A move with its score, and the play expected to follow."""

    score: Score
    pv: tuple[str, ...]
    wdl: tuple[int, int, int] | None = None
    """The chances of a win, a draw and a loss in thousandths, where scores are calibrated."""


@dataclass(frozen=True, slots=True)
class Info(Value):
    """The state of a search. The last one is its answer."""

    depth: int
    seldepth: int
    nodes: int
    nps: int
    time: float
    """In seconds."""
    hashfull: int
    lines: tuple[Line, ...]
    """The best first, and never empty."""

    @classmethod
    def _of_list(cls, values: list[Any]) -> Self:
        return cls._of(
            {field.name: value for field, value in zip(dataclasses.fields(cls), values, strict=True)}
        )

    @property
    def move(self) -> str:
        """The move to play."""
        return self.lines[0].pv[0]

    @property
    def score(self) -> Score:
        return self.lines[0].score

    @property
    def pv(self) -> tuple[str, ...]:
        return self.lines[0].pv


@dataclass(frozen=True, slots=True)
class MoveReview(Value):
    """One move, held against the best. docs/review.md explains the attributes."""

    ply: int
    seat: str
    move: str
    score: Score
    best: str
    best_score: Score
    loss: int
    mark: str | None
    lines: tuple[Line, ...]
    chance: float
    best_chance: float
    chance_lost: float
    pv: tuple[str, ...]
    best_pv: tuple[str, ...]
    piece: dict[str, Any] | None = None
    reason: dict[str, Any] | None = None
    attack: dict[str, Any] | None = None
    hindsight: dict[str, Any] | None = None
    comment: dict[str, str] | None = None
    """By language."""


@dataclass(frozen=True, slots=True)
class SeatReview(Value):
    """How one seat played."""

    seat: str
    moves: int
    mean_loss: int
    inaccuracies: int
    mistakes: int
    blunders: int
    worst_ply: int | None
    accuracy: float | None
    attacks: int
    attack_points: float
    expected_attack_points: float


@dataclass(frozen=True, slots=True)
class TurningPoint(Value):
    """A move at which a seat's winning chance swung."""

    ply: int
    seat: str
    before: float
    after: float
    luck: str | None


@dataclass(frozen=True, slots=True)
class VariantInfo(Value):
    """A game that qiju plays."""

    name: str
    seats: int
    layouts: bool
    secrets: bool


@dataclass(frozen=True, slots=True)
class RuleInfo(Value):
    """A house rule, with its default as `value`."""

    name: str
    title: str
    about: str
    kind: str
    value: str | int | bool
    min: int | None = None
    max: int | None = None
    values: tuple[str, ...] | None = None
