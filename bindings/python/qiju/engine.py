"""Searches and reviews."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from . import _core
from ._arguments import FilePath, Stoppable, contents, limits, strings
from .errors import GameOverError
from .game import Game, Record, by_point
from .session import ask
from .values import Chances, Info, MoveReview, SeatReview, TurningPoint

Style = Literal["engine", "random", "greedy", "plain", "human"]


class Review:
    """What each move of a game cost, and why. docs/review.md explains it."""

    def __init__(self, text: str, record: Record) -> None:
        members = json.loads(text)
        self._text = text
        self.record = record
        self.analysis = [MoveReview._of(move) for move in members["analysis"]]
        self.summary = [SeatReview._of(seat) for seat in members["summary"]]
        self.turning_points = [TurningPoint._of(point) for point in members["turning_points"]]
        self.complete: bool = members["complete"]
        """False if the review was stopped."""

    def html(self) -> str:
        """Return the review as a whole web page."""
        return _core.review_page(self._text, self.record._core)

    def __repr__(self) -> str:
        return f"<qiju.Review of {len(self.analysis)} moves>"


class Engine(Stoppable):
    """Searches games of any variant, on what the seat to move knows and nothing else."""

    def __init__(
        self,
        *,
        threads: int = 1,
        hash: int = 16,
        multi_pv: int = 1,
        skill: int = 20,
        search_seed: int = 0,
        style: Style = "engine",
        eval: Literal["net", "hand"] = "net",
        eval_file: FilePath | None = None,
    ) -> None:
        """The keywords are the protocol's options of like names."""
        numbers = {
            "Threads": threads,
            "Hash": hash,
            "MultiPV": multi_pv,
            "Skill": skill,
            "SearchSeed": search_seed,
        }
        ask(
            *(
                f"setoption name {name} value {it}"
                for name, it in {**numbers, "Style": style, "Eval": eval}.items()
            )
        )
        networks = None if eval_file is None else contents(eval_file, _core.MAX_NETWORK_BYTES)
        self.__setstate__((tuple(numbers.values()), style, eval, networks))

    def __getstate__(self) -> tuple[Any, ...]:
        """The options and networks, without the hash table."""
        return self._settings

    def __setstate__(self, settings: tuple[Any, ...]) -> None:
        Stoppable.__init__(self)
        self._settings = settings
        self.forget()

    def forget(self) -> None:
        """Forget what earlier searches have learnt, so that the next one repeats."""
        self._core = _core.Engine(*self._settings)

    def search(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        clocks: Mapping[str, float] | None = None,
        increment: float = 0,
        moves: Iterable[str] = (),
        infinite: bool = False,
        on_info: Callable[[Info], object] | None = None,
    ) -> Info:
        """Search until the first of the limits, or for one second if there is none. The move is not made.

        Times are in seconds, and `clocks` has each seat's time left. `moves` narrows the choice. An
        `infinite` search ends only by `stop` or Ctrl-C. Other threads run meanwhile.
        """
        if game.is_over:
            raise GameOverError("the game is over, so there is no move to search for")
        timers = [(seat, left, increment) for seat, left in (clocks or {}).items()]
        listener = None if on_info is None else lambda info: on_info(Info._of_list(json.loads(info)))
        with self._signals() as signals:
            found = self._core.search(
                game._core, limits(nodes, depth, time, timers, moves, infinite), signals, listener
            )
        return Info._of_list(json.loads(found))

    def evaluate(self, game: Game) -> int:
        """Return the static evaluation for the seat to move, in hundredths."""
        return self._core.evaluate(game._core)

    def guess(self, game: Game, seat: str | None = None) -> Chances:
        """As `Game.guess`, with this engine's networks."""
        return by_point(self._core.guess(game._core, seat))

    def review(
        self,
        game: Game | Record,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        seats: Iterable[str] = (),
        hindsight: bool = False,
        on_progress: Callable[[int, int], object] | None = None,
    ) -> Review:
        """Judge the moves of these seats, or of all. The limits are for each search.

        With `hindsight` each move is also judged with every piece shown. `on_progress` gets the steps that
        are done, and their total.
        """
        record = game.record() if isinstance(game, Game) else game
        listener = None if on_progress is None else lambda steps: on_progress(*json.loads(steps))
        with self._signals() as signals:
            text = self._core.review(
                record._core, limits(nodes, depth, time), strings(seats), hindsight, signals, listener
            )
        return Review(text, record)
