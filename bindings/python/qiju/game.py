"""Games and their records."""

import json
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NoReturn, Self

from . import _core
from ._arguments import FilePath, RuleValue, contents, keywords, seed_bytes, whole
from .errors import QijuError, from_json
from .values import Chances, Comment, Correction, Piece, Verdict

MAX_FILE_BYTES = 1 << 30


def by_point(beliefs: str) -> Chances:
    return {belief["point"]: belief["chances"] for belief in json.loads(beliefs)}


class Game:
    """A referee with the game's history. A call that raises changes nothing."""

    def __init__(
        self,
        variant: str = "cc2",
        *,
        fen: str | None = None,
        seed: int | None = None,
        layouts: Mapping[str, str] | str | None = None,
        **rules: RuleValue,
    ) -> None:
        """Begin a game. Other keywords are house rules, such as `goal_lock=True`, or `preset="qq"`.

        `seed` decides the deal and the layouts, and without one nobody can guess them. `layouts` gives a seat
        a layout, "best" or "random". In dark and team play the seats that it leaves out are then unknown.
        One string is for every seat.
        """
        if isinstance(layouts, str):
            layouts = dict.fromkeys(Game(variant).playing, layouts)
        config = _core.Config(variant, seed_bytes(seed), keywords(rules), list(dict(layouts or {}).items()))
        self._core = config.open(fen)

    @classmethod
    def _of(cls, core: _core.Game) -> Self:
        game = cls.__new__(cls)
        game._core = core
        return game

    @property
    def variant(self) -> str:
        return self._core.variant()

    @property
    def rules(self) -> dict[str, str]:
        """The house rules that were set."""
        return dict(self._core.rules())

    @property
    def turn(self) -> str | None:
        """The seat to move, or None once the game is over."""
        return self._core.turn()

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def winner(self) -> tuple[str, ...] | None:
        """The seats that won: none after a draw. It is None while the game goes on."""
        seats = json.loads(self._core.status())["winner"]
        return None if seats is None else tuple(seats)

    @property
    def reason(self) -> str | None:
        """Why the game ended."""
        reason: str | None = json.loads(self._core.status())["reason"]
        return reason

    @property
    def playing(self) -> list[str]:
        """The seats that are neither out nor finished."""
        return self._core.playing()

    @property
    def plies(self) -> int:
        """How many moves have been made."""
        return self._core.plies()

    @property
    def moves(self) -> list[str]:
        """The moves so far, with their endings if they cannot be replayed without."""
        return self._core.moves()

    def fen(self, seat: str | None = None) -> str:
        """Return the position as a seat sees it, or else with all that the game was given."""
        return self._core.fen(seat)

    def key(self, seat: str | None = None) -> int:
        """Return the position's hash. Without a seat it gives the hidden pieces away."""
        return self._core.key(seat)

    def legal_moves(self, origin: str | None = None) -> list[str]:
        """Return the legal moves in text order, or only those from one point."""
        return self._core.legal_moves(origin)

    def play(self, move: str) -> Verdict:
        """Judge a move and make it."""
        return Verdict._of(json.loads(self._core.play(move)))

    def undo(self) -> None:
        """Take back the last move."""
        self._core.undo()

    def redo(self) -> Verdict:
        """Make the next of the moves that were taken back."""
        return Verdict._of(json.loads(self._core.redo()))

    @property
    def redoable(self) -> list[str]:
        """The moves that `redo` would make, in their order. A pickle does not keep them."""
        return self._core.redoable()

    def correct(self, ply: int, move: str) -> Correction:
        """Replace move number `ply`, from 1, and make the later moves again as far as they stay legal."""
        members = json.loads(self._core.correct(whole("ply", ply, 0, _core.MAX_PLIES), move))
        refusal = members["refusal"] and from_json(json.dumps(members["refusal"]))
        return Correction(members["kept"], tuple(members["dropped"]), refusal)

    def seen_by(self, seat: str) -> Self:
        """Return a copy that holds only what the seat knows."""
        return self._of(self._core.seen_by(seat))

    def belief(self, seat: str | None = None) -> Chances:
        """Return the chances for the pieces hidden from a seat, with all arrangements equally likely.

        Without a seat it answers for the mover, or in one seat's copy of the game for that seat.
        """
        return by_point(self._core.belief(seat))

    def guess(self, seat: str | None = None) -> Chances:
        """As `belief`, but going by how people lay out and play."""
        return by_point(self._core.guess(seat))

    def pieces(self, seat: str | None = None) -> list[Piece]:
        """Return the pieces as a seat sees them, or else all that the game was given."""
        return [Piece._of(piece) for piece in json.loads(self._core.pieces(seat))]

    def geometry(self) -> dict[str, list[dict[str, Any]]]:
        """Return the board's `seats`, `kinds`, `points` and `links`, for drawing it."""
        geometry: dict[str, list[dict[str, Any]]] = json.loads(self._core.geometry())
        return geometry

    def svg(self, seat: str | None = None, *, chinese: bool = False) -> str:
        """Return a picture of what a seat sees, or else of every piece."""
        return self._core.picture(seat, chinese, True)

    def record(self, seat: str | None = None, /, **tags: object) -> "Record":
        """Return the game so far with these tags, or only what a seat knows of it."""
        record = Record._of(self._core.record(seat))
        for key, value in tags.items():
            record.set_tag(key, str(value))
        return record

    def copy(self) -> Self:
        return self._of(self._core.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> str:
        return str(self.record())

    def __setstate__(self, record: str) -> None:
        self._core = _core.Record.parse(record).game()

    def __str__(self) -> str:
        return self._core.picture(None, False, False)

    def __repr__(self) -> str:
        """It shows nothing that is hidden from any seat."""
        state = f"{self.turn} to move" if self.turn else "over"
        return f"<qiju.Game {self.variant} after {self.plies} moves, {state}>"

    def _repr_svg_(self) -> str:
        return self.svg()


class Record:
    """A stored game with its tags and comments. `str(record)` is the game on one line."""

    def __init__(self, text: str | bytes) -> None:
        """Read one game, in any form that qiju reads."""
        self._core = _core.Record.parse(text) if isinstance(text, str) else _core.Record(text)

    @classmethod
    def _of(cls, core: _core.Record) -> Self:
        record = cls.__new__(cls)
        record._core = core
        return record

    @property
    def variant(self) -> str:
        return self._core.variant()

    @property
    def tags(self) -> Mapping[str, str]:
        """Change them with `set_tag`."""
        return MappingProxyType(dict(self._core.tags()))

    @property
    def comments(self) -> list[Comment]:
        return [Comment._of(comment) for comment in json.loads(self._core.comments())]

    def set_tag(self, key: str, value: str) -> None:
        self._core.set_tag(key, value)

    def game(self) -> Game:
        """Return the game after its last move. An illegal move is refused here."""
        return Game._of(self._core.game())

    def with_game(self, game: Game) -> Self:
        """Return a record of `game` with these tags and comments."""
        return self._of(self._core.with_game(game._core))

    def __eq__(self, other: object) -> bool:
        return self._core.equals(other._core) if isinstance(other, Record) else NotImplemented

    def __getstate__(self) -> str:
        return self._core.text(True)

    def __setstate__(self, text: str) -> None:
        self._core = _core.Record.parse(text)

    def __str__(self) -> str:
        return self._core.text(False)

    def __repr__(self) -> str:
        return f"<qiju.Record {self.variant} {dict(self.tags)}>"


def read(path: FilePath, *, on_error: Callable[[QijuError], object] | None = None) -> list[Record]:
    """Return the games in a file: records, typed moves, JSON, or a `.jgs` replay of QQ Games.

    A game that cannot be read raises, unless `on_error` is there to be told of it.
    """

    def refuse(error: QijuError) -> NoReturn:
        error.add_note(f"The file is {path}.")
        raise error

    return [
        Record._of(core) for core in _core.Record.all_in(contents(path, MAX_FILE_BYTES), on_error or refuse)
    ]
