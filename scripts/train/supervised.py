"""Learning from recorded games: `human` imitates their moves, and `guess` reads their pieces."""

import zlib
from abc import ABC, abstractmethod
from pathlib import Path

import jax
import netfile
import numpy as np
import objectives
import sparse
from datagen import Engine
from netfile import Network

# One file in this many is kept out of training, to measure on.
HELD_OUT = 10
# Files are turned into samples this many at a time, which keeps the memory small.
FILES_AT_ONCE = 300


def split(games: list[Path]) -> tuple[list[Path], list[Path]]:
    """The games to train on and to measure on. A file's name decides, so every run splits alike."""
    held = {game for game in games if zlib.crc32(game.name.encode()) % HELD_OUT == 0}
    return [game for game in games if game not in held], sorted(held)


class Supervised(ABC):
    rate: float

    def __init__(self, engine: Engine, games: list[Path], work: Path) -> None:
        self.engine, self.work, self.rng = engine, work, np.random.default_rng(0)
        self.taught, self.held = split(games)

    @abstractmethod
    def learner(self, network: Network | None) -> sparse.Learner:
        """For this network, or a new one."""

    @abstractmethod
    def fit(
        self, learner: sparse.Learner, games: list[Path], rates: tuple[float, float], seed: int
    ) -> None: ...

    @abstractmethod
    def held_out_loss(self, network: Network) -> float:
        """In bits, for each move or each piece."""

    def train(self, epochs: int, start: Network | None = None) -> Network:
        learner, parts = self.learner(start), 1 + len(self.taught) // FILES_AT_ONCE
        rates = iter(np.linspace(self.rate, 0, epochs * parts + 1))
        rate = next(rates)
        for epoch in range(epochs):
            for part in np.array_split(self.rng.permutation(len(self.taught)), parts):
                last, rate = rate, next(rates)
                self.fit(learner, [self.taught[at] for at in part], (last, rate), epoch)
            learner.forget_unseen()
            loss = self.held_out_loss(learner.quantised())
            print(f"epoch {epoch + 1}: {loss:.3f} bits on unseen games", flush=True)
        return learner.quantised()


class Imitation(Supervised):
    rate = 0.004

    def learner(self, network: Network | None) -> sparse.Learner:
        weights = (
            sparse.dequantise(network) if network else sparse.fresh(objectives.POLICY_INPUTS, 64, 1, self.rng)
        )
        return sparse.Learner(weights, objectives.imitation, 1024, 0.05, grain=8)

    def samples(self, network: Network, games: list[Path], seed: int) -> sparse.Rows:
        """Each move that was made, beside others that this network likes."""
        netfile.write(self.work / "human.qnet", {"human": network})
        return self.engine.recorded(
            "moves", games, [f"--networks={self.work / 'human.qnet'}", f"--seed={seed}"]
        )

    def fit(self, learner: sparse.Learner, games: list[Path], rates: tuple[float, float], seed: int) -> None:
        learner.epoch(self.samples(learner.quantised(), games, seed), rates, self.rng)

    def held_out_loss(self, network: Network) -> float:
        return self.learner(network).measure(self.samples(network, self.held, 0))["bits"]


class Guessing(Supervised):
    rate = 0.003
    # Of the inputs for a whole army, and of those for one piece.
    DROPOUT = (0.3, 0.15)

    def learner(self, network: Network | None) -> sparse.Learner:
        weights = (
            sparse.dequantise(network)
            if network
            else sparse.fresh(objectives.GUESS_INPUTS, 128, 12, self.rng)
        )
        return sparse.Learner(weights, objectives.guessing, 96, 0.5, grain=2)

    def fit(self, learner: sparse.Learner, games: list[Path], rates: tuple[float, float], seed: int) -> None:
        rows = self.engine.recorded("pieces", games, ["--stride=10", f"--seed={seed}"])
        learner.epoch(rows, rates, self.rng, self.DROPOUT, jax.random.key(seed))

    def held_out_loss(self, network: Network) -> float:
        return self.loss_on(self.held, network)

    def loss_on(self, games: list[Path], network: Network) -> float:
        rows = self.engine.recorded("pieces", games, [])
        figures = self.learner(network).measure(rows, (0.0, 0.0), jax.random.key(0))
        return figures["bits"] / figures["pieces"]


def book(engine: Engine, games: list[Path]) -> Network:
    """The mixture of popular layouts, which src/players/junqi/dark/book.rs describes."""
    least_games, most_units, certain, kinds = 2, 512, 8192, len(objectives.ARMY)
    layouts, counts = np.unique(engine.recorded("layouts", games, []), axis=0, return_counts=True)
    chances = np.eye(kinds)[layouts].reshape(len(layouts), -1)
    popular = [at for at in np.argsort(-counts, kind="stable")[: most_units - 1] if counts[at] >= least_games]
    rows = np.zeros((chances.shape[1] + 1, most_units))
    rows[:-1, : 1 + len(popular)] = certain * np.vstack([chances.mean(axis=0), chances[popular]]).T
    # Each loses one sighting, since a layout that happened to recur is rarer than its count says.
    rows[-1, : 1 + len(popular)] = np.append(counts.sum(), counts[popular] - 1) * min(
        1, 32_000 / counts.sum()
    )
    return Network(0, rows.round().astype(np.int16), 0, (0, 0))
