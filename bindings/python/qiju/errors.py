"""Refusals, as exceptions."""

import json


class QijuError(Exception):
    """qiju refused something, and nothing has changed. Attributes are those of the JSON `error`."""

    code: str = "io"
    cause: str | None = None
    """What exactly is wrong, as a stable word such as `occupied`."""
    points: tuple[str, ...] = ()
    pieces: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()
    move: str | None = None
    ply: int | None = None
    contradicts: tuple[dict[str, int | str], ...] = ()
    explanation: str | None = None


class NotationError(QijuError, ValueError):
    """The text is no move, seat, point or record."""

    code = "syntax"


class IllegalMoveError(QijuError, ValueError):
    """The rules forbid the move or action, or there is none to take back."""

    code = "illegal-move"


class GameOverError(IllegalMoveError):
    """The call needs a seat to move."""

    code = "game-over"


class BadPositionError(QijuError, ValueError):
    """The FEN cannot be a position."""

    code = "bad-position"


class BadSetupError(QijuError, ValueError):
    """The layout breaks a rule, or the variant has no layouts."""

    code = "bad-setup"


class BadOptionError(QijuError, ValueError):
    """There is no such variant, house rule, option or value."""

    code = "bad-option"


class TooLongError(QijuError, ValueError):
    """The input is past a stated limit."""

    code = "too-long"


class HiddenError(QijuError):
    """The answer depends on pieces that the game was not given."""

    code = "hidden"


_KINDS: list[type[QijuError]] = [*QijuError.__subclasses__(), GameOverError]
_BY_CODE = {kind.code: kind for kind in _KINDS}


def from_json(text: str) -> QijuError:
    """Return the exception for a refusal."""
    members = json.loads(text)
    members.pop("type", None)
    error = _BY_CODE.get(members["code"], QijuError)(members.pop("text"))
    for name, value in members.items():
        setattr(error, name, tuple(value) if isinstance(value, list) else value)
    return error
