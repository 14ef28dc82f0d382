"""An engine, referee and learning environment for Chinese Checkers and Junqi.

Moves, seats, points and FENs are strings, written as in qiju's protocol.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from ._core import VERSION
from .engine import Engine, Review
from .environment import Environment
from .errors import (
    BadOptionError,
    BadPositionError,
    BadSetupError,
    GameOverError,
    HiddenError,
    IllegalMoveError,
    NotationError,
    QijuError,
    TooLongError,
)
from .game import Game, Record, read
from .session import Session, layout, rules, set_language, variants
from .values import (
    Comment,
    Correction,
    Info,
    Line,
    MoveReview,
    Piece,
    RuleInfo,
    Score,
    SeatReview,
    TurningPoint,
    VariantInfo,
    Verdict,
)
from .vector import VectorEnv

__version__ = VERSION
__all__ = [
    "BadOptionError",
    "BadPositionError",
    "BadSetupError",
    "Comment",
    "Correction",
    "Engine",
    "Environment",
    "Game",
    "GameOverError",
    "HiddenError",
    "IllegalMoveError",
    "Info",
    "Line",
    "MoveReview",
    "NotationError",
    "Piece",
    "QijuError",
    "Record",
    "Review",
    "RuleInfo",
    "Score",
    "SeatReview",
    "Session",
    "TooLongError",
    "TurningPoint",
    "VariantInfo",
    "VectorEnv",
    "Verdict",
    "layout",
    "read",
    "rules",
    "set_language",
    "variants",
]

if TYPE_CHECKING:
    from . import openspiel as openspiel
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> ModuleType:
        """Import a submodule that needs another package only when it is first used."""
        packages = {"openspiel": "open-spiel", "pettingzoo": "pettingzoo"}
        if name not in packages:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            return importlib.import_module(f"{__name__}.{name}")
        except ModuleNotFoundError as error:
            error.add_note(f"qiju.{name} needs: pip install {packages[name]}")
            raise
